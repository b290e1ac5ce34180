// Turns a batch that keeps filling with rows of any partitions into few, large files, in bounded memory.
import { setImmediate } from "node:timers/promises";
import { type Batch, batchSize, clearBatch, type Slice, sliceBatch } from "../columns/batch.ts";
import { type Bytes, createBytes } from "../columns/bytes.ts";
import { groupRows } from "../columns/group.ts";
import type { Table } from "../table/model.ts";
import { appendRows, closeFile, encodeRows, type OpenFile, type OutputFile, openFile, shelveFile } from "./files.ts";
import { type Fragments, noFragments, setAside, takeBack } from "./fragments.ts";
import { closeSpill, createSpill, type Spill } from "./spill.ts";

/** When rows move on, in bytes. Tests shrink these to reach every path with little data. */
export interface Sizes {
  /** The buffers are emptied at this size, or sooner if they hold a row group for each of their partitions. */
  batch: number;
  /** A partition's rows become a row group once they have this much. */
  rowGroup: number;
  /** A file is closed once it has this much, compressed. */
  file: number;
}

export const SIZES: Sizes = { batch: 48 << 20, rowGroup: 8 << 20, file: 64 << 20 };

/** A tag has room for 2^21 rows. This leaves space for those that come between two checks. */
const MAX_ROWS = 1 << 19;
const MAX_UNDER_WAY = 128;
/** A folder that has fallen silent is written if it has this share of a row group. */
const COMPLETE_SHARE = 64;

interface Folder {
  name: string;
  /** Its rows in the batch, and its place among the batch's folders. */
  rows: number;
  group: number;
  /** When it last got a row, and its longest wait for one, by the writer's clock. */
  lastSeen: number;
  longestGap: number;
  fragments: Fragments;
  file: OpenFile | undefined;
}

export interface Writer {
  table: Table;
  batch: Batch;
  sizes: Sizes;
  onFile(file: OutputFile): Promise<void>;
  /** By the caller's numbering. */
  folders: Folder[];
  /** Those with rows in the batch, as they were met. */
  inBatch: Folder[];
  groupOfRow: Int32Array;
  /** Counts all the rows so far. */
  clock: number;
  spill: Spill;
  largeFile: Bytes;
  /** Rows that have left the batch and are still on their way into a file, oldest first. */
  underWay: { size: number; stored: Promise<void> }[];
}

export function createWriter(table: Table, batch: Batch, onFile: Writer["onFile"], sizes: Sizes = SIZES): Writer {
  return {
    table,
    batch,
    sizes,
    onFile,
    folders: [],
    inBatch: [],
    groupOfRow: new Int32Array(64),
    clock: 0,
    spill: createSpill(),
    largeFile: createBytes(),
    underWay: [],
  };
}

/** Says which folder the batch's last row is for. Folders are numbered from 0, as they are met. */
export function assignRow(writer: Writer, id: number, name: string): void {
  const now = ++writer.clock;
  if (id === writer.folders.length) {
    writer.folders.push({
      name,
      rows: 0,
      group: 0,
      lastSeen: now,
      longestGap: 0,
      fragments: noFragments(),
      file: undefined,
    });
  }
  const folder = writer.folders[id];
  folder.longestGap = Math.max(folder.longestGap, now - folder.lastSeen);
  folder.lastSeen = now;
  addRow(writer, folder, writer.batch.rows - 1);
}

function addRow(writer: Writer, folder: Folder, row: number): void {
  if (folder.rows++ === 0) folder.group = writer.inBatch.push(folder) - 1;
  if (row === writer.groupOfRow.length) {
    const longer = new Int32Array(row * 8);
    longer.set(writer.groupOfRow);
    writer.groupOfRow = longer;
  }
  writer.groupOfRow[row] = folder.group;
}

/** Call between events. It empties a full batch, and lets the rows that are under way move on. */
export async function keepUp(writer: Writer): Promise<void> {
  if (isFull(writer)) await flush(writer, false);
  if (writer.underWay.length > 0) await setImmediate();
}

function isFull({ batch, sizes, inBatch, clock }: Writer): boolean {
  const size = batchSize(batch);
  if (batch.rows >= MAX_ROWS || size >= Math.min(sizes.batch, sizes.rowGroup * (1 + inBatch.length))) return true;
  // A folder needs some size to count as complete, so very many are not worth looking through.
  if (size < sizes.rowGroup || inBatch.length > size / (sizes.rowGroup / COMPLETE_SHARE)) return false;
  return inBatch.reduce((sum, folder) => sum + (isSilent(folder, clock) ? folder.rows : 0), 0) > batch.rows * 0.75;
}

