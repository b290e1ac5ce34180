// Cuts a stream into events: one object, an array, lines, or objects run together. The result does not depend on
// where the chunks end, because an event that runs past the window is read again when more has come.
import { isUtf8 } from "node:buffer";
import { appendArray, type Bytes, contents, createBytes, reserve } from "../columns/bytes.ts";
import { CLOSE_BRACKET, COMMA, LINE_FEED, OPEN_BRACE, OPEN_BRACKET, TOO_DEEP } from "./codes.ts";
import {
  beginDamage,
  CONTINUED,
  type Damage,
  findDamageEnd,
  NOT_UTF8,
  notAnObject,
  syntaxFault,
  TOO_LARGE,
  TOO_NESTED,
} from "./damage.ts";
import { MAX_EVENT_BYTES, MAX_RAW_BYTES } from "./limits.ts";
import type { Chunks, Fault } from "./outcome.ts";
import { isContinuationByte } from "./strings.ts";
import { isBlank, isByteOrderMark, isLineEnd, isSpace, skipSpace, skipValue } from "./syntax.ts";

export interface FrameSink {
  /** Reads the object at `start` and returns its end, or a failure. If it ended, `take` or `discard` follows. */
  read(text: Bytes, start: number): number;
  /** Returns how many bytes sooner to pause, for an event that took much more memory than its length. */
  take(text: Bytes, start: number, end: number): number;
  discard(): void;
  /** Input that is no event. `continued` marks the further parts of a very long piece. */
  unreadable(fault: Fault, raw: Uint8Array, continued: boolean): void;
}

export interface Framing {
  sink: FrameSink;
  /** The window: input from `at` up to its size is still to be read. */
  text: Bytes;
  at: number;
  /** Where the stride ends. */
  pause: number;
  /** How many unread bytes make another try worthwhile. */
  wanted: number;
  /** The window's last line is left for later, since it is likely to be cut off. This is where it begins. */
  lastLine: number;
  /** Whether the window is known to be UTF-8, so that its events need no check of their own. */
  isUtf8: boolean;
  ended: boolean;
  damage: Damage | undefined;
  /** The spaces so far on this line, or -1 after anything else. */
  indent: number;
  /** What came last in the top-level array, if one is open. */
  array: "none" | "open" | "item" | "comma";
  started: boolean;
  inFirstArray: boolean;
  brokenArray: boolean;
}

/** How much is read between pauses. It fits the processor's cache. */
const STRIDE = 128 * 1024;
/** The zeros after the window's end. Fixed-width reads, as of a time, may look this far past a zero. */
const SENTINEL_BYTES = 32;
const WAIT = -1;

export function createFraming(sink: FrameSink, text = createBytes()): Framing {
  text.size = 0;
  return {
    sink,
    text,
    at: 0,
    pause: 0,
    wanted: 0,
    lastLine: 0,
    isUtf8: false,
    ended: false,
    damage: undefined,
    indent: 0,
    array: "none",
    started: false,
    inFirstArray: false,
    brokenArray: false,
  };
}

/** Gives the sink all of the input, yielding after each stride so that the caller can empty its buffers. */
export async function* readFrames(framing: Framing, chunks: Chunks): AsyncGenerator<void> {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += STRIDE) {
      if (!refill(framing, chunk.subarray(start, start + STRIDE))) continue;
      while (readStride(framing)) yield;
      yield;
    }
  }
  framing.ended = true;
  refill(framing, new Uint8Array());
  while (readStride(framing)) yield;
  if (framing.array !== "none") breakArray(framing);
}

function refill(framing: Framing, piece: Uint8Array): boolean {
  const { text } = framing;
  if (framing.at > 0) {
    text.bytes.copyWithin(0, framing.at, text.size);
    text.size -= framing.at;
    framing.at = 0;
  }
  reserve(text, piece.length + SENTINEL_BYTES);
  appendArray(text, piece);
  if (text.size < framing.wanted && !framing.ended) return false;
  text.bytes.fill(0, text.size, text.size + SENTINEL_BYTES);
  framing.wanted = 0;
  framing.isUtf8 = false;
  framing.lastLine = text.size;
  // Damage stays in the window as it grows, so any look at the whole window would be repeated for every chunk.
  if (framing.damage !== undefined) return true;
  // The window may end inside a character, but no event ends with one.
  let whole = text.size;
  while (whole > 0 && text.bytes[whole - 1] >= 0x80) whole--;
  framing.isUtf8 = isUtf8(text.bytes.subarray(0, whole));
  if (!framing.ended) framing.lastLine = contents(text).lastIndexOf(LINE_FEED) + 1 || text.size;
  return true;
}

/** Reads a stride or so. True if the window has more to read. */
function readStride(framing: Framing): boolean {
  framing.pause = framing.at + STRIDE;
  while (framing.at < framing.lastLine || (framing.damage !== undefined && framing.ended)) {
    if (framing.at > framing.pause) return true;
    const next = framing.damage === undefined ? readNext(framing, framing.at) : readDamage(framing, framing.damage);
    if (next === WAIT) return false;
    framing.at = next;
  }
  return false;
}

