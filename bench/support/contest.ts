// Runs landfall and its peers as whole processes, on the same file and the same cores. Pinning needs Linux's taskset.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { CLI } from "./cli.ts";
import type { Workload } from "./inputs.ts";
import { configOf, jobOf, tableOf } from "./jobs.ts";
import { assertSameRows, bytesIn } from "./outputs.ts";
import { median, PEERS, WORK } from "./report.ts";

export type Entrant = "landfall" | "duckdb" | "polars" | "parquetjs";

export interface Result {
  ms: number;
  /** Of the table's files. */
  bytes: number;
}

const ROUNDS = 5;
/** A process that is this slow is run once. */
const SLOW_MS = 10_000;

/** The peers start from plain JavaScript too, so that none pays for stripping types. */
export function buildPeers(): void {
  const entryPoints = ["duckdb", "polars", "parquetjs"].map((name) => join(import.meta.dirname, `../peers/${name}.ts`));
  buildSync({
    entryPoints,
    outdir: PEERS,
    bundle: true,
    packages: "external",
    format: "esm",
    outExtension: { ".js": ".mjs" },
  });
}

/** The folder of the table that the entrant wrote last. */
export const outputOf = (entrant: Entrant): string => join(WORK, "outputs", entrant, "events");

/** Empties the entrant's folder. Gives its arguments to Node, and where the table's files will be. */
export function prepare(entrant: Entrant, workload: Workload, cores: number): { args: string[]; output: string } {
  const output = outputOf(entrant);
  const folder = dirname(output);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  if (entrant !== "landfall") {
    return { args: [join(PEERS, `${entrant}.mjs`), JSON.stringify(jobOf(workload, output, cores))], output };
  }
  const config = join(WORK, "landfall.config.json");
  writeFileSync(config, JSON.stringify(configOf(workload)));
  return {
    args: [CLI, "load", "events", workload.path, "--config", config, "--lake", folder],
    output,
  };
}

export function runPinned(args: string[], cores: number): { ms: number; stderr: string } {
  // What the last run left unwritten is not this one's to pay for.
  execFileSync("sync");
  const env = { ...process.env, POLARS_MAX_THREADS: String(cores) };
  const started = performance.now();
  const run = spawnSync("taskset", ["-c", `0-${cores - 1}`, process.execPath, ...args], { env, encoding: "utf8" });
  const ms = performance.now() - started;
  // 3 is landfall's "done, with rejects".
  if (run.status !== 0 && run.status !== 3) throw new Error(`${args[0]} failed: ${run.error ?? run.stderr}`);
  return { ms, stderr: run.stderr };
}

/** The median of a few rounds, in which the entrants take turns. Their outputs must hold the same rows. */
export async function contest(
  workload: Workload,
  entrants: Entrant[],
  { cores = 1, rounds = ROUNDS, compare = true } = {},
): Promise<Record<string, Result>> {
  const runs = entrants.map((entrant) => ({ entrant, output: "", ms: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const run of runs) {
      if (run.ms[0] > SLOW_MS) continue;
      const { args, output } = prepare(run.entrant, workload, cores);
      run.output = output;
      run.ms.push(runPinned(args, cores).ms);
    }
  }
  if (compare)
    await assertSameRows(
      tableOf(workload),
      runs.map(({ output }) => output),
    );
  return Object.fromEntries(
    runs.map(({ entrant, ms, output }) => [entrant, { ms: median(ms), bytes: bytesIn(output) }]),
  );
}
