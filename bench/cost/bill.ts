// A month's bill, in dollars by item. Both sides leave out the lake's storage and Athena's scans.
import { CLAIM_LIFE_MS } from "@landfall/core/land/claims";
import { SWEEP_MINUTES } from "../../functions/support/sweep-times.ts";
import { INGEST_MEGABYTES, LAND_MEGABYTES, STAGING_DAYS } from "../../stacks/sizes.ts";
import type { Reading, Usage } from "./meter.ts";
import { firehoseBilledBytes, PRICES } from "./prices.ts";
import type { Workload } from "./workload.ts";

export type Bill = Record<string, number>;

const DAYS = 730 / 24;
const SECONDS = DAYS * 86_400;
const GB = 2 ** 30;

/** A function gets a share of a vCPU in proportion to its memory, and a whole one at this. */
const VCPU_MEGABYTES = 1769;
/** Lambda's START, END and REPORT lines, with CloudWatch's overhead. The stack turns them off for ingest. */
const PLATFORM_LOG_BYTES = 350;
/** Lambda keeps five long polls of 20 seconds open on a queue. */
const IDLE_POLLS = (5 * SECONDS) / 20;
/** Dead letters, the two lags, the sweep's failures, and the two metrics behind the share of rejects. */
const ALARM_METRICS = 6;
/** The done mark, and the name of the batch that set it. */
const DONE_TAGS = 2;
const SWEEPS = SECONDS / 60 / SWEEP_MINUTES;

export function landfallBill({ eventsPerDay, batch }: Workload, reading: Reading): Bill {
  const requests = (eventsPerDay * DAYS) / batch;
  const objects = requests / reading.requestsPerObject;
  const monthly = (name: keyof Usage) => requests * reading.ingest[name] + objects * reading.land[name];
  const delivered = reading.direct ? 0 : objects;
  // A lifecycle rule acts at the midnight after its days have passed.
  const stagedMonths = (STAGING_DAYS + 0.5) / DAYS;
  const logBytes = monthly("logBytes") + objects * PLATFORM_LOG_BYTES;
  return {
    Firehose: (monthly("firehoseBytes") / GB) * PRICES.firehoseGB,
    "Lambda, ingest": requests * invocationCost(reading.ingest, INGEST_MEGABYTES),
    "Lambda, land": objects * invocationCost(reading.land, LAND_MEGABYTES),
    "DynamoDB, claims":
      monthly("claims") * PRICES.dynamoWrite +
      (monthly("claimBytes") / GB) * (CLAIM_LIFE_MS / 1000 / SECONDS) * PRICES.dynamoGBMonth,
    "S3, requests": (monthly("s3Writes") + delivered) * PRICES.s3Write + monthly("s3Reads") * PRICES.s3Read,
    "S3, staging":
      stagedMonths *
      (((requests * reading.recordBytes) / GB) * PRICES.s3GBMonth + objects * DONE_TAGS * PRICES.s3TagMonth),
    // Each run lists staging, a thousand keys to a request, and two runs read each object's tags.
    "S3, the sweep": SWEEPS * Math.ceil((stagedMonths * objects) / 1000) * PRICES.s3Write + 2 * objects * PRICES.s3Read,
    // Each message is sent, received and deleted.
    SQS: (3 * objects + IDLE_POLLS) * PRICES.sqsRequest,
    Logs: (logBytes / GB) * (PRICES.logsGB + PRICES.logsGBMonth),
    "Metrics and alarms": reading.metrics * PRICES.metricMonth + ALARM_METRICS * PRICES.alarmMetricMonth,
  };
}

export function billedMs({ cpuMs, waitMs }: Usage, megabytes: number): number {
  return Math.ceil(cpuMs / Math.min(1, megabytes / VCPU_MEGABYTES) + waitMs);
}

function invocationCost(usage: Usage, megabytes: number): number {
  return PRICES.lambdaRequest + (billedMs(usage, megabytes) / 1000) * (megabytes / 1024) * PRICES.lambdaArmGBSecond;
}

/** With dynamic partitioning, Firehose splits a record into at most 500 events. */
const PACKED = { events: 500, bytes: 1_024_000 };
const LARGEST_BUFFER_BYTES = 128 * 2 ** 20;

/**
 * Firehose's own conversion with dynamic partitioning, by the formula of AWS's calculator and at landfall's buffer time.
 * It is given its endpoint, its monitoring and its hours of jq for nothing.
 */
export function firehoseBill(workload: Workload, eventBytes: number, packed: boolean): Bill {
  const { eventsPerDay, partitions, bufferSeconds } = workload;
  const events = eventsPerDay * DAYS;
  const perRecord = packed ? Math.max(1, Math.min(PACKED.events, Math.floor(PACKED.bytes / eventBytes))) : 1;
  const billedGB = ((events / perRecord) * firehoseBilledBytes(perRecord * eventBytes)) / GB;
  const flushes = Math.min(events / perRecord, SECONDS / bufferSeconds);
  const objects = Math.max(flushes * partitions, (events * eventBytes) / LARGEST_BUFFER_BYTES);
  return {
    Ingestion: billedGB * PRICES.firehoseGB,
    Conversion: billedGB * PRICES.firehoseConvertedGB,
    Partitioning: ((events * eventBytes) / GB) * PRICES.firehosePartitionedGB,
    Objects: objects * (PRICES.firehosePartitionedObject + PRICES.s3Write),
  };
}

export const total = (bill: Bill): number => Object.values(bill).reduce((sum, dollars) => sum + dollars);
