// Text in lanes as it is stored. The lanes, and then where each of them ends, are cut into parts. A part is its
// zstd frame's length, its own length, the width that its bytes were transposed by or 0, and the frame.
import { constants, zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { type Bytes, contents, createBytes, reserve } from "../columns/bytes.ts";
import { CUT_BYTES, deal, gather, LANES } from "./lanes.ts";

const INDEX_BYTES = 4 * LANES;
const [LENGTH_AT, WIDTH_AT, FRAME_AT] = [4, 8, 12];

/** A frame has code tables of its own, which pay for themselves on a lane of this size. */
const OWN_FRAME_BYTES = 8192;
/** Narrower pieces of one width are mostly words from a short list, which are better left whole. */
const MIN_WIDTH = 24;
/** Searching harder than this costs as much in Lambda's time as it saves in Firehose's bytes. */
const PARAMS = {
  [constants.ZSTD_c_strategy]: constants.ZSTD_greedy,
  [constants.ZSTD_c_searchLog]: 4,
  [constants.ZSTD_c_hashLog]: 14,
  [constants.ZSTD_c_minMatch]: 6,
};

/** Transposed bytes are runs and noise, with nothing to search for. */
const QUICK_PARAMS = { [constants.ZSTD_c_compressionLevel]: 1, [constants.ZSTD_c_minMatch]: 7 };

/** Undefined if the text holds a zero byte, which valid JSON never does. */
export function packLanes(text: Buffer): Buffer | undefined {
  if (text.includes(0)) return undefined;
  const { dealt, bounds } = deal(text, INDEX_BYTES);
  const parts: Buffer[] = [];
  let packedTo = 0;
  for (let lane = 0; lane < LANES; lane++) {
    const [start, end] = [bounds[lane], bounds[lane + 1]];
    dealt.writeUInt32LE(end, bounds[LANES] + 4 * lane);
    if (end - start < OWN_FRAME_BYTES) continue;
    if (packedTo < start) parts.push(partOf(dealt.subarray(packedTo, start)));
    parts.push(packLane(dealt.subarray(start, end)));
    packedTo = end;
  }
  return Buffer.concat([...parts, partOf(dealt.subarray(packedTo))]);
}

// Buffers are kept from one record to the next. Fresh ones would cost more in garbage collection than the unpacking.
const dealt = createBytes();
const spareTexts: Bytes[] = [];

/** Gives the text, of `length` bytes, as one chunk that lasts until the next is asked for. */
export function* unpackLanes(packed: Buffer, length: number): Generator<Buffer> {
  dealt.size = 0;
  for (let rest = packed; dealt.size < length + CUT_BYTES + INDEX_BYTES; ) {
    const [end, width] = [FRAME_AT + rest.readUInt32LE(0), rest.readUInt32LE(WIDTH_AT)];
    const bytes = zstdDecompressSync(rest.subarray(FRAME_AT, end), { chunkSize: rest.readUInt32LE(LENGTH_AT) + 64 });
    appendTransposed(dealt, bytes, width, width && Math.floor(bytes.length / width));
    rest = rest.subarray(end);
  }
  const bounds = new Int32Array(LANES + 1);
  for (let lane = 0; lane < LANES; lane++) bounds[lane + 1] = dealt.view.getUint32(length + CUT_BYTES + 4 * lane, true);
  const text = spareTexts.pop() ?? createBytes();
  gather(dealt.view, bounds, text);
  yield contents(text);
  spareTexts.push(text);
}

/** Ids and times have one width, and differ only in some places. Unless they repeat, they pack best place by place. */
function packLane(bytes: Buffer): Buffer {
  const whole = partOf(bytes);
  const width = bytes.indexOf(0) + CUT_BYTES;
  const pieces = Math.floor(bytes.length / width);
  if (width < MIN_WIDTH || pieces < 4 || bytes[pieces * width - CUT_BYTES] !== 0) return whole;
  const transposed = createBytes(bytes.length);
  appendTransposed(transposed, bytes, pieces, width);
  const byPlace = partOf(contents(transposed), width);
  return byPlace.length < whole.length ? byPlace : whole;
}

function partOf(bytes: Buffer, width = 0): Buffer {
  const frame = zstdCompressSync(bytes, { params: width ? QUICK_PARAMS : PARAMS, pledgedSrcSize: bytes.length });
  const part = Buffer.concat([Buffer.alloc(FRAME_AT), frame]);
  part.writeUInt32LE(frame.length);
  part.writeUInt32LE(bytes.length, LENGTH_AT);
  part.writeUInt32LE(width, WIDTH_AT);
  return part;
}

/** Takes no rows, or at least four. Bytes after the last row stay where they are. */
function appendTransposed(out: Bytes, bytes: Buffer, rows: number, columns: number): void {
  reserve(out, bytes.length);
  const { view, size } = out;
  for (let first = 0; first < rows; first += 4) {
    // Four rows at a time. At the end they overlap the four before.
    const row = Math.min(first, rows - 4);
    for (let from = row * columns, end = from + columns, to = size + row; from < end; from++, to += rows) {
      const low = bytes[from] | (bytes[from + columns] << 8);
      const high = bytes[from + 2 * columns] | (bytes[from + 3 * columns] << 8);
      view.setInt32(to, low | (high << 16), true);
    }
  }
  bytes.copy(out.bytes, size + rows * columns, rows * columns);
  out.size += bytes.length;
}
