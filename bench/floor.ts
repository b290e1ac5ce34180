// How much of a `load` on one core is Node's native code, and how much that leaves for ours if the whole is to take
// half of DuckDB's time.
import { isUtf8 } from "node:buffer";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { zstdDecompressSync } from "node:zlib";
import { findSources } from "@landfall/cli/sources";
import { crc32 } from "@landfall/core/crc32";
import { folderStore } from "@landfall/core/store/folder";
import { parquetMetadata } from "hyparquet";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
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

/** As they were before compression. */
function* pagesOf(file: Uint8Array<ArrayBuffer>): Generator<{ plain: Buffer; isText: boolean }> {
  const reader = { view: new DataView(file.buffer), offset: 4 };
  for (const { meta_data: chunk } of parquetMetadata(file.buffer).row_groups.flatMap(({ columns }) => columns)) {
    const isText = chunk?.type === "BYTE_ARRAY";
    for (const end = reader.offset + Number(chunk?.total_compressed_size); reader.offset < end; ) {
      const storedBytes: number = deserializeTCompactProtocol(reader).field_3;
      yield { plain: zstdDecompressSync(file.subarray(reader.offset, reader.offset + storedBytes)), isText };
      reader.offset += storedBytes;
    }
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
  const pages = files.flatMap(([, file]) => [...pagesOf(file)]);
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
