import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { mergeParquet } from "@landfall/core/compact/merge-parquet";
import { tableOf } from "@landfall/core/read/testing/judge";
import * as fc from "fast-check";
import { runs, tablesWithEvents } from "./reader/arbitraries.ts";
import { seeded } from "./simulation/scheduler.ts";
import { createProject } from "./support/cli.ts";
import { convertToFolder, select } from "./support/duckdb.ts";

const scratch = createProject();
const tableWith = (columns) => tableOf(columns, { unknownFields: "drop" });
let merges = 0;

/** Converts each table's lines to a file, and gives the path of their merge. */
async function merge(parts, rowGroup?) {
  const inputs = [];
  for (const [table, lines] of parts) {
    const { files, rejected } = await convertToFolder(table, [Buffer.from(lines.join("\n"))]);
    assert.equal(rejected, 0);
    inputs.push(...files.map(({ path }) => ({ address: path, bytes: readFileSync(path) })));
  }
  return `'${scratch.write(`${merges++}.parquet`, await mergeParquet(inputs, rowGroup))}'`;
}

/** The type, with some fields of its structs left out. */
function pruned(type, random) {
  if (type.kind === "array") return { ...type, element: pruned(type.element, random) };
  if (type.kind === "map") return { ...type, value: pruned(type.value, random) };
  if (type.kind !== "struct") return type;
  const kept = random.pick(type.fields);
  const fields = type.fields.filter((field) => field === kept || random.chance(0.6));
  return { ...type, fields: fields.map((field) => ({ ...field, type: pruned(field.type, random) })).reverse() };
}

/** The value, with null in the fields that the type lacks. */
function narrowed(value, type) {
  if (value === null || !type) return null;
  const mapped = (typeAt) =>
    Object.fromEntries(Object.entries(value).map(([key, item]) => [key, narrowed(item, typeAt(key))]));
  if (type.kind === "array") return value.map((item) => narrowed(item, type.element));
  if (type.kind === "map") return mapped(() => type.value);
  return type.kind === "struct" ? mapped((key) => type.fields.find(({ name }) => name === key)?.type) : value;
}

test("files of any types, with any columns and fields missing, merge to the same rows in DuckDB", async () => {
  const property = fc.asyncProperty(tablesWithEvents(60), fc.nat(), async ({ columns, events }, seed) => {
    const random = seeded(seed);
    const table = tableWith(columns);
    const whole = { kind: "struct", fields: table.columns };
    const schemas = [pruned(whole, random), pruned(whole, random)].toSpliced(random.below(3), 0, whole);
    const lines = events.map(({ json }) => json);
    const parts = schemas.map(({ fields }) => [{ ...table, columns: fields }, lines]);
    const merged = await merge(parts, { bytes: 1 << 20, rows: random.pick([1, 1000]) });
    const expected = schemas.flatMap((schema) => events.map(({ value }) => narrowed(value, schema)));
    assert.deepEqual(await select(`FROM ${merged}`), expected);
  });
  await fc.assert(property, runs(40));
});

test("numbers take the widest of their types, whichever file comes first", async () => {
  const narrow = tableWith({ t: "tinyint", n: "array<int>", f: "struct<x:float>", m: "map<int,varchar(2)>" });
  const wide = tableWith({ t: "int", n: "array<bigint>", f: "struct<x:double>", m: "map<bigint,string>" });
  // Enough alike for a dictionary.
  const old = Array(20).fill('{"t":-128,"n":[-2147483648,null,7],"f":{"x":0.1},"m":{"-1":"a"}}');
  const young = ['{"t":70000,"n":[9007199254740993],"f":{"x":0.1},"m":{"4294967296":"long"}}'];
  const merged = await merge([
    [narrow, old],
    [wide, young],
    [narrow, old.slice(0, 1)],
  ]);
  const oldRow = { t: -128, n: ["-2147483648", null, "7"], f: { x: Math.fround(0.1) }, m: { "-1": "a" } };
  const youngRow = { t: 70000, n: ["9007199254740993"], f: { x: 0.1 }, m: { 4294967296: "long" } };
  assert.deepEqual(await select(`FROM ${merged}`), [...Array(20).fill(oldRow), youngRow, oldRow]);
});

test("types that no change can lead between are refused", async () => {
  const parts = ["int", "string"].map((n) => [tableWith({ n }), ['{"n":1}']]);
  await assert.rejects(merge(parts), /n is string in it, and int in the files before it/);
});

test("many files, and files of many pages, share one row group", async () => {
  const table = tableWith({ n: "int", few: "string", text: "array<string>", flag: "boolean" });
  const event = (n) => ({ n, few: `v${n % 300}`, text: n % 5 ? [`${n}`.repeat(40), ""] : null, flag: n % 3 === 0 });
  const parts = [3, 12_000, 1, 500].map((length) => Array.from({ length }, (_, n) => event(n)));
  const merged = await merge(parts.map((events) => [table, events.map((each) => JSON.stringify(each))]));
  assert.deepEqual(await select(`FROM ${merged}`), parts.flat());
  assert.deepEqual(await select(`SELECT num_row_groups::int AS n FROM parquet_file_metadata(${merged})`), [{ n: 1 }]);
});

test("a row group is closed before it passes its limit, so merging again and again cannot grow one", async () => {
  const table = tableWith({ n: "int" });
  const parts = [9, 10, 4, 4].map((length) => [table, Array.from({ length }, (_, n) => `{"n":${n}}`)]);
  const merged = await merge(parts, { rows: 10, bytes: 1 << 20 });
  const groups = await select(`SELECT row_group_num_rows::int AS n FROM parquet_metadata(${merged})`);
  assert.deepEqual(groups, [{ n: 9 }, { n: 10 }, { n: 8 }]);
});

test("a stored file whose dictionary pages are marked RLE_DICTIONARY merges too", async () => {
  const address = join(import.meta.dirname, "fixtures/rle-dictionary.parquet");
  assert.match((await select(`SELECT encodings FROM parquet_metadata('${address}')`))[0].encodings, /RLE_DICTIONARY/);
  const merged = scratch.write("rle.parquet", await mergeParquet([{ address, bytes: readFileSync(address) }]));
  const rows = Array.from({ length: 20 }, (_, row) => ({ s: `s${row % 3}`, n: row % 2 }));
  assert.deepEqual(await select(`FROM '${merged}'`), rows);
});
