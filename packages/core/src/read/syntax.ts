// JSON's grammar. Each function takes the position of a token's first byte and returns the position after its last.
// A negative result is a failure: `~position` of the byte that breaks the grammar, or one of those in codes.ts.
// The text always ends in zero bytes, which no token accepts, so no loop has to check for the end.
import type { Bytes } from "../columns/bytes.ts";
import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  LINE_FEED,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
  RETURN,
  SPACE,
  TOO_DEEP,
} from "./codes.ts";
import { MAX_DEPTH } from "./limits.ts";
import { scanNumber } from "./numeral.ts";

export function isSpace(byte: number): boolean {
  return byte <= SPACE && (byte === SPACE || byte === LINE_FEED || byte === RETURN || byte === 0x09);
}

export function isBlank(byte: number): boolean {
  return byte === SPACE || byte === 0x09;
}

export function isLineEnd(byte: number): boolean {
  return byte === LINE_FEED || byte === RETURN;
}

export function isByteOrderMark(bytes: Buffer, at: number): boolean {
  return bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf;
}

export function skipSpace(bytes: Buffer, start: number): number {
  let at = start;
  while (isSpace(bytes[at])) at++;
  return at;
}

/**
 * Marks each quote, backslash and control character among four bytes with its top bit. Only the lowest mark is sure.
 * Flipping bit 1 moves the quote next to the control characters, so one subtraction finds both.
 */
export function specialBytes(word: number): number {
  return (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & 0x80808080;
}

/** Which of eight bytes has the lowest mark. It has no branch, since the processor could not guess one. */
export function firstMarked(low: number, high: number): number {
  const inLow = (32 - Math.clz32(~low & ((low - 1) | 0))) >> 3;
  const inHigh = (32 - Math.clz32(~high & ((high - 1) | 0))) >> 3;
  return inLow + (inHigh & -(inLow >> 2));
}

/** What follows a backslash, to the byte that it stands for. */
export const ESCAPED = new Uint8Array(256);
for (const [letter, meaning] of ['""', "\\\\", "//", "b\b", "f\f", "n\n", "r\r", "t\t"]) {
  ESCAPED[letter.charCodeAt(0)] = meaning.charCodeAt(0);
}

/** The value of the `\uXXXX` whose backslash is at `start`, or a failure. */
export function unicodeEscape(bytes: Buffer, start: number): number {
  if (bytes[start + 1] !== 0x75) return ~(start + 1);
  let unit = 0;
  for (let at = start + 2; at < start + 6; at++) {
    const digit = bytes[at] - 0x30;
    const letter = (bytes[at] | 0x20) - 0x61;
    if (digit >= 0 && digit <= 9) unit = unit * 16 + digit;
    else if (letter >= 0 && letter <= 5) unit = unit * 16 + letter + 10;
    else return ~at;
  }
  return unit;
}

export function skipString(text: Bytes, start: number): number {
  const { bytes, view } = text;
  let at = start + 1;
  for (;;) {
    const low = specialBytes(view.getInt32(at, true));
    const high = specialBytes(view.getInt32(at + 4, true));
    if ((low | high) === 0) {
      at += 8;
      continue;
    }
    at += firstMarked(low, high);
    if (bytes[at] === QUOTE) return at + 1;
    if (bytes[at] !== BACKSLASH) return ~at;
    if (ESCAPED[bytes[at + 1]] !== 0) at += 2;
    else {
      const unit = unicodeEscape(bytes, at);
      if (unit < 0) return unit;
      at += 6;
    }
  }
}

function skipWord(bytes: Buffer, start: number, word: string): number {
  for (let index = 0; index < word.length; index++) {
    if (bytes[start + index] !== word.charCodeAt(index)) return ~(start + index);
  }
  return start + word.length;
}

/**
 * Steps from an opening bracket or brace, or from the end of an item, to the start of the next item.
 * If there is none, it stops on `close`.
 */
export function nextItem(bytes: Buffer, start: number, first: boolean, close: number): number {
  if (first) return skipSpace(bytes, start + 1);
  const separator = skipSpace(bytes, start);
  if (bytes[separator] === close) return separator;
  if (bytes[separator] !== COMMA) return ~separator;
  const item = skipSpace(bytes, separator + 1);
  return bytes[item] === close ? ~item : item;
}

/** Skips a key and its colon. */
export function skipKey(text: Bytes, start: number): number {
  const end = text.bytes[start] === QUOTE ? skipString(text, start) : ~start;
  if (end < 0) return end;
  const colon = skipSpace(text.bytes, end);
  return text.bytes[colon] === COLON ? colon + 1 : ~colon;
}

/** Checks any value. `depth` is the number of arrays and objects around it. */
export function skipValue(text: Bytes, start: number, depth: number): number {
  switch (text.bytes[start]) {
    case QUOTE:
      return skipString(text, start);
    case OPEN_BRACE:
      return skipItems(text, start, depth + 1, CLOSE_BRACE);
    case OPEN_BRACKET:
      return skipItems(text, start, depth + 1, CLOSE_BRACKET);
    case 0x74:
      return skipWord(text.bytes, start, "true");
    case 0x66:
      return skipWord(text.bytes, start, "false");
    case 0x6e:
      return skipWord(text.bytes, start, "null");
    default:
      return scanNumber(text.bytes, start, false);
  }
}

function skipItems(text: Bytes, start: number, depth: number, close: number): number {
  if (depth > MAX_DEPTH) return TOO_DEEP;
  const { bytes } = text;
  let at = nextItem(bytes, start, true, close);
  while (at >= 0 && bytes[at] !== close) {
    if (close === CLOSE_BRACE) at = skipKey(text, at);
    if (at >= 0) at = skipValue(text, skipSpace(bytes, at), depth);
    if (at >= 0) at = nextItem(bytes, at, false, close);
  }
  return at < 0 ? at : at + 1;
}
