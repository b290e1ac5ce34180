/** Growable bytes. There is always slack after `room`, so a loop may read or write a word past the last byte. */
export interface Bytes {
  bytes: Buffer;
  view: DataView;
  size: number;
  room: number;
}

const SLACK = 16;

export function createBytes(room = 240): Bytes {
  const skew = nextSkew(room);
  const bytes = Buffer.allocUnsafeSlow(skew + room + SLACK).subarray(skew);
  return { bytes, view: new DataView(bytes.buffer, skew), size: 0, room };
}

export function createInts(length: number): Int32Array {
  const skew = nextSkew(length * 4);
  return new Int32Array(new ArrayBuffer(skew + length * 4), skew);
}

let lastSkew = 0;

/**
 * Large allocations all begin at the same place in a page. Columns fill in step, so their ends would compete for the
 * same few lines of the processor's cache. Each therefore leaves a different number of bytes unused at its start.
 */
function nextSkew(bytes: number): number {
  if (bytes < 16_384) return 0;
  lastSkew = (lastSkew + 5 * 64) % 4096;
  return lastSkew;
}

/** Memory costs nothing until it is touched, while each copy touches it twice. So grow in few, large steps. */
export function grownRoom(room: number, needed: number): number {
  return Math.max(needed, room * (room < 1 << 16 ? 8 : room < 1 << 22 ? 4 : 2));
}

/** Makes room for `needed` bytes in all, keeping the first `kept`. */
export function grow(target: Bytes, needed: number, kept = target.size): void {
  const larger = createBytes(grownRoom(target.room, needed));
  target.bytes.copy(larger.bytes, 0, 0, kept);
  target.bytes = larger.bytes;
  target.view = larger.view;
  target.room = larger.room;
}

export function reserve(target: Bytes, more: number): void {
  if (target.size + more > target.room) grow(target, target.size + more);
}

export function appendByte(target: Bytes, byte: number): void {
  reserve(target, 1);
  target.bytes[target.size++] = byte;
}

export function appendInt32(target: Bytes, value: number): void {
  reserve(target, 4);
  target.view.setInt32(target.size, value, true);
  target.size += 4;
}

export function appendText(target: Bytes, text: string): void {
  reserve(target, text.length * 3);
  target.size += target.bytes.write(text, target.size);
}

export function appendArray(target: Bytes, array: Uint8Array): void {
  reserve(target, array.length);
  target.bytes.set(array, target.size);
  target.size += array.length;
}

export function appendRange(target: Bytes, source: Bytes, start: number, end: number): void {
  const length = end - start;
  reserve(target, length);
  // A native copy costs as much to start as a hundred bytes cost in words.
  if (length > 128) source.bytes.copy(target.bytes, target.size, start, end);
  else copyWords(source.view, start, Math.max(end, start + 4), target.view, target.size);
  target.size += length;
}

/** Copies no bytes, or at least four, as every stored value is. The last word overlaps the one before. */
export function copyWords(from: DataView, start: number, end: number, to: DataView, at: number): void {
  if (start === end) return;
  const last = (end - 4) | 0;
  const shift = (at - start) | 0;
  for (let word = start; word < last; word = (word + 4) | 0)
    to.setInt32((word + shift) | 0, from.getInt32(word, true), true);
  to.setInt32((last + shift) | 0, from.getInt32(last, true), true);
}

/** Compares at least four bytes, in order, and stops at the first word that differs. */
export function sameBytes(a: DataView, aStart: number, b: DataView, bStart: number, length: number): boolean {
  const last = (aStart + length - 4) | 0;
  const shift = (bStart - aStart) | 0;
  for (let at = aStart; at < last; at = (at + 4) | 0) {
    if (a.getInt32(at, true) !== b.getInt32((at + shift) | 0, true)) return false;
  }
  return a.getInt32(last, true) === b.getInt32((last + shift) | 0, true);
}

export function contents(source: Bytes): Buffer {
  return source.bytes.subarray(0, source.size);
}
