// Turns one column of a row group into v1 pages.
import type { Slice, Span } from "../columns/batch.ts";
import { appendRange, type Bytes } from "../columns/bytes.ts";
import { type Part, storageOf } from "../columns/layout.ts";
import type { ScalarType } from "../table/model.ts";
import { cutPages } from "./cuts.ts";
import { buildDictionary } from "./dictionary.ts";
import { appendIds, appendLevels, appendZeros } from "./hybrid.ts";
import { closePage, openPage, type Page } from "./page.ts";
import { type Bounds, boundsOf } from "./statistics.ts";

export interface EncodedChunk {
  pages: Page[];
  /** Nulls included. */
  entries: number;
  nulls: number;
  bounds: Bounds | undefined;
}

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
  for (const rows of cutPages(span, slice, isPlain)) {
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

function countValues(leaf: Part, { column: { offsets }, from, to }: Span): number {
  if (leaf.definition === 1) return to - from;
  let count = 0;
  // The shift gives -1 for an entry that has bytes, with no branch to guess.
  for (let entry = from; entry < to; entry++) count = (count - ((offsets[entry] - offsets[entry + 1]) >> 31)) | 0;
  return count;
}

function appendBooleans(out: Bytes, values: Bytes, start: number, count: number): void {
  const at = appendZeros(out, (count + 7) >> 3);
  const { bytes } = out;
  for (let index = 0; index < count; index++)
    bytes[at + (index >> 3)] |= values.bytes[start + index * 4] << (index & 7);
}
