import assert from "node:assert/strict";
import { test } from "node:test";
import { judge, tableOf } from "./testing/judge.ts";

/** What is stored for one value, as JSON text, or the reason that its event is rejected. */
async function outcome(column, json, settings?) {
  const { rows, rejects } = await judge(tableOf({ v: column }, settings), `{"v":${json}}`);
  assert.equal(rows.length + rejects.length, 1);
  return rejects[0]?.reason ?? (rows[0].slice('{"v":'.length, -1) || "null");
}

function cases(name, column, expected, settings?) {
  test(name, async () => {
    const actual = {};
    for (const json of Object.keys(expected)) actual[json] = await outcome(column, json, settings);
    assert.deepEqual(actual, expected);
  });
}

const all = (inputs, result) => Object.fromEntries(inputs.map((input) => [input, result]));

cases("an int takes any spelling of a whole number, and nothing else", "int", {
  ...all(["42", '"42"', "42.0", "4.2e1", "4200E-2", '"042"', '"\\u00342"', `42.${"0".repeat(40)}`], "42"),
  ...all(["-0", "0e999999999999", "0.0e-999"], "0"),
  ...all(["null", '""'], "null"),
  ...all(["1.5", "1e-400", '"12abc"', '" 1"', '"1,000"', "true", "[1]", "{}", '"1\\"2"'], "wrong_type"),
  ...all(["2147483648", "-2147483649", "1e10", "1e400", "1e999999999999"], "out_of_range"),
  ...all(["01", "1.", "+1", "1e", "-", "0x10", "NaN"], "invalid_json"),
  "-2147483648": "-2147483648",
});
cases("a tinyint has its own bounds", "tinyint", { 127: "127", "-128": "-128", 128: "out_of_range" });
cases("a smallint has its own bounds", "smallint", { 32767: "32767", "-32769": "out_of_range" });
cases("a bigint keeps every digit", "bigint", {
  "9007199254740993": "9007199254740993",
  "-9007199254740991": "-9007199254740991",
  '"-9223372036854775808"': "-9223372036854775808",
  "9.223372036854775807e18": "9223372036854775807",
  "9e18": "9000000000000000000",
  "9223372036854775808": "out_of_range",
  "9007199254740993.5": "wrong_type",
});
cases("a decimal is exact or rejected", "decimal(5,2)", {
  0.1: '"0.10"',
  '"-999.99"': '"-999.99"',
  "1.500": '"1.50"',
  "-5e-2": '"-0.05"',
  1.005: "wrong_type",
  1000: "out_of_range",
});
cases("a wide decimal keeps 38 digits", "decimal(38,10)", {
  "-9999999999999999999999999999.9999999999": '"-9999999999999999999999999999.9999999999"',
  "-1": '"-1.0000000000"',
  "1e28": "out_of_range",
});
cases("a double takes the nearest value", "double", {
  0.1: "0.1",
  '"1e3"': "1000",
  "-0.0": "-0.0",
  "2.2250738585072011e-308": "2.225073858507201e-308",
  "9007199254740993": "9007199254740992",
  "1e309": "out_of_range",
  '"NaN"': "wrong_type",
});
cases("a float is rounded once, not twice", "float", {
  "1.000000059604644775390625": "1",
  "1.00000005960464477539062500000001": "1.0000001192092896",
  "-1.00000017881393432617187499999999": "-1.0000001192092896",
  16777217: "16777216",
  "3.5e38": "out_of_range",
});
cases("a boolean is true or false, bare or in quotes", "boolean", {
  ...all(["true", '"true"', '"TRUE"'], "true"),
  ...all(["false", '"False"'], "false"),
  ...all(["1", '"yes"', '"truest"'], "wrong_type"),
  True: "invalid_json",
});
cases("a string keeps the source text of anything else", "string", {
  '""': '""',
  "1.50": '"1.50"',
  true: '"true"',
  '{"a": [1, "b"]}': '"{\\"a\\": [1, \\"b\\"]}"',
  null: "null",
  '"\\u00e9\\ud83d\\ude00\\/\\u0000"': '"é😀/\\u0000"',
  '"\\ud83d \\ude00\\ud83d\\n"': '"\ufffd \ufffd\ufffd\\n"',
  ...all(['"\\x41"', '"\\u12"', '"a\tb"'], "invalid_json"),
});
cases("a varchar counts characters", "varchar(2)", { '"é😀"': '"é😀"', '"abc"': "out_of_range", 123: "out_of_range" });
cases("json keeps any value as its text", "json", { '"a"': '"\\"a\\""', "[1e400]": '"[1e400]"', null: "null" });
cases("binary is base64", "binary", {
  ...all(['"+/8="', '"-_8"', '"+\\/8="'], '"+/8="'),
  ...all(['"a"', '"a$=="', "12"], "wrong_type"),
  '""': "null",
});

