// node build.mjs SOURCES OUT.cpp: bundles the page with three.js, and writes it as a C++ array.
// CMake runs a copy of this file beside the node_modules that it installed.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const [sources, output] = process.argv.slice(2);
const modules = fileURLToPath(new URL("node_modules", import.meta.url));

function bundle(entry) {
  const options = { bundle: true, minify: true, write: false, target: "es2022", legalComments: "none" };
  return buildSync({ ...options, entryPoints: [join(sources, entry)], nodePaths: [modules] }).outputFiles[0].text;
}

const licence = readFileSync(join(modules, "three", "LICENSE"), "utf8");
const page = readFileSync(join(sources, "page.html"), "utf8")
  .replace("/*STYLE*/", () => bundle("style.css"))
  .replace("/*SCRIPT*/", () => `/* This script includes three.js.\n${licence}*/\n${bundle("main.js")}`);
writeFileSync(
  output,
  `const unsigned char page[] = {${Buffer.from(page).join()},0};
const char* lissom_viewer_page() { return reinterpret_cast<const char*>(page); }
`,
);
