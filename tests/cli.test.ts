import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { commands } from "../packages/cli/src/commands.ts";
import { loadDefinition } from "../packages/cli/src/config.ts";
import { findSources } from "../packages/cli/src/sources.ts";
import { shellWord } from "../packages/cli/src/terminal/shell.ts";
import { check } from "../packages/core/src/index.ts";
import { createProject } from "./support/cli.ts";

const { Command } = createRequire(import.meta.resolve("@landfall/cli/program"))("commander");

const CONFIG = { database: "shop", tables: { events: { columns: { id: "bigint", ts: "timestamp" }, time: "ts" } } };
const T = "2026-03-14T10:00:00Z";

test("a mistake gets status 2 and a mend, with no stack trace", async () => {
  const [empty, project] = [createProject(), createProject(CONFIG)];
  for (const [where, args, message] of [
    [empty, ["qeury"], /Did you mean query/],
    [empty, ["explain", "events", "-"], /no landfall.config.ts or landfall.config.json.*\n.*landfall init/],
    [project, ["explain", "events", "nothing.json"], /nothing.json does not exist/],
    [empty, ["help", "lod\x1b"], /^Unknown command 'lod\\u001b'/],
    [project, ["load", "events", "landfall.config.jsn"], /Did you mean "landfall.config.json"/],
    [project, ["load", "events", "-", "--lake", "S3://bucket"], /Give a folder, or s3:/],
    [empty, ["deploy"], /npx sst deploy/],
    [project, ["load", "a.json"], /Usage: landfall load .*<table> <file/],
    [project, ["query", "SELECT", "1"], /whole query in quotes/],
    [project, ["query", `FROM events WHERE dt = "it's"`], /For text, write 'it''s'/],
    [project, ["query", "SELECT id FORM events"], /syntax error.*\n.*FORM events\n +\^/],
  ]) {
    const { status, stdout, stderr } = await where.run(args);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /^\s+at /m);
    assert.deepEqual([status, stdout], [2, ""]);
  }
});

test("a TypeScript config loads where landfall is not installed, and afresh along with what it imports", async () => {
  const { write } = createProject();
  write("package.json", '{"type":"commonjs"}');
  const file = write(
    "landfall.config.ts",
    `import { defineConfig } from "landfall";
     import { database } from "./names.ts";
     export default defineConfig({ database, tables: { t: { columns: { id: "int" } } } });`,
  );
  for (const name of ["first", "second"]) {
    write("names.ts", `export const database: string = "${name}";`);
    assert.equal((await loadDefinition(file)).database, name);
  }
});

test("a config that cannot be read is refused with the cause", async () => {
  const { write } = createProject();
  for (const [name, content, message] of [
    ["a.ts", "export default {\n  database: 'a'\n  tables: {} }", /a.ts could not be read.\n.*line 3/],
    ["b.ts", "const a = 1;\nconst b = defineConfig({})", /line 2: defineConfig is not defined/],
    ["f.json", Buffer.from('{"database":"é"}', "latin1"), /Save it as UTF-8/],
    ["g.ts", Buffer.from("\ufeffexport default {}", "utf16le"), /Save it as UTF-8/],
    ["h.json", "// mine\n{}", /JSON has no comments/],
    ["c.ts", "export {}", /no default export/],
    ["i.ts", "", /It is empty/],
    ["d.json", '{\n"database": "a",\n}', /line 3/],
  ]) {
    await assert.rejects(loadDefinition(write(name, content)), { name: "UsageError", message });
  }
  assert.equal((await loadDefinition(write("e.json", `\ufeff${JSON.stringify(CONFIG)}`))).database, "shop");
});

test("a folder gives each of its files once, under its real path, without hidden ones", async () => {
  const { dir, write } = createProject();
  const files = ["in/a.json", "in/sub/b.json"].map((name) => write(name, "{}"));
  for (const name of ["in/.DS_Store", "in/_SUCCESS"]) write(name, "");
  symlinkSync(join(dir, "in"), join(dir, "in/sub/loop"));
  symlinkSync(files[0], join(dir, "alias.json"));
  const sources = await findSources([join(dir, "in"), join(dir, "alias.json")]);
  assert.deepEqual(
    sources.map(({ path }) => path),
    files,
  );
});

test("a file's chunk lasts until the next is asked for, while other files are read or given up", async () => {
  const { write } = createProject();
  const contents = [3.5, 2, 1].map((mebibytes) => randomBytes(mebibytes * 2 ** 20));
  const sources = await findSources(contents.map((content, index) => write(`${index}.json`, content)));
  async function readSlowly(source) {
    for await (const _ of source.chunks()) break;
    const copies = [];
    for await (const chunk of source.chunks()) copies.push(Buffer.from(await setTimeout(5, chunk)));
    return Buffer.concat(copies);
  }
  // The second round finds the buffers of the first.
  for (let round = 0; round < 2; round++) {
    const read = await Promise.all(sources.map(readSlowly));
    assert.ok(read.every((bytes, index) => bytes.equals(contents[index])));
  }
});

