// Queries over landfall's files and over DuckDB's files of the same events, on Trino and on DuckDB.
//
//   node bench/reading.ts [EVENTS]
import assert from "node:assert/strict";
import { createReadStream, mkdirSync, mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { CreateDatabaseCommand, CreateTableCommand, GlueClient } from "@aws-sdk/client-glue";
import { CreateBucketCommand, S3Client } from "@aws-sdk/client-s3";
import { DuckDBInstance } from "@duckdb/node-api";
import { loadSources } from "@landfall/core/land/load";
import { literal } from "@landfall/core/sql/quote";
import { openStore } from "@landfall/core/store/open";
import { glueTable } from "@landfall/core/table/glue";
import type { Table } from "@landfall/core/table/model";
import { runningEngines, useMoto } from "../tests/engines/harness/addresses.ts";
import { startEngines } from "../tests/engines/harness/servers.ts";
import { runOnTrino } from "../tests/engines/harness/trino.ts";
import { flat, nested, type Shape, wide } from "./shapes.ts";
import { generated } from "./support/inputs.ts";
import { jobOf, tableOf } from "./support/jobs.ts";
import { filesIn } from "./support/outputs.ts";
import { median, printTable, times } from "./support/report.ts";

const EVENTS = Number(process.argv[2] ?? 500_000);
const ROUNDS = { Trino: 20, DuckDB: 60 };
const WRITERS = ["landfall", "duckdb"];

/** Valid on both engines, and with exact results, so that the two sets of files must agree. */
const QUERIES: [Shape, name: string, sql: string][] = [
  [flat, "group by", "SELECT service, count(*), max(duration_ms), sum(status) FROM $t GROUP BY 1 ORDER BY 1"],
  [flat, "one user", "SELECT count(*), min(id) FROM $t WHERE user_id = 1500000"],
  [flat, "text search", "SELECT count(*) FROM $t WHERE level = 'error' AND message LIKE '%timeout%'"],
  [
    flat,
    "one hour",
    "SELECT max(id) FROM $t WHERE ts BETWEEN timestamp '2025-03-05 10:00:00' AND timestamp '2025-03-05 11:00:00'",
  ],
  [nested, "struct field", "SELECT customer.address.country, sum(total) FROM $t GROUP BY 1 ORDER BY 1"],
  [nested, "list element", "SELECT count(*), sum(items[1].price) FROM $t WHERE items[1].quantity = 5"],
  [wide, "sparse columns", "SELECT request_0, count(*), sum(failed_1) FROM $t WHERE timeout_3 GROUP BY 1 ORDER BY 1"],
];

await using cleanup = new AsyncDisposableStack();
const engines = runningEngines() ?? cleanup.use(await startEngines());
useMoto(engines.moto);
const scratch = cleanup.use(mkdtempDisposableSync(join(tmpdir(), "landfall-"))).path;
const duck = await (await DuckDBInstance.create()).connect();
/** Of the bucket and of the database. */
const name = `reading${Date.now()}`;
await new S3Client().send(new CreateBucketCommand({ Bucket: name }));
await new GlueClient().send(new CreateDatabaseCommand({ DatabaseInput: { Name: name } }));

/** Makes `<shape>_<writer>` a table on both engines. */
async function publish(table: Table, tableName: string): Promise<void> {
  const [folder, url] = [join(scratch, tableName), `s3://${name}/${tableName}`];
  const bucket = await openStore(url);
  for (const path of filesIn(join(folder, "events"))) await bucket.put(relative(folder, path), readFileSync(path));
  const TableInput = { ...glueTable(table, url, { engine: "trino" }), Name: tableName };
  // Only the days that have events, so that listing empty folders does not drown out the reading.
  TableInput.Parameters["projection.dt.range"] = "2025-03-01,2025-03-10";
  await new GlueClient().send(new CreateTableCommand({ DatabaseName: name, TableInput }));
  await duck.run(`CREATE VIEW ${tableName} AS FROM read_parquet(${literal(`${folder}/events/**`)})`);
}

for (const shape of new Set(QUERIES.map(([shape]) => shape))) {
  const workload = await generated(shape, EVENTS);
  const table = tableOf(workload);
  const source = { path: workload.path, chunks: () => createReadStream(workload.path) };
  await loadSources(await openStore(join(scratch, `${shape.name}_landfall`)), table, [source]);
  const theirs = join(scratch, `${shape.name}_duckdb`);
  mkdirSync(theirs);
  await duck.run(jobOf(workload, join(theirs, "events"), 1).sql);
  for (const writer of WRITERS) await publish(table, `${shape.name}_${writer}`);
}

const RUNNERS = {
  Trino: async (sql: string) => (await runOnTrino(engines.trino, sql, name)).rows,
  DuckDB: async (sql: string) => (await duck.runAndReadAll(sql)).getRowsJson(),
};

/** The median time over each writer's files. They take turns, after a round that warms the engine up. */
async function compare(engine: keyof typeof RUNNERS, shape: Shape, sql: string): Promise<number[]> {
  const run = (writer: string) => RUNNERS[engine](sql.replace("$t", `${shape.name}_${writer}`));
  assert.deepEqual(await run("landfall"), await run("duckdb"), sql);
  const samples = new Map(WRITERS.map((writer) => [writer, [] as number[]]));
  for (let round = 0; round < ROUNDS[engine]; round++) {
    for (const writer of round % 2 ? WRITERS : WRITERS.toReversed()) {
      const started = performance.now();
      await run(writer);
      samples.get(writer)?.push(performance.now() - started);
    }
  }
  return [...samples.values()].map(median);
}

for (const engine of ["Trino", "DuckDB"] as const) {
  const rows = [];
  for (const [shape, query, sql] of QUERIES) {
    const [ours, theirs] = await compare(engine, shape, sql);
    rows.push({
      shape: shape.name,
      query,
      "landfall's files": `${ours.toFixed(1)} ms`,
      "DuckDB's files": `${theirs.toFixed(1)} ms`,
      speed: times(theirs / ours),
    });
  }
  printTable(`On ${engine}, ${EVENTS.toLocaleString("en-US")} events, median of ${ROUNDS[engine]}`, rows);
}
