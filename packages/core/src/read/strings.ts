import { type Bytes, createBytes, reserve } from "../columns/bytes.ts";
import { BACKSLASH, QUOTE, SPACE } from "./codes.ts";
import { ESCAPED, firstMarked, specialBytes, unicodeEscape } from "./syntax.ts";

/**
 * Copies from `start` up to the next quote, backslash or control character, and returns how many bytes that is. It
 * stops early once past `room`. Eight bytes are copied before they are looked at, so a few more are written than counted.
 */
export function copyPlain(from: DataView, start: number, to: DataView, at: number, room: number): number {
  let length = 0;
  for (; ((at + length) | 0) < room; length = (length + 8) | 0) {
    const first = from.getInt32((start + length) | 0, true);
    const second = from.getInt32((start + length + 4) | 0, true);
    to.setInt32((at + length) | 0, first, true);
    to.setInt32((at + length + 4) | 0, second, true);
    const low = specialBytes(first);
    const high = specialBytes(second);
    if ((low | high) !== 0) return (length + firstMarked(low, high)) | 0;
  }
  return length;
}

/** Appends what the rest of a JSON string says, from `start` on, as UTF-8. Returns the string's end, or a failure. */
export function copyString({ view, bytes }: Bytes, start: number, out: Bytes): number {
  for (let at = start; ; ) {
    reserve(out, 8);
    const length = copyPlain(view, at, out.view, out.size, out.room);
    out.size += length;
    at += length;
    const next = view.getUint8(at);
    if (next === QUOTE) return at + 1;
    if (next === BACKSLASH) at = copyEscape(bytes, at, out);
    else if (next < SPACE) at = ~at;
    if (at < 0) return at;
  }
}

function copyEscape(bytes: Buffer, start: number, out: Bytes): number {
  const simple = ESCAPED[bytes[start + 1]];
  if (simple !== 0) {
    out.bytes[out.size++] = simple;
    return start + 2;
  }
  const unit = unicodeEscape(bytes, start);
  if (unit < 0) return unit;
  const isSurrogate = unit >= 0xd800 && unit <= 0xdfff;
  const low = isSurrogate && unit < 0xdc00 && bytes[start + 6] === BACKSLASH ? unicodeEscape(bytes, start + 6) : 0;
  if (low >= 0xdc00 && low <= 0xdfff) {
    appendCodePoint(out, 0x10000 + ((unit - 0xd800) << 10) + low - 0xdc00);
    return start + 12;
  }
  appendCodePoint(out, isSurrogate ? 0xfffd : unit);
  return start + 6;
}

function appendCodePoint(out: Bytes, point: number): void {
  const { bytes } = out;
  if (point < 0x80) {
    bytes[out.size++] = point;
    return;
  }
  const following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  bytes[out.size++] = (0xff80 >> following) | (point >> (6 * following));
  for (let shift = 6 * (following - 1); shift >= 0; shift -= 6) bytes[out.size++] = 0x80 | ((point >> shift) & 0x3f);
}

const scratch = createBytes();

/** What a well-formed JSON string says. */
export function decodeString(text: Bytes, start: number): string {
  scratch.size = 0;
  copyString(text, start + 1, scratch);
  return scratch.bytes.toString("utf8", 0, scratch.size);
}

export function isContinuationByte(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

export function countCharacters(bytes: Buffer, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if (!isContinuationByte(bytes[at])) count++;
  return count;
}

/** The start of a value as it was sent, on one line, for a message. */
export function excerpt(text: Bytes, start: number, end: number): string {
  let cut = Math.min(end, start + 80);
  while (cut < end && cut > start && isContinuationByte(text.bytes[cut])) cut--;
  return text.bytes.toString("utf8", start, cut).replace(/\p{Cc}+ */gu, " ") + (cut < end ? "…" : "");
}
