// The command line as users install it, built afresh for each benchmark that imports this.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "../../scripts/build.ts";
import { WORK } from "./report.ts";

const DIST = join(WORK, "dist");
rmSync(DIST, { recursive: true, force: true });
await build(DIST);

export const CLI = join(DIST, "cli.js");
