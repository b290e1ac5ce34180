// Turns one column of a row group into v1 pages.
import type { Slice, Span } from "../columns/batch.ts";
import { appendRange, type Bytes } from "../columns/bytes.ts";
import { type Part, storageOf } from "../columns/layout.ts";
import { REPETITION_BITS, ROW_SHIFT } from "../columns/tag.ts";
import type { ScalarType } from "../table/model.ts";
import { buildDictionary } from "./dictionary.ts";
import { appendIds, appendLevels, appendZeros, type RowSpan } from "./hybrid.ts";
import { closePage, openPage, type Page } from "./page.ts";
import { type Bounds, boundsOf } from "./statistics.ts";

export interface EncodedChunk {
  pages: Page[];
  /** Nulls included. */
  entries: number;
  nulls: number;
  bounds: Bounds | undefined;
}

/** With its levels, about one block of zstd, which stays in the processor's cache. */
const PAGE_BYTES = 120 << 10;
/** Long values, such as whole documents, repeat each other from further apart. */
const VALUES_IN_A_PAGE = 1024;
/** Also for ids, which are much smaller than the values that they stand for. */
const MAX_PAGE_BYTES = 1 << 20;

export function encodeChunk(leaf: Part, span: Span, slice: Slice): EncodedChunk {
  const { values, offsets } = span.column;
  const storage = storageOf(leaf.type);
  // Once a float column is widened to double, Trino fails on its old bounds and dictionaries, so it gets neither.
  const dictionary = storage === "BOOLEAN" || storage === "FLOAT" ? undefined : buildDictionary(span);
  const isText = storage === "BYTE_ARRAY";
  const pages: Page[] = [];
  if (dictionary !== undefined) {
    const out = openPage();
    appendRange(out, dictionary.set.members, 0, dictionary.set.members.size);
    pages.push(closePage(out, "dictionary", dictionary.set.count, isText));
  }
  let entries = 0;
  let written = 0;
  const isPlain = dictionary === undefined && storage !== "BOOLEAN";
  const average = Math.ceil((offsets[span.to] - offsets[span.from]) / (span.to - span.from + 1));
  const pageBytes = isPlain ? Math.max(PAGE_BYTES, average * VALUES_IN_A_PAGE) : MAX_PAGE_BYTES;
  for (const rows of cutPages(span, slice, Math.min(pageBytes, MAX_PAGE_BYTES))) {
    const out = openPage();
    const count = appendLevels(out, leaf, rows);
    const present = countValues(leaf, rows);
    if (isPlain) appendRange(out, values, offsets[rows.from], offsets[rows.to]);
    else if (dictionary === undefined) appendBooleans(out, values, offsets[rows.from], present);
    else appendIds(out, dictionary.ids, written, written + present, dictionary.set.count);
    entries += count;
    written += present;
    pages.push(closePage(out, dictionary === undefined ? "values" : "ids", count, isText && isPlain));
  }
  const type = leaf.type as ScalarType;
  const bounds =
    dictionary === undefined
      ? boundsOf(type, values, offsets, span.from, span.to)
      : boundsOf(type, dictionary.set.members, dictionary.set.offsets, 0, dictionary.set.count);
  return { pages, entries, nulls: entries - written, bounds };
}

/** Runs of whole rows, each with about `bytes` of values. */
function cutPages({ column, from, to }: Span, slice: Slice, bytes: number): RowSpan[] {
  const { offsets, tags } = column;
  const pages: RowSpan[] = [];
  let start = from;
  let firstRow = slice.firstRow;
  do {
    let end = offsets[to] - offsets[start] <= bytes ? to : start + 1;
    for (let step = 1 << 30; step > 0 && end < to; step >>= 1) {
      if (step < to - end && offsets[end + step] - offsets[start] <= bytes) end += step;
    }
    while (end < to && tags[end] & REPETITION_BITS) end++;
    const endRow = end < to ? tags[end] >> ROW_SHIFT : slice.firstRow + slice.rows;
    pages.push({ column, from: start, to: end, firstRow, rows: endRow - firstRow });
    start = end;
    firstRow = endRow;
  } while (start < to);
  return pages;
}

function countValues(leaf: Part, { column: { offsets }, from, to }: Span): number {
  if (leaf.definition === 1) return to - from;
  let count = 0;
  for (let entry = from; entry < to; entry++) count = (count - ((offsets[entry] - offsets[entry + 1]) >> 31)) | 0;
  return count;
}

function appendBooleans(out: Bytes, values: Bytes, start: number, count: number): void {
  const at = appendZeros(out, (count + 7) >> 3);
  const { bytes } = out;
  for (let index = 0; index < count; index++)
    bytes[at + (index >> 3)] |= values.bytes[start + index * 4] << (index & 7);
}
