import assert from "node:assert/strict";
import { test } from "node:test";
import { s3Store } from "@landfall/core/store/s3";
import { select } from "../support/duckdb.ts";
import { createLake } from "../support/engines.ts";

const LONG = `${"é".repeat(40)}x`;

/** For each type: JSON as it is sent, and the value that Trino must see, in SQL. */
const CASES: Record<string, [json: string, sql: string][]> = {
  boolean: [
    ["true", "true"],
    ['"FALSE"', "false"],
  ],
  tinyint: [
    ["-128", "tinyint '-128'"],
    ["127", "127"],
  ],
  smallint: [
    ["-32768", "smallint '-32768'"],
    ["32767", "32767"],
  ],
  int: [
    ["-2147483648", "integer '-2147483648'"],
    ["2147483647", "2147483647"],
    ["4.2e1", "42"],
  ],
  bigint: [
    ["9007199254740993", "9007199254740993"],
    ['"-9223372036854775808"', "bigint '-9223372036854775808'"],
    ["9223372036854775807", "9223372036854775807"],
  ],
  float: [
    ["0.1", "real '0.1'"],
    ["-3.4028235e38", "real '-3.4028235e38'"],
    ["0", "real '0'"],
  ],
  double: [
    ["0.1", "double '0.1'"],
    ["1.7976931348623157e308", "1.7976931348623157e308"],
    ["-5e-324", "-4.9e-324"],
  ],
  "decimal(9,2)": [
    ["-9999999.99", "-9999999.99"],
    ["0.1", "0.10"],
  ],
  "decimal(18,4)": [
    ["99999999999999.9999", "99999999999999.9999"],
    ["-0.0001", "-0.0001"],
  ],
  "decimal(38,10)": [
    [`${"9".repeat(28)}.${"9".repeat(10)}`, `decimal '${"9".repeat(28)}.${"9".repeat(10)}'`],
    [`-${"9".repeat(28)}.${"9".repeat(10)}`, `decimal '-${"9".repeat(28)}.${"9".repeat(10)}'`],
    ["-1e-10", "decimal '-0.0000000001'"],
  ],
  // JavaScript sorts 😀 before ～, and UTF-8 after it. The longest outgrows what statistics keep.
  string: [
    ['"z"', "'z'"],
    ['"～"', "'～'"],
    ['"\\ud83d\\ude00"', "'😀'"],
    ['""', "''"],
    [`"😀${LONG}"`, `'😀${LONG}'`],
    ['"a\\n\\"b\\"\\\\"', `'a' || chr(10) || '"b"\\'`],
  ],
  "varchar(3)": [
    ['"日本語"', "'日本語'"],
    ['"a"', "'a'"],
  ],
  "char(3)": [
    ['"é"', "CAST('é' AS char(3))"],
    ['"abc"', "CAST('abc' AS char(3))"],
  ],
  binary: [
    ['"AP+A"', "x'00ff80'"],
    ['"fw=="', "x'7f'"],
  ],
  date: [
    ['"0001-01-01"', "date '0001-01-01'"],
    ['"1969-12-31"', "date '1969-12-31'"],
    ['"9999-12-31"', "date '9999-12-31'"],
  ],
  timestamp: [
    ['"1969-12-31T23:59:59.999Z"', "timestamp '1969-12-31 23:59:59.999'"],
    ['"2026-03-14T19:00:00.123999+09:00"', "timestamp '2026-03-14 10:00:00.123'"],
    ["1773482400", "timestamp '2026-03-14 10:00:00'"],
    ['"9999-12-31T23:59:59.999Z"', "timestamp '9999-12-31 23:59:59.999'"],
  ],
  json: [
    ['{"a":[1,null]}', `'{"a":[1,null]}'`],
    ['"text"', `'"text"'`],
  ],
  "array<string>": [
    ['["a",null]', "ARRAY['a', NULL]"],
    ["[]", "ARRAY[]"],
  ],
  "array<array<int>>": [
    ["[[1],[],null,[2,3]]", "ARRAY[ARRAY[1], ARRAY[], NULL, ARRAY[2, 3]]"],
    ["[[]]", "ARRAY[ARRAY[]]"],
  ],
  "map<string,bigint>": [
    ['{"a":1,"é":null,"a":9007199254740993}', "MAP(ARRAY['a', 'é'], ARRAY[9007199254740993, NULL])"],
    ['{"Upper":1}', "MAP(ARRAY['Upper'], ARRAY[1])"],
    ["{}", "MAP()"],
  ],
  "map<int,array<timestamp>>": [
    [
      '{"7":[1773482400000,null],"-1":[]}',
      `MAP(ARRAY[7, -1],
    ARRAY[ARRAY[timestamp '2026-03-14 10:00:00', NULL], ARRAY[]])`,
    ],
  ],
  "struct<userId:bigint,at:date,inner:struct<price:decimal(20,2),ok:boolean>>": [
    ['{"userId":1,"at":"2026-03-14","inner":{"price":1.5,"ok":true}}', "ROW(1, date '2026-03-14', ROW(1.50, true))"],
    ['{"inner":{}}', "ROW(NULL, NULL, ROW(NULL, NULL))"],
    ["{}", "ROW(NULL, NULL, NULL)"],
  ],
  "array<struct<sku:string,tags:map<string,struct<n:smallint>>>>": [
    [
      '[{"sku":"a","tags":{"k":{"n":1},"l":null}},null,{}]',
      "ARRAY[ROW('a', MAP(ARRAY['k', 'l'], ARRAY[ROW(1), NULL])), NULL, ROW(NULL, NULL)]",
    ],
  ],
};

