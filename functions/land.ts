import { landHandler } from "./handlers/land.ts";
import { cloudWatchTelemetry } from "./support/cloudwatch.ts";
import { relaxCollector } from "./support/collector.ts";
import { pipelineFromEnv } from "./support/pipeline.ts";

relaxCollector();

export const handler = landHandler({ pipeline: pipelineFromEnv, telemetry: cloudWatchTelemetry() });
