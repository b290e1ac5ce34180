// How long the console's calls take as a table gains partitions, with and without compaction.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startDev } from "@landfall/cli/dev/server";
import { folderStore } from "@landfall/core/store/folder";
import { checkConfig } from "@landfall/core/table/define";
import { CLI } from "./support/cli.ts";
import { printTable, WORK } from "./support/report.ts";

const DAYS = 180;

async function measure(tenants: number, compaction: boolean) {
  using folder = mkdtempDisposableSync(join(WORK, "console-"));
  const partitions = {
    tenant: { type: "injected" },
    dt: { type: "date", format: "yyyy-MM-dd", range: "2024-01-01,NOW" },
  };
  const events = { columns: { ts: "timestamp" }, time: "ts", partitions, compaction };
  const config = { database: "bench", tables: { events } };
  writeFileSync(join(folder.path, "landfall.config.json"), JSON.stringify(config));
  const input = Array.from({ length: tenants * DAYS }, (_, n) =>
    JSON.stringify({ tenant: n % tenants, ts: Date.UTC(2024, 0, 1 + n / tenants) }),
  ).join("\n");
  execFileSync(process.execPath, [CLI, "load", "events", "-", "--lake", "lake"], { cwd: folder.path, input });
  const dev = await startDev({
    definition: checkConfig(config),
    lake: folderStore(join(folder.path, "lake")),
    port: 0,
  });

  async function call(path: string, body?: string) {
    const began = performance.now();
    const headers = { authorization: `Bearer ${dev.token}` };
    const reply = await fetch(dev.url + path, { method: body ? "POST" : "GET", headers, body });
    const json = await reply.json();
    assert.ok(reply.ok, json.detail);
    return { json, time: `${Math.round(performance.now() - began)} ms` };
  }

  const first = await call("/api/tables/events/layout");
  assert.equal(first.json.total.rows, tenants * DAYS);
  const row = {
    Partitions: first.json.total.partitions.toLocaleString("en"),
    Compaction: compaction ? "on" : "off",
    "First view": first.time,
    Refresh: (await call("/api/tables/events/layout")).time,
    "Click on a day": (await call("/api/tables/events/layout?recall&period=2024-03-01")).time,
    "Query a partition": (await call("/api/sql", first.json.partitions[0].sql)).time,
  };
  await dev.close();
  return row;
}

mkdirSync(WORK, { recursive: true });
await measure(1, false);
printTable("The console's calls, with one file in each partition", [
  await measure(10, false),
  await measure(100, false),
  await measure(100, true),
]);
