import { appendByte, appendInt32, appendRange } from "../columns/bytes.ts";
import { addSizedEntry, type ColumnBuffer } from "../columns/column.ts";
import { CLOSE_BRACE, COMMA, OPEN_BRACE } from "./codes.ts";
import { type Reading, UNKNOWN } from "./reading.ts";
import { decodeString, excerpt } from "./strings.ts";

/** Deals with a top-level field, from its key to its value's end, that the columns did not take whole. */
export function keepLeftOver(reading: Reading, key: number, end: number): void {
  const { extra, text } = reading;
  if (extra !== undefined) {
    const first = !isOpen(extra);
    if (first) appendInt32(extra.values, 0);
    appendByte(extra.values, first ? OPEN_BRACE : COMMA);
    appendRange(extra.values, text, key, end);
  } else if (reading.rejectsUnknown && reading.leftOver & UNKNOWN) {
    reading.fault ??= {
      reason: "unknown_field",
      field: decodeString(text, key).slice(0, 255).toWellFormed(),
      message: `${excerpt(text, key, end)} holds a field that no column takes. Add a column, or set "unknownFields" to "keep" or "drop".`,
    };
  }
  reading.leftOver = 0;
}

/** Ends the event's `_extra` object, if it has one. */
export function closeExtra(extra: ColumnBuffer, tag: number): void {
  if (!isOpen(extra)) return;
  appendByte(extra.values, CLOSE_BRACE);
  addSizedEntry(extra, tag | 1);
}

function isOpen(extra: ColumnBuffer): boolean {
  return extra.values.size > extra.offsets[extra.count];
}