const TEN = '"2026-03-14 10:00:00.000"';
const quoted = (texts) => texts.map((text) => `"${text}"`);
cases("a timestamp is year-first text or a plausible epoch", "timestamp", {
  ...all(
    quoted([
      "2026-03-14T10:00:00Z",
      "2026-03-14t10:00z",
      "2026/3/14 10:00",
      "2026\\/03\\/14 10:00:00 UTC",
      "20260314T100000Z",
      "2026-03-14T19:00:00+09",
      "2026-03-14T19:00:00\\u002B09:00",
      "2026-03-14 4:30:00-0530",
      "2026-03-14 11:00:00 +0100 CET",
      "2026-03-14T11:00+01:00[Europe/Paris]",
      "2026-03-14 19:00:00 GMT+9",
      "2026-03-14 15:30:00 UTC +05:30",
      "2026-03-14 08:00:00 GMT -02",
      "2026-03-14 14:00:00 +0400 +04",
      "2026-03-14 15:45:00 +0545 +0545",
      "2026-03-14 20:00:00 +1000 ChST",
      "2026-03-14T10:00Z[UTC]",
      "2026-03-14T19+09",
      "2026-03-14T10:00:00,0009999Z",
      "1773482400",
    ]),
    TEN,
  ),
  ...all(["1773482400", "1773482400000", "1773482400000000", "1773482400000999999", "1.7734824e9"], TEN),
  1773482400.9999: '"2026-03-14 10:00:00.999"',
  '"1969-12-31T23:59:59.9999Z"': '"1969-12-31 23:59:59.999"',
  '"2024-02-29"': '"2024-02-29 00:00:00.000"',
  ...all(
    quoted(["2025-02-29", "2026-14-03", "2026-03-14T25:00Z", "14/03/2026", "2026-03", "2026-03-14T"]),
    "invalid_time",
  ),
  ...all(quoted(["2026-03-14T10:00 PST", "2026-03-14 10:00:00 PM", "2026-03-14T10:00:00+25:00"]), "invalid_time"),
  ...all(quoted(["2026-03-14-10", "2026-03-14 10-15", "2026-03-14-10:30"]), "invalid_time"),
  ...all(
    quoted(["Z PST", "Z +02", " +0100 +0200", " +0100 PM"].map((end) => `2026-03-14 10:00${end}`)),
    "invalid_time",
  ),
  ...all(["0", "20260314", "-1773482400", "99999999999", "true"], "invalid_time"),
});
cases(
  "a declared epoch unit is never second-guessed",
  { type: "timestamp", format: "epoch_s" },
  { 1773482400: TEN, "-0.0001": '"1969-12-31 23:59:59.999"', 1773482400000: "out_of_range", [TEN]: "invalid_time" },
);
cases(
  "a pattern is read in the column's zone",
  { type: "timestamp", format: "dd/MM/yyyy HH:mm", timeZone: "Europe/Paris" },
  {
    '"14/03/2026 11:00"': TEN,
    '"14/07/2026 12:00"': '"2026-07-14 10:00:00.000"',
    '"03/14/2026 11:00"': "invalid_time",
  },
);
cases(
  "text with no zone is rejected where the table is not in UTC",
  "timestamp",
  { '"2026-03-14 10:00"': "invalid_time", '"2026-03-14 10:00Z"': TEN },
  { timeZone: "Asia/Tokyo" },
);
cases("a date is never shifted", "date", all(quoted(["2026-03-14", "2026-03-14T23:30:00-05:00"]), '"2026-03-14"'), {
  timeZone: "Asia/Tokyo",
});

cases("an array keeps null, empty and missing apart", "array<array<int>>", {
  "[[1],[],null,[null,2]]": "[[1],[],null,[null,2]]",
  "[ ]": "[]",
  '""': "null",
  ...all(["5", "[5]", '"[]"'], "wrong_type"),
  "[[1],]": "invalid_json",
});
cases("of a map's repeated key the last wins, and case is kept", "map<string,int>", {
  '{"a":"bad","A":2,"\\u0061":3,"":4}': '{"A":2,"a":3,"":4}',
  [`{${[..."abcdefghijka"].map((key, index) => `"${key}":${index}`)}}`]: `{${[..."bcdefghijka"].map((key, index) => `"${key}":${index + 1}`)}}`,
});
cases("a map's keys follow their type", "map<int,string>", {
  '{"1":"a","1.0":"b"}': '{"1":"b"}',
  ...all(['{"x":"a"}', '{"":"a"}'], "wrong_type"),
});

