// `landfall load` beside its peers, on each shape, on one core and on two.
import { statSync } from "node:fs";
import { SHAPES } from "./shapes.ts";
import { drawChart } from "./support/chart.ts";
import { buildPeers, contest, type Entrant } from "./support/contest.ts";
import { generated } from "./support/inputs.ts";
import { megabytes, printTable, saveResult, seconds, times } from "./support/report.ts";

/** Polars has no map type to read the nested shape into. */
const MORE_PEERS: Record<string, Entrant[]> = { flat: ["polars", "parquetjs"], wide: ["polars"], tenants: ["polars"] };

buildPeers();
const measured = [];
for (const shape of SHAPES) {
  const workload = await generated(shape);
  const one = await contest(workload, ["landfall", "duckdb", ...(MORE_PEERS[shape.name] ?? [])]);
  const two = await contest(workload, ["landfall", "duckdb"], { cores: 2 });
  measured.push({ shape, size: statSync(workload.path).size, one, two });
}

printTable(
  "One core",
  measured.map(({ shape, size, one }) => {
    const beside = (name: Entrant) =>
      one[name] ? `${seconds(one[name].ms)}, ${times(one[name].ms / one.landfall.ms)}` : "";
    return {
      Shape: shape.name,
      Input: `${shape.count.toLocaleString("en")} events, ${megabytes(size)}`,
      landfall: seconds(one.landfall.ms),
      DuckDB: beside("duckdb"),
      Polars: beside("polars"),
      "parquetjs-lite": beside("parquetjs"),
      "Our files, against DuckDB's": `${megabytes(one.landfall.bytes)}, ${times(one.landfall.bytes / one.duckdb.bytes)}`,
    };
  }),
);
printTable(
  "Two cores",
  measured.map(({ shape, two: { landfall, duckdb } }) => ({
    Shape: shape.name,
    landfall: seconds(landfall.ms),
    DuckDB: `${seconds(duckdb.ms)}, ${times(duckdb.ms / landfall.ms)}`,
  })),
);
saveResult(
  "performance.svg",
  drawChart(
    measured.map(({ shape, size, one }) => ({
      label: shape.name,
      speeds: Object.fromEntries(Object.entries(one).map(([name, { ms }]) => [name, size / 1000 / ms])),
    })),
  ),
);
