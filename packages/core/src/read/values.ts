// Walks an event along its plan. `tag` holds the row and the repetition level of the entries that a value begins.
import { appendByte, type Bytes, createBytes, reserve } from "../columns/bytes.ts";
import { addEntry } from "../columns/column.ts";
import { REPETITION_BITS, REPETITION_SHIFT } from "../columns/tag.ts";
import {
  CLOSE_BRACE,
  CLOSE_BRACKET,
  EMPTY_STRING,
  NO_FIT,
  NULL,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
  SPACE,
} from "./codes.ts";
import { keepLeftOver } from "./extra.ts";
import { findLead, forgetLeads, type Lead, type Shape, startsWithLead } from "./keys.ts";
import { MAX_FIELDS, MAX_NESTED_NULLS } from "./limits.ts";
import { describeMisfit, takeCause } from "./misfit.ts";
import type { Target } from "./plan.ts";
import { LEFT_OVER, type Reading, UNKNOWN } from "./reading.ts";
import { settleFields, settleMapKeys } from "./repeats.ts";
import { readText } from "./scalars.ts";
import { copyString, excerpt } from "./strings.ts";
import { nextItem, skipKey, skipSpace, skipValue } from "./syntax.ts";

function readValue(reading: Reading, target: Target, start: number, tag: number): number {
  const end = target.read(reading, target, start, tag);
  return end === NO_FIT ? readMisfit(reading, target, start, tag) : end;
}

/** A value that its type's reader turned down is a null, bad JSON, a string to unescape first, or a fault. */
function readMisfit(reading: Reading, target: Target, start: number, tag: number): number {
  const { text } = reading;
  const word = text.view.getInt32(start, true);
  if (word !== NULL && (word & 0xffff) !== EMPTY_STRING) return readFault(reading, target, start, tag);
  takeCause();
  addNulls(reading, target, tag, target.definition - 1);
  return word === NULL ? start + 4 : start + 2;
}

function readFault(reading: Reading, target: Target, start: number, tag: number): number {
  const { text } = reading;
  let cause = takeCause();
  const end = skipValue(text, start, target.depth);
  if (end < 0) return end;
  if (target.isPath) {
    reading.leftOver |= LEFT_OVER | UNKNOWN;
    return end;
  }
  if (text.bytes[start] === QUOTE && target.read !== readText && unescapeString(text, start, end)) {
    reading.text = unescaped;
    const fits = target.read(reading, target, 0, tag) >= 0;
    reading.text = text;
    if (fits) return end;
    cause = takeCause();
  }
  reading.fault ??= { field: target.label, ...describeMisfit(target, cause, excerpt(text, start, end)) };
  return end;
}

const unescaped = createBytes();