function readNext(framing: Framing, at: number): number {
  const { bytes } = framing.text;
  const byte = bytes[at];
  if (byte === OPEN_BRACE) return readItem(framing, at, true);
  if (isSpace(byte)) {
    if (isLineEnd(byte)) framing.indent = 0;
    else if (framing.indent >= 0) framing.indent++;
    return at + 1;
  }
  // Files that were joined have a byte order mark in the middle too.
  if (isByteOrderMark(bytes, at)) return at + 3;
  if (byte === 0xef && at + 3 > framing.text.size && !framing.ended) return WAIT;
  if (byte === COMMA) {
    // Outside an array a comma between events is harmless, and common in lines cut from one.
    if (framing.array !== "item") breakArray(framing);
    if (framing.array !== "none") framing.array = "comma";
  } else if (byte === CLOSE_BRACKET && framing.array !== "none") {
    if (framing.array === "comma") breakArray(framing);
    framing.array = "none";
    framing.inFirstArray = false;
  } else if (byte === OPEN_BRACKET && framing.array === "none") return openArray(framing, at);
  else if (byte === OPEN_BRACKET && framing.indent === 0) return readArrayLine(framing, at);
  else return readItem(framing, at, false);
  framing.indent = -1;
  return at + 1;
}

/** A bracket opens an array only if an item follows. A line such as `[INFO] started` is just a bad line. */
function openArray(framing: Framing, at: number): number {
  const { text } = framing;
  const item = skipSpace(text.bytes, at + 1);
  if (text.bytes[item] !== OPEN_BRACE && text.bytes[item] !== CLOSE_BRACKET) {
    const end = skipValue(text, item, 0);
    if (end < 0) return fail(framing, at, end);
    const next = skipSpace(text.bytes, end);
    if (text.bytes[next] !== COMMA && text.bytes[next] !== CLOSE_BRACKET) return fail(framing, at, ~next);
  }
  framing.array = "open";
  framing.inFirstArray = !framing.started;
  framing.started = true;
  framing.indent = -1;
  return at + 1;
}

/** An array that begins a line inside another is an item only between commas. Otherwise the other was cut off. */
function readArrayLine(framing: Framing, at: number): number {
  const { text } = framing;
  if (framing.array !== "item") {
    const end = skipValue(text, at, 0);
    if (end < 0) return fail(framing, at, end);
    const next = skipSpace(text.bytes, end);
    if (next - at > MAX_EVENT_BYTES || (next === text.size && !framing.ended)) return fail(framing, at, ~next);
    if (text.bytes[next] === COMMA || text.bytes[next] === CLOSE_BRACKET) return readItem(framing, at, false);
  }
  breakArray(framing);
  return openArray(framing, at);
}

function readItem(framing: Framing, start: number, isObject: boolean): number {
  const { text, sink } = framing;
  const end = isObject ? sink.read(text, start) : skipLoneValue(framing, start);
  if (end < 0) return fail(framing, start, end);
  if (end - start > MAX_EVENT_BYTES) {
    if (isObject) sink.discard();
    return fail(framing, start, ~end);
  }
  if (!isObject) sink.unreadable(notAnObject(text, start, end), text.bytes.subarray(start, end), false);
  else if (framing.isUtf8 || isUtf8(text.bytes.subarray(start, end))) framing.pause -= sink.take(text, start, end);
  else {
    sink.discard();
    sink.unreadable(NOT_UTF8, text.bytes.subarray(start, end), false);
  }
  passItem(framing);
  return end;
}

/** A value that is no object. In `2026-03-14 started`, 2026 is not one: the line is. */
function skipLoneValue({ text, ended, array }: Framing, start: number): number {
  const end = skipValue(text, start, 0);
  if (end < 0 || (end === text.size && ended)) return end;
  let after = end;
  while (isBlank(text.bytes[after])) after++;
  const next = text.bytes[after];
  const inArray = array !== "none" && (next === COMMA || next === CLOSE_BRACKET);
  return inArray || isSpace(next) || next === OPEN_BRACE || (after === text.size && ended) ? end : ~after;
}

function passItem(framing: Framing): void {
  if (framing.array === "item") breakArray(framing);
  if (framing.array !== "none") framing.array = "item";
  framing.started = true;
  framing.indent = -1;
}

function breakArray(framing: Framing): void {
  if (framing.inFirstArray) framing.brokenArray = true;
}

/** Waits for more input if the failure is only the window's end. Otherwise the damage begins at `start`. */
function fail(framing: Framing, start: number, failure: number): number {
  const { text } = framing;
  let fault: Fault;
  if (failure === TOO_DEEP) fault = TOO_NESTED;
  else if (~failure - start > MAX_EVENT_BYTES) fault = TOO_LARGE;
  else if (~failure >= text.size && !framing.ended) {
    // Waiting for twice as much keeps the work linear when a large event comes in small chunks.
    framing.wanted = Math.min((text.size - start) * 2, MAX_EVENT_BYTES + 1);
    return WAIT;
  } else {
    fault = syntaxFault(text, start, ~failure);
    breakArray(framing);
  }
  framing.damage = beginDamage(fault, framing.indent);
  passItem(framing);
  return start;
}

function readDamage(framing: Framing, damage: Damage): number {
  const { bytes, size } = framing.text;
  const start = framing.at;
  const limit = Math.min(size, start + MAX_RAW_BYTES);
  let next = findDamageEnd(damage, bytes, start, limit);
  if (next < 0 && limit === size && !framing.ended) return WAIT;
  const goesOn = next < 0 && limit < size;
  if (next < 0) next = limit;
  let end = next;
  if (goesOn) {
    while (next > limit - 3 && isContinuationByte(bytes[next])) end = --next;
  } else while (end > start && isSpace(bytes[end - 1])) end--;
  if (end > start)
    framing.sink.unreadable(damage.continued ? CONTINUED : damage.fault, bytes.subarray(start, end), damage.continued);
  damage.continued = true;
  damage.scanned = limit - next;
  if (!goesOn) {
    framing.damage = undefined;
    framing.indent = damage.spaces;
  }
  return next;
}
