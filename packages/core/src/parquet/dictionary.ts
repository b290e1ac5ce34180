import type { Span } from "../columns/batch.ts";
import { type ByteSet, clearByteSet, createByteSet, find, intern } from "../columns/byte-set.ts";
import type { ColumnBuffer } from "../columns/column.ts";

/** A column's distinct values, already in the form of a dictionary page, and the id of each value that is not null. */
export interface Dictionary {
  set: ByteSet;
  ids: Int32Array;
  count: number;
}

/** With fewer entries, a second page costs more than it saves. */
const MIN_ENTRIES = 16;
const MAX_BYTES = 1 << 20;
/** If nearly all of the first values differ, the rest will too. The sample is an eighth of them, within these. */
const MIN_SAMPLE = 64;
const SAMPLE = 1024;

const dictionary: Dictionary = { set: createByteSet(), ids: new Int32Array(SAMPLE), count: 0 };

/** Undefined if the values differ too much to gain by it. The result lasts until the next call. */
export function buildDictionary({ column, from, to }: Span): Dictionary | undefined {
  if (to - from < MIN_ENTRIES) return undefined;
  if (dictionary.ids.length < to - from) dictionary.ids = new Int32Array((to - from) * 2);
  const { set, ids } = dictionary;
  const { offsets, values } = column;
  const sample = Math.min(SAMPLE, (to - from) >> 3);
  clearByteSet(set);
  dictionary.count = 0;
  for (let entry = from; entry < to; entry = addKnown(column, entry + 1, to)) {
    if (offsets[entry] === offsets[entry + 1]) continue;
    ids[dictionary.count++] = intern(set, values, offsets[entry], offsets[entry + 1]);
    if (set.count * 2 > to - from || set.members.size > MAX_BYTES) return undefined;
    if (set.count === sample && sample >= MIN_SAMPLE && set.count > dictionary.count * 0.98) return undefined;
  }
  return set.count * 2 <= dictionary.count && set.count > 0 ? dictionary : undefined;
}

/** Adds ids up to the first value that is new, and returns its entry. */
function addKnown({ offsets, values: { view } }: ColumnBuffer, from: number, to: number): number {
  const { ids, set } = dictionary;
  const {
    slots,
    shift,
    offsets: memberOffsets,
    members: { view: members },
  } = set;
  let count = dictionary.count | 0;
  let entry = from | 0;
  for (let start = offsets[from]; entry < to; entry++) {
    const end = offsets[entry + 1];
    if (start === end) continue;
    const id = find(slots, shift, memberOffsets, members, view, start, end);
    if (id < 0) break;
    ids[count++] = id;
    dictionary.count = count;
    start = end;
  }
  return entry;
}
