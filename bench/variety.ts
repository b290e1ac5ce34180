// Looks for ordinary inputs on which `landfall load` is much slower than usual.
import { buildPeers, contest } from "./support/contest.ts";
import { printTable, seconds, times } from "./support/report.ts";
import { trials } from "./support/trials.ts";

buildPeers();
const rows = [];
for (const trial of await trials()) {
  const { landfall, duckdb } = await contest(trial, ["landfall", "duckdb"], { rounds: 3, compare: !trial.unlike });
  rows.push({
    Input: trial.name,
    landfall: seconds(landfall.ms),
    DuckDB: `${seconds(duckdb.ms)}, ${times(duckdb.ms / landfall.ms)}${trial.unlike ? ` (${trial.unlike})` : ""}`,
    "Our files, against DuckDB's": trial.unlike ? "" : times(landfall.bytes / duckdb.bytes),
  });
}
printTable("Other inputs, one core", rows);
