// One request as it waits in the buffer and in staging: a frame that holds a line of JSON, then the body.
import { hash } from "node:crypto";
import { constants, zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { LandfallError } from "../errors.ts";
import { OPEN_BRACE, OPEN_BRACKET } from "../read/codes.ts";
import { decompress } from "../read/decompress.ts";
import type { Chunks } from "../read/outcome.ts";
import { encodeFrame, readFrames } from "./frames.ts";
import { packLanes, unpackLanes } from "./lanes-zstd.ts";

/** A frame's version says how it holds the body. */
const [AS_SENT, IN_LANES] = [1, 2];
const LINE_END = 0x0a;

/** Firehose bills a record as at least 5 KB, so compressing less than this saves nothing. */
const COMPRESS_FROM_BYTES = 4096;
/** Lanes take about a quarter off, which seldom saves a smaller record one of those 5 KB. */
const LANES_FROM_BYTES = 8192;
const ZSTD_CHUNKS = { chunkSize: 128 * 1024 };
const ZSTD_OPTIONS = { ...ZSTD_CHUNKS, params: { [constants.ZSTD_c_compressionLevel]: 1 } };

export interface Submission {
  table: string;
  /** Epoch milliseconds. */
  receivedAt: number;
  requestId: string;
  idempotencyKey?: string;
  /** As it was sent: plain, gzip or zstd. */
  body: Uint8Array;
  /** The SHA-256 of the body after decompression, in hex. Default: that of `body`. */
  bodyHash?: string;
  /** The body after decompression. It is stored in the body's place if it packs smaller. */
  text?: Buffer;
}

interface Header {
  table: string;
  receivedAt: number;
  requestId: string;
  /** The same, in hex, for all requests with one table, idempotency key and body. */
  claim?: string;
}

/** Whether a body as it was sent is compressed, or how long the text in lanes is. */
type Packing = { zstd?: boolean; length?: number };

export interface StagedRecord extends Header {
  /** The record's offset in its object. */
  position: number;
  events(): Chunks;
}

export interface DamagedRecord {
  position: number;
  damaged: Uint8Array;
  /** What the bytes say, if that can still be read. No checksum vouches for it. */
  table?: string;
}

/** Most bodies are, and going round `decompress` saves a small request a sixth of its time. */
export function isPlainJson(body: Uint8Array): boolean {
  return body[0] === OPEN_BRACE || (body[0] === OPEN_BRACKET && body[1] === OPEN_BRACE);
}

export function encodeRecord(submission: Submission, { compress = true } = {}): Buffer {
  const { table, receivedAt, requestId, idempotencyKey, body, bodyHash, text } = submission;
  const claim =
    idempotencyKey === undefined
      ? undefined
      : hash("sha256", JSON.stringify([table, idempotencyKey, bodyHash ?? hash("sha256", body)]));
  const zstd = compress && body.length >= COMPRESS_FROM_BYTES;
  const asSent = zstd ? zstdCompressSync(body, ZSTD_OPTIONS) : body;
  const header = (packing: Packing) =>
    Buffer.from(`${JSON.stringify({ table, receivedAt, requestId, claim, ...packing })}\n`);
  // Text that has not shrunk by half is mostly noise, in any order.
  if (zstd && text && asSent.length >= LANES_FROM_BYTES && asSent.length < text.length / 2) {
    const lanes = packLanes(text);
    if (lanes && lanes.length < asSent.length) return encodeFrame(IN_LANES, [header({ length: text.length }), lanes]);
  }
  return encodeFrame(AS_SENT, [header({ zstd }), asSent]);
}

/** The records of a staged object. Damage to one costs no other. */
export async function* readRecords(chunks: Chunks): AsyncGenerator<StagedRecord | DamagedRecord> {
  for await (const frame of readFrames(chunks)) {
    const { position, content } = frame;
    if ("damaged" in frame) {
      // A delivery stream may be set to put a line end after each record.
      if (frame.damaged.length === 1 && frame.damaged[0] === LINE_END) continue;
      yield {
        position,
        damaged: frame.damaged,
        table: /^\{"table":"(\w+)"/.exec(content.toString("latin1", 0, 300))?.[1],
      };
    } else if (frame.version === AS_SENT || frame.version === IN_LANES) {
      yield decodeRecord(position, content);
    } else {
      throw new LandfallError(
        `The record at byte ${position} is in format ${frame.version}, and this release reads up to format ${IN_LANES}. Upgrade landfall.`,
      );
    }
  }
}

function decodeRecord(position: number, content: Buffer): StagedRecord {
  const headerEnd = content.indexOf(LINE_END);
  const { zstd, length, ...header }: Header & Packing = JSON.parse(content.toString("utf8", 0, headerEnd));
  function events(): Chunks {
    const payload = content.subarray(headerEnd + 1);
    if (length !== undefined) return unpackLanes(payload, length);
    const body = zstd ? zstdDecompressSync(payload, ZSTD_CHUNKS) : payload;
    return isPlainJson(body) ? [body] : decompress([body]);
  }
  return Object.assign(header, { position, events });
}
