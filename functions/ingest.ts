import { firehoseBuffer } from "@landfall/core/ingest/firehose";
import { parseTokens } from "@landfall/core/ingest/tokens";
import { ingestHandler } from "./handlers/ingest.ts";
import { parseOrigins } from "./http/cors.ts";
import { cloudWatchTelemetry } from "./support/cloudwatch.ts";
import { relaxCollector } from "./support/collector.ts";
import { definitionFromEnv } from "./support/definition.ts";
import { requiredEnv } from "./support/environment.ts";

relaxCollector();

export const handler = ingestHandler({
  definition: definitionFromEnv,
  pipeline: async () => (await import("./support/pipeline.ts")).pipelineFromEnv(),
  buffer: firehoseBuffer(requiredEnv("LANDFALL_STREAM")),
  tokens: parseTokens(requiredEnv("LANDFALL_TOKEN")),
  origins: parseOrigins(process.env.LANDFALL_ORIGINS),
  telemetry: cloudWatchTelemetry(),
});
