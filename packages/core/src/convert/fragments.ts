// A partition with too few rows for a good row group has them set aside, as they lie in the buffers, until there are
// enough. Each fragment names the one before it, so the memory that this takes does not grow with the input.
import type { Batch, Slice, Span } from "../columns/batch.ts";
import { appendInt32, appendRange, createBytes, reserve } from "../columns/bytes.ts";
import { reserveEntries } from "../columns/column.ts";
import { ROW_SHIFT } from "../columns/tag.ts";
import { readSpill, type Spill, spillSize, trimSpill } from "./spill.ts";

/** What one partition has set aside. */
export interface Fragments {
  lastStart: number;
  lastLength: number;
  /** The memory that they would take in a batch. */
  size: number;
  rows: number;
}

export function noFragments(): Fragments {
  return { lastStart: 0, lastLength: 0, size: 0, rows: 0 };
}

// A fragment is the start (8 bytes) and length of the one before, its rows, and then, for each column with entries:
// the column's number, its entries' count, each one's tag and end, and the values.
const HEADER_BYTES = 16;

export function setAside(spill: Spill, fragments: Fragments, slice: Slice): void {
  const start = spillSize(spill);
  const out = spill.tail;
  reserve(out, HEADER_BYTES);
  out.view.setFloat64(out.size, fragments.lastStart, true);
  out.size += 8;
  appendInt32(out, fragments.lastLength);
  appendInt32(out, slice.rows);
  for (let index = 0; index < slice.spans.length; index++) {
    const span = slice.spans[index];
    const { column, from, to } = span;
    if (from === to) continue;
    appendInt32(out, index);
    appendInt32(out, to - from);
    reserve(out, (to - from) * 8);
    writeEntries(span, slice.firstRow, out.view, out.size);
    out.size += (to - from) * 8;
    appendRange(out, column.values, column.offsets[from], column.offsets[to]);
  }
  fragments.lastStart = start;
  fragments.lastLength = spillSize(spill) - start;
  fragments.size += slice.size;
  fragments.rows += slice.rows;
  trimSpill(spill);
}

function writeEntries(
  { column: { tags, offsets }, from, to }: Span,
  firstRow: number,
  view: DataView,
  start: number,
): void {
  const base = offsets[from];
  for (let entry = from, at = start; entry < to; entry++, at += 8) {
    view.setInt32(at, tags[entry] - (firstRow << ROW_SHIFT), true);
    view.setInt32(at + 4, offsets[entry + 1] - base, true);
  }
}

function readEntries(
  { column: { tags, offsets }, from, to }: Span,
  firstRow: number,
  view: DataView,
  start: number,
): void {
  const base = offsets[from];
  for (let entry = from, at = start; entry < to; entry++, at += 8) {
    tags[entry] = view.getInt32(at, true) + (firstRow << ROW_SHIFT);
    offsets[entry + 1] = view.getInt32(at + 4, true) + base;
  }
}

const loaded = createBytes();

/** Appends a partition's fragments to a batch, oldest first. */
export function takeBack(spill: Spill, fragments: Fragments, batch: Batch): void {
  const starts: number[] = [];
  loaded.size = 0;
  for (let start = fragments.lastStart, length = fragments.lastLength; length > 0; ) {
    const at = loaded.size;
    starts.push(at);
    readSpill(spill, start, length, loaded);
    start = loaded.view.getFloat64(at, true);
    length = loaded.view.getInt32(at + 8, true);
  }
  for (let index = starts.length - 1; index >= 0; index--) {
    appendFragment(batch, starts[index], starts[index + 1] ?? loaded.size);
  }
}

function appendFragment(batch: Batch, start: number, end: number): void {
  const { view } = loaded;
  let at = start + HEADER_BYTES;
  while (at < end) {
    const column = batch.columns[view.getInt32(at, true)];
    const count = view.getInt32(at + 4, true);
    at += 8;
    reserveEntries(column, count);
    const { offsets, values } = column;
    readEntries({ column, from: column.count, to: column.count + count }, batch.rows, view, at);
    at += count * 8;
    column.count += count;
    const length = offsets[column.count] - values.size;
    appendRange(values, loaded, at, at + length);
    at += length;
  }
  batch.rows += view.getInt32(start + 12, true);
}
