// Reads a column chunk that landfall wrote back into a column buffer, with no JavaScript value made of any entry.
import { zstdDecompressSync } from "node:zlib";
import type { ColumnMetaData, DataReader } from "hyparquet";
import { Encodings, PageTypes } from "hyparquet/src/constants.js";
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import { appendInt32, appendRange, type Bytes, reserve } from "../columns/bytes.ts";
import { addEntry, type ColumnBuffer, reserveEntries } from "../columns/column.ts";
import { type Part, type Storage, storageOf, WIDE_DECIMAL_BYTES } from "../columns/layout.ts";
import { REPETITION_SHIFT, ROW_SHIFT } from "../columns/tag.ts";
import { bitsFor } from "../parquet/hybrid.ts";

/** Where a chunk's entries go. */
export interface Target {
  column: ColumnBuffer;
  /** That of the column, which may be wider than the chunk's. */
  storage: Storage;
  firstRow: number;
}

/** Appends the page's next value. */
type NextValue = (out: Bytes) => void;

interface Dictionary {
  values: Bytes;
  offsets: Int32Array;
}

const WIDTHS = { INT32: 4, FLOAT: 4, INT64: 8, DOUBLE: 8, FIXED_LEN_BYTE_ARRAY: WIDE_DECIMAL_BYTES };

/** Gives how many rows the chunk has. */
export function readChunk(file: Uint8Array, chunk: ColumnMetaData, leaf: Part, target: Target): number {
  if (chunk.codec !== "ZSTD") throw new Error(`it is compressed with ${chunk.codec}, which landfall does not write`);
  const stored = storageOf(leaf.type);
  let dictionary: Dictionary | undefined;
  let row = target.firstRow - 1;
  for (const { type, entries, encoding, body } of pagesOf(file, chunk)) {
    if (type === "DICTIONARY_PAGE") {
      dictionary = readDictionary(body, entries, stored);
      continue;
    }
    const reader = { view: body.view, offset: 0 };
    const repetitions = readLevels(reader, entries, leaf.repetition);
    const definitions = readLevels(reader, entries, leaf.definition);
    let next: NextValue;
    if (encoding === "PLAIN") next = plainValues(body, reader.offset, stored);
    else if ((encoding === "PLAIN_DICTIONARY" || encoding === "RLE_DICTIONARY") && dictionary) {
      const present = definitions.reduce((count, level) => count + Number(level === leaf.definition), 0);
      next = dictionaryValues(dictionary, reader, present);
    } else throw new Error(`it has a ${type} in ${encoding}, which landfall does not write`);
    if (stored !== target.storage) next = widened(next, stored);
    row = addEntries(target.column, row, repetitions, definitions, leaf.definition, next);
  }
  return row + 1 - target.firstRow;
}

/** The pages of a chunk, decompressed. */
export function* pagesOf(file: Uint8Array, chunk: ColumnMetaData) {
  const start = Number(chunk.dictionary_page_offset ?? chunk.data_page_offset);
  const reader = { view: new DataView(file.buffer, file.byteOffset, file.length), offset: start };
  while (reader.offset < start + Number(chunk.total_compressed_size)) {
    // The fields of a PageHeader: type, size, stored size, and the header of a data page or of a dictionary.
    const { field_1, field_2, field_3, field_5, field_7 } = deserializeTCompactProtocol(reader);
    const { field_1: entries, field_2: encoding } = field_5 ?? field_7 ?? {};
    const stored = file.subarray(reader.offset, reader.offset + field_3);
    const bytes = zstdDecompressSync(stored, { chunkSize: Math.max(64, field_2 + 1) });
    if (bytes.length !== field_2) throw new Error("a page is cut off");
    reader.offset += field_3;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const body: Bytes = { bytes, view, size: bytes.length, room: bytes.length };
    yield { type: PageTypes[field_1], entries: entries as number, encoding: Encodings[encoding], body };
  }
}

function readLevels(reader: DataReader, entries: number, highest: number): Uint8Array {
  const levels = new Uint8Array(entries);
  if (highest > 0) readRleBitPackedHybrid(reader, bitsFor(highest), levels);
  return levels;
}

/** Gives the last row. */
function addEntries(
  column: ColumnBuffer,
  rowBefore: number,
  repetitions: Uint8Array,
  definitions: Uint8Array,
  present: number,
  next: NextValue,
): number {
  let row = rowBefore;
  reserveEntries(column, definitions.length);
  for (let entry = 0; entry < definitions.length; entry++) {
    const definition = definitions[entry];
    if (repetitions[entry] === 0) row++;
    if (definition === 0) continue;
    if (definition === present) next(column.values);
    addEntry(column, (row << ROW_SHIFT) | (repetitions[entry] << REPETITION_SHIFT) | definition);
  }
  return row;
}

function valueEnd({ view }: Bytes, start: number, storage: Storage): number {
  return start + (storage === "BYTE_ARRAY" ? 4 + view.getUint32(start, true) : WIDTHS[storage as keyof typeof WIDTHS]);
}

function plainValues(body: Bytes, first: number, storage: Storage): NextValue {
  let at = first;
  let bit = 0;
  if (storage === "BOOLEAN")
    return (out) => appendInt32(out, (body.view.getUint8(first + (bit >> 3)) >> (bit++ & 7)) & 1);
  return (out) => {
    const start = at;
    at = valueEnd(body, start, storage);
    if (at > body.size) throw new Error("a value runs past its page");
    appendRange(out, body, start, at);
  };
}

function readDictionary(values: Bytes, count: number, storage: Storage): Dictionary {
  const offsets = new Int32Array(count + 1);
  for (let id = 0; id < count; id++) offsets[id + 1] = valueEnd(values, offsets[id], storage);
  if (offsets[count] !== values.size) throw new Error("a dictionary does not fill its page");
  return { values, offsets };
}

function dictionaryValues({ values, offsets }: Dictionary, reader: DataReader, present: number): NextValue {
  const ids = new Int32Array(present);
  readRleBitPackedHybrid(reader, reader.view.getUint8(reader.offset++), ids, 0);
  let index = 0;
  return (out) => {
    const id = ids[index++];
    if (id + 1 >= offsets.length) throw new Error("a value is not in its dictionary");
    appendRange(out, values, offsets[id], offsets[id + 1]);
  };
}

/** An int becomes a bigint, or a float a double, as they do when an engine reads them. */
function widened(next: NextValue, stored: Storage): NextValue {
  return (out) => {
    const at = out.size;
    next(out);
    reserve(out, 4);
    if (stored === "FLOAT") out.view.setFloat64(at, out.view.getFloat32(at, true), true);
    else out.view.setInt32(at + 4, out.view.getInt32(at, true) >> 31, true);
    out.size += 4;
  };
}
