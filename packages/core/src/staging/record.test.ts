import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { encodeFrame, MAX_FRAME_BYTES } from "./frames.ts";
import { encodeRecord, readRecords } from "./record.ts";
import { lanesProperty, logLines } from "./testing/lanes.ts";
import { cutUp, damageProperty, readAll, recordOf } from "./testing/records.ts";

test("a record gives back its table, time, id and body", async () => {
  const record = encodeRecord({ table: "events", receivedAt: 17, requestId: "é\n", body: Buffer.from('{"a":1}') });
  const [{ events, ...header }] = await Array.fromAsync(readRecords([record]));
  assert.deepEqual(header, { table: "events", receivedAt: 17, requestId: "é\n", position: 0 });
  assert.equal(Buffer.concat(await Array.fromAsync(events())).toString(), '{"a":1}');
});

test("a large body is compressed, and a gzip body is read as what it holds", async () => {
  const text = '{"message":"hello"}\n'.repeat(5000);
  assert.ok(recordOf("a", text).length < text.length / 20);
  const [plain, gzipped] = await readAll([recordOf("a", text), recordOf("b", gzipSync(text))]);
  assert.equal(plain.body.toString(), text);
  assert.equal(gzipped.body.toString(), text);
});

test("any text without a zero comes back from its lanes exactly", () => {
  fc.assert(lanesProperty, { seed: 1, numRuns: 300, examples: [[[]], [[Buffer.alloc(2 ** 21, '"ab":')]]] });
});

test("a text is stored in lanes only where that is smaller, and under the same claim", async () => {
  const logs = logLines(1000);
  const alike = logLines(2000).replaceAll(/"id":("\w{32}")/g, '"id":$1,"same":$1,"again":$1');
  for (const [sent, mostOfGzip] of [
    [logs, 0.85],
    [`${logs}\0`, 1.02],
    [alike, 1.02],
  ] as const) {
    const text = Buffer.from(sent);
    const submission = { table: "t", receivedAt: 1, requestId: "a", idempotencyKey: "k", body: gzipSync(text) };
    const record = encodeRecord({ ...submission, text });
    assert.ok(record.length < mostOfGzip * submission.body.length, `${record.length} of ${submission.body.length}`);
    const [packed, asSent] = await readAll([record, encodeRecord(submission)]);
    assert.deepEqual([packed.body.toString(), packed.claim], [sent, asSent.claim]);
  }
});

test("a text from lanes stays as it is while other records are read", async () => {
  const texts = [900, 700, 800].map((count) => Buffer.from(logLines(count).replaceAll("info", `${count}`)));
  const object = texts.map((text) => encodeRecord({ table: "t", receivedAt: 1, requestId: "a", body: text, text }));
  assert.ok(object.every((record) => record[3] === 2));
  const read = async (record) => {
    const copies = [];
    for await (const chunk of record.events()) copies.push(Buffer.from(await setImmediate(chunk)));
    return Buffer.concat(copies);
  };
  const records = await Array.fromAsync(readRecords(object));
  // The second round finds the buffers of the first.
  for (let round = 0; round < 2; round++) assert.deepEqual(await Promise.all(records.map(read)), texts);
});

test("a record that was stored in format 2 is still read", async () => {
  const stored = readFileSync(new URL("../../../../tests/fixtures/lanes.record", import.meta.url));
  const [{ table, body }] = await readAll([stored]);
  assert.deepEqual([stored[3], table, body.toString()], [2, "events", logLines(600)]);
});

test("the claim follows the table, the key and the body, and nothing else", async () => {
  const base = { table: "t", receivedAt: 1, requestId: "a", idempotencyKey: "k", body: Buffer.from("{}") };
  const claimOf = async (change) => (await readAll([encodeRecord({ ...base, ...change })]))[0].claim;
  assert.equal(await claimOf({ receivedAt: 2, requestId: "b" }), await claimOf({}));
  const others = [{}, { table: "u" }, { idempotencyKey: "l" }, { body: Buffer.from("{} ") }];
  assert.equal(new Set(await Promise.all(others.map(claimOf))).size, others.length);
  assert.equal(await claimOf({ idempotencyKey: undefined }), undefined);
});

test("damage to one record costs no other, and its bytes are handed on", async () => {
  await fc.assert(damageProperty, { seed: 1, numRuns: 400 });
});

test("a record inside a user's body is never read as one, wherever its carrier is cut", async () => {
  const carrier = recordOf(
    "carrier",
    Buffer.concat([Buffer.from("{}\n"), recordOf("forged", "{}"), Buffer.from("\n")]),
  );
  for (let cut = 1; cut < carrier.length; cut++) {
    for (const part of [carrier.subarray(0, cut), carrier.subarray(cut)]) {
      const read = await readAll([recordOf("before", "{}"), part, recordOf("after", "{}")]);
      assert.deepEqual(
        read.flatMap(({ requestId }) => requestId ?? []),
        ["before", "after"],
      );
    }
  }
});

test("nor is it when damage supplies its start", async () => {
  const forged = recordOf("forged", "{}");
  const nearMiss = recordOf("carrier", Buffer.concat([Buffer.from("{}\n"), forged.with(0, forged[0] ^ 1)]));
  const carrier = recordOf("carrier", Buffer.concat([Buffer.from("{}\n"), forged]));
  for (let at = 0; at < nearMiss.length; at++) {
    const flipped = [nearMiss.with(at, nearMiss[at] ^ 1)];
    const stumps = [3, 4].map((length) => [carrier.subarray(0, length), carrier.subarray(at)]);
    for (const object of [flipped, ...stumps]) {
      assert.ok((await readAll(object)).every(({ requestId }) => requestId !== "forged"));
    }
  }
});

test("a body that ends as a record begins is not harmed by damage after it", async () => {
  const body = Buffer.from("7bf54c", "hex");
  const [record] = await readAll([recordOf("a", body), Buffer.from("4601", "hex")]);
  assert.deepEqual(record.body, body);
});

test("a damaged record names its table if that can still be read", async () => {
  const [{ table, damaged }] = await readAll([recordOf("a", '{"a":1}').subarray(0, -1)]);
  assert.equal(table, "events");
  assert.ok(damaged);
});

test("a line end after each record is not damage", async () => {
  const read = await readAll([recordOf("a", "{}"), Buffer.from("\n"), recordOf("b", "{}"), Buffer.from("\n")]);
  assert.deepEqual(
    read.map(({ requestId }) => requestId),
    ["a", "b"],
  );
});

test("a long run of damage comes in bounded pieces", async () => {
  const object = Buffer.concat([Buffer.alloc(MAX_FRAME_BYTES + 1, randomBytes(2)), recordOf("a", "{}")]);
  for (const size of [65_536, object.length]) {
    const read = await readAll(cutUp(object, size));
    assert.deepEqual(
      read.map(({ damaged, requestId }) => damaged?.length ?? requestId),
      [MAX_FRAME_BYTES, 1, "a"],
    );
  }
});

test("an intact record of a later format is an error, not damage", async () => {
  await assert.rejects(readAll([encodeFrame(3, [Buffer.from("?")])]), /format 3.*Upgrade landfall/);
});
