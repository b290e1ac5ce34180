// The `land` handler over a folder.
import { localPipeline } from "@landfall/core/land/local";
import { folderStore } from "@landfall/core/store/folder";
import type { Definition } from "@landfall/core/table/model";
import type { SQSEvent } from "aws-lambda";
import { landHandler } from "../../functions/handlers/land.ts";
import { relaxCollector } from "../../functions/support/collector.ts";
import { createdNotification } from "../../functions/support/notification.ts";
import { silentTelemetry } from "../../functions/support/telemetry.ts";

const KEY = "requests/object";
const NOTICE = createdNotification(KEY);

export async function openLand(definition: Definition, folder: string) {
  relaxCollector();
  const pipeline = await localPipeline(definition, folderStore(folder));
  const handler = landHandler({
    pipeline: async () => pipeline,
    telemetry: { ...silentTelemetry, error: console.error },
  });
  return {
    stage: (object: Uint8Array) => pipeline.staging.put(KEY, object),
    land: () => handler({ Records: [{ messageId: "0", body: NOTICE }] } as SQSEvent),
  };
}
