import assert from "node:assert/strict";
import { hash } from "node:crypto";
import * as fc from "fast-check";
import { packLanes, unpackLanes } from "../lanes-zstd.ts";

/** Lines with an id and a time of one width each, a word from a list, and a key that comes and goes. */
export function logLines(count: number): string {
  return Array.from({ length: count }, (_, n) => {
    const id = hash("md5", `${n}`);
    const ts = new Date(Date.UTC(2026, 2, 14) + n * 1237).toISOString();
    const level = ["info", "warn", 'é":'][id.charCodeAt(0) % 3];
    return `${JSON.stringify({ id, ts, level, n, user: n % 7 ? undefined : { id: id.slice(0, 4) } })}\n`;
  }).join("");
}

const piece = fc.oneof(
  fc.constantFrom('":', '"', ":", '"a":', '"b":', "\n", ",").map((text) => Buffer.from(text)),
  fc.uint8Array({ min: 1, maxLength: 40 }),
);
const repeated = fc
  .tuple(fc.array(piece, { maxLength: 6 }), fc.nat(900))
  .map(([pieces, times]) => Buffer.concat(Array(times).fill(pieces).flat()));
const manyKeys = fc.nat(600).map((count) => Buffer.from(Array.from({ length: count }, (_, n) => `"${n}":${n}`).join()));
const LOGS = Buffer.from(logLines(500));
const logs = fc.tuple(fc.nat(200), fc.nat(LOGS.length)).map(([from, short]) => LOGS.subarray(from, -short - 1));

export const lanesProperty = fc.property(fc.array(fc.oneof(piece, piece, repeated, manyKeys, logs)), (pieces) => {
  const text = Buffer.concat(pieces);
  const chunks = Array.from(unpackLanes(packLanes(text), text.length), (chunk) => Buffer.from(chunk));
  assert.ok(Buffer.concat(chunks).equals(text));
});
