// JSON compresses better with like values side by side, so text is cut after each key and the pieces are dealt into
// lanes, one for each key. The `":` at a cut becomes a zero and the number of the lane where the text goes on.
// Nothing is parsed: any text without a zero byte comes back exactly, and a cut inside a string only costs size.
import { type Bytes, copyWords, reserve } from "../columns/bytes.ts";
import { COLON, QUOTE } from "../read/codes.ts";
import { firstMarked } from "../read/syntax.ts";

export const LANES = 256;
export const CUT_BYTES = 2;
const KEY_END = QUOTE | (COLON << 8);
/** Pieces are gathered this much at a time. */
const STEP_BYTES = 8;
const KEY_BYTES_HASHED = 16;
const SLOT_BITS = 12;
/** Bounds the memory that a text of tiny pieces takes. What is left by then stays in one piece. */
const MAX_CUTS = 500_000;

/** Where each piece ends, and the lane of the piece after it. The first is in lane 0, and the last ends the text. */
interface Cuts {
  ends: number[];
  lanes: number[];
}

/** The lanes run together, followed by `spare` zeros. Each lies between its bound and the next. */
export function deal(text: Buffer, spare: number): { dealt: Buffer; bounds: Int32Array } {
  const cuts = findCuts(text);
  const bounds = laneBounds(cuts);
  const dealt = Buffer.alloc(bounds[LANES] + spare);
  const [source, target] = [viewOf(text), viewOf(dealt)];
  const next = bounds.slice();
  for (let cut = 0, lane = 0, from = 0; cut < cuts.ends.length; lane = cuts.lanes[cut++]) {
    const end = cuts.ends[cut];
    if (end - from >= 4) copyWords(source, from, end, target, next[lane]);
    else text.copy(dealt, next[lane], from, end);
    next[lane] += end - from + CUT_BYTES;
    dealt[next[lane] - 1] = cuts.lanes[cut];
    from = end + CUT_BYTES;
  }
  return { dealt, bounds };
}

/** Fills `text` with what was dealt. At least a step's bytes must follow the last lane. */
export function gather(dealt: DataView, bounds: Int32Array, text: Bytes): void {
  const length = bounds[LANES] - CUT_BYTES;
  text.size = 0;
  reserve(text, length);
  text.size = length;
  const { view } = text;
  const next = bounds.slice();
  for (let lane = 0, to = 0; to < length; ) {
    const from = next[lane];
    const copied = copyToZero(dealt, from, view, to);
    view.setUint16((to + copied) | 0, KEY_END, true);
    to = (to + copied + CUT_BYTES) | 0;
    next[lane] = (from + copied + CUT_BYTES) | 0;
    lane = dealt.getUint8((from + copied + 1) | 0);
  }
}

function findCuts(text: Buffer): Cuts {
  const cuts: Cuts = { ends: [], lanes: [] };
  const laneOfSlot = new Uint8Array(1 << SLOT_BITS);
  for (
    let at = text.indexOf(COLON), used = 0;
    at >= 0 && cuts.ends.length < MAX_CUTS;
    at = text.indexOf(COLON, at + 1)
  ) {
    if (text[at - 1] !== QUOTE) continue;
    const slot = slotOfKey(text, at - 1);
    // Keys that come once the lanes are used up share the last.
    laneOfSlot[slot] ||= Math.min(++used, LANES - 1);
    cuts.ends.push(at - 1);
    cuts.lanes.push(laneOfSlot[slot]);
  }
  cuts.ends.push(text.length);
  cuts.lanes.push(0);
  return cuts;
}

function slotOfKey(text: Buffer, end: number): number {
  let hash = 0;
  const first = Math.max(0, end - KEY_BYTES_HASHED);
  for (let at = end - 1; at >= first && text[at] !== QUOTE; at--) hash = Math.imul(hash + text[at], 0x9e3779b1);
  return hash >>> (32 - SLOT_BITS);
}

function laneBounds({ ends, lanes }: Cuts): Int32Array {
  const bounds = new Int32Array(LANES + 1);
  for (let cut = 0, lane = 0, from = 0; cut < ends.length; lane = lanes[cut++]) {
    bounds[lane + 1] += ends[cut] + CUT_BYTES - from;
    from = ends[cut] + CUT_BYTES;
  }
  for (let lane = 0; lane < LANES; lane++) bounds[lane + 1] += bounds[lane];
  return bounds;
}

/** Gives the number of bytes before the zero. It copies up to a step more. */
function copyToZero(source: DataView, from: number, target: DataView, to: number): number {
  for (let copied = 0; ; copied = (copied + STEP_BYTES) | 0) {
    const first = source.getInt32((from + copied) | 0, true);
    const second = source.getInt32((from + copied + 4) | 0, true);
    target.setInt32((to + copied) | 0, first, true);
    target.setInt32((to + copied + 4) | 0, second, true);
    const low = zeroMarks(first);
    const high = zeroMarks(second);
    if ((low | high) !== 0) return (copied + firstMarked(low, high)) | 0;
  }
}

/** Sets the top bit of the word's first zero byte, and of none before it. */
function zeroMarks(word: number): number {
  return (word - 0x01010101) & ~word & 0x80808080;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
