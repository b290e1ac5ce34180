// Whether a local query pays for partitions that it does not ask for. Usage: node bench/query.ts [runs]
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "@landfall/core/time/civil";
import { CLI } from "./support/cli.ts";
import { median, printTable, times, WORK } from "./support/report.ts";

const RUNS = Number(process.argv[2] ?? 9);
const TENANTS = Array.from({ length: 30 }, (_, n) => `t${n}`);
const DAYS = Array.from({ length: 600 }, (_, n) => new Date(Date.UTC(2024, 0, 1) + n * DAY_MS).toJSON().slice(0, 10));
const CONFIG = {
  database: "bench",
  tables: {
    events: {
      columns: { n: "int", ts: "timestamp" },
      time: "ts",
      partitions: { tenant: { type: "injected" }, dt: { type: "date", format: "yyyy-MM-dd", range: "2024-01-01,NOW" } },
    },
  },
};
const SQL = `SELECT count(*) AS count, sum(n) AS sum FROM events
  WHERE tenant = 't7' AND dt BETWEEN '2025-03-01' AND '2025-03-31'`;
const EXPECTED = '{"count":93,"sum":186}\n';

using folder = mkdtempDisposableSync(join(WORK, "query-"));
writeFileSync(join(folder.path, "landfall.config.json"), JSON.stringify(CONFIG));

function landfall(args: string[], input?: string): string {
  return execFileSync(process.execPath, [CLI, ...args], { cwd: folder.path, input, encoding: "utf8" });
}

const lakes = [
  { lake: "month", tenants: ["t7"], days: DAYS.filter((day) => day.startsWith("2025-03")) },
  { lake: "all", tenants: TENANTS, days: DAYS },
];
for (const { lake, tenants, days } of lakes) {
  const events = tenants.flatMap((tenant) =>
    days.flatMap((day) => [1, 2, 3].map((n) => JSON.stringify({ tenant, n, ts: `${day}T12:00:00Z` }))),
  );
  landfall(["load", "events", "-", "--lake", lake], events.join("\n"));
}

function timeQuery(lake: string): number {
  const started = performance.now();
  const output = landfall(["query", SQL, "--json", "--lake", lake]);
  if (output !== EXPECTED) throw new Error(`The query on ${lake} gave ${output}`);
  return performance.now() - started;
}

// In rotation, so that a busy moment falls on both alike. The first round warms the caches.
const rounds = Array.from({ length: RUNS + 1 }, () => lakes.map(({ lake }) => timeQuery(lake))).slice(1);
const medians = lakes.map((_, i) => median(rounds.map((round) => round[i])));
printTable(
  `landfall query for one tenant and one month, as a whole process, the median of ${RUNS} runs`,
  lakes.map(({ tenants, days }, i) => ({
    "Partitions in the table": (tenants.length * days.length).toLocaleString("en"),
    Time: `${medians[i].toFixed(0)} ms`,
    Ratio: times(medians[i] / medians[0]),
  })),
);
