// Each foot's recent path, and a print wherever it was planted. A foot that slides leaves a smear.
import * as THREE from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { frameAt, takeBytes, takeFloats, Tracks } from "../data.js";
import { theme } from "../theme.js";

const SECONDS = 3;
const SAMPLES = 180;
const PRINT_RADIUS = 0.04;

export class Feet {
  constructor(data, panel) {
    this.panel = panel;
    /** Left heel, left toe, right heel, right toe; in `contacts`, one bit each for every frame. */
    this.tracks = new Tracks(panel.times, takeFloats(data.tracks));
    this.contacts = takeBytes(data.contacts);
    this.colours = theme.sides.map((colour) => new THREE.Color(colour));
    this.faded = new THREE.Color(theme.tiles[0]);

    this.paths = theme.sides.map(() => {
      const zeros = new Float32Array(3 * (SAMPLES + 1));
      const geometry = new LineGeometry().setPositions(zeros).setColors(zeros);
      return Object.assign(new Line2(geometry, new LineMaterial({ linewidth: 2, vertexColors: true })), {
        frustumCulled: false,
      });
    });
    const disc = new THREE.CircleGeometry(PRINT_RADIUS, 20).rotateX(-Math.PI / 2);
    this.prints = new THREE.InstancedMesh(disc, new THREE.MeshBasicMaterial({ depthWrite: false }), 4 * (SAMPLES + 1));
    Object.assign(this.prints, { frustumCulled: false, renderOrder: -0.5 }).setColorAt(0, this.faded);
    this.group = new THREE.Group().add(this.prints, ...this.paths);
    panel.scene.add(this.group);
  }

  update(time, show) {
    this.group.visible = show.trails;
    if (!show.trails) return;
    const now = Math.min(time, this.panel.duration);
    const step = SECONDS / SAMPLES;
    this.prints.count = 0;
    // Samples keep their times as the clip plays, so that the trail does not shimmer.
    for (let sample = 0; sample <= SAMPLES; ++sample) {
      const at = Math.min((Math.ceil(now / step) - SAMPLES + sample) * step, now);
      for (const side of [0, 1]) this.#draw(side, sample, at, 1 - (1 - sample / SAMPLES) ** 2);
    }
    for (const { geometry } of this.paths) {
      geometry.attributes.instanceStart.needsUpdate = geometry.attributes.instanceColorStart.needsUpdate = true;
    }
    this.prints.instanceMatrix.needsUpdate = this.prints.instanceColor.needsUpdate = true;
  }

  #draw(side, sample, time, strength) {
    const place = (point) => this.tracks.at(point, time, new THREE.Vector3()).applyMatrix4(this.panel.file.matrixWorld);
    const colour = this.faded.clone().lerp(this.colours[side], strength ** 2);
    const { attributes } = this.paths[side].geometry;
    const toe = place(2 * side + 1);
    for (const [end, segment] of [
      ["Start", sample],
      ["End", sample - 1],
    ]) {
      if (segment < 0 || segment >= SAMPLES) continue;
      attributes[`instance${end}`].setXYZ(segment, ...toe);
      attributes[`instanceColor${end}`].setXYZ(segment, ...colour);
    }
    const planted = time < 0 ? 0 : this.contacts[frameAt(this.panel.times, time)];
    for (const point of [2 * side, 2 * side + 1].filter((point) => (planted >> point) & 1)) {
      const { x, z } = place(point);
      const floor = Math.max(toe.y - this.panel.data.sole, 0);
      // On a step, the print lies under the foot and not on the ground.
      this.prints.setMatrixAt(this.prints.count, new THREE.Matrix4().setPosition(x, floor > 0.1 ? floor : 0, z));
      this.prints.setColorAt(this.prints.count++, colour);
    }
  }
}
