// Parquet's hybrid of run-length encoding and bit packing, for levels and dictionary ids. Each sequence is written as
// one run or one packed block: zstd then finds the repeats inside a block faster than a loop here could.
import type { Span } from "../columns/batch.ts";
import { appendByte, type Bytes, reserve } from "../columns/bytes.ts";
import type { Part } from "../columns/layout.ts";
import { DEFINITION_BITS, REPETITION_BITS, REPETITION_SHIFT, ROW_SHIFT } from "../columns/tag.ts";

export function bitsFor(largest: number): number {
  return 32 - Math.clz32(largest);
}

function appendVarint(out: Bytes, value: number): void {
  let rest = value;
  for (; rest >= 0x80; rest >>>= 7) appendByte(out, (rest & 0x7f) | 0x80);
  appendByte(out, rest);
}

function appendRun(out: Bytes, count: number, value: number): void {
  appendVarint(out, count << 1);
  appendByte(out, value);
}

/** Adds a block of `count` zeros, padded to a multiple of eight, and returns where its bits begin. */
function appendBlock(out: Bytes, count: number, width: number): number {
  const groups = (count + 7) >> 3;
  appendVarint(out, (groups << 1) | 1);
  return appendZeros(out, groups * width);
}

export function appendZeros(out: Bytes, count: number): number {
  reserve(out, count);
  const start = out.size;
  out.size += count;
  out.bytes.fill(0, start, out.size);
  return start;
}

/** Ids of at most 24 bits, after a byte that gives their width. */
export function appendIds(out: Bytes, ids: Int32Array, from: number, to: number, distinct: number): void {
  const width = Math.max(1, bitsFor(distinct - 1));
  appendByte(out, width);
  if (to === from) return;
  if (distinct === 1) {
    appendRun(out, to - from, 0);
    return;
  }
  let at = appendBlock(out, to - from, width);
  const { view } = out;
  let pending = 0;
  let bits = 0;
  for (let index = from; index < to; index++) {
    pending |= ids[index] << bits;
    bits += width;
    view.setInt32(at, pending, true);
    at += bits >> 3;
    pending >>>= bits & ~7;
    bits &= 7;
  }
}

/** The entries of some whole rows. */
export interface RowSpan extends Span {
  firstRow: number;
  rows: number;
}

/** Appends a page's levels, and returns how many each kind has: one for each entry, and one for each row with none. */
export function appendLevels(out: Bytes, leaf: Part, page: RowSpan): number {
  const count = page.rows + (leaf.repetition > 0 ? countRepeats(page) : 0);
  if (leaf.repetition > 0) appendLevel(out, page, count, REPETITION_BITS, REPETITION_SHIFT, bitsFor(leaf.repetition));
  appendLevel(out, page, count, DEFINITION_BITS, 0, bitsFor(leaf.definition));
  return count;
}

/** The entries that do not begin a row. */
function countRepeats({ column: { tags }, from, to }: Span): number {
  let count = 0;
  for (let entry = from; entry < to; entry++) count = (count + Math.min(1, tags[entry] & REPETITION_BITS)) | 0;
  return count;
}

function appendLevel(out: Bytes, page: RowSpan, count: number, mask: number, shift: number, width: number): void {
  const lengthAt = appendZeros(out, 4);
  const { column, from, to } = page;
  if (from === to) appendRun(out, count, 0);
  else if (count === to - from && allAlike(page, mask)) appendRun(out, count, (column.tags[from] & mask) >> shift);
  else packLevel(out, appendBlock(out, count, width), page, mask, shift, width);
  out.view.setInt32(lengthAt, out.size - lengthAt - 4, true);
}

function allAlike({ column: { tags }, from, to }: Span, mask: number): boolean {
  const first = tags[from];
  for (let entry = from + 1; entry < to; entry++) if ((tags[entry] ^ first) & mask) return false;
  return true;
}

/** A row with no entry is a zero, which the block already holds, so a sparse column costs only its entries. */
function packLevel({ view }: Bytes, start: number, page: RowSpan, mask: number, shift: number, width: number): void {
  const { tags } = page.column;
  let previousRow = page.firstRow - 1;
  let bit = -width | 0;
  // No branch asks whether a row goes on, since the processor could not guess that.
  for (let entry = page.from, to = page.to; entry < to; entry++) {
    const tag = tags[entry];
    const row = tag >> ROW_SHIFT;
    bit = (bit + Math.imul(Math.max(1, (row - previousRow) | 0), width)) | 0;
    previousRow = row;
    const at = (start + (bit >> 3)) | 0;
    view.setUint16(at, view.getUint8(at) | (((tag & mask) >> shift) << (bit & 7)), true);
  }
}
