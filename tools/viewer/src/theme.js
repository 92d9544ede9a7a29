// Colours that the canvases share with the style sheet.
const style = getComputedStyle(document.documentElement);
const named = (name) => style.getPropertyValue(`--${name}`).trim();

export const theme = {
  sky: named("sky"),
  faint: named("faint"),
  line: named("line"),
  sides: [named("left"), named("right")],
  trunk: "#e3e6ee",
  tiles: ["#343c4e", "#2e3546"],
};
