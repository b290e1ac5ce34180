import assert from "node:assert/strict";
import { test } from "node:test";
import { createLake } from "../support/engines.ts";

/** A column's type before and after, a value for each time, and what Trino must read for each. */
const CHANGES = {
  tiny_to_small: ["tinyint", "smallint", -128, 300],
  small_to_int: ["smallint", "int", -300, 70_000],
  tiny_to_big: ["tinyint", "bigint", -1, 2 ** 40],
  int_to_big: ["int", "bigint", -70_000, 2 ** 40],
  float_to_double: ["float", "double", 1.5, 0.1],
  longer_varchar: ["varchar(2)", "varchar(5)", "ab", "abcde"],
  varchar_to_string: ["varchar(2)", "string", "ab", "abcdef"],
  json_to_string: ["json", "string", [1], "a", "[1]"],
  elements: ["array<int>", "array<bigint>", [1, null], [2 ** 40]],
  map_values: ["map<string,float>", "map<string,double>", { a: 1.5 }, { b: 0.1 }],
  field_added: ["struct<a:int>", "struct<z:string,a:int>", { a: 1 }, { z: "z", a: 2 }, [null, 1], ["z", 2]],
  field_dropped: ["struct<a:int,b:int>", "struct<b:int>", { a: 1, b: 2 }, { b: 3 }, [2], [3]],
  fields_swapped: ["struct<a:int,b:int>", "struct<b:bigint,a:int>", { a: 1, b: 2 }, { a: 3, b: 4 }, [2, 1], [4, 3]],
  field_in_list: [
    "array<struct<a:int>>",
    "array<struct<b:int,a:int>>",
    [{ a: 1 }],
    [{ b: 2 }],
    [[null, 1]],
    [[2, null]],
  ],
};

const each = (pick) => Object.fromEntries(Object.entries(CHANGES).map(([name, change]) => [name, pick(change)]));

for (const format of ["parquet", "json"]) {
  test(`old and new ${format} files read together after every allowed change`, async () => {
    const table = (columns, unknownFields, apps, range) => ({
      events: {
        format,
        columns,
        unknownFields,
        time: "ts",
        partitions: { app: { type: "enum", values: apps }, dt: { type: "date", format: "yyyy-MM-dd", range } },
      },
    });
    const before = { dropped: "string", ts: "timestamp", ...each(([type]) => type) };
    const lake = await createLake(table(before, "drop", ["web"], "2026-03-14,2026-03-14"));
    const old = { app: "web", ts: "2026-03-14", dropped: "x", ...each((change) => change[2]) };
    await lake.load("events", [old]);
    // Values that repeat are stored in dictionaries, which the engine also filters by.
    await lake.land("events", Array(39).fill(old));

    // The columns are also in another order.
    const after = Object.fromEntries(
      Object.entries({ ts: "timestamp", ...each(([, type]) => type), added: "int" }).reverse(),
    );
    await lake.define(table(after, "keep", ["ios", "web"], "2026-03-13,2026-03-15"));
    await lake.load("events", [{ app: "ios", ts: "2026-03-15", added: 1, other: 2, ...each((change) => change[3]) }]);

    const common = (app, dt) => ({ app, dt, ts: `${dt} 00:00:00.000` });
    assert.deepEqual(await lake.query("SELECT * FROM events ORDER BY dt"), [
      ...Array(40).fill({
        ...common("web", "2026-03-14"),
        added: null,
        _extra: null,
        ...each((change) => change[4] ?? change[2]),
      }),
      { ...common("ios", "2026-03-15"), added: 1, _extra: '{"other":2}', ...each((change) => change[5] ?? change[3]) },
    ]);

    // These filters meet statistics and dictionaries that were written for the narrower type.
    const filters = [
      "int_to_big = -70000",
      "tiny_to_big < 0",
      "float_to_double = 1.5e0",
      "small_to_int = -300",
      "longer_varchar = 'ab'",
      "varchar_to_string = 'ab'",
      "added IS NULL",
      "fields_swapped.b = 2",
    ];
    const sql = filters
      .map((filter) => `SELECT app, count(*) FROM events WHERE ${filter} GROUP BY app`)
      .join(" UNION ALL ");
    assert.deepEqual(
      await lake.rows(sql),
      filters.map(() => ["web", 40]),
    );
  });
}
