// The `land` handler, warm, beside DuckDB in the same process, on one core. That process is bundled as Lambda's is:
// once Node has stripped the types of a large file, every access to a buffer has one more check.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { FUNCTION_OPTIONS } from "../scripts/build.ts";
import { PEERS } from "./support/report.ts";

const outfile = join(PEERS, "land.mjs");
buildSync({
  ...FUNCTION_OPTIONS,
  entryPoints: [join(import.meta.dirname, "land/contest.ts")],
  outfile,
  bundle: true,
  format: "esm",
  external: ["@duckdb/node-api"],
});
execFileSync("taskset", ["-c", "0", process.execPath, outfile], { stdio: "inherit" });
