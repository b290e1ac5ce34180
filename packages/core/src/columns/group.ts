// Brings the rows of each partition together, with a counting sort of each column.
import type { Batch } from "./batch.ts";
import { copyWords, reserve } from "./bytes.ts";
import { type ColumnBuffer, createColumn, entryOfRow, reserveEntries } from "./column.ts";
import { LEVEL_BITS, ROW_SHIFT } from "./tag.ts";

/**
 * Reorders a batch so that each group's rows are adjacent, and otherwise in their order. Groups are numbered from 0,
 * and `sizes` has the number of rows in each.
 */
export function groupRows(batch: Batch, groupOfRow: Int32Array, sizes: number[]): void {
  if (sizes.length < 2) return;
  const newRows = placeRows(groupOfRow, batch.rows, runningTotals(Int32Array.from([0, ...sizes])));
  // Events in time order mingle only around midnight, so most rows may already be in place.
  const first = firstMoved(newRows, 0, 1);
  if (first === batch.rows) return;
  const end = firstMoved(newRows, batch.rows - 1, -1) + 1;
  for (const column of batch.columns) {
    moveEntries(column, entryOfRow(column, first), entryOfRow(column, end), groupOfRow, newRows, sizes.length);
  }
}

function runningTotals(counts: Int32Array): Int32Array {
  for (let index = 1; index < counts.length; index++) counts[index] += counts[index - 1];
  return counts;
}

function placeRows(groupOfRow: Int32Array, rows: number, nextRow: Int32Array): Int32Array {
  const newRows = new Int32Array(rows);
  for (let row = 0; row < rows; row++) newRows[row] = nextRow[groupOfRow[row]]++;
  return newRows;
}

function firstMoved(newRows: Int32Array, start: number, step: number): number {
  let row = start;
  while (row < newRows.length && newRows[row] === row) row += step;
  return row;
}

const moved = createColumn();

function moveEntries(
  column: ColumnBuffer,
  from: number,
  to: number,
  groupOfRow: Int32Array,
  newRows: Int32Array,
  groupCount: number,
): void {
  if (from === to) return;
  const { tags, offsets, values } = column;
  const base = offsets[from];
  const size = offsets[to] - base;
  const [entries, bytes] = [new Int32Array(groupCount + 1), new Int32Array(groupCount + 1)];
  measureGroups(column, from, to, groupOfRow, entries, bytes);
  reserveEntries(moved, to - from);
  reserve(moved.values, size);
  scatter(column, from, to, { groupOfRow, newRows, entries: runningTotals(entries), bytes: runningTotals(bytes) });
  tags.set(moved.tags.subarray(0, to - from), from);
  offsets.set(moved.offsets.subarray(0, to - from), from);
  moved.values.bytes.copy(values.bytes, base, 0, size);
}

/** Copies entries into `moved`. `entries` and `bytes` say where each group's next one goes. */
function scatter(
  { tags, offsets, values: { view: source } }: ColumnBuffer,
  from: number,
  to: number,
  { groupOfRow, newRows, entries, bytes }: Record<"groupOfRow" | "newRows" | "entries" | "bytes", Int32Array>,
): void {
  const {
    tags: newTags,
    offsets: newOffsets,
    values: { view: target },
  } = moved;
  const base = offsets[from];
  for (let entry = from, start = base; entry < to; entry++) {
    const tag = tags[entry];
    const end = offsets[entry + 1];
    const group = groupOfRow[tag >> ROW_SHIFT];
    const place = entries[group]++;
    const at = bytes[group];
    bytes[group] = at + end - start;
    newTags[place] = (newRows[tag >> ROW_SHIFT] << ROW_SHIFT) | (tag & LEVEL_BITS);
    newOffsets[place] = base + at;
    copyWords(source, start, end, target, at);
    start = end;
  }
}

/** Counts each group's entries and bytes, one place further on, so that the running totals are where groups begin. */
function measureGroups(
  { tags, offsets }: ColumnBuffer,
  from: number,
  to: number,
  groupOfRow: Int32Array,
  entries: Int32Array,
  bytes: Int32Array,
): void {
  for (let entry = from; entry < to; entry++) {
    const next = groupOfRow[tags[entry] >> ROW_SHIFT] + 1;
    entries[next]++;
    bytes[next] += offsets[entry + 1] - offsets[entry];
  }
}