async function rowsOf(columns, input, settings?) {
  const { rows, rejects } = await judge(tableOf(columns, settings), input);
  return [...rows.map((row) => JSON.parse(row)), ...rejects.map(({ reason, field }) => `${reason} ${field}`)];
}

test("keys match in any case, and the exact spelling wins in either order", async () => {
  assert.deepEqual(
    await rowsOf(
      { lang: "string" },
      '{"Lang":"fr","lang":"de"}{"lang":"de","Lang":"fr"}{"LANG":"it"}{"LANG":1,"Lang":2}',
    ),
    [
      { lang: "de", _extra: '{"Lang":"fr"}' },
      { lang: "de", _extra: '{"Lang":"fr"}' },
      { lang: "it" },
      { lang: "2", _extra: '{"LANG":1}' },
    ],
  );
});

test("of a repeated key the last wins, at any depth and in _extra", async () => {
  const input = '{"n":"bad","s":{"a":[1],"a":[2,3]},"x":1,"n":1,"x":2}{"n":1,"n":null}';
  assert.deepEqual(await rowsOf({ n: "int", s: "struct<a:array<int>>" }, input), [
    { n: 1, s: { a: [2, 3] }, _extra: '{"x":2}' },
    {},
  ]);
});

test("a key that loses in one column still counts in another that reads the same object", async () => {
  const host = { type: "string", from: "h.host" };
  const event = '{"h":{"Host":"a","host":"b"}}';
  assert.deepEqual(await rowsOf({ h: "map<string,string>", host }, event), [
    { h: { Host: "a", host: "b" }, host: "b" },
  ]);
  assert.deepEqual(await rowsOf({ h: "struct<Host:string>", host }, event), [
    { h: { host: "a" }, host: "b", _extra: event },
  ]);
  const one = { type: "string", from: "h.1" };
  assert.deepEqual(await rowsOf({ h: "map<int,string>", one }, '{"h":{"1":"a","01":"b"}}'), [
    { h: { 1: "b" }, one: "a" },
  ]);
});

test("fields that the table itself spells in two ways are kept apart", async () => {
  const columns = { kind: { type: "string", from: "e" }, at: { type: "int", from: "E" } };
  assert.deepEqual(await rowsOf(columns, '{"E":1,"e":"a"}{"e":"b"}'), [{ kind: "a", at: 1 }, { kind: "b" }]);
});

test("keys with dots and signs need a mapping, and are kept without one", async () => {
  const event = '{"http.status":204,"@ver":"2"}';
  const mapped = { http_status: { type: "int", from: ["http.status"] }, ver: { type: "string", from: "@ver" } };
  assert.deepEqual(await rowsOf(mapped, event), [{ http_status: 204, ver: "2" }]);
  assert.deepEqual(await rowsOf({ http_status: "int", ver: "string" }, event), [{ _extra: event }]);
});

test("a field that columns took only in part is kept whole", async () => {
  const columns = { name: { type: "string", from: "repo.name" }, users: "array<struct<id:int>>" };
  const input = '{"repo":{"name":"a"}}{"repo":{"name":"a","id":1}}{"repo":"a"}{"users":[{"id":1,"x":2}],"repo":null}';
  assert.deepEqual(await rowsOf(columns, input), [
    { name: "a" },
    { name: "a", _extra: '{"repo":{"name":"a","id":1}}' },
    { _extra: '{"repo":"a"}' },
    { users: [{ id: 1 }], _extra: '{"users":[{"id":1,"x":2}]}' },
  ]);
  assert.deepEqual(await rowsOf({ ...columns, repo: "json" }, '{"repo":{"name":"a","id":1}}'), [
    { name: "a", repo: '{"name":"a","id":1}' },
  ]);
});

