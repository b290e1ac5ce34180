// Prints rows as lines of JSON, in the forms that Athena's JSON SerDes read back exactly.
import type { ScalarType } from "../table/model.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../time/civil.ts";
import type { Slice } from "./batch.ts";
import { appendByte, appendRange, appendText, type Bytes, createBytes, reserve } from "./bytes.ts";
import type { ColumnBuffer } from "./column.ts";
import { type Part, storageOf } from "./layout.ts";
import { DEFINITION_BITS, REPETITION_BITS, REPETITION_SHIFT, ROW_SHIFT } from "./tag.ts";

/** The next entry of one column. */
interface Cursor {
  column: ColumnBuffer;
  at: number;
  to: number;
}

interface Printer {
  cursors: Cursor[];
  out: Bytes;
}

const QUOTE = 0x22;
const COMMA = 0x2c;

/** Appends a line for each row. A null field is left out. */
export function printRows(slice: Slice, out: Bytes): void {
  const cursors = slice.spans.map(({ column, from, to }) => ({ column, at: from, to }));
  const printer = { cursors, out };
  const { columns } = slice.layout;
  const keys = columns.map(keyOf);
  for (let row = slice.firstRow; row < slice.firstRow + slice.rows; row++) {
    appendByte(out, 0x7b);
    const start = out.size;
    for (let index = 0; index < columns.length; index++) {
      const { column, at, to } = cursors[columns[index].firstLeaf];
      if (at < to && column.tags[at] >> ROW_SHIFT === row) printField(printer, columns[index], keys[index], start);
    }
    appendByte(out, 0x7d);
    appendByte(out, 0x0a);
  }
}

const printedKeys = new WeakMap<Part, Bytes>();

function keyOf(part: Part): Bytes {
  return printedKeys.getOrInsertComputed(part, printKey);
}

function printKey({ name }: Part): Bytes {
  const key = createBytes();
  appendText(key, `${JSON.stringify(name)}:`);
  return key;
}

function printField(printer: Printer, part: Part, key: Bytes, objectStart: number): void {
  if (printer.out.size > objectStart) appendByte(printer.out, COMMA);
  appendRange(printer.out, key, 0, key.size);
  printValue(printer, part);
}

function definitionAt({ cursors }: Printer, part: Part): number {
  const { column, at } = cursors[part.firstLeaf];
  return column.tags[at] & DEFINITION_BITS;
}

/** A null or an empty collection has one entry in each of its columns. */
function pass({ cursors }: Printer, part: Part): void {
  for (let leaf = part.firstLeaf; leaf < part.endLeaf; leaf++) cursors[leaf].at++;
}

function printValue(printer: Printer, part: Part): void {
  const { out } = printer;
  const { type } = part;
  if (definitionAt(printer, part) < part.definition) {
    pass(printer, part);
    appendText(out, "null");
  } else if (type.kind === "struct") {
    appendByte(out, 0x7b);
    const start = out.size;
    for (const field of part.children) {
      if (definitionAt(printer, field) < field.definition) pass(printer, field);
      else printField(printer, field, keyOf(field), start);
    }
    appendByte(out, 0x7d);
  } else if (type.kind === "array" || type.kind === "map") {
    appendByte(out, type.kind === "array" ? 0x5b : 0x7b);
    if (definitionAt(printer, part) === part.definition) pass(printer, part);
    else printItems(printer, part);
    appendByte(out, type.kind === "array" ? 0x5d : 0x7d);
  } else printScalar(printer.cursors[part.firstLeaf], type, out);
}

const BARE = new Set(["boolean", "tinyint", "smallint", "int", "bigint", "float", "double"]);

function printItems(printer: Printer, part: Part): void {
  const { out } = printer;
  const [first, value] = part.children;
  const cursor = printer.cursors[part.firstLeaf];
  const needsQuotes = value !== undefined && BARE.has(first.type.kind);
  for (;;) {
    if (needsQuotes) appendByte(out, QUOTE);
    printValue(printer, first);
    if (needsQuotes) appendByte(out, QUOTE);
    if (value !== undefined) {
      appendByte(out, 0x3a);
      printValue(printer, value);
    }
    if (cursor.at === cursor.to) return;
    if ((cursor.column.tags[cursor.at] & REPETITION_BITS) >> REPETITION_SHIFT < first.repetition) return;
    appendByte(out, COMMA);
  }
}

