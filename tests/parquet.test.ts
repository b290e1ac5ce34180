import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { createConverter } from "@landfall/core/convert/converter";
import { MAX_RAW_BYTES } from "@landfall/core/read/limits";
import { cut, RECEIVED_AT, tableOf } from "@landfall/core/read/testing/judge";
import * as fc from "fast-check";
import { runs, tablesWithEvents } from "./reader/arbitraries.ts";
import { convertToFolder, select } from "./support/duckdb.ts";

const { deserializeTCompactProtocol } = createRequire(import.meta.resolve("@landfall/core/errors"))(
  "hyparquet/src/thrift.js",
);

const convert = (columns, lines, settings = {}, sizes?) =>
  convertToFolder(tableOf(columns, { unknownFields: "drop", ...settings }), [Buffer.from(lines.join("\n"))], sizes);
const column = async (sql) => (await select(sql)).map((row) => Object.values(row)[0]);

test("lists have three levels, and keep null, empty and missing apart", async () => {
  const lake = await convert({ tags: "array<string>", m: "array<array<int>>" }, [
    '{"tags":["a",null],"m":[[1],[],[2,3]]}',
    '{"tags":[]}',
    '{"tags":null,"m":[[]]}',
  ]);
  assert.deepEqual(await select(`SELECT tags, m FROM ${lake.from()}`), [
    { tags: ["a", null], m: [[1], [], [2, 3]] },
    { tags: [], m: null },
    { tags: null, m: [[]] },
  ]);
  assert.deepEqual(await column(`SELECT path_in_schema FROM parquet_metadata(${lake.glob()})`), [
    "tags, list, element",
    "m, list, element, list, element",
  ]);
});

test("pages are v1, zstd, plain or dictionary, and of a modest size", async () => {
  const lines = Array.from({ length: 30_000 }, (_, n) =>
    JSON.stringify({ n: n % 7 ? n : null, few: `v${n % 3}`, many: [`${n}`.repeat(20), ""] }),
  );
  const lake = await convert({ n: "int", few: "string", many: "array<string>" }, lines);
  const chunks = await select(
    `SELECT compression, encodings, data_page_offset::int AS at FROM parquet_metadata(${lake.glob()})`,
  );
  assert.deepEqual(
    chunks.map(({ compression, encodings }) => `${compression}: ${encodings}`),
    ["ZSTD: PLAIN, RLE", "ZSTD: PLAIN_DICTIONARY, RLE", "ZSTD: PLAIN, RLE"],
  );
  const view = new DataView(new Uint8Array(readFileSync(lake.files[0].path)).buffer);
  for (const { at } of chunks) {
    const { field_1: type, field_2: size } = deserializeTCompactProtocol({ view, offset: at });
    assert.equal(type, 0);
    assert.ok(size < 1.1 * 2 ** 20);
  }
  assert.deepEqual(
    await select(`SELECT n, few, many FROM ${lake.from()}`),
    lines.map((line) => JSON.parse(line)),
  );
});

test("pages end at multiples of 2,048 rows, and sooner only to stay within a mebibyte or to hold one larger row", async () => {
  const events = Array.from({ length: 10_000 }, (_, n) => ({
    n,
    sparse: n % 10 === 7 ? `${n}`.padEnd(400) : null,
    huge: n === 9999 ? `${n}`.padEnd(1 << 20) : null,
    none: null,
    p: `${n % 2}`,
  }));
  const lake = await convert(
    { n: "int", sparse: "string", huge: "string", none: "string" },
    events.map((event) => JSON.stringify(event)),
    { partitions: { p: { type: "injected" } } },
  );
  assert.deepEqual(await select(`FROM ${lake.from()} ORDER BY n`), events);

  // The odd rows, which come second in the batch.
  const { path } = lake.files.find(({ folder }) => folder.includes("p=1"));
  const view = new DataView(new Uint8Array(readFileSync(path)).buffer);
  const starts = await column(`SELECT data_page_offset::int FROM parquet_metadata('${path}')`);
  const rowsInPages = starts.map((offset) => {
    const reader = { view, offset };
    const pages = [];
    for (let rows = 0; rows < 5000; rows += pages.at(-1)) {
      const { field_3: storedBytes, field_5: header } = deserializeTCompactProtocol(reader);
      pages.push(header.field_1);
      reader.offset += storedBytes;
    }
    return pages;
  });
  assert.deepEqual(rowsInPages, [[5000], [2048, 2048, 904], [4096, 903, 1], [5000]]);
});

