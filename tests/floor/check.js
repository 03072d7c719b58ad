// node check.js FILE...  prints "FILE:LINE: FEATURE" for each use that the oldest browsers lack.

import { readFileSync } from "node:fs";
import { tooNewInCss } from "./css.js";
import { tooNewInScript } from "./scripts.js";

for (const path of process.argv.slice(2)) {
  const tooNewIn = path.endsWith(".css") ? tooNewInCss : tooNewInScript;
  for (const { name, line } of tooNewIn(readFileSync(path, "utf8"))) console.log(`${path}:${line}: ${name}`);
}
