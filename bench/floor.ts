// How much of a `load` on one core is Node's native code, and how much that leaves for ours if the whole is to take
// half of DuckDB's time.
import { isUtf8 } from "node:buffer";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { findSources } from "@landfall/cli/sources";
import { pagesOf } from "@landfall/core/compact/read-chunk";
import { crc32 } from "@landfall/core/crc32";
import { folderStore } from "@landfall/core/store/folder";
import { parquetMetadata } from "hyparquet";
import { SHAPES } from "./shapes.ts";
import { buildPeers, contest, outputOf, runPinned } from "./support/contest.ts";
import { generated } from "./support/inputs.ts";
import { filesIn } from "./support/outputs.ts";
import { median, printTable, seconds, timed, WORK } from "./support/report.ts";

execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", "0", String(process.pid)]);
// It counts the cores as it loads.
const { toZstd } = await import("@landfall/core/compress");

const ROUNDS = 3;
const COPY = join(WORK, "outputs/floor");

async function typical(work: () => Promise<unknown>): Promise<number> {
  const ms = [];
  for (let round = 0; round < ROUNDS; round++) {
    rmSync(COPY, { recursive: true, force: true });
    execFileSync("sync");
    ms.push((await timed(work))[0]);
  }
  return median(ms);
}

async function eachChunk(path: string, take: (chunk: Uint8Array) => void): Promise<void> {
  const [source] = await findSources([path]);
  for await (const chunk of source.chunks()) take(chunk);
}

function* plainPages(file: Uint8Array<ArrayBuffer>): Generator<{ plain: Buffer; isText: boolean }> {
  const chunks = parquetMetadata(file.buffer).row_groups.flatMap(({ columns }) => columns);
  for (const chunk of chunks.flatMap(({ meta_data }) => meta_data ?? [])) {
    for (const { body } of pagesOf(file, chunk)) yield { plain: body.bytes, isText: chunk.type === "BYTE_ARRAY" };
  }
}

function parseLines(path: string): Promise<void> {
  const decoder = new TextDecoder();
  let rest = "";
  return eachChunk(path, (chunk) => {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
    rest = lines.pop() as string;
    for (const line of lines) JSON.parse(line);
  });
}

buildPeers();
const rows = [];
for (const shape of SHAPES) {
  const workload = await generated(shape);
  const { landfall, duckdb } = await contest(workload, ["landfall", "duckdb"], { rounds: ROUNDS });
  const output = outputOf("landfall");
  const files = filesIn(output).map((path) => [relative(output, path), new Uint8Array(readFileSync(path))] as const);
  const pages = files.flatMap(([, file]) => [...plainPages(file)]);
  const store = folderStore(COPY);
  const native = {
    "Starting Node": runPinned(["--eval", ""], 1).ms,
    "Reading, UTF-8, checksum": await typical(() => eachChunk(workload.path, (chunk) => [isUtf8(chunk), crc32(chunk)])),
    zstd: await typical(async () => pages.map(({ plain, isText }) => toZstd(plain, isText))),
    Writing: await typical(() => Promise.all(files.map(([key, file]) => store.put(key, file, { ifAbsent: true })))),
  };
  const floor = Object.values(native).reduce((sum, ms) => sum + ms);
  rows.push({
    Shape: shape.name,
    "Half of DuckDB's time": seconds(duckdb.ms / 2),
    ...Object.fromEntries(Object.entries(native).map(([name, ms]) => [name, seconds(ms)])),
    "That leaves": seconds(duckdb.ms / 2 - floor),
    "The rest of load takes": seconds(landfall.ms - floor),
    "Decode and parse": seconds(await typical(() => parseLines(workload.path))),
  });
}
printTable("What stands between load and twice DuckDB's speed, on one core", rows);