/** Writes the string again without its escapes, as PHP's `2026\/03\/14` needs. False if that cannot help. */
function unescapeString(text: Bytes, start: number, end: number): boolean {
  unescaped.size = 0;
  appendByte(unescaped, QUOTE);
  copyString(text, start + 1, unescaped);
  const length = unescaped.size;
  if (length === end - start - 1) return false;
  reserve(unescaped, 64);
  unescaped.bytes.fill(0, length, length + 64)[length] = QUOTE;
  // A quote or a backslash that came out of an escape would be read as syntax.
  return !/["\\]/.test(unescaped.bytes.toString("latin1", 1, length));
}

/** Marks every scalar of a target as defined only up to a level. At level 0, no entry says the same. */
function addNulls(reading: Reading, target: Target, tag: number, definition: number): void {
  if (definition === 0) return;
  reading.nestedNulls += target.columns.length;
  if (reading.nestedNulls > MAX_NESTED_NULLS) return;
  for (let index = 0; index < target.columns.length; index++) addEntry(target.columns[index], tag | definition);
}

export function readStruct(reading: Reading, target: Target, start: number, tag: number): number {
  if (reading.text.bytes[start] !== OPEN_BRACE) return NO_FIT;
  return readObject(reading, target.shape as Shape, start, tag, target.depth + 1);
}

/** Reads an event, a struct or a step of a path. `depth` counts this object, so the event's is 1. */
export function readObject(reading: Reading, shape: Shape, start: number, tag: number, depth: number): number {
  const { view } = reading.text;
  const object = ++reading.objects;
  if (shape.crowded) forgetLeads(shape);
  let lead = shape.opening;
  let known = 0;
  let contested = false;
  let at = start;
  for (let fields = 0; ; fields++) {
    if (!startsWithLead(shape, view, at, lead.next)) {
      if (view.getUint8(at) === CLOSE_BRACE) break;
      at = relead(shape, reading.text, lead, at, fields === 0);
      if (at < 0) return at;
      if (view.getUint8(at) === CLOSE_BRACE) break;
    }
    if (fields === MAX_FIELDS) return skipCrowded(reading, start, depth);
    lead = lead.next;
    const { member, target } = lead;
    const key = at + lead.keyOffset;
    at += lead.length;
    if (view.getUint8(at) <= SPACE) at = skipSpace(reading.text.bytes, at);
    const loss = reading.losers?.get(shape)?.get(key);
    if (loss !== undefined) at = skipField(reading, at, depth, loss !== "repeated");
    else {
      if (member.seenIn === object) contested = true;
      member.seenIn = object;
      if (target === undefined && member.targets.length === 0) at = skipField(reading, at, depth, true);
      else {
        at = target !== undefined ? readValue(reading, target, at, tag) : readShared(reading, member.targets, at, tag);
        known++;
      }
    }
    if (at < 0) return at;
    if (reading.leftOver !== 0 && depth === 1) keepLeftOver(reading, key, at);
  }
  if (contested) settleFields(reading, shape, start);
  else if (depth > 1 && known < shape.members.length) addAbsent(reading, shape, object, tag);
  return at + 1;
}

/** Finds the lead at `start` and remembers that it follows `last`. Returns `start`, or where the object closes. */
function relead(shape: Shape, text: Bytes, last: Lead, start: number, isFirst: boolean): number {
  const key = nextItem(text.bytes, start, isFirst, CLOSE_BRACE);
  if (key < 0 || text.bytes[key] === CLOSE_BRACE) return key;
  const colon = skipKey(text, key);
  if (colon < 0) return colon;
  last.next = findLead(shape, text, start, key, colon);
  return start;
}

function skipCrowded(reading: Reading, start: number, depth: number): number {
  const message = `An object has more than ${MAX_FIELDS} fields. Send keys that are data inside a map or json column.`;
  reading.fault ??= { reason: "too_large", field: null, message };
  return skipValue(reading.text, start, depth - 1);
}

function skipField(reading: Reading, start: number, depth: number, isKept: boolean): number {
  if (isKept) reading.leftOver |= LEFT_OVER | UNKNOWN;
  return skipValue(reading.text, start, depth);
}

/** Gives a value to each of its targets. Something is left over only if every one of them leaves something. */
function readShared(reading: Reading, targets: Target[], start: number, tag: number): number {
  const before = reading.leftOver;
  let leftByAll = LEFT_OVER | UNKNOWN;
  let end = start;
  for (let index = 0; index < targets.length && end >= 0; index++) {
    const target = targets[index];
    reading.leftOver = target.stored ? 0 : LEFT_OVER;
    end = readValue(reading, target, start, tag);
    leftByAll &= reading.leftOver;
  }
  reading.leftOver = before | leftByAll;
  return end;
}

function addAbsent(reading: Reading, shape: Shape, object: number, tag: number): void {
  for (const { seenIn, targets } of shape.members) {
    if (seenIn !== object) for (const target of targets) addNulls(reading, target, tag, target.definition - 1);
  }
}

/** The tag of every item of an array or a map but the first. */
function laterTag(tag: number, item: Target): number {
  return (tag & ~REPETITION_BITS) | (item.repetition << REPETITION_SHIFT);
}

export function readArray(reading: Reading, target: Target, start: number, tag: number): number {
  const { bytes } = reading.text;
  if (bytes[start] !== OPEN_BRACKET) return NO_FIT;
  const element = target.children[0];
  let at = nextItem(bytes, start, true, CLOSE_BRACKET);
  if (bytes[at] === CLOSE_BRACKET) addNulls(reading, target, tag, target.definition);
  for (let itemTag = tag; bytes[at] !== CLOSE_BRACKET; itemTag = laterTag(tag, element)) {
    at = readValue(reading, element, at, itemTag);
    if (at >= 0) at = nextItem(bytes, at, false, CLOSE_BRACKET);
    if (at < 0) return at;
  }
  return at + 1;
}

export function readMap(reading: Reading, target: Target, start: number, tag: number): number {
  const { text } = reading;
  const { bytes } = text;
  if (bytes[start] !== OPEN_BRACE) return NO_FIT;
  const key = target.children[0];
  const value = target.children[1];
  const losers = reading.losers?.get(key.column);
  const firstEntry = key.column.count;
  let itemTag = tag;
  let items = 0;
  let at = nextItem(bytes, start, true, CLOSE_BRACE);
  if (bytes[at] === CLOSE_BRACE) addNulls(reading, target, tag, target.definition);
  while (bytes[at] !== CLOSE_BRACE) {
    const colon = skipKey(text, at);
    if (colon < 0) return colon;
    if (losers?.has(at)) at = skipValue(text, skipSpace(bytes, colon), value.depth);
    else {
      readMapKey(reading, key, at, itemTag);
      at = readValue(reading, value, skipSpace(bytes, colon), itemTag);
      itemTag = laterTag(tag, key);
      items++;
    }
    if (at >= 0) at = nextItem(bytes, at, false, CLOSE_BRACE);
    if (at < 0) return at;
  }
  // A key that did not fit has no entry, and its event is rejected anyway.
  if (items > 1 && key.column.count - firstEntry === items) settleMapKeys(reading, key.column, firstEntry, start);
  return at + 1;
}

function readMapKey(reading: Reading, key: Target, start: number, tag: number): void {
  if (key.read === readText || reading.text.bytes[start + 1] !== QUOTE) readValue(reading, key, start, tag);
  else reading.fault ??= { field: key.label, ...describeMisfit(key, "type", 'The key ""') };
}
