// With a second core, large pieces are compressed in Node's thread pool, and reading goes on meanwhile.
import { availableParallelism } from "node:os";
import { promisify } from "node:util";
import { constants, createZstdCompress, gzip, gzipSync, type ZstdCompress, zstdCompressSync } from "node:zlib";
import { turnTaker } from "./turns.ts";

/** What was compressed must not change until the promise, if there is one, has resolved. */
export type Compressed = Uint8Array | Promise<Uint8Array>;

/** Below this, handing a piece to another thread costs about as much as compressing it. */
const MIN_HANDED_BYTES = availableParallelism() > 1 ? 32 << 10 : Number.POSITIVE_INFINITY;

/** Takes one piece at a time, and keeps a zstd stream for each set of parameters. */
interface Lane {
  inTurn: ReturnType<typeof turnTaker>;
  streams: Map<object, ZstdCompress>;
}

/** With more lanes than cores, the pool would take the reader's core. It has four threads. */
const lanes = Array.from(
  { length: Math.min(availableParallelism(), 4) },
  (): Lane => ({ inTurn: turnTaker(), streams: new Map() }),
);
let handed = 0;

function inLane(task: (lane: Lane) => Promise<Uint8Array>): Promise<Uint8Array> {
  const lane = lanes[handed++ % lanes.length];
  return lane.inTurn(() => task(lane));
}

const LEVEL_1 = { [constants.ZSTD_c_compressionLevel]: 1 };
// In small inputs level 1 looks for short matches. Those pay among numbers, but on text such as ids they triple the time.
const FOR_TEXT = { ...LEVEL_1, [constants.ZSTD_c_minMatch]: 7 };

export function toZstd(plain: Uint8Array, isText: boolean): Compressed {
  const params = isText ? FOR_TEXT : LEVEL_1;
  if (plain.length >= MIN_HANDED_BYTES) return inLane((lane) => writeFrame(lane, params, plain));
  return zstdCompressSync(plain, { params, pledgedSrcSize: plain.length, chunkSize: 128 + ((plain.length * 5) >> 3) });
}

/** Each write is a whole frame. `zstdCompress` would make a stream for each, and go to the pool three times. */
function writeFrame({ streams }: Lane, params: Record<number, number>, plain: Uint8Array): Promise<Uint8Array> {
  const options = { params, flush: constants.ZSTD_e_end, chunkSize: 1 << 20, highWaterMark: 1 << 30 };
  const stream = streams.getOrInsertComputed(params, () => createZstdCompress(options));
  return new Promise((resolve, reject) => {
    const fail = (error: Error) => {
      streams.delete(params);
      reject(error);
    };
    stream.once("error", fail).write(plain, (error) => {
      if (!error) resolve(stream.off("error", fail).read(stream.readableLength));
    });
  });
}

export function toGzip(plain: Uint8Array): Compressed {
  const options = { level: 2, chunkSize: 128 + (plain.length >> 2) };
  return plain.length < MIN_HANDED_BYTES ? gzipSync(plain, options) : inLane(() => promisify(gzip)(plain, options));
}
