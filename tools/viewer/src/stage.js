// Draws the panels side by side. They share one orbit, each about its own focus.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const FIELD_OF_VIEW = 32;
export const FIRST_VIEW = new THREE.Vector3(0.82, 0.38, 0.52).normalize(); // Bodies start out facing +Z.

export class Stage {
  /** `changed` is called when the picture is out of date. */
  constructor(canvas, panels, changed) {
    this.panels = panels;
    this.canvas = canvas;
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.setScissorTest(true);
    this.cameras = panels.map(() => new THREE.PerspectiveCamera(FIELD_OF_VIEW));

    // In heights of each panel's subject.
    this.orbit = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
    this.orbit.position.copy(FIRST_VIEW).multiplyScalar(2.9);
    this.controls = Object.assign(new OrbitControls(this.orbit, canvas), { minDistance: 0.3, maxDistance: 12 });
    this.controls.addEventListener("change", changed);
    new ResizeObserver(changed).observe(canvas);
  }

  draw() {
    const { clientWidth, clientHeight: height } = this.canvas;
    const size = this.renderer.getSize(new THREE.Vector2());
    if (size.x !== clientWidth || size.y !== height || this.renderer.getPixelRatio() !== devicePixelRatio) {
      this.renderer.setDrawingBufferSize(clientWidth, height, devicePixelRatio);
    }
    const width = clientWidth / this.panels.length;
    this.panels.forEach((panel, index) => {
      const camera = this.cameras[index];
      camera.position.copy(panel.focus).addScaledVector(this.orbit.position, panel.height);
      camera.quaternion.copy(this.orbit.quaternion);
      const distance = camera.position.distanceTo(panel.focus);
      // A narrow panel still has room for outstretched arms.
      Object.assign(camera, {
        aspect: width / height,
        zoom: Math.min(1, (1.3 * width) / height),
        near: 0.05,
        far: 300,
      });
      camera.updateProjectionMatrix();
      Object.assign(panel.scene.fog, { near: distance + 0.5, far: 2 * distance + 4 });
      this.renderer.setViewport(index * width, 0, width, height);
      this.renderer.setScissor(index * width, 0, width + 1, height);
      this.renderer.render(panel.scene, camera);
    });
  }

  /** The name of the joint or other labelled thing near a point of the canvas, if any. */
  nameAt(x, y) {
    const width = this.canvas.clientWidth / this.panels.length;
    const index = Math.min(Math.floor(x / width), this.panels.length - 1);
    let nearest = { pixels: 12 };
    for (const { name, position } of this.panels[index]?.layers.flatMap((layer) => layer.labels ?? []) ?? []) {
      const at = position.clone().project(this.cameras[index]);
      const pixels = Math.hypot((index + (at.x + 1) / 2) * width - x, ((1 - at.y) / 2) * this.canvas.clientHeight - y);
      if (pixels < nearest.pixels) nearest = { pixels, name };
    }
    return nearest.name;
  }
}
