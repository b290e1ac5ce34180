// Values go straight into buffers, so a key that loses to a later one is found too late. The losers are then noted,
// and the event is read again without them.
import { clearByteSet, createByteSet, intern } from "../columns/byte-set.ts";
import { type Bytes, sameBytes } from "../columns/bytes.ts";
import type { ColumnBuffer } from "../columns/column.ts";
import { CLOSE_BRACE } from "./codes.ts";
import { findLead, type Member, type Shape } from "./keys.ts";
import type { Losers, Reading } from "./reading.ts";
import { decodeString } from "./strings.ts";
import { nextItem, skipKey, skipSpace, skipValue } from "./syntax.ts";

/** Where each key of a well-formed object is, apart from those known to lose. */
function keysOf(text: Bytes, start: number, losers: Losers): number[] {
  const keys: number[] = [];
  let at = nextItem(text.bytes, start, true, CLOSE_BRACE);
  while (text.bytes[at] !== CLOSE_BRACE) {
    if (!losers.has(at)) keys.push(at);
    at = nextItem(text.bytes, skipValue(text, skipSpace(text.bytes, skipKey(text, at)), 0), false, CLOSE_BRACE);
  }
  return keys;
}

/** Where to note the losers that have come to light. */
function reopen(reading: Reading, owner: Shape | ColumnBuffer): Losers {
  reading.again = true;
  reading.losers ??= new Map();
  return reading.losers.getOrInsertComputed(owner, () => new Map());
}

/** Of one spelling the last wins. Of several that fit one field, the table's own wins, else the last. */
export function settleFields(reading: Reading, shape: Shape, start: number): void {
  const { text } = reading;
  const losers = reopen(reading, shape);
  const spellings = new Set<string>();
  const winners = new Map<Member, number>();
  for (const key of keysOf(text, start, losers).reverse()) {
    const spelling = decodeString(text, key);
    if (spellings.has(spelling)) {
      losers.set(key, "repeated");
      continue;
    }
    spellings.add(spelling);
    const { member, exact } = findLead(shape, text, key - 1, key, skipKey(text, key));
    const rival = winners.get(member);
    if (rival !== undefined) losers.set(exact ? rival : key, "misspelled");
    if (rival === undefined || exact) winners.set(member, key);
  }
}

/** Up to this many keys, comparing each pair is quicker than hashing. */
const FEW_KEYS = 8;
const mapKeys = createByteSet();

function allDiffer({ offsets, values, count }: ColumnBuffer, from: number): boolean {
  for (let a = from; a < count; a++) {
    const length = offsets[a + 1] - offsets[a];
    for (let b = a + 1; b < count; b++) {
      const sameLength = offsets[b + 1] - offsets[b] === length;
      if (sameLength && sameBytes(values.view, offsets[a], values.view, offsets[b], length)) return false;
    }
  }
  return true;
}

/** A map's keys are compared as stored, from entry `from` on, so that "1" and "1.0" are one int. The last wins. */
export function settleMapKeys(reading: Reading, keys: ColumnBuffer, from: number, start: number): void {
  if (keys.count - from <= FEW_KEYS && allDiffer(keys, from)) return;
  let positions: number[] | undefined;
  clearByteSet(mapKeys);
  for (let entry = keys.count - 1; entry >= from; entry--) {
    const known = mapKeys.count;
    if (intern(mapKeys, keys.values, keys.offsets[entry], keys.offsets[entry + 1]) === known) continue;
    const losers = reopen(reading, keys);
    positions ??= keysOf(reading.text, start, losers);
    losers.set(positions[entry - from], "repeated");
  }
}
