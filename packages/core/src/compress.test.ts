import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { test } from "node:test";
import { gunzipSync, zstdDecompressSync } from "node:zlib";
import { toGzip, toZstd } from "./compress.ts";

// The thread pool is used only where there is a second core.
test("pieces that are compressed at the same time each come back whole, whatever their size", async () => {
  const sizes = [100, 32_767, 32_768, 131_072, 300_000, 1 << 20, 2_500_000];
  const pieces = Array.from({ length: 4 * sizes.length }, (_, n) => {
    const size = sizes[n % sizes.length];
    const noise = hash("shake128", `${n}`, { outputLength: n % 3 ? size : 50, outputEncoding: "buffer" });
    return Buffer.alloc(size, noise);
  });
  const packed = await Promise.all(pieces.map((piece, n) => (n % 5 ? toZstd(piece, n % 4 < 2) : toGzip(piece))));
  for (const [n, piece] of pieces.entries()) {
    assert.ok(piece.equals((n % 5 ? zstdDecompressSync : gunzipSync)(packed[n])), `piece ${n}`);
  }
});
