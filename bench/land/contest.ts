// `land` and DuckDB each read the same events, compressed with zstd, from a folder in memory and write their files
// there, so that neither waits for a disk that Lambda would not use.
import { mkdirSync, mkdtempDisposableSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { constants, zstdCompressSync } from "node:zlib";
import { DuckDBInstance } from "@duckdb/node-api";
import { encodeRecord } from "@landfall/core/staging/record";
import { checkConfig } from "@landfall/core/table/define";
import { flat, generate } from "../shapes.ts";
import { configOf, jobOf } from "../support/jobs.ts";
import { assertSameRows } from "../support/outputs.ts";
import { median, printTable, timed, times } from "../support/report.ts";
import { openLand } from "./handler.ts";

const EVENTS_IN_A_REQUEST = 1000;
using scratch = mkdtempDisposableSync("/dev/shm/landfall-");
const [ours, theirs, input] = ["ours", "theirs", "events.json.zst"].map((name) => join(scratch.path, name));

const definition = checkConfig(configOf(flat));
const { stage, land } = await openLand(definition, ours);
const duckdb = await (await DuckDBInstance.create(":memory:", { threads: "1" })).connect();
const { sql } = jobOf({ ...flat, path: input }, join(theirs, "events"), 1);

/** A staged object as Firehose would deliver it. */
function stagedObject(text: string): Buffer {
  const lines = text.split(/(?<=\n)/);
  const records = [];
  for (let start = 0; start < lines.length; start += EVENTS_IN_A_REQUEST) {
    const body = Buffer.from(lines.slice(start, start + EVENTS_IN_A_REQUEST).join(""));
    records.push(encodeRecord({ table: "events", receivedAt: Date.now(), requestId: "request", body, text: body }));
  }
  return Buffer.concat(records);
}

const rows = [];
for (const [count, rounds] of [
  [500_000, 6],
  [10_000, 30],
  [100, 200],
]) {
  const text = [...generate(flat, count)].join("");
  const object = stagedObject(text);
  writeFileSync(input, zstdCompressSync(text, { params: { [constants.ZSTD_c_compressionLevel]: 1 } }));
  const ms: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    for (const folder of [ours, theirs]) rmSync(folder, { recursive: true, force: true });
    mkdirSync(theirs, { recursive: true });
    await stage(object);
    const [landMs] = await timed(land);
    const [duckMs] = await timed(() => duckdb.run(sql));
    ms[0].push(landMs);
    ms[1].push(duckMs);
  }
  await assertSameRows(definition.tables[0], [join(ours, "events"), join(theirs, "events")]);
  // The first half of the rounds warms both.
  const [landfall, peer] = ms.map((all) => median(all.slice(rounds / 2)));
  rows.unshift({
    Events: count.toLocaleString("en"),
    land: `${landfall.toFixed(1)} ms`,
    DuckDB: `${peer.toFixed(1)} ms, ${times(peer / landfall)}`,
  });
}
printTable("land, warm, one core", rows);
