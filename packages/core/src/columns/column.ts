import {
  appendArray,
  appendInt32,
  appendRange,
  appendText,
  type Bytes,
  createBytes,
  createInts,
  grow,
  grownRoom,
} from "./bytes.ts";
import { ROW_SHIFT } from "./tag.ts";

/**
 * The entries of one scalar column, in row order. An entry is a tag and, unless it is a null, a value.
 * A row where the whole top-level column is null has no entry, so an absent field costs nothing.
 */
export interface ColumnBuffer {
  /** Each entry's row, repetition level and definition level. */
  tags: Int32Array;
  /** Entry `i` has the bytes of `values` from `offsets[i]` to `offsets[i + 1]`. */
  offsets: Int32Array;
  count: number;
  values: Bytes;
}

export function createColumn(): ColumnBuffer {
  return { tags: new Int32Array(15), offsets: new Int32Array(16), count: 0, values: createBytes() };
}

export function reserveEntries(column: ColumnBuffer, more: number): void {
  if (column.count + more <= column.tags.length) return;
  const room = grownRoom(column.tags.length, column.count + more);
  const { tags, offsets, count } = column;
  column.tags = createInts(room);
  column.tags.set(tags.subarray(0, count));
  column.offsets = createInts(room + 1);
  column.offsets.set(offsets.subarray(0, count + 1));
}

/** Ends an entry. Its value is what was appended to `values` since the last one, or null if nothing was. */
export function addEntry(column: ColumnBuffer, tag: number): void {
  const count = column.count;
  if (count === column.tags.length) reserveEntries(column, 1);
  column.tags[count] = tag;
  column.offsets[count + 1] = column.values.size;
  column.count = count + 1;
}

/** Ends an entry of variable length, whose first four bytes were left for that length. */
export function addSizedEntry(column: ColumnBuffer, tag: number): void {
  const start = column.offsets[column.count];
  column.values.view.setInt32(start, column.values.size - start - 4, true);
  addEntry(column, tag);
}

/** Adds an entry of `width` bytes, and returns where to write them. */
export function addFixed(column: ColumnBuffer, tag: number, width: number): number {
  const { values } = column;
  const at = values.size;
  if (at + width > values.room) grow(values, at + width);
  values.size = at + width;
  addEntry(column, tag);
  return at;
}

export function addRange(column: ColumnBuffer, tag: number, source: Bytes, start: number, end: number): void {
  appendInt32(column.values, end - start);
  appendRange(column.values, source, start, end);
  addEntry(column, tag);
}

export function addContent(column: ColumnBuffer, tag: number, content: string | Uint8Array): void {
  appendInt32(column.values, 0);
  if (typeof content === "string") appendText(column.values, content);
  else appendArray(column.values, content);
  addSizedEntry(column, tag);
}

export function addInt32(column: ColumnBuffer, tag: number, value: number): void {
  const at = addFixed(column, tag, 4);
  column.values.view.setInt32(at, value, true);
}

/** For a whole number within 2^53. */
export function addInt64(column: ColumnBuffer, tag: number, value: number): void {
  const at = addFixed(column, tag, 8);
  const { view } = column.values;
  const high = Math.floor(value / 0x100000000);
  view.setUint32(at, value - high * 0x100000000, true);
  view.setInt32(at + 4, high, true);
}

export function addFloat(column: ColumnBuffer, tag: number, value: number): void {
  const at = addFixed(column, tag, 4);
  column.values.view.setFloat32(at, value, true);
}

export function addDouble(column: ColumnBuffer, tag: number, value: number): void {
  const at = addFixed(column, tag, 8);
  column.values.view.setFloat64(at, value, true);
}

export function hasRow(column: ColumnBuffer, row: number): boolean {
  return column.count > 0 && column.tags[column.count - 1] >> ROW_SHIFT === row;
}

export function keepEntries(column: ColumnBuffer, count: number): void {
  column.count = count;
  column.values.size = column.offsets[count];
}

/** Forgets the last row, even one that is half written. */
export function dropRow(column: ColumnBuffer, row: number): void {
  while (hasRow(column, row)) column.count--;
  keepEntries(column, column.count);
}

/** The first entry of this row or of a later one. */
export function entryOfRow(column: ColumnBuffer, row: number): number {
  let low = 0;
  let high = column.count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (column.tags[middle] >> ROW_SHIFT < row) low = middle + 1;
    else high = middle;
  }
  return low;
}