function printScalar(cursor: Cursor, type: ScalarType, out: Bytes): void {
  const { values, offsets } = cursor.column;
  const start = offsets[cursor.at];
  const end = offsets[++cursor.at];
  if (type.kind === "binary") appendText(out, `"${values.bytes.toString("base64", start + 4, end)}"`);
  else if (storageOf(type) === "BYTE_ARRAY") printString(values.bytes, start + 4, end, out);
  else appendText(out, scalarText(type, values.view, start));
}

function scalarText(type: ScalarType, view: DataView, at: number): string {
  switch (type.kind) {
    case "boolean":
      return view.getInt32(at, true) === 0 ? "false" : "true";
    case "float":
      return realText(view.getFloat32(at, true));
    case "double":
      return realText(view.getFloat64(at, true));
    case "date":
      return `"${dayText(view.getInt32(at, true))}"`;
    case "timestamp":
      return `"${timestampText(view.getInt32(at + 4, true) * 2 ** 32 + view.getUint32(at, true))}"`;
    case "decimal":
      // In quotes, since some readers take a bare number through a double.
      return `"${decimalText(wholeAt(type, view, at), type.scale)}"`;
    default:
      return String(wholeAt(type, view, at));
  }
}

const lastDay = { days: 0, text: "1970-01-01" };

/** `toISOString` takes longer than all the rest of a row, and neighbours mostly share their day. */
function dayText(days: number): string {
  if (days !== lastDay.days) Object.assign(lastDay, { days, text: new Date(days * DAY_MS).toISOString().slice(0, 10) });
  return lastDay.text;
}

const TWO_DIGITS = Array.from({ length: 100 }, (_, value) => String(value).padStart(2, "0"));

function timestampText(epochMs: number): string {
  const days = Math.floor(epochMs / DAY_MS);
  const ms = epochMs - days * DAY_MS;
  const part = (unit: number, count: number) => TWO_DIGITS[Math.floor(ms / unit) % count];
  return `${dayText(days)} ${part(HOUR_MS, 24)}:${part(MINUTE_MS, 60)}:${part(1000, 60)}.${part(10, 100)}${ms % 10}`;
}

function realText(value: number): string {
  return Object.is(value, -0) ? "-0.0" : String(value);
}

/** The stored value of an integer or a decimal. */
function wholeAt(type: ScalarType, view: DataView, at: number): number | bigint {
  const storage = storageOf(type);
  if (storage === "INT32") return view.getInt32(at, true);
  if (storage === "INT64") return view.getBigInt64(at, true);
  return (view.getBigInt64(at) << 64n) | view.getBigUint64(at + 8);
}

function decimalText(unscaled: number | bigint, scale: number): string {
  if (scale === 0) return String(unscaled);
  const digits = String(unscaled < 0 ? -unscaled : unscaled).padStart(scale + 1, "0");
  return `${unscaled < 0 ? "-" : ""}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

const ESCAPES = Array.from({ length: 0x5d }, (_, byte) =>
  Buffer.from(JSON.stringify(String.fromCharCode(byte)).slice(1, -1)),
);

function printString(source: Buffer, start: number, end: number, out: Bytes): void {
  reserve(out, (end - start) * 6 + 2);
  const { bytes } = out;
  let size = out.size;
  bytes[size++] = QUOTE;
  for (let at = start; at < end; at++) {
    const byte = source[at];
    if (byte >= 0x20 && byte !== QUOTE && byte !== 0x5c) bytes[size++] = byte;
    else for (let index = 0; index < ESCAPES[byte].length; index++) bytes[size++] = ESCAPES[byte][index];
  }
  bytes[size++] = QUOTE;
  out.size = size;
}
