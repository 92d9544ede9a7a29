// Prints, for each file named, a line with the JSON list of the codes of the errors that the Khronos validator finds.
const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

const ERROR = 0;

async function main() {
  for (const file of process.argv.slice(2)) {
    const read = async (name) => new Uint8Array(fs.readFileSync(name));
    const { issues } = await validator.validateBytes(await read(file), {
      maxIssues: 0,
      externalResourceFunction: (uri) => read(path.join(path.dirname(file), decodeURIComponent(uri))),
    });
    console.log(JSON.stringify(issues.messages.filter((issue) => issue.severity === ERROR).map((issue) => issue.code)));
  }
}

main();
