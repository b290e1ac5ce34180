// Each function reads the value at `start` into its target's buffer and returns the value's end. Otherwise it returns
// a failure and adds no entry: null, empty and escaped values are then sorted out by the caller.
import { type Bytes, reserve } from "../columns/bytes.ts";
import { addContent, addDouble, addEntry, addFloat, addInt32, addInt64, addRange } from "../columns/column.ts";
import { DAY_MS } from "../time/civil.ts";
import { FALS, NO_FIT, OPEN_BRACE, OPEN_BRACKET, QUOTE, TRUE } from "./codes.ts";
import { refuse } from "./misfit.ts";
import { nearestDouble, nearestFloat, numeral, scaled, scanNumber } from "./numeral.ts";
import type { Target } from "./plan.ts";
import type { Reading } from "./reading.ts";
import { copyPlain, copyString, countCharacters, decodeString } from "./strings.ts";
import { skipString, skipValue } from "./syntax.ts";
import { readTime, type TimeRule } from "./times.ts";

/** A string gives what it says, and anything else its source text. */
export function readText(reading: Reading, target: Target, start: number, tag: number): number {
  const { view } = reading.text;
  if (view.getUint8(start) !== QUOTE) return readSource(reading, target, start, tag);
  const { column } = target;
  const { values } = column;
  const { view: out, size: lengthAt } = values;
  const plain = copyPlain(view, (start + 1) | 0, out, (lengthAt + 4) | 0, values.room);
  let end = (start + plain + 2) | 0;
  values.size = (lengthAt + 4 + plain) | 0;
  if (view.getUint8((end - 1) | 0) !== QUOTE || plain > target.length || values.size > values.room) {
    end = finishText(reading.text, target, end - 1, lengthAt);
    if (end < 0) return end;
  }
  values.view.setInt32(lengthAt, values.size - lengthAt - 4, true);
  addEntry(column, tag | target.definition);
  return end;
}

function finishText(text: Bytes, target: Target, start: number, lengthAt: number): number {
  const { values } = target.column;
  const end = copyString(text, start, values);
  if (end < 0 || !isTooLong(target, values.bytes, lengthAt + 4, values.size)) return end;
  values.size = lengthAt;
  return refuse("length");
}

export function readSource({ text }: Reading, target: Target, start: number, tag: number): number {
  if (text.bytes[start] === 0x6e) return NO_FIT;
  const end = skipValue(text, start, target.depth);
  if (end < 0) return end;
  if (isTooLong(target, text.bytes, start, end)) return refuse("length");
  addRange(target.column, tag | target.definition, text, start, end);
  return end;
}

function isTooLong({ length }: Target, bytes: Buffer, start: number, end: number): boolean {
  return end - start > length && countCharacters(bytes, start, end) > length;
}

export function readFolderText(reading: Reading, target: Target, start: number, tag: number): number {
  const first = reading.text.bytes[start];
  return first === OPEN_BRACE || first === OPEN_BRACKET ? refuse("folder") : readText(reading, target, start, tag);
}

/** A number, bare or in quotes. */
function scanNumeric(bytes: Buffer, start: number): number {
  const quoted = bytes[start] === QUOTE;
  const end = scanNumber(bytes, quoted ? start + 1 : start, quoted);
  if (end < 0) return NO_FIT;
  if (!quoted) return end;
  return bytes[end] === QUOTE ? end + 1 : NO_FIT;
}

/** Integers, and decimals, which are stored as whole numbers of their smallest unit. */
export function readWhole({ text }: Reading, target: Target, start: number, tag: number): number {
  const end = scanNumeric(text.bytes, start);
  if (end < 0) return end;
  const value = scaled(text.bytes, target.scale);
  if (numeral.cut) return refuse("decimals");
  if (typeof value === "bigint" || target.width === 16)
    return addLargeWhole(target, tag | target.definition, BigInt(value)) ? end : refuse("size");
  if (value < target.least || value > target.most) return refuse("size");
  if (target.width === 4) addInt32(target.column, tag | target.definition, value);
  else addInt64(target.column, tag | target.definition, value);
  return end;
}

function addLargeWhole({ column, bounds, width }: Target, tag: number, value: bigint): boolean {
  if (value < bounds[0] || value > bounds[1]) return false;
  const { values } = column;
  reserve(values, width);
  if (width === 4) values.view.setInt32(values.size, Number(value), true);
  else if (width === 8) values.view.setBigInt64(values.size, value, true);
  else {
    // Parquet has its wide decimals big-endian.
    values.view.setBigInt64(values.size, value >> 64n);
    values.view.setBigInt64(values.size + 8, value);
  }
  values.size += width;
  addEntry(column, tag);
  return true;
}

export function readDouble({ text: { bytes } }: Reading, target: Target, start: number, tag: number): number {
  const end = scanNumeric(bytes, start);
  if (end < 0) return end;
  const value = nearestDouble(bytes);
  if (!Number.isFinite(value)) return refuse("size");
  addDouble(target.column, tag | target.definition, value);
  return end;
}

export function readFloat({ text: { bytes } }: Reading, target: Target, start: number, tag: number): number {
  const end = scanNumeric(bytes, start);
  if (end < 0) return end;
  const value = nearestFloat(bytes);
  if (!Number.isFinite(value)) return refuse("size");
  addFloat(target.column, tag | target.definition, value);
  return end;
}

export function readBoolean({ text: { bytes, view } }: Reading, target: Target, start: number, tag: number): number {
  const quoted = bytes[start] === QUOTE;
  const first = quoted ? start + 1 : start;
  const lowerCase = quoted ? 0x20202020 : 0;
  const word = view.getInt32(first, true) | lowerCase;
  if (word !== TRUE && (word !== FALS || (bytes[first + 4] | (lowerCase & 0xff)) !== 0x65)) return NO_FIT;
  const end = word === TRUE ? first + 4 : first + 5;
  if (quoted && bytes[end] !== QUOTE) return NO_FIT;
  addInt32(target.column, tag | target.definition, word === TRUE ? 1 : 0);
  return quoted ? end + 1 : end;
}

export function readMoment({ text }: Reading, target: Target, start: number, tag: number): number {
  const end = readTime(target.time as TimeRule, text, start);
  if (end >= 0) addMoment(target, tag);
  return end;
}

/** Stores the time that the target's rule holds. */
export function addMoment({ column, time, definition }: Target, tag: number): void {
  const { isDate, value } = time as TimeRule;
  if (isDate) addInt32(column, tag | definition, value / DAY_MS);
  else addInt64(column, tag | definition, value);
}

export function readBinary({ text }: Reading, target: Target, start: number, tag: number): number {
  const end = text.bytes[start] === QUOTE ? skipString(text, start) : NO_FIT;
  if (end <= start + 2) return NO_FIT;
  const base64 = decodeString(text, start);
  try {
    addContent(
      target.column,
      tag | target.definition,
      Uint8Array.fromBase64(base64, { alphabet: /[-_]/.test(base64) ? "base64url" : "base64" }),
    );
    return end;
  } catch {
    return NO_FIT;
  }
}
