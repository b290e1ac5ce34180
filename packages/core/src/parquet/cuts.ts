// Where a column's pages end.
import type { Slice, Span } from "../columns/batch.ts";
import { entryOfRow } from "../columns/column.ts";
import { ROW_SHIFT } from "../columns/tag.ts";
import type { RowSpan } from "./hybrid.ts";

/** With its levels, about one block of zstd, which stays in the processor's cache. */
const PAGE_BYTES = 120 << 10;
/** Also for ids, which are much smaller than the values that they stand for. */
const MAX_PAGE_BYTES = 1 << 20;
/** DuckDB reads this many rows at a time, and skips those that a filter has ruled out only if they share a page. */
const ROW_STEP = 2048;

/** Runs of whole rows. Each has a whole number of steps, unless even one would be too large. */
export function cutPages({ column, from, to }: Span, slice: Slice, isPlain: boolean): RowSpan[] {
  const pages: RowSpan[] = [];
  for (let start = from, firstRow = slice.firstRow, left = slice.rows; left > 0; ) {
    const rest = { column, from: start, to, firstRow, rows: left };
    const usual = rowsWithin(rest, isPlain ? PAGE_BYTES : MAX_PAGE_BYTES);
    const stepped = usual === left ? left : Math.max(ROW_STEP, usual - (usual % ROW_STEP));
    const rows = Math.max(1, Math.min(stepped, rowsWithin(rest, MAX_PAGE_BYTES)));
    const end = rows === left ? to : entryOfRow(column, firstRow + rows);
    pages.push({ column, from: start, to: end, firstRow, rows });
    start = end;
    firstRow += rows;
    left -= rows;
  }
  return pages;
}

/** How many of the first rows have at most `bytes` of values. */
function rowsWithin({ column: { offsets, tags }, from, to, firstRow, rows }: RowSpan, bytes: number): number {
  if (offsets[to] - offsets[from] <= bytes) return rows;
  let end = from;
  for (let step = 1 << 30; step > 0; step >>= 1) {
    if (step < to - end && offsets[end + step] - offsets[from] <= bytes) end += step;
  }
  return (tags[end] >> ROW_SHIFT) - firstRow;
}
