// A day of one-minute files, queried before and after they are merged: by `landfall query` on a folder, or with
// `--trino` by Trino on moto, which `pnpm test:engines --serve` must be keeping up.
import { spawnSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mock } from "node:test";
import { dataKey } from "@landfall/core/compact/layout";
import { listFiles } from "@landfall/core/compact/manifest";
import { landedName } from "@landfall/core/compact/names";
import { compactTable } from "@landfall/core/compact/table";
import { KEPT_MS } from "@landfall/core/compact/unlisted";
import { forEachAhead } from "@landfall/core/concurrent";
import { createConverter, type OutputFile } from "@landfall/core/convert/converter";
import { openStore } from "@landfall/core/store/open";
import type { Store } from "@landfall/core/store/store";
import { checkConfig } from "@landfall/core/table/define";
import type { Table } from "@landfall/core/table/model";
import { flat, seeded } from "./shapes.ts";
import { CLI } from "./support/cli.ts";
import { median, megabytes, printTable, seconds, timed, times } from "./support/report.ts";

const FILES = 1440;
const EVENTS_A_FILE = 300;
const RUNS = 3;
const SQL = "SELECT service, count(*), max(duration_ms) FROM events WHERE dt = '2025-03-01' GROUP BY 1 ORDER BY 1";
const config = { database: "bench", tables: { events: { ...flat.table, compaction: true } } };

interface Engine {
  name: string;
  url: string;
  query(): Promise<string>;
}

async function trino(): Promise<Engine> {
  const { createLake } = await import(import.meta.resolve("../tests/support/engines.ts"));
  const { url, rows } = await createLake(config.tables);
  return { name: "Trino on moto", url, query: async () => JSON.stringify(await rows(SQL)) };
}

function local(cwd: string): Engine {
  writeFileSync(join(cwd, "landfall.config.json"), JSON.stringify(config));
  const args = [CLI, "query", SQL, "--json"];
  async function query(): Promise<string> {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
    return stdout;
  }
  return { name: "landfall query, whole process", url: join(cwd, ".landfall/lake"), query };
}

/** What a landing each minute leaves, with the manifest written once. */
async function landDay(lake: Store, table: Table): Promise<void> {
  const random = seeded(1);
  const files: OutputFile[] = [];
  for (let minute = 0; minute < FILES; minute++) {
    // The shape spans ten days.
    const events = Array.from({ length: EVENTS_A_FILE }, (_, index) => flat.event(random, index, minute / FILES / 10));
    await using converter = createConverter(table, { onFile: async (file) => void files.push(file) });
    await converter.read([Buffer.from(events.join("\n"))], { receivedAt: Date.now(), source: "bench" });
    await converter.finish();
  }
  const names = files.map((_, minute) => landedName(`${minute}.parquet`, minute * 60_000));
  await forEachAhead(files.entries(), 16, ([at, { folder, bytes }]) => lake.put(dataKey(folder, names[at]), bytes));
  await listFiles(lake, files[0].folder, names);
}

using scratch = mkdtempDisposableSync(join(tmpdir(), "landfall-bench-"));
const engine = process.argv.includes("--trino") ? await trino() : local(scratch.path);
const lake = await openStore(engine.url);
const [table] = checkConfig(config).tables;
await landDay(lake, table);
const answer = await engine.query();

async function queryTime(): Promise<number> {
  const runs: number[] = [];
  while (runs.length < RUNS) {
    const [ms, given] = await timed(engine.query);
    if (given !== answer) throw new Error(`The answer changed from ${answer} to ${given}.`);
    runs.push(ms);
  }
  return median(runs);
}

const before = await queryTime();
const [merging, { merged, files, bytesBefore, bytesAfter }] = await timed(() => compactTable({ lake, table }));
const after = await queryTime();
const tomorrow = Date.now() + KEPT_MS;
const clock = mock.method(Date, "now", () => tomorrow);
await compactTable({ lake, table });
clock.mock.restore();
const later = await queryTime();

const row = (when: string, count: number, bytes: number, ms: number) => ({
  When: when,
  "Files listed": count,
  Size: megabytes(bytes),
  Query: seconds(ms),
  Faster: times(before / ms),
});
printTable(`${engine.name}: ${FILES * EVENTS_A_FILE} rows, median of ${RUNS}. Merging took ${seconds(merging)}.`, [
  row("Before", merged, bytesBefore, before),
  row("Merged", files, bytesAfter, after),
  row("Old files deleted", files, bytesAfter, later),
]);
