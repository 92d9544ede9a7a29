// A skeleton drawn as rods and balls, coloured by side.
import * as THREE from "three";
import { theme } from "../theme.js";

// In leg lengths, by the role at which a bone starts. A joint without a role takes after its parent.
const RADII = {
  thigh: 0.052,
  shin: 0.04,
  foot: 0.028,
  toe: 0.022,
  shoulder: 0.032,
  upper_arm: 0.037,
  forearm: 0.029,
  hand: 0.018,
  neck: 0.03,
  head: 0.03,
};
const TRUNK_RADIUS = 0.045;
const FINGER_RADIUS = 0.009;
const PLAIN_RADIUS = 0.018;
const SKULL = { radius: 0.105, rise: 0.085 };
const TAPER = 0.72;
const UP = new THREE.Vector3(0, 1, 0);

function styleOf(joint, styles) {
  const [, side, part] = joint.role?.match(/^(?:(left|right)_)?(.*)$/) ?? [];
  if (!part) return styles[joint.parent] ?? { radius: PLAIN_RADIUS, colour: theme.trunk };
  const radius = RADII[part] ?? (side ? FINGER_RADIUS : TRUNK_RADIUS);
  return { radius, colour: side ? theme.sides[side === "left" ? 0 : 1] : theme.trunk };
}

export class Bones {
  /** `joints` are { parent, role, helper }. An `overlay` is thin, and shows through a character. */
  constructor(joints, overlay) {
    this.joints = joints;
    this.styles = [];
    for (const joint of joints) this.styles.push(styleOf(joint, this.styles));
    this.thickness = overlay ? 0.45 : 1;
    this.head = overlay ? -1 : joints.findIndex(({ role }) => role === "head");

    const material = new THREE.MeshStandardMaterial({ roughness: 0.5, depthTest: !overlay, transparent: overlay });
    const instances = (geometry, count) =>
      Object.assign(new THREE.InstancedMesh(geometry, material, count), { castShadow: !overlay, frustumCulled: false });
    this.rods = instances(new THREE.CylinderGeometry(TAPER, 1, 1, 16, 1, true).translate(0, 0.5, 0), joints.length);
    // Both ends of each rod, and then the skull.
    this.balls = instances(new THREE.SphereGeometry(1, 20, 14), 2 * joints.length + 1);
    const colours = joints.map(({ parent }, index) => new THREE.Color(this.styles[parent < 0 ? index : parent].colour));
    colours.forEach((colour, index) => this.rods.setColorAt(index, colour));
    colours.flatMap((colour) => [colour, colour]).forEach((colour, index) => this.balls.setColorAt(index, colour));
    this.balls.setColorAt(2 * joints.length, new THREE.Color(theme.trunk));
    this.group = new THREE.Group().add(this.rods, this.balls);
  }

  /** `positions` are the joints' in the scene. */
  place(positions) {
    const matrix = new THREE.Matrix4();
    const along = new THREE.Vector3();
    const size = new THREE.Vector3();
    const turn = new THREE.Quaternion();
    const ball = (index, at, radius) =>
      this.balls.setMatrixAt(index, matrix.makeScale(radius, radius, radius).setPosition(at));

    this.joints.forEach(({ parent, helper }, index) => {
      const from = positions[parent < 0 ? index : parent];
      const length = along.subVectors(positions[index], from).length();
      const full = this.thickness * this.styles[parent < 0 ? index : parent].radius;
      const inSkull = this.head >= 0 && (parent === this.head || this.joints[parent]?.parent === this.head);
      const radius = helper || inSkull ? 0 : Math.min(full, 0.45 * length);
      if (length > 0) turn.setFromUnitVectors(UP, along.divideScalar(length));
      this.rods.setMatrixAt(index, matrix.compose(from, turn, size.set(radius, helper ? 0 : length, radius)));
      ball(2 * index, from, radius);
      ball(2 * index + 1, positions[index], TAPER * radius);
    });
    if (this.head < 0) ball(2 * this.joints.length, UP, 0);
    else ball(2 * this.joints.length, this.#skull(positions), SKULL.radius);
    this.rods.instanceMatrix.needsUpdate = this.balls.instanceMatrix.needsUpdate = true;
  }

  // Towards what the head carries, or else on from the neck.
  #skull(positions) {
    const head = positions[this.head];
    const towards = new THREE.Vector3();
    this.joints.forEach(({ parent }, index) => parent === this.head && towards.add(positions[index]).sub(head));
    if (towards.length() < 1e-3) towards.subVectors(head, positions[this.joints[this.head].parent] ?? head);
    return towards.setLength(SKULL.rise).add(head);
  }
}
