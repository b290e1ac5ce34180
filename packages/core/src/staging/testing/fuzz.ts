// Runs the staging formats' properties on fresh seeds: node packages/core/src/staging/testing/fuzz.ts [seconds for each]
import * as fc from "fast-check";
import { lanesProperty } from "./lanes.ts";
import { cutOffProperty } from "./producers.ts";
import { damageProperty } from "./records.ts";

const until = (seconds: number) => Date.now() + seconds * 1000;
const RUNS = 2000;

const properties = { records: damageProperty, lanes: lanesProperty, producers: cutOffProperty };

for (const [name, property] of Object.entries(properties)) {
  let runs = 0;
  for (const end = until(Number(process.argv[2] ?? 60)); Date.now() < end; runs += RUNS) {
    await fc.assert(property, { numRuns: RUNS });
  }
  console.log(`${name}: ${runs} cases, no fault`);
}
