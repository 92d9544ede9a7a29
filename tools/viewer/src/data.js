// What the command line wrote into the page: see tools/cli/view_page.hpp.

export function readDocument() {
  return JSON.parse(document.getElementById("document").textContent);
}

/** The bytes that the document names by number. Each can be taken once, which frees their text. */
export function takeBytes(index) {
  const element = document.getElementById(`bytes-${index}`);
  const text = atob(element.textContent);
  element.remove();
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export const takeFloats = (index) => new Float32Array(takeBytes(index).buffer);

/** The last frame at or before a time, or the first. */
export function frameAt(times, time) {
  let low = 0;
  for (let high = times.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time + 1e-6) low = middle;
    else high = middle;
  }
  return low;
}

/** Points over time, by frame and then by point. */
export class Tracks {
  constructor(times, values) {
    this.times = times;
    this.values = values;
    this.stride = values.length / times.length;
  }

  atFrame(point, frame, out) {
    return out.fromArray(this.values, frame * this.stride + 3 * point);
  }

  /** Between frames it interpolates, and beyond the ends it holds. */
  at(point, time, out) {
    const frame = frameAt(this.times, time);
    const span = this.times[frame + 1] - this.times[frame];
    const share = span > 0 ? Math.max(time - this.times[frame], 0) / span : 0;
    this.atFrame(point, frame, out);
    if (share > 0) out.lerp(this.atFrame(point, frame + 1, out.clone()), share);
    return out;
  }
}
