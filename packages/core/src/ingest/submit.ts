import type { Landing, Pipeline } from "../land/pipeline.ts";
import { encodeRecord } from "../staging/record.ts";
import { turnTaker } from "../turns.ts";
import type { RecordBuffer } from "./buffer.ts";
import { type IngestRequest, inspect, type Verdict } from "./inspect.ts";

/** Where a request goes. Most never need the pipeline, so it is opened on use. */
export interface Intake {
  buffer: RecordBuffer;
  pipeline(): Promise<Pipeline>;
}

/** Inspecting is all computation, so side by side it would end no sooner, and each would hold its own buffers. */
const inTurn = turnTaker();

/** Resolves once every event is durable or, with `wait`, in the lake. After a `Refusal` nothing was stored. */
export async function submit(
  request: IngestRequest,
  { buffer, pipeline }: Intake,
  { wait }: { wait: boolean },
): Promise<{ verdict: Verdict; landing?: Landing }> {
  const { verdict, record } = await inTurn(() => toRecord(request, buffer, wait));
  const key = `requests/direct/${request.requestId}`;
  if (wait) {
    const { landNow } = await import("../land/wait.ts");
    return { verdict, landing: await landNow(await pipeline(), key, record) };
  }
  if (record.length <= buffer.maxRecordBytes) await buffer.put(record);
  else await (await pipeline()).staging.put(key, record, { ifAbsent: true });
  return { verdict };
}

async function toRecord(request: IngestRequest, buffer: RecordBuffer, wait: boolean) {
  // A request that waits goes round Firehose, so packing it would save nothing.
  const { verdict, bodyHash, text } = await inspect(request, { keepText: !wait && buffer.compress !== false });
  return { verdict, record: encodeRecord({ ...request, table: request.table.name, bodyHash, text }, buffer) };
}