/** Events mostly come in time order, so a folder that has waited far longer than ever before is likely to be complete. */
function isSilent({ lastSeen, longestGap }: Folder, clock: number): boolean {
  return clock - lastSeen > 16 + 3 * longestGap;
}

/** Hands over every file. */
export async function finishWriter(writer: Writer): Promise<void> {
  await flush(writer, true);
  await writer.underWay.at(-1)?.stored;
  for (const folder of writer.folders) if (folder.file !== undefined) await handOver(writer, folder, folder.file);
}

async function flush(writer: Writer, last: boolean): Promise<void> {
  const { batch, inBatch, spill, sizes } = writer;
  groupRows(
    batch,
    writer.groupOfRow,
    inBatch.map(({ rows }) => rows),
  );
  const due: Folder[] = [];
  const begun: Folder[] = [];
  let firstRow = 0;
  for (const folder of inBatch.splice(0)) {
    const { rows, fragments } = folder;
    const slice = sliceBatch(batch, firstRow, rows);
    const size = slice.size + fragments.size;
    const silent = isSilent(folder, writer.clock);
    const isComplete = last || (silent && size >= sizes.rowGroup / COMPLETE_SHARE);
    const isDue = isComplete || size >= sizes.rowGroup || rows + fragments.rows >= MAX_ROWS / 2;
    firstRow += rows;
    folder.rows = 0;
    if (slice.size >= sizes.rowGroup || (isDue && fragments.rows === 0)) {
      await writeRows(writer, folder, slice, last && fragments.rows === 0);
    } else {
      if (isDue) due.push(folder);
      else if (!silent && fragments.rows === 0) begun.push(folder);
      setAside(spill, fragments, slice);
    }
  }
  clearBatch(batch);
  for (const folder of last ? writer.folders : due) {
    if (folder.fragments.rows === 0) continue;
    bringBack(writer, folder);
    await writeRows(writer, folder, sliceBatch(batch, 0, batch.rows), last);
    clearBatch(batch);
  }
  carryOver(writer, begun, firstRow / 2);
}

/** Folders that have just begun start the next batch, if they are a small part of it. Their later rows then skip the spill. */
function carryOver(writer: Writer, begun: Folder[], maxRows: number): void {
  const total = (of: "rows" | "size") => begun.reduce((sum, { fragments }) => sum + fragments[of], 0);
  if (total("rows") > maxRows || total("size") > writer.sizes.batch / 4) return;
  for (const folder of begun) {
    const firstRow = writer.batch.rows;
    bringBack(writer, folder);
    addRows(writer, folder, firstRow, writer.batch.rows);
  }
}

function addRows(writer: Writer, folder: Folder, from: number, to: number): void {
  for (let row = from; row < to; row++) addRow(writer, folder, row);
}

function bringBack({ spill, batch }: Writer, folder: Folder): void {
  takeBack(spill, folder.fragments, batch);
  folder.fragments = noFragments();
}

/** Sends rows on their way, and waits only if too many are. A failure stays in the queue, for a later call to meet. */
async function writeRows(writer: Writer, folder: Folder, slice: Slice, closes: boolean): Promise<void> {
  const { underWay, sizes } = writer;
  const encoding = encodeRows(writer.table.format, slice);
  const stored = Promise.all([encoding, underWay.at(-1)?.stored]).then(async ([encoded]) => {
    folder.file ??= openFile(writer.table.format);
    appendRows(folder.file, encoded);
    if (closes || folder.file.size >= sizes.file) await handOver(writer, folder, folder.file);
    else shelveFile(writer.spill, folder.file);
    underWay.shift();
  });
  stored.catch(() => {});
  underWay.push({ size: slice.size, stored });
  const isCrowded = () =>
    underWay.length > MAX_UNDER_WAY || underWay.reduce((sum, { size }) => sum + size, 0) > sizes.batch / 2;
  while (underWay.length > 1 && isCrowded()) await underWay[0].stored;
}

function handOver(writer: Writer, folder: Folder, file: OpenFile): Promise<void> {
  folder.file = undefined;
  const closed = closeFile(writer.spill, file, writer.batch.layout, writer.largeFile);
  return writer.onFile({ table: writer.table.name, folder: folder.name, ...closed });
}

/** Once this resolves, no more files are handed over. */
export async function closeWriter(writer: Writer): Promise<void> {
  await Promise.allSettled(writer.underWay.map(({ stored }) => stored));
  closeSpill(writer.spill);
}
