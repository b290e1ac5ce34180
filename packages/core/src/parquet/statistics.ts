// The least and the greatest value of a column, in the order that Parquet gives its type.
import { unconvertMinMax } from "hyparquet-writer/src/unconvert.js";
import type { Bytes } from "../columns/bytes.ts";
import { storageOf, WIDE_DECIMAL_BYTES } from "../columns/layout.ts";
import type { ScalarType } from "../table/model.ts";

/** Each in its PLAIN encoding, with no length. */
export interface Bounds {
  least: Uint8Array;
  greatest: Uint8Array;
  /** One was too long, so it is only a bound and not a value. */
  cut: boolean;
}

const MAX_BOUND_BYTES = 64;

/** Where the search at hand has found them. */
const found = { least: 0, greatest: 0 };

/** Of the entries from `from` up to `to`. */
export function boundsOf(
  type: ScalarType,
  values: Bytes,
  offsets: Int32Array,
  from: number,
  to: number,
): Bounds | undefined {
  const storage = storageOf(type);
  const { view, bytes } = values;
  const [start, end] = [offsets[from], offsets[to]];
  if (start === end || storage === "FLOAT") return undefined;
  found.least = start;
  // Any value will do to begin with. In a rising column, such as a time, the last is seldom beaten.
  let last = to - 1;
  while (offsets[last] === end) last--;
  found.greatest = offsets[last];
  switch (storage) {
    case "BYTE_ARRAY":
      searchText(view, offsets, from, to);
      return textBounds(values, type.kind !== "binary");
    case "DOUBLE":
      searchDoubles(view, start, end);
      return admittingBothZeros(view, fixedBounds(bytes, 8));
    case "INT64":
      searchInt64(view, start, end);
      return fixedBounds(bytes, 8);
    case "FIXED_LEN_BYTE_ARRAY":
      searchWideDecimals(view, start, end);
      return fixedBounds(bytes, WIDE_DECIMAL_BYTES);
    default:
      searchInt32(view, start, end);
      return fixedBounds(bytes, storage === "BOOLEAN" ? 1 : 4);
  }
}

function copyOf(bytes: Buffer, start: number, length: number): Uint8Array {
  const copy = new Uint8Array(length);
  for (let index = 0; index < length; index++) copy[index] = bytes[start + index];
  return copy;
}

function fixedBounds(bytes: Buffer, width: number): Bounds {
  return { least: copyOf(bytes, found.least, width), greatest: copyOf(bytes, found.greatest, width), cut: false };
}

/** The two zeros compare equal, so the format asks for -0 as a lower bound and +0 as an upper one. */
function admittingBothZeros(view: DataView, bounds: Bounds): Bounds {
  if (view.getFloat64(found.least, true) === 0) bounds.least[7] = 0x80;
  if (view.getFloat64(found.greatest, true) === 0) bounds.greatest[7] = 0;
  return bounds;
}

function textBounds({ bytes, view }: Bytes, isUtf8: boolean): Bounds | undefined {
  const bounds = { cut: false } as Bounds;
  for (const side of ["least", "greatest"] as const) {
    const length = view.getInt32(found[side], true);
    const start = found[side] + 4;
    if (length <= MAX_BOUND_BYTES) bounds[side] = copyOf(bytes, start, length);
    else {
      // The library cuts at a character, and rounds an upper bound up. One that it cannot round stays long.
      const element = { name: "", type: "BYTE_ARRAY", converted_type: isUtf8 ? "UTF8" : undefined } as const;
      const long = copyOf(bytes, start, MAX_BOUND_BYTES + 1);
      bounds[side] = unconvertMinMax(long, element, side === "greatest", MAX_BOUND_BYTES) as Uint8Array;
      if (bounds[side] === long) return undefined;
      bounds.cut = true;
    }
  }
  return bounds;
}

function searchInt32(view: DataView, start: number, end: number): void {
  for (let at = start; at < end; at += 4) {
    const value = view.getInt32(at, true);
    if (value < view.getInt32(found.least, true)) found.least = at;
    if (value > view.getInt32(found.greatest, true)) found.greatest = at;
  }
}

function searchDoubles(view: DataView, start: number, end: number): void {
  for (let at = start; at < end; at += 8) {
    const value = view.getFloat64(at, true);
    if (value < view.getFloat64(found.least, true)) found.least = at;
    if (value > view.getFloat64(found.greatest, true)) found.greatest = at;
  }
}

function searchInt64(view: DataView, start: number, end: number): void {
  for (let at = start; at < end; at += 8) {
    if (isLessInt64(view, at, found.least)) found.least = at;
    if (isLessInt64(view, found.greatest, at)) found.greatest = at;
  }
}

function isLessInt64(view: DataView, a: number, b: number): boolean {
  const left = view.getInt32(a + 4, true);
  const right = view.getInt32(b + 4, true);
  const lowIsLess = view.getUint32(a, true) < view.getUint32(b, true);
  return left === right ? lowIsLess : left < right;
}

function searchWideDecimals(view: DataView, start: number, end: number): void {
  const isLess = (a: number, b: number) =>
    view.getInt8(a) === view.getInt8(b)
      ? isLessBytes(view, a, WIDE_DECIMAL_BYTES, b, WIDE_DECIMAL_BYTES)
      : view.getInt8(a) < view.getInt8(b);
  for (let at = start; at < end; at += WIDE_DECIMAL_BYTES) {
    if (isLess(at, found.least)) found.least = at;
    if (isLess(found.greatest, at)) found.greatest = at;
  }
}

/** Each value has its length before it. A null has no bytes. */
function searchText(view: DataView, offsets: Int32Array, from: number, to: number): void {
  for (let entry = from; entry < to; entry++) {
    const at = offsets[entry];
    const length = offsets[entry + 1] - at - 4;
    if (length < 0) continue;
    const { least, greatest } = found;
    if (isLessBytes(view, greatest + 4, view.getInt32(greatest, true), at + 4, length)) found.greatest = at;
    else if (isLessBytes(view, at + 4, length, least + 4, view.getInt32(least, true))) found.least = at;
  }
}

function isLessBytes(view: DataView, a: number, aLength: number, b: number, bLength: number): boolean {
  const shared = Math.min(aLength, bLength);
  for (let offset = 0; offset < shared; offset += 4) {
    const left = view.getInt32(a + offset);
    const right = view.getInt32(b + offset);
    if (left === right) continue;
    if (offset + (Math.clz32(left ^ right) >> 3) < shared) return left >>> 0 < right >>> 0;
    break;
  }
  return aLength < bLength;
}