const types = Object.keys(CASES);
const columns = { id: "int", ...Object.fromEntries(types.map((type, c) => [`c${c}`, type])) };
/** Each column takes its cases in turn, and then a null. */
const caseOf = (type, id) => CASES[type][id % (CASES[type].length + 1)];
const events = (from, to) =>
  Array.from({ length: to - from }, (_, at) => from + at)
    .map((id) => `{"id":${id},${types.map((type, c) => `"c${c}":${caseOf(type, id)?.[0] ?? null}`)}}\n`)
    .join("");
/** A file this short has no dictionaries, and the other one does. */
const [FEW, ALL] = [7, 847];
const countOf = (type, place) =>
  Array.from({ length: ALL }).filter((_, id) => id % (CASES[type].length + 1) === place).length;

/** Without the ways in which the two engines' clients differ: a struct's names, padding, and a number or its text. */
function comparable(value, type = "") {
  if (value === null) return null;
  if (type === "float") return Math.fround(value);
  if (typeof value !== "object") return type.startsWith("char") ? value.trimEnd() : String(value);
  const items = type.startsWith("map") ? Object.entries(value).sort() : Object.values(value);
  return items.map((item) => comparable(item));
}

for (const format of ["parquet", "json"]) {
  test(`Trino reads every type from a ${format} table`, async (t) => {
    const lake = await createLake({ all: { columns, partitions: {}, format } });
    assert.equal((await lake.load("all", events(0, FEW))).landed, FEW);
    assert.equal((await lake.load("all", events(FEW, ALL))).landed, ALL - FEW);

    await t.test("each row has its values", async () => {
      const wrong = types.map((type, c) => {
        const cases = CASES[type].map(([, sql], place) => `WHEN ${place} THEN ${sql}`).join(" ");
        return `count_if(c${c} IS DISTINCT FROM CASE id % ${CASES[type].length + 1} ${cases} END) AS "${type}"`;
      });
      const [{ total, ...counts }] = await lake.query(`SELECT count(DISTINCT id) AS total, ${wrong} FROM "all"`);
      assert.equal(total, ALL);
      assert.deepEqual(
        Object.entries(counts).filter(([, count]) => count !== 0),
        [],
      );
    });

    if (format === "json") return;
    await t.test("DuckDB reads the values that Trino does", async () => {
      const store = s3Store(lake.url);
      for (const key of await lake.keys()) lake.project.write(key, (await store.get(key)).body);
      const onDuckDb = await select(`FROM '${lake.project.dir}/all/*.parquet' ORDER BY id`);
      const onTrino = await lake.query('SELECT * FROM "all" ORDER BY id');
      for (const [c, type] of types.entries()) {
        const valuesIn = (rows) => rows.map((row) => comparable(row[`c${c}`], type));
        assert.deepEqual(valuesIn(onDuckDb), valuesIn(onTrino), type);
      }
    });

    await t.test("statistics and dictionaries hide no row from a filter", async () => {
      const filters = types.flatMap((type, c) =>
        type.includes("<")
          ? []
          : [
              ...CASES[type].map(([, sql], place) => ({ where: `c${c} = ${sql}`, count: countOf(type, place) })),
              { where: `c${c} IS NULL`, count: countOf(type, CASES[type].length) },
            ],
      );
      // Each branch is a scan of its own, so that its filter reaches the Parquet reader.
      const branches = filters.map(({ where }, index) => `SELECT ${index} AS filter FROM "all" WHERE ${where}`);
      const found = new Map(
        await lake.rows(`SELECT filter, count(*) FROM (${branches.join(" UNION ALL ")}) GROUP BY 1`),
      );
      assert.deepEqual(
        filters.map(({ where }, index) => ({ where, count: found.get(index) })),
        filters,
      );
    });
  });
}

