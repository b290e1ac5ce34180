import { randomUUID } from "node:crypto";
import { writevSync } from "node:fs";
import { constants, type FileHandle, open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { folderFlusher } from "@landfall/core/store/disk";

export const SEGMENT_SUFFIX = ".records";

/** On Linux a write can flush itself, which saves a trip to the thread pool. Elsewhere that flush is a weaker one. */
const SELF_FLUSHING = process.platform === "linux";
const FLAGS = constants.O_WRONLY | constants.O_CREAT | constants.O_EXCL | (SELF_FLUSHING ? constants.O_DSYNC : 0);
/** A write of less is made on this thread. The trip to the pool and back would take as long as its requests did. */
const BRIEF_BYTES = 32 << 10;

/** One file of the spool. It becomes one staged object of the same name, so no name is used twice. */
export interface Segment {
  name: string;
  size: number;
  file: FileHandle;
}

export const flushFolders = folderFlusher();

export async function createSegment(folder: string): Promise<Segment> {
  const name = `${Date.now()}-${randomUUID()}${SEGMENT_SUFFIX}`;
  const file = await open(join(folder, name), FLAGS);
  await flushFolders([folder, dirname(folder), dirname(dirname(folder))]).catch(async (error) => {
    await file.close();
    throw error;
  });
  return { name, size: 0, file };
}

/** Resolves once the records are on disk. After a failure the segment takes no more. */
export async function append(segment: Segment, records: Uint8Array[]): Promise<void> {
  const { file, size } = segment;
  const length = records.reduce((sum, record) => sum + record.length, 0);
  try {
    const isBrief = SELF_FLUSHING && length < BRIEF_BYTES;
    const written = isBrief ? writevSync(file.fd, records, size) : (await file.writev(records, size)).bytesWritten;
    if (written < length) throw Object.assign(new Error("The spool's disk is full."), { syscall: "writev" });
    if (!SELF_FLUSHING) await file.datasync();
    segment.size += length;
  } catch (error) {
    // These records get a 503 and will be sent again. If a part of one stays, it only goes to the rejects.
    await file.truncate(size).catch(() => {});
    throw error;
  }
}
