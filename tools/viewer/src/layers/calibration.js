// A calibrated person in capsules, with their sensors, and the population's mean body in the same pose beside them.
import * as THREE from "three";
import { FIRST_VIEW } from "../stage.js";
import { theme } from "../theme.js";

// Metres on a person of the usual height, by the role at which a bone starts. They stay under the skin's markers.
const RADII = { thigh: 0.056, shin: 0.042, foot: 0.03, toe: 0.018, upper_arm: 0.037, forearm: 0.03, hand: 0.02 };
const TRUNK = { hips: 0.095, spine: 0.095, chest: 0.1, upper_chest: 0.1, neck: 0.042, head: 0.082 };
const GIRDLE_RADIUS = 0.045;
const USUAL_HEIGHT = 1.72;
const SENSOR = { radius: 0.013, colour: "#ffe14d" };
const MEAN = { colour: "#7d869b", aside: 0.8 }; // In the taller body's heights.
const UP = new THREE.Vector3(0, 1, 0);
const ACROSS = UP.clone().cross(FIRST_VIEW).normalize(); // Both bodies start equally far from the camera.

const roleOf = (joint) => joint.role?.match(/^(?:(left|right)_)?(.*)$/).slice(1) ?? [];

// Hangs a capsule for each bone on the joint at which it starts. `size` is a metre of the usual person.
function clothe(nodes, joints, size, colourOf) {
  joints.forEach((joint, index) => {
    if (joint.parent < 0) return;
    const [side, part] = roleOf(joints[joint.parent]);
    const [endSide] = roleOf(joint);
    const radius = size * (!side && endSide ? GIRDLE_RADIUS : (RADII[part] ?? TRUNK[part] ?? RADII.hand));
    const bone = nodes[index].position;
    // The head ends at its last joint, where a limb's joint is inside the flesh.
    const length = Math.max(bone.length() - (part === "head" || joint.role === "neck" ? radius : 0), 0);
    const geometry = new THREE.CapsuleGeometry(radius, length, 6, 16).translate(0, length / 2, 0);
    const material = new THREE.MeshStandardMaterial({ color: colourOf(side), roughness: 0.6 });
    const capsule = Object.assign(new THREE.Mesh(geometry, material), { castShadow: true });
    capsule.quaternion.setFromUnitVectors(UP, bone.clone().normalize());
    nodes[joint.parent].add(capsule);
  });
}

const lowest = (nodes) => Math.min(...nodes.map((node) => node.getWorldPosition(new THREE.Vector3()).y));
const span = (nodes) => nodes.slice(1).reduce((sum, node) => sum + node.position.length(), 0);

export class Calibration {
  constructor(data, panel) {
    const { joints } = panel.data.layers[0];
    this.panel = panel;
    this.body = panel.layers[0];
    this.body.clothed = true;
    const size = (data.metre * data.height) / USUAL_HEIGHT;
    const sideColour = (side) => (side ? theme.sides[side === "left" ? 0 : 1] : theme.trunk);
    clothe(this.body.joints, joints, size, sideColour);

    const ball = new THREE.SphereGeometry(SENSOR.radius * data.metre, 12, 8);
    const bright = new THREE.MeshBasicMaterial({ color: SENSOR.colour });
    this.sensors = data.sensors.map(({ joint, place }) => {
      const sensor = new THREE.Mesh(ball, bright);
      sensor.position.fromArray(place).multiplyScalar(data.metre);
      this.body.joints[joint].add(sensor);
      return sensor;
    });
    this.labels = data.sensors.map(({ name }) => ({ name, position: new THREE.Vector3() }));

    this.mean = joints.map(() => new THREE.Object3D());
    joints.forEach(({ parent }, index) => (this.mean[parent] ?? panel.file).add(this.mean[index]));
    for (const { joint, offset } of data.mean) this.mean[joint].position.fromArray(offset).multiplyScalar(data.metre);
    const larger = span(this.mean) / span(this.body.joints);
    clothe(this.mean, joints, size * larger, () => MEAN.colour);
    panel.height *= Math.max(larger, 1);
    this.aside = MEAN.aside * panel.height;
  }

  update(time, show) {
    this.sensors.forEach((sensor, index) => sensor.getWorldPosition(this.labels[index].position));
    this.mean.forEach((node, index) => node.quaternion.copy(this.body.joints[index].quaternion));
    const [root] = this.mean;
    root.position.copy(this.body.joints[0].position);
    const at = root.getWorldPosition(new THREE.Vector3());
    at.addScaledVector(ACROSS, this.aside).y += lowest(this.body.joints) - lowest(this.mean);
    root.position.copy(this.panel.file.worldToLocal(at));
    if (show.follow) this.panel.focus.addScaledVector(ACROSS, this.aside / 2);
  }
}
