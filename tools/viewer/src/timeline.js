// The ruler, and under it each panel's contacts: for each foot a lane, whose upper half is the heel and lower the toe.
import { frameAt } from "./data.js";
import { theme } from "./theme.js";

const RULER = 18;
const HALF_LANE = 4;
const ROW = 4 * HALF_LANE + 8;
const TICK_SPACING = 70; // pixels, at least
const TICKS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600];

function drawRuler(pen, width, duration) {
  const step = TICKS.find((seconds) => (seconds / duration) * width >= TICK_SPACING) ?? duration / 4;
  pen.font = "11px Inter, system-ui, sans-serif";
  for (let tick = 0; tick * step < duration; ++tick) {
    const x = Math.round(((tick * step) / duration) * width);
    pen.fillStyle = theme.line;
    pen.fillRect(x, 0, 1, RULER - 3);
    pen.fillStyle = theme.faint;
    pen.fillText(step < 60 ? `${+(tick * step).toFixed(1)} s` : `${+((tick * step) / 60).toFixed(1)} min`, x + 5, 11);
  }
}

// A column of pixels that spans many frames is as strong as its share of planted ones.
function drawContacts(pen, top, width, duration, times, contacts) {
  pen.fillStyle = theme.sky;
  pen.fillRect(0, top, width, ROW - 4);
  for (let x = 0; x < width && (x / width) * duration <= times.at(-1); ++x) {
    const first = frameAt(times, (x / width) * duration);
    const frames = contacts.subarray(first, Math.max(frameAt(times, ((x + 1) / width) * duration), first + 1));
    for (let point = 0; point < 4; ++point) {
      pen.globalAlpha =
        (frames.reduce((sum, bits) => sum + ((bits >> point) & 1), 0) / frames.length) * (point % 2 ? 1 : 0.6);
      pen.fillStyle = theme.sides[point >> 1];
      pen.fillRect(x, top + 1 + point * HALF_LANE + 2 * (point >> 1), 1, HALF_LANE);
    }
  }
  pen.globalAlpha = 1;
}

export function showTimeline(canvas, panels, duration) {
  const rows = panels.flatMap(({ times, layers }) => layers.filter((l) => l.contacts).map((l) => [times, l.contacts]));
  const height = RULER + ROW * rows.length;
  canvas.style.height = `${height}px`;
  const draw = () => {
    const width = canvas.clientWidth;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    if (duration <= 0) return;
    drawRuler(pen, width, duration);
    rows.forEach((row, index) => drawContacts(pen, RULER + index * ROW, width, duration, ...row));
  };
  draw();
  new ResizeObserver(draw).observe(canvas);
  return rows.length;
}