test("init makes a project that loads and queries, and a second init changes nothing", async () => {
  const { dir, run, write } = createProject();
  write("sst.config.ts", "// mine");
  const { stderr } = await run(["init"]);
  assert.match(stderr, /Add to run\(\) in sst.config.ts:\n.*landfall\/sst/);
  assert.ok(stderr.includes(`npm pack --silent --ignore-scripts ${shellWord(join(import.meta.dirname, ".."))})`));
  assert.doesNotMatch(readFileSync(join(dir, "package.json"), "utf8"), /"landfall":/);
  assert.match((await run(["infer", "more", "sample.ndjson"])).stderr, /copy the table into "tables"/);
  const contents = () => readdirSync(dir).map((name) => readFileSync(join(dir, name), "utf8"));
  const before = contents();
  assert.ok(before.includes("// mine"));
  assert.deepEqual((await run(["init", "--json", "--database", "other"])).json()[0].created, []);
  assert.deepEqual(contents(), before);

  assert.equal((await run(["load", "events", "sample.ndjson"])).status, 0);
  const { stdout } = await run(["query", "SELECT type, sum(amount) AS sum FROM events GROUP BY 1 ORDER BY 1"]);
  assert.equal(stdout, "type         sum\n────────  ──────\npurchase  139.99\nrefund    -19.99\nsignup      NULL\n");
});

test("what infer prints is a config for its sample, and a query keeps every digit", async () => {
  const { run, write } = createProject();
  const wide = Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`field_${i}`, [{ n: i }]]));
  const input = gzipSync(`{"the id":9007199254740993,"ts":"${T}","wide":${JSON.stringify(wide)}}`);
  write("landfall.config.ts", (await run(["infer", "events", "-"], { input })).stdout);
  assert.equal((await run(["load", "events", "-"], { input })).status, 0);
  const { stdout } = await run(["query", "-", "--json"], {
    input: "SELECT the_id, ts, wide.field_3 AS ts FROM events",
  });
  assert.equal(stdout, '{"the_id":9007199254740993,"ts":"2026-03-14T10:00:00.000Z","ts_2":[{"n":3}]}\n');
});

test("--csv keeps text as it is, and null apart from empty text", async () => {
  const { run } = createProject(CONFIG);
  const sql = `-- A comment is no option.\nSELECT 'a,"b"' || chr(10) AS "x,y", chr(9) AS t, '' AS t, NULL AS n, 9007199254740993 AS i, [1, 2] AS l`;
  const { stdout, stderr } = await run(["query", sql, "--csv", "--lake", "."]);
  assert.deepEqual([stdout, stderr], ['"x,y",t,t_2,n,i,l\n"a,""b""\n",\t,"",,9007199254740993,"[1,2]"\n', ""]);
});

test("explain and the library say where each event goes or why not, and write nothing", async () => {
  const { dir, run } = createProject(CONFIG);
  const input = `{"id":1,"ts":"${T}"}\n{"id":"x","ts":"${T}"}\n\x1b[2J\u009b`;
  const { status, json } = await run(["explain", "events", "-", "--json"], { input });
  assert.equal(status, 3);
  assert.deepEqual(
    json().map(({ index, folder, reason, row }) => [index, folder ?? reason, row?.id]),
    [
      [0, "events/dt=2026-03-14/", 1],
      [1, "wrong_type", undefined],
      [2, "invalid_json", undefined],
    ],
  );
  assert.doesNotMatch((await run(["explain", "events", "-"], { input })).stdout.replaceAll("\n", ""), /\p{Cc}/u);
  const { errors, ...result } = await check(CONFIG, "events", input);
  assert.deepEqual(result, { accepted: 1, rejected: 2, folders: ["events/dt=2026-03-14/"] });
  assert.equal(errors[0].field, "id");
  assert.equal(existsSync(join(dir, ".landfall")), false);
});

test("Ctrl-C, or a reader that leaves, stops a query and leaves no files behind", async () => {
  const { dir, start } = createProject(CONFIG);
  const TMPDIR = join(dir, "tmp");
  mkdirSync(TMPDIR);
  for (const [stop, expected] of [
    [(child) => child.kill("SIGINT") && child.stdout.resume(), [130, "Interrupted.\n"]],
    [(child) => child.stdout.destroy(), [0, ""]],
  ]) {
    const child = start(["query", "FROM range(1000000000000)", "--json"], { env: { TMPDIR } });
    await once(child.stdout, "data");
    stop(child);
    const [[status], stderr] = await Promise.all([once(child, "close"), text(child.stderr)]);
    assert.deepEqual([status, stderr], expected);
    assert.deepEqual(
      readdirSync(TMPDIR).filter((name) => name.startsWith("landfall")),
      [],
    );
  }
});

test("Ctrl-C calls off a query on Athena, which would otherwise run on and be billed", async () => {
  const calls = new Set();
  await using athena = createServer((request, response) => {
    const call = request.headers["x-amz-target"].replace("AmazonAthena.", "");
    if (call === "StartQueryExecution") child.kill("SIGINT");
    calls.add(call);
    response.end(JSON.stringify({ QueryExecutionId: "q", QueryExecution: { Status: { State: "RUNNING" } } }));
  });
  await once(athena.listen(0, "127.0.0.1"), "listening");
  const env = { AWS_ENDPOINT_URL: `http://127.0.0.1:${athena.address().port}` };
  const child = createProject(CONFIG).start(["query", "--athena", "SELECT 1"], { env });
  assert.deepEqual(await once(child, "close"), [130, null]);
  assert.equal([...calls].at(-1), "StopQueryExecution");
});

test("every command's help has examples, and docs/commands.md has the command and each of its flags", async () => {
  const manual = readFileSync(join(import.meta.dirname, "../docs/commands.md"), "utf8");
  for (const { name, load } of commands) {
    let help = "";
    const command = new Command(name).configureOutput({ writeOut: (part) => (help += part) });
    (await load()).define(command);
    command.outputHelp();
    assert.match(help, new RegExp(`Examples:.*landfall ${name}`, "s"));
    const section = manual.split(`\n### ${name}\n`)[1]?.split("\n#")[0];
    assert.ok(section, `${name} is not in the manual`);
    for (const { long } of command.options) assert.ok(section.includes(`\`${long}`), `${name} ${long} is not there`);
  }
});