test("string statistics follow UTF-8's order, and each value is found", async () => {
  const values = ["z", "～", "😀"];
  const lake = await convert(
    { s: "string" },
    values.map((s) => JSON.stringify({ s })),
  );
  const bounds = await select(
    `SELECT stats_min_value AS min, stats_max_value AS max FROM parquet_metadata(${lake.glob()})`,
  );
  assert.deepEqual(bounds, [{ min: "z", max: "😀" }]);
  for (const value of values)
    assert.deepEqual(await column(`SELECT s FROM ${lake.from()} WHERE s = '${value}'`), [value]);
});

test("bounds tell apart values that a double cannot, and hold long strings", async () => {
  const long = "é".repeat(50);
  const lake = await convert({ id: "bigint", d: "decimal(38,0)", s: "string" }, [
    `{"id":9007199254740993,"d":-2,"s":"${long}b"}`,
    `{"id":9007199254740992,"d":-1,"s":"${long}a"}`,
  ]);
  const [id, d, s] = await select(
    `SELECT stats_min_value AS min, stats_max_value AS max FROM parquet_metadata(${lake.glob()})`,
  );
  assert.deepEqual(
    [id, d],
    [
      { min: "9007199254740992", max: "9007199254740993" },
      { min: "-2", max: "-1" },
    ],
  );
  assert.ok(s.min <= `${long}a` && s.max >= `${long}b` && s.max.length < long.length);
});

test("a null inside a struct or a list is no bound, even as the last entry", async () => {
  const lake = await convert({ s: "struct<n:int>", a: "array<double>" }, [
    '{"s":{"n":-2},"a":[null,-2.5,-1.5]}',
    '{"s":{"n":-1},"a":[]}',
    '{"s":{},"a":[null]}',
  ]);
  assert.deepEqual(
    await select(`SELECT stats_min_value AS min, stats_max_value AS max FROM parquet_metadata(${lake.glob()})`),
    [
      { min: "-2", max: "-1" },
      { min: "-2.5", max: "-1.5" },
    ],
  );
});

test("statistics agree with the values, for every scalar type that has bounds", async () => {
  const property = fc.asyncProperty(tablesWithEvents(100), async ({ columns, events }) => {
    const lake = await convert(
      columns,
      events.map(({ json }) => json),
    );
    for (const [name, type] of Object.entries(columns).filter(([, type]) => !/<|float/.test(type))) {
      const isText = ["string", "json", "binary"].includes(type);
      // The sum makes DuckDB read the values. It could answer a bare min or max from the statistics.
      const [agrees] = await column(`
        SELECT stats_null_count = nulls AND (low IS NULL AND stats_min_value IS NULL
          OR cast_to_type(stats_min_value, low) ${isText ? "<=" : "="} low AND cast_to_type(stats_max_value, low) ${isText ? ">=" : "="} high)
        FROM parquet_metadata(${lake.glob()}),
          (SELECT min(${name}) AS low, max(${name}) AS high, count(*) - count(${name}) AS nulls, sum(hash(${name})) AS h FROM ${lake.from()})
        WHERE path_in_schema = '${name}' AND h IS DISTINCT FROM -1`);
      assert.equal(agrees, true, `${name} ${type}`);
    }
  });
  await fc.assert(property, runs(40));
});