test("statistics let Trino skip a file that cannot match", async () => {
  const lake = await createLake({ words: { columns: { s: "string" }, partitions: {} } });
  await lake.load("words", [{ s: "z" }, { s: "～" }, { s: "😀" }]);
  await lake.load("words", [{ s: "a" }, { s: "b" }]);
  const { rows, stats } = await lake.execute("SELECT s FROM words WHERE s > '～'");
  assert.deepEqual(rows, [["😀"]]);
  assert.equal(stats.processedRows, 3);
});

test("a dictionary lets Trino skip a file whose bounds take the value in", async () => {
  const lake = await createLake({ words: { columns: { s: "string" }, partitions: {} } });
  const repeated = (...words) => words.flatMap((s) => Array(20).fill({ s }));
  await lake.load("words", repeated("a", "z"));
  await lake.load("words", repeated("a", "m", "z"));
  const { rows, stats } = await lake.execute("SELECT count(*) FROM words WHERE s = 'm'");
  assert.deepEqual(rows, [[20]]);
  assert.equal(stats.processedRows, 60);
});

test("a filter finds the same rows with a dictionary as without, among zeros of either sign and nested nulls", async () => {
  const columns = { rows: "int", d: "double", s: "struct<d:double,t:string>" };
  const lake = await createLake({ zeros: { columns, partitions: {} } });
  const files = [
    ['"d":-0.0,"s":{"d":-0.0}', '"d":1,"s":{"d":1,"t":"a"}'],
    ['"d":0.0,"s":{"d":0.0,"t":"a"}', '"d":-1'],
  ];
  for (const rows of [1, 20]) {
    for (const file of files) {
      await lake.load("zeros", file.map((fields) => `{"rows":${rows},${fields}}\n`.repeat(rows)).join(""));
    }
  }
  for (const where of ["d = 0e0", "d = -0e0", "d >= 0e0 AND d < 1e0", "s.d = 0e0", "s.t IS NULL", "s.t = 'a'"]) {
    const counts = await lake.rows(`SELECT "rows", count(*) FROM zeros WHERE ${where} GROUP BY 1 ORDER BY 1`);
    assert.deepEqual(counts.flat(), [1, 2, 20, 40], where);
  }
});
