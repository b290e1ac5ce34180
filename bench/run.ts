// Usage: pnpm bench [NAME…]. Each benchmark runs in a process of its own, so that none inherits another's state.
import { spawnSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";

const USUAL = ["load", "variety", "land", "memory", "startup", "help", "ingest", "query"];
/** These need Trino, take many minutes, or explain and estimate rather than time. */
const BY_NAME = ["floor", "reading", "compaction", "doctor", "client", "console", "refusals", "soak", "cost"];

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !USUAL.includes(name) && !BY_NAME.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from ${[...USUAL, ...BY_NAME].join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node} on ${availableParallelism()} cores of ${cpus()[0].model} (${process.arch})`);
for (const name of asked.length > 0 ? asked : USUAL) {
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, `${name}.ts`)], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
