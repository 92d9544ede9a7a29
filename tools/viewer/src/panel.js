// One side of the page: a lit ground, and layers that stand on it. Its unit is the leg length, and Y is up.
import * as THREE from "three";
import { takeFloats, Tracks } from "./data.js";
import { layerKinds } from "./layers/index.js";
import { theme } from "./theme.js";

const GROUND_SIZE = 120;
const FOLLOW_SECONDS = 0.6; // The camera averages the hips over this long either way, so that it does not bob.

function makeGround() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
  const pen = canvas.getContext("2d");
  for (let i = 0; i < 4; ++i) {
    pen.fillStyle = theme.tiles[(i + (i >> 1)) % 2];
    pen.fillRect(128 * (i % 2), 128 * (i >> 1), 128, 128);
  }
  const map = new THREE.CanvasTexture(canvas);
  Object.assign(map, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, anisotropy: 8 });
  map.colorSpace = THREE.SRGBColorSpace;
  map.repeat.setScalar(GROUND_SIZE);
  // It writes no depth, so a foot that sinks into it stays in sight.
  const material = new THREE.MeshLambertMaterial({ map, depthWrite: false });
  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(GROUND_SIZE, GROUND_SIZE, 8, 8).rotateX(-Math.PI / 2),
    material,
  );
  return Object.assign(ground, { receiveShadow: true, renderOrder: -1 });
}

function makeSun() {
  const sun = Object.assign(new THREE.DirectionalLight("#fff4e6", 2.2), { castShadow: true });
  Object.assign(sun.shadow, { radius: 4, normalBias: 0.02, intensity: 0.75 });
  sun.shadow.mapSize.setScalar(1024);
  return sun;
}

export class Panel {
  /** Layers come in order, so a later one can find an earlier one in `layers`. */
  static async load(data) {
    const panel = new Panel(data);
    for (const layer of data.layers) panel.layers.push(await layerKinds[layer.kind](layer, panel));
    const reach = 1.5 * panel.height;
    Object.assign(panel.sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 6 * reach });
    return panel;
  }

  constructor(data) {
    this.data = data;
    this.layers = [];
    this.times = takeFloats(data.times);
    this.centre = new Tracks(this.times, takeFloats(data.centre));
    /** The height of what stands here; a layer may raise it. */
    this.height = data.height;

    /** Layers add what is in the file's own units and axes to this group, and anything else to `scene`. */
    this.file = new THREE.Group();
    this.file.quaternion.fromArray(data.rotation);
    this.file.scale.setScalar(data.scale);
    this.file.position.y = data.lift;

    this.ground = makeGround();
    this.sun = makeSun();
    const rim = new THREE.DirectionalLight("#a9c2ff", 0.9);
    rim.position.set(-3, 1.5, -3);
    this.scene = new THREE.Scene();
    this.scene.background = new THREE.Color(theme.sky);
    this.scene.fog = new THREE.Fog(theme.sky);
    const sky = new THREE.HemisphereLight("#dfe8ff", "#77727c", 1.6);
    this.scene.add(this.file, this.ground, this.sun, this.sun.target, rim, sky);
    this.scene.updateMatrixWorld();
    this.focus = new THREE.Vector3();
  }

  get duration() {
    return this.times.at(-1);
  }

  /** `show` holds the page's switches: follow, trails and bones. */
  update(time, show) {
    const steps = 8;
    const centre = new THREE.Vector3();
    const sample = new THREE.Vector3();
    for (let i = -steps; i <= steps; ++i) {
      const at = Math.min(time, this.duration) + (i * FOLLOW_SECONDS) / steps;
      centre.addScaledVector(this.centre.at(0, at, sample), (steps + 1 - Math.abs(i)) / (steps + 1) ** 2);
    }
    this.file.localToWorld(centre);
    if (show.follow) this.focus.copy(centre).setY(Math.max(centre.y, 0.5 * this.height));
    this.sun.target.position.copy(centre);
    this.sun.position.set(1.2, 3, 1.7).multiplyScalar(this.height).add(centre);
    this.ground.position.set(Math.round(this.focus.x), this.ground.position.y, Math.round(this.focus.z));
    for (const layer of this.layers) layer.update(time, show);
  }
}
