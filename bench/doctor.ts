// `landfall doctor` on a bucket of 100,000 and of 1,000,000 keys, through the AWS SDK, against a bare listing of them.
// The bucket is a server on loopback that makes its keys up.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { awsEnvironment } from "../tests/engines/harness/addresses.ts";
import { startBucket } from "./doctor/bucket.ts";
import { CLI } from "./support/cli.ts";
import { megabytes, printTable, seconds, times } from "./support/report.ts";

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100_000, 1_000_000];
const PROBE = join(import.meta.dirname, "doctor/probe.ts");
const LIST = `import { s3Store } from "@landfall/core/store/s3"; for await (const _ of s3Store("s3://lake").list("events/"));`;

async function run(endpoint: string, args: string[]) {
  const flags = ["--expose-gc", "--import", PROBE];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [...flags, ...args], {
    env: awsEnvironment(endpoint),
    cwd: import.meta.dirname,
  }).catch((error) => {
    if (error.code !== 3) throw error;
    return error;
  });
  return { stdout, ...JSON.parse(stderr.trim().split("\n").at(-1)) };
}

const rows = [];
for (const size of SIZES) {
  await using bucket = await startBucket(size);
  const listing = await run(bucket.url, ["--input-type=module", "--eval", LIST]);
  const doctor = await run(bucket.url, [CLI, "doctor", "glue:bench.events", "--sample", "0", "--json"]);
  const [{ objects, unreachable }] = JSON.parse(doctor.stdout).tables;
  if (objects !== size || unreachable !== size / 10)
    throw new Error(`It found ${unreachable} of ${objects} unreachable.`);
  rows.push({
    keys: size.toLocaleString("en-US"),
    "CPU time": seconds(doctor.ms),
    "listing alone": seconds(listing.ms),
    ratio: times(doctor.ms / listing.ms),
    "peak memory": megabytes(doctor.peak),
    "most live heap": megabytes(doctor.live),
  });
}
printTable("doctor: each key in a partition of its own, a tenth of them unreachable", rows);
