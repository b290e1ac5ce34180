import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { firehoseBuffer } from "@landfall/core/ingest/firehose";
import { logLines } from "@landfall/core/staging/testing/lanes";
import { createIngest } from "./support/ingest.ts";

Object.assign(process.env, {
  AWS_ACCESS_KEY_ID: "test",
  AWS_SECRET_ACCESS_KEY: "test",
  AWS_REGION: "us-east-1",
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_PROFILE: "",
});

const FAULTS = {
  slowDown: [500, "ServiceUnavailableException"],
  throttled: [400, "ThrottlingException"],
  denied: [400, "AccessDeniedException"],
};

/** Ingest, through the real SDK, on a Firehose that holds to PutRecord's limits and fails as `script` says. */
async function onFirehose(t, script = []) {
  let calls = 0;
  const server = createServer(async (request, response) => {
    const { DeliveryStreamName, Record } = await json(request);
    const data = Buffer.from(Record.Data, "base64");
    const step = script[calls++];
    const reply = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    const fail = (status, __type) => reply(status, { __type, message: __type });
    if (request.headers["x-amz-target"] !== "Firehose_20150804.PutRecord")
      return fail(400, "UnknownOperationException");
    if (DeliveryStreamName !== "requests") return fail(400, "ResourceNotFoundException");
    if (data.length > 1_024_000) return fail(400, "ValidationException");
    if (step in FAULTS) return fail(...FAULTS[step]);
    ingest.buffered.push(data);
    if (step === "replyLost") return response.destroy();
    reply(200, { RecordId: String(calls), Encrypted: false });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  process.env.AWS_ENDPOINT_URL_FIREHOSE = `http://127.0.0.1:${server.address().port}`;
  // The SDK's pauses are a random share of its backoff.
  t.mock.method(Math, "random", () => 0.001);
  const buffer = firehoseBuffer("requests");
  const ingest = createIngest({ events: { columns: { n: "int", s: "string" } } }, { buffer });
  return { ...ingest, buffer, calls: () => calls };
}

test("throttling is retried, and 202 comes only once the record is in", async (t) => {
  const ingest = await onFirehose(t, ["slowDown", "throttled", "slowDown", "slowDown"]);
  assert.equal((await ingest.send('{"n":1}\n{"n":2}')).status, 202);
  assert.deepEqual([ingest.calls(), ingest.buffered.length], [5, 1]);
  await ingest.land();
  assert.equal((await ingest.rows()).length, 2);
});

test("a batch takes less of Firehose than its gzip, however it was sent, and lands once as it was", async (t) => {
  const ingest = await onFirehose(t);
  const text = `${logLines(6000)}{"n":"no number"}`;
  for (const body of [text, gzipSync(text), zstdCompressSync(text)]) {
    assert.equal((await ingest.send(body, { headers: { "idempotency-key": "k" } })).body.accepted, 6000);
    assert.ok(ingest.buffered.at(-1).length < 0.85 * gzipSync(text).length);
  }
  ingest.buffered.reverse();
  await ingest.land();
  const landed = (await ingest.rows()).map(({ n, _extra }) => ({ n, ...JSON.parse(_extra) }));
  const sent = text.split("\n", 6000).map((line) => JSON.parse(line));
  assert.deepEqual(
    landed.sort((a, b) => a.n - b.n),
    sent,
  );
  assert.deepEqual(
    (await ingest.rows("events_rejects")).map(({ raw }) => raw),
    ['{"n":"no number"}'],
  );
});

test("throttling that goes on is a 503", async (t) => {
  const ingest = await onFirehose(t, Array(20).fill("slowDown"));
  assert.deepEqual([(await ingest.send("{}")).status, ingest.calls()], [503, 5]);
});

test("a fault that no retry mends is a 503 at once, and is logged", async (t) => {
  const ingest = await onFirehose(t, ["denied"]);
  assert.deepEqual([(await ingest.send("{}")).status, ingest.calls()], [503, 1]);
  assert.equal(ingest.telemetry.logs[0].error.name, "AccessDeniedException");
});

test("a put that wrote but lost its reply is in twice, and with a key it lands once", async (t) => {
  const ingest = await onFirehose(t, ["replyLost"]);
  assert.equal((await ingest.send('{"n":1}', { headers: { "idempotency-key": "k" } })).status, 202);
  assert.equal(ingest.buffered.length, 2);
  await ingest.land();
  assert.equal((await ingest.rows()).length, 1);
});

test("Firehose takes the largest record that the buffer offers, and a larger request goes round it", async (t) => {
  const ingest = await onFirehose(t);
  await ingest.buffer.put(Buffer.alloc(ingest.buffer.maxRecordBytes));
  await assert.rejects(ingest.buffer.put(Buffer.alloc(ingest.buffer.maxRecordBytes + 1)));
  assert.equal((await ingest.send(JSON.stringify({ s: randomBytes(1_030_000).toBase64() }))).status, 202);
  assert.deepEqual([ingest.calls(), ingest.pipeline.staging.objects.size], [2, 1]);
});