test("a column and a partition may reach into a struct that is a column too", async () => {
  const columns = { id: { type: "int", from: "u.id" }, u: "struct<id:string,org:string,more:int>" };
  const settings = { partitions: { org: { type: "injected", from: "u.org" } } };
  const outcomes = {
    '{"u":{"id":1,"org":"a","more":2}}': { id: 1, u: { id: "1", org: "a", more: 2 } },
    '{"u":{"org":"a"}}': { u: { org: "a" } },
    '{"U":{"ID":"","org":"a"}}': { u: { id: "", org: "a" } },
    '{"u":{"id":1,"org":"a"},"u":{"id":"x","org":"a","id":2}}': { id: 2, u: { id: "2", org: "a" } },
    '{"u":{"id":1,"ID":2,"org":"a"}}': { id: 1, u: { id: "1", org: "a" }, _extra: '{"u":{"id":1,"ID":2,"org":"a"}}' },
    '{"u":{"org":"a","x":0}}': { u: { org: "a" }, _extra: '{"u":{"org":"a","x":0}}' },
    '{"u":{"id":"x","org":"a"}}': "wrong_type id",
    '{"u":{"org":"a","more":"x"}}': "wrong_type u.more",
    '{"u":[]}': "wrong_type u",
    '{"u":{"id":1}}': "missing_value org",
    '{"u":null}': "missing_value org",
  };
  assert.deepEqual(await rowsOf(columns, Object.keys(outcomes).join(""), settings), Object.values(outcomes));
});

test("a path may reach through a struct for a field that the struct lacks", async () => {
  const columns = { u: "struct<id:int,geo:struct<lat:int>>", lon: { type: "int", from: "u.geo.lon", required: true } };
  const input = '{"u":{"id":1,"geo":{"lon":3}}}{"u":{"geo":{"lon":3,"x":4}}}{"u":{"geo":null}}';
  assert.deepEqual(await rowsOf(columns, input, { unknownFields: "reject" }), [
    { u: { id: 1, geo: {} }, lon: 3 },
    "unknown_field u",
    "missing_value lon",
  ]);
});

test("a second column on the same field keeps the digits that a timestamp cuts", async () => {
  assert.deepEqual(
    await rowsOf({ ts: "timestamp", ns: { type: "string", from: "ts" } }, '{"ts":1773482400000999999}'),
    [{ ts: "2026-03-14 10:00:00.000", ns: "1773482400000999999" }],
  );
});

test("unknown fields can be dropped or rejected, and a time that only picks the partition is not unknown", async () => {
  const time = { from: "at" };
  const input = '{"n":1,"at":1773482400}{"n":2,"at":1773482400,"x":0}';
  assert.deepEqual(await rowsOf({ n: "int" }, input, { time, unknownFields: "drop" }), [{ n: 1 }, { n: 2 }]);
  assert.deepEqual(await rowsOf({ n: "int" }, input, { time, unknownFields: "reject" }), [{ n: 1 }, "unknown_field x"]);
  assert.deepEqual((await rowsOf({ n: "int" }, input, { time }))[0], { n: 1, _extra: '{"at":1773482400}' });
});

test("a required column rejects null, and takes an empty string or array", async () => {
  const columns = { s: { type: "string", required: true }, a: { type: "array<int>", required: true } };
  assert.deepEqual(await rowsOf(columns, '{"s":"","a":[]}{"a":[]}{"s":"x","a":null}'), [
    { s: "", a: [] },
    "missing_value s",
    "missing_value a",
  ]);
});

test("the arrival time is a source", async () => {
  assert.deepEqual(await rowsOf({ at: { type: "timestamp", from: "$received_at" } }, "{}"), [
    { at: "2026-06-01 12:00:00.000" },
  ]);
});

test("a reject names the table, the field, the value and the mend, and tells its partition values", async () => {
  const table = tableOf({ user: "struct<ids:array<int>>" }, { partitions: { tenant: { type: "injected" } } });
  const { rejects } = await judge(table, '{"user":{"ids":[1,"two"]},"tenant":"a"}{"tenant":{"id":1}}');
  assert.equal(rejects[0].message, 't.user.ids: "two" is not a whole number. Send that, or change the type from int.');
  assert.deepEqual(rejects[0].partitionValues, ["a"]);
  assert.deepEqual([rejects[1].index, rejects[1].reason, rejects[1].field], [1, "wrong_type", "tenant"]);
});

test("keys that are data do not confuse later events", async () => {
  const events = Array.from({ length: 20_000 }, (_, n) => `{"k${n}":0,"n":${n}}`);
  const rows = await rowsOf({ n: "int" }, events.join("\n"));
  assert.deepEqual(
    rows,
    events.map((_, n) => ({ n, _extra: `{"k${n}":0}` })),
  );
});