test("shuffled rows make one file a partition, in row groups of the wanted size", async () => {
  const lines = Array.from({ length: 60_000 }, (_, n) => `{"n":${n},"p":${(n * 7919) % 40},"s":"${"x".repeat(40)}"}`);
  const sizes = { batch: 200_000, rowGroup: 60_000, file: 1e9 };
  const lake = await convert({ n: "int", s: "string" }, lines, { partitions: { p: { type: "injected" } } }, sizes);
  assert.deepEqual(
    lake.files.map(({ rows }) => rows),
    Array(40).fill(1500),
  );
  assert.deepEqual(await column(`SELECT DISTINCT num_row_groups::int FROM parquet_file_metadata(${lake.glob()})`), [2]);
  assert.deepEqual(
    await column(`SELECT count(DISTINCT n)::int FROM ${lake.from()} WHERE (n * 7919) % 40 = p::int`),
    [60_000],
  );
});

test("a reject holds the event as sent, however long and whatever its bytes", async () => {
  const huge = `{"s":"x${"é".repeat(MAX_RAW_BYTES / 2)}"}`;
  const latin1 = Buffer.from('{"s":"caf\xe9"}', "latin1");
  const lake = await convertToFolder(tableOf({ s: "string" }), [Buffer.from(`${huge}\r\n`), latin1]);
  const [first, second, third] = await select(`FROM ${lake.from("t_rejects")}`);
  assert.equal(lake.rejected, 2);
  assert.ok(first.raw + second.raw === huge);
  assert.deepEqual(
    { ...third, message: undefined },
    {
      received_at: "2026-06-01 12:00:00.000",
      reason: "invalid_utf8",
      field: null,
      message: undefined,
      source: "test",
      raw: '{"s":"caf\ufffd"}',
      raw_base64: latin1.toString("base64"),
      dt: "2026-06-01",
    },
  );
});

test("a partition that falls silent is written as it is, and takes late rows in the same file", async () => {
  const partitionOf = (n) => (n % 9973 === 0 ? 0 : Math.floor(n / 2000));
  const lines = Array.from({ length: 40_000 }, (_, n) => `{"n":${n},"p":${partitionOf(n)}}`);
  const sizes = { batch: 150_000, rowGroup: 100_000, file: 1e9 };
  const lake = await convert({ n: "int" }, lines, { partitions: { p: { type: "injected" } } }, sizes);
  assert.equal(lake.files.length, 20);
  const rows = await select(`SELECT n, p::int AS p FROM ${lake.from()} ORDER BY n`);
  assert.deepEqual(
    rows,
    lines.map((line) => JSON.parse(line)),
  );
});

test("partitions that come in turn are written while the input goes on, each whole and in order", async () => {
  // Two series of partitions overlap at their ends, so several have just begun whenever the batch is emptied.
  const events = Array.from({ length: 30_000 }, (_, n) => ({
    n,
    a: Array(n % 3).fill(`${n}`),
    p: `${n % 2}-${Math.floor((n + (n % 7) * 20) / 2000)}`,
  }));
  const input = Buffer.from(events.map((event) => JSON.stringify(event)).join("\n"));
  const table = tableOf({ n: "int", a: "array<string>" }, { partitions: { p: { type: "injected" } } });
  // No partition fills a row group, nor do all fill the batch. Each row group is handed over as a file.
  const sizes = { batch: 1e9, rowGroup: 100_000, file: 1 };

  const written = [];
  await using converter = createConverter(table, { sizes, onFile: async ({ rows }) => void written.push(rows) });
  await converter.read(cut(input, [4096]), { receivedAt: RECEIVED_AT, source: "test" });
  const partitions = Map.groupBy(events, ({ p }) => p);
  assert.ok(written.length > partitions.size / 2, `${written}`);

  const lake = await convertToFolder(table, cut(input, [4096]), sizes);
  assert.equal(lake.files.length, partitions.size);
  const rows = await select(`SELECT n, a, p FROM ${lake.from()}`);
  assert.equal(rows.length, events.length);
  for (const row of rows) assert.deepEqual(row, partitions.get(row.p).shift());
});
