import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { RecordBuffer } from "@landfall/core/ingest/buffer";
import { unlessMissing } from "@landfall/core/store/disk";
import { turnTaker } from "@landfall/core/turns";
import { free } from "./free.ts";
import { append, createSegment, flushFolders, SEGMENT_SUFFIX, type Segment } from "./segment.ts";
import { slotFolders, takeFreeSlot, trySlot } from "./slots.ts";

/** Stands in for Firehose. */
export interface Spool extends RecordBuffer {
  /** Moves all that is spooled to staging, along with what killed processes left. One call at a time. */
  deliver(): Promise<void>;
  close(): Promise<void>;
}

/** `staging` is the staging store's folder, on the same disk as `root`. */
export function openSpool(root: string, staging: string): Spool {
  let slot = takeFreeSlot(root);
  const inTurn = turnTaker();
  let segment: Segment | undefined;
  let group: { records: Uint8Array[]; written: Promise<void> } | undefined;

  /** Records that arrive during one flush are written together and share the next. */
  function put(record: Uint8Array): Promise<void> {
    if (!group) {
      const records: Uint8Array[] = [];
      group = { records, written: inTurn(() => write(records)) };
    }
    group.records.push(record);
    return group.written;
  }

  async function write(records: Uint8Array[]): Promise<void> {
    // Lets in the requests that came while the last write held this thread.
    await setImmediate();
    group = undefined;
    await holdSlot();
    segment ??= await createSegment(slot.folder);
    await append(segment, records).catch(async (error) => {
      await seal();
      throw error;
    });
    records.forEach(free);
  }

  /** People start afresh by deleting the lake while this runs. An open segment would go on taking writes, and lose them. */
  async function holdSlot(): Promise<void> {
    if (slot.isHeld()) return;
    await seal();
    const lost = slot;
    slot = takeFreeSlot(root);
    lost[Symbol.dispose]();
  }

  async function seal(): Promise<void> {
    const file = segment?.file;
    segment = undefined;
    await file?.close();
  }

  async function deliver(): Promise<void> {
    const [own, sealed] = await inTurn(async () => {
      await seal();
      await holdSlot();
      return [slot.folder, segmentsIn(slot.folder)] as const;
    });
    await stage(own, sealed, staging);
    for (const folder of slotFolders(root)) {
      if (folder === slot.folder || segmentsIn(folder).length === 0) continue;
      using abandoned = trySlot(folder);
      if (abandoned) await stage(folder, segmentsIn(folder), staging);
    }
  }

  async function close(): Promise<void> {
    using _ = slot;
    await inTurn(seal);
  }

  return { maxRecordBytes: Number.POSITIVE_INFINITY, compress: false, put, deliver, close };
}

function segmentsIn(folder: string): string[] {
  return (unlessMissing(() => readdirSync(folder)) ?? []).filter((name) => name.endsWith(SEGMENT_SUFFIX));
}

/** By a rename, so that whenever the process is killed a segment is in one of the two places and never in both. */
async function stage(folder: string, names: string[], staging: string): Promise<void> {
  if (names.length === 0) return;
  const requests = join(staging, "requests");
  for (const name of names) {
    const move = () => {
      mkdirSync(requests, { recursive: true });
      renameSync(join(folder, name), join(requests, name));
      return true;
    };
    // The store removes a folder that it has emptied, and another process may do so between the two calls.
    unlessMissing(move) ?? move();
  }
  await flushFolders([requests, staging, dirname(staging), folder]);
}
