// Firehose and ingest write a key once, so the object's own done mark is the lasting record that it landed, and its
// journal can be deleted. A racer may then commit a second batch, but only after the mark was set. So a batch is
// published only by one who has read it and afterwards seen no mark. The mark names that batch, and whoever deletes
// its journal counts it.
import { LandfallError } from "../errors.ts";
import type { Table } from "../table/model.ts";
import { convertBatch } from "./conversion.ts";
import { landInbox } from "./inbox.ts";
import {
  closeJournal,
  commit,
  digest,
  JOURNALS,
  type Journal,
  publishPending,
  readJournal,
  settle,
} from "./journal.ts";
import type { Landing, Pipeline } from "./pipeline.ts";
import { addCounts, type Batch, deleteParked, noCounts } from "./plan.ts";
import { type Intake, readRequests, readStream } from "./staged-input.ts";

export const STAGED_JOURNALS = `${JOURNALS}staged/`;

export interface StagedMemo extends Omit<Intake, "duplicate"> {
  key: string;
  /** Which staging holds the object. A stack, `dev` and a command on `--lake` each have their own. */
  staging?: string;
}

/** The object has events for tables that are not defined. Those of other tables have landed. */
export class UnknownTableError extends LandfallError {
  override name = "UnknownTableError";
  tables: string[];
  landing: Landing;
  constructor(key: string, tables: string[], landing: Landing = noCounts()) {
    const names = tables.map((name) => JSON.stringify(name)).join(" and ");
    super(`${key} stays in staging: it has events for ${names}, which the definition lacks. Define it and run replay.`);
    this.tables = tables;
    this.landing = landing;
  }
}

/** Lands one staged object and marks it done. It may be called again, at once or after a failure at any point. */
export async function landStaged(pipeline: Pipeline, key: string): Promise<Landing> {
  // The S3 console stands an empty object in for a folder.
  if (key.endsWith("/") && !(await pipeline.staging.head(key))?.size) return noCounts();
  if (key.startsWith("requests/")) return landDelivered(pipeline, key);
  const [, area, name] = /^(streams|inbox)\/([^/]+)\/./s.exec(key) ?? [];
  const table = pipeline.definition.tables.find((table) => table.name === name);
  if (table) return area === "inbox" ? landInbox(pipeline, table, key) : landDelivered(pipeline, key, table);
  if (await pipeline.staging.isRetired(key)) return noCounts();
  if (name) throw new UnknownTableError(key, [name]);
  throw new LandfallError(`${key} stays in staging: its key names no table. Move it to inbox/<table>/.`);
}

/** Our own records or, given its table, what a producer's stream delivered. */
async function landDelivered(pipeline: Pipeline, key: string, streamOf?: Table): Promise<Landing> {
  const { definition, lake, staging } = pipeline;
  const landing: Landing = noCounts();
  const ours = stagingName(pipeline);
  const read = () => readJournal<StagedMemo>(lake, STAGED_JOURNALS + digest(key));
  function count({ plan }: Batch, { since }: StagedMemo): void {
    addCounts(landing, plan.counts);
    landing.lagMs = Math.max(0, Date.now() - since);
  }

  for (let journal = await read(); ; ) {
    const { memo, pending } = journal;
    if (await staging.isRetired(key)) {
      // The object of another staging looks done from here, since it is missing, though its batch may be under way.
      if ((memo?.staging ?? ours) !== ours) return landing;
      const published = pending && memo && (await staging.retiredBy?.(key)) === pending.plan.attempt;
      if ((await closeJournal(lake, journal)) && published) count(pending, memo);
      return landing;
    }
    if (pending && memo) {
      if (await finish(pipeline, journal, memo)) count(pending, memo);
      if (memo.waiting.length === 0) return landing;
      journal = await read();
    } else if (memo && !definition.tables.some((table) => memo.waiting.includes(table.name))) {
      throw new UnknownTableError(key, memo.waiting, landing);
    } else {
      const converted = await convert(pipeline, key, journal, streamOf);
      journal = (converted && (await commit(lake, journal, converted.batch, converted.memo))) ?? (await read());
      const plan = converted?.batch.plan;
      if (plan && plan.attempt !== journal.pending?.plan.attempt) await deleteParked(lake, plan.parts);
    }
  }
}

/** One that is inside the lake is named from there, since a folder can be moved. */
function stagingName({ lake, staging }: Pipeline): string {
  const [root, address] = [lake.address(""), staging.address("")];
  return address.startsWith(root) ? address.slice(root.length) : address;
}

/** Undefined if the object is gone. */
async function convert(pipeline: Pipeline, key: string, journal: Journal<StagedMemo>, streamOf?: Table) {
  const object = await pipeline.staging.head(key);
  const chunks = object && (await pipeline.staging.stream(key));
  if (!chunks) return undefined;
  const memo: StagedMemo = { key, staging: stagingName(pipeline), since: object.modified, waiting: [] };
  const options = { id: digest(key, object.version, journal.generation), limits: pipeline.limits };
  const batch = await convertBatch(pipeline.lake, options, async (converterOf) => {
    const input = { key, modified: object.modified, chunks, converterOf };
    const { duplicate, ...learned } = await (streamOf
      ? readStream(streamOf, input)
      : readRequests(pipeline, input, journal.memo?.waiting));
    Object.assign(memo, learned);
    return { duplicate };
  });
  return { batch, memo };
}

/** True if this caller is the one to count the batch. */
async function finish({ lake, staging }: Pipeline, journal: Journal<StagedMemo>, memo: StagedMemo): Promise<boolean> {
  if (memo.waiting.length > 0) return (await settle(lake, journal)) !== undefined;
  await publishPending(lake, journal);
  await staging.retire(memo.key, undefined, journal.pending?.plan.attempt);
  return closeJournal(lake, journal);
}
