// Text in lanes as it is stored. The lanes, and then where each of them ends, are cut into parts. A part is its
// zstd frame's length, the width that its bytes were transposed by or 0, and the frame.
import { constants, zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { CUT_BYTES, deal, gather, LANES } from "./lanes.ts";

const INDEX_BYTES = 4 * LANES;
const [WIDTH_AT, FRAME_AT] = [4, 8];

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

/** `length` is the text's. */
export function unpackLanes(packed: Buffer, length: number): Buffer {
  const dealt = Buffer.allocUnsafe(length + CUT_BYTES + INDEX_BYTES);
  for (let rest = packed, to = 0; to < dealt.length; ) {
    const [end, width] = [FRAME_AT + rest.readUInt32LE(0), rest.readUInt32LE(WIDTH_AT)];
    const bytes = zstdDecompressSync(rest.subarray(FRAME_AT, end), { chunkSize: 64 * 1024 });
    to += (width ? transposed(bytes, width, Math.floor(bytes.length / width)) : bytes).copy(dealt, to);
    rest = rest.subarray(end);
  }
  const index = dealt.subarray(-INDEX_BYTES);
  const bounds = new Int32Array(LANES + 1);
  for (let lane = 0; lane < LANES; lane++) bounds[lane + 1] = index.readUInt32LE(4 * lane);
  return gather(dealt, bounds);
}

/** Ids and times have one width, and differ only in some places. Unless they repeat, they pack best place by place. */
function packLane(bytes: Buffer): Buffer {
  const whole = partOf(bytes);
  const width = bytes.indexOf(0) + CUT_BYTES;
  const pieces = Math.floor(bytes.length / width);
  if (width < MIN_WIDTH || bytes[pieces * width - CUT_BYTES] !== 0) return whole;
  const byPlace = partOf(transposed(bytes, pieces, width), width);
  return byPlace.length < whole.length ? byPlace : whole;
}

function partOf(bytes: Buffer, width = 0): Buffer {
  const frame = zstdCompressSync(bytes, { params: width ? QUICK_PARAMS : PARAMS, pledgedSrcSize: bytes.length });
  const part = Buffer.concat([Buffer.alloc(FRAME_AT), frame]);
  part.writeUInt32LE(frame.length);
  part.writeUInt32LE(width, WIDTH_AT);
  return part;
}

/** Bytes after the last row stay where they are. */
function transposed(bytes: Buffer, rows: number, columns: number): Buffer {
  const result = Buffer.allocUnsafe(bytes.length);
  let from = 0;
  for (let row = 0; row < rows; row++) {
    for (let to = row, end = from + columns; from < end; to += rows) result[to] = bytes[from++];
  }
  bytes.copy(result, from, from);
  return result;
}
