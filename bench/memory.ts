// The peak memory of `landfall load`, at ten times the input and over many partitions.
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { flat, type Shape, shuffled, tenants } from "./shapes.ts";
import { prepare, runPinned } from "./support/contest.ts";
import { generated } from "./support/inputs.ts";
import { filesIn } from "./support/outputs.ts";
import { megabytes, printTable, seconds, times } from "./support/report.ts";

const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

async function measure(shape: Shape, count: number) {
  const workload = await generated(shape, count);
  const { args, output } = prepare("landfall", workload, 2);
  const { ms, stderr } = runPinned(["--import", REPORT_PEAK, ...args], 2);
  const folders = Map.groupBy(filesIn(output), dirname);
  if (count > shape.count) rmSync(workload.path);
  return { shape, count, ms, folders, peak: Number(stderr.trim().split("\n").at(-1)) * 1024 };
}

const runs = [];
for (const shape of [flat, tenants])
  runs.push(await measure(shape, shape.count), await measure(shape, shape.count * 10));
runs.push(await measure(shuffled, shuffled.count));

const usual = new Map(runs.toReversed().map(({ shape, peak }) => [shape, peak]));
printTable(
  "Memory, two cores",
  runs.map(({ shape, count, ms, folders, peak }) => ({
    Shape: shape.name,
    Events: count.toLocaleString("en"),
    Time: seconds(ms),
    Peak: megabytes(peak) + (count > shape.count ? `, ${times(peak / (usual.get(shape) as number))}` : ""),
    Partitions: folders.size.toLocaleString("en"),
    "Most files in one": Math.max(...folders.values().map((files) => files.length)),
  })),
);
