// Finds where input that cannot be read ends, so that it takes no neighbour with it, and says what was wrong.
import type { Bytes } from "../columns/bytes.ts";
import { BACKSLASH, CLOSE_BRACE, CLOSE_BRACKET, OPEN_BRACE, OPEN_BRACKET, QUOTE, SPACE } from "./codes.ts";
import { MAX_DEPTH, MAX_EVENT_BYTES } from "./limits.ts";
import type { Fault } from "./outcome.ts";
import { excerpt } from "./strings.ts";
import { isBlank, isByteOrderMark, isLineEnd } from "./syntax.ts";

/** A search for the end of damage, which goes on as more input comes. */
export interface Damage {
  fault: Fault;
  /** The JSON may be good, only past a limit, so it also ends where its brackets close. */
  balanced: boolean;
  /** The spaces before it on its line. A line that has as many and then `{` starts an event too. */
  indent: number;
  /** How many of its bytes have been looked at, of those not yet reported. */
  scanned: number;
  /** Some of it has been reported already. */
  continued: boolean;
  /** The spaces so far on this line, or -1 after anything else. */
  spaces: number;
  depth: number;
  inString: boolean;
  escaped: boolean;
}

export function beginDamage(fault: Fault, indent: number): Damage {
  const balanced = fault.reason !== "invalid_json";
  return {
    fault,
    balanced,
    indent,
    scanned: 0,
    continued: false,
    spaces: -1,
    depth: 0,
    inString: false,
    escaped: false,
  };
}

/** Where good input may begin again, or -1 if that is not before `end`. */
export function findDamageEnd(damage: Damage, bytes: Buffer, start: number, end: number): number {
  for (let at = start + damage.scanned; at < end; at++) {
    const byte = bytes[at];
    if (byte === OPEN_BRACE && (damage.spaces === 0 || (damage.spaces > 0 && damage.spaces === damage.indent)))
      return at;
    if ((byte === OPEN_BRACE || isLineEnd(byte)) && !damage.balanced) {
      const line = openingLine(bytes, start, at);
      if (line >= 0) {
        damage.spaces = 0;
        return line;
      }
    }
    if (isLineEnd(byte)) damage.spaces = 0;
    else if (damage.spaces >= 0) damage.spaces = isBlank(byte) ? damage.spaces + 1 : -1;
    if (damage.balanced && closes(damage, byte)) return at + 1;
  }
  damage.scanned = end - start;
  return -1;
}

/**
 * Where the line begins, if up to the brace or line end at `at` it opens an array (`[INFO]` is none) or an event,
 * perhaps after the byte order mark of a joined file. Otherwise -1.
 */
function openingLine(bytes: Buffer, start: number, at: number): number {
  let line = at;
  while (line > start && isBlank(bytes[line - 1])) line--;
  if (bytes[line - 1] === OPEN_BRACKET) line--;
  else if (line < at || bytes[at] !== OPEN_BRACE) return -1;
  if (isByteOrderMark(bytes, line - 3)) line -= 3;
  return line > start && isLineEnd(bytes[line - 1]) ? line : -1;
}

function closes(damage: Damage, byte: number): boolean {
  if (damage.escaped) damage.escaped = false;
  else if (byte === QUOTE) {
    damage.inString = !damage.inString;
    return !damage.inString && damage.depth === 0;
  } else if (damage.inString) damage.escaped = byte === BACKSLASH;
  else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) damage.depth++;
  else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) return --damage.depth === 0;
  return false;
}

export const TOO_LARGE: Fault = {
  reason: "too_large",
  message: `The event is over ${MAX_EVENT_BYTES >> 20} MiB. Split it, or send the items of its array as events of their own.`,
};

export const TOO_NESTED: Fault = {
  reason: "too_deep",
  message: `The event nests more than ${MAX_DEPTH} levels deep. Flatten it, or send the deep part as a string.`,
};

export const CONTINUED: Fault = {
  reason: "too_large",
  message: "This is a further part of the reject before it, which was too long for one row.",
};

export const NOT_UTF8: Fault = {
  reason: "invalid_utf8",
  message: "The event has bytes that are not UTF-8. Save or send it as UTF-8, not Latin-1 or Windows-1252.",
};

export function notAnObject(text: Bytes, start: number, end: number): Fault {
  return { reason: "not_an_object", message: `${excerpt(text, start, end)} is not an object. Send each event as {…}.` };
}

/** For JSON that begins at `start` and goes wrong at `at`. */
export function syntaxFault(text: Bytes, start: number, at: number): Fault {
  const place = at - start < 20 ? "" : ` after …${excerpt(text, at - 20, at).replace(/^\ufffd+/, "")}`;
  return {
    reason: "invalid_json",
    message: `Not JSON at byte ${at - start + 1} of the event${place}: ${advice(text, start, at)}`,
  };
}

function advice({ bytes, size }: Bytes, start: number, at: number): string {
  if (at >= size) return "the input ends inside it. Send the whole event.";
  const byte = bytes[at];
  if (byte === 0 || byte >= 0xfe) return "this looks like UTF-16 or binary data. Save or send it as UTF-8.";
  if (isLineEnd(byte)) return "the line ends inside a value. Send the whole event, with line ends in strings as \\n.";
  if (byte < SPACE) return "a control character. In a string, escape it, as \\t or \\u001b.";
  if (at > start && bytes[at - 1] === BACKSLASH) return "JSON has no such escape. Write a backslash as \\\\.";
  if (byte === 0x27 || byte === 0xe2) return 'strings and keys need plain double quotes (").';
  if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) return "a stray comma, a missing value or one bracket too many.";
  if (byte === OPEN_BRACE) return "a comma is missing, or the event is cut off. Send the whole event.";
  const shown = byte < 0x7f ? `"${String.fromCharCode(byte)}"` : `byte 0x${byte.toString(16)}`;
  return `${shown} cannot stand there. Send JSON objects, with keys and text in double quotes and no comments, NaN or undefined.`;
}
