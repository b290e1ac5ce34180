import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { CLAIM_LIFE_MS } from "@landfall/core/land/claims";
import { MAX_INBOX_BYTES } from "@landfall/core/land/inbox";
import { addCounts, noCounts } from "@landfall/core/land/plan";
import { landStaged } from "@landfall/core/land/staged";
import { sweepStaging, tidy } from "@landfall/core/land/sweep";
import { landNow } from "@landfall/core/land/wait";
import { memoryStore } from "@landfall/core/store/testing/memory";
import { landHandler } from "../functions/handlers/land.ts";
import { createScheduler, seeded } from "./simulation/scheduler.ts";
import * as support from "./support/pipeline.ts";
import { rowsIn } from "./support/rows.ts";
import { sqsEvent } from "./support/sqs.ts";

const { ARRIVAL, dailyTable, definitionOf, failingOnce, idsIn, keysIn, lines, memoryPipeline, record } = support;
const ALWAYS_PARK = { inlineBytes: 0, aloneBytes: 0, packBytes: 0 };
const DAY = 86_400_000;

async function invoke(pipeline, event) {
  const [errors, measures] = [[], []];
  const telemetry = {
    info() {},
    error: (_, { error }) => errors.push(error?.message),
    measure: (m) => measures.push(m),
  };
  const { batchItemFailures } = await landHandler({ pipeline: async () => pipeline, telemetry })(event);
  return { failed: batchItemFailures.map(({ itemIdentifier }) => itemIdentifier), errors, measures };
}

async function stage(pipeline, key, ...parts) {
  await pipeline.staging.put(key, Buffer.concat(parts));
  return invoke(pipeline, sqsEvent([key]));
}

function scheduled(store, call) {
  const seen = { ...store };
  for (const method of ["get", "head", "stream", "put", "delete", "retire", "isRetired", "retiredBy"]) {
    seen[method] = (...args) => call(`${method} ${args[0]}`, () => store[method](...args));
  }
  return seen;
}

test("a batch whose second file fails reports it, and its retry writes the same keys and each row once", async () => {
  const pipeline = memoryPipeline();
  const flaky = { ...pipeline, lake: failingOnce(pipeline.lake, "put", /dt=2026-03-15/) };
  const first = await stage(flaky, "requests/a", record(lines(1, { id: 2, ts: "2026-03-15T00:00:00Z" })));
  assert.deepEqual(first.failed, ["0"]);
  const [written] = await keysIn(pipeline.lake, "events/");

  // The retry meets a definition that would reject both events.
  const definition = definitionOf({ events: dailyTable({ extra: { type: "int", required: true } }) });
  const retry = await invoke({ ...pipeline, definition }, sqsEvent(["requests/a", "requests/a"]));
  assert.deepEqual([retry.failed, retry.measures.map(({ landed }) => landed)], [[], [2, 0]]);
  assert.deepEqual(await idsIn(pipeline.lake), [1, 2]);
  const keys = await keysIn(pipeline.lake);
  assert.deepEqual([keys.length, keys[0]], [2, written], "no bookkeeping is left");
});

test("the usual batch costs three writes that S3 bills", async () => {
  const pipeline = memoryPipeline();
  await pipeline.staging.put("requests/a", record(lines(1, 2)));
  const billed = [];
  for (const store of [pipeline.lake, pipeline.staging]) {
    for (const method of ["put", "copy", "list", "retire"]) {
      const real = store[method];
      store[method] = (...args) => billed.push(method) && real(...args);
    }
  }
  await landStaged(pipeline, "requests/a");
  assert.deepEqual(billed, ["put", "put", "retire"]);
});

test("however callers race for an object, just one of them counts its batch", async () => {
  for (let seed = 0; seed < 200; seed++) {
    const pipeline = memoryPipeline();
    const keyed = record(lines(1, 2, { id: "x" }), { idempotencyKey: "k" });
    // Every other object holds only duplicates, so its batch has no file to tell it by.
    if (seed % 2) await stage(pipeline, "requests/first", keyed);
    await pipeline.staging.put("requests/a", keyed);
    const scheduler = createScheduler(seeded(seed));
    const total = noCounts();
    for (let caller = 0; caller < 3; caller++) {
      scheduler.spawn("land", async (call) => {
        const [lake, staging] = [pipeline.lake, pipeline.staging].map((store) => scheduled(store, call));
        addCounts(total, await landStaged({ ...pipeline, lake, staging }, "requests/a"));
      });
    }
    await scheduler.run(() => false);
    const expected = seed % 2 ? { duplicate: 3 } : { landed: 2, rejected: 1, files: 2 };
    assert.deepEqual(total, { ...noCounts(), ...expected }, scheduler.trace.join("\n"));
    assert.deepEqual([await idsIn(pipeline.lake), await keysIn(pipeline.lake, "_landfall/")], [[1, 2], []]);
  }
});

test("a batch whose function died after the done mark is counted by the retry", async () => {
  const pipeline = memoryPipeline();
  await stage({ ...pipeline, lake: failingOnce(pipeline.lake, "delete", /journals/) }, "requests/a", record(lines(1)));
  const { measures } = await invoke(pipeline, sqsEvent(["requests/a", "requests/a"]));
  assert.deepEqual([measures.map(({ landed }) => landed), await keysIn(pipeline.lake, "_landfall/")], [[1, 0], []]);
});

test("keys are decoded, the test event is ignored, and only the messages that failed are reported", async () => {
  const pipeline = memoryPipeline();
  await pipeline.staging.put("inbox/events/a b+é.json", lines(1));
  await pipeline.staging.put("misplaced.json", lines(2));
  await pipeline.staging.put("inbox/events/", Buffer.alloc(0));
  const event = sqsEvent(["inbox/events/a b+é.json", "misplaced.json", "inbox/events/", "requests/expired"]);
  event.Records.push({ messageId: "test", body: '{"Event":"s3:TestEvent"}' }, { messageId: "junk", body: "hello" });
  const { failed, errors } = await invoke(pipeline, event);
  assert.deepEqual(failed, ["1", "junk"]);
  assert.match(errors[0], /misplaced.json stays in staging.*inbox\/<table>\//);
  assert.deepEqual(await idsIn(pipeline.lake), [1]);
});

test("a removed table's events wait in staging, and neither hold back nor double the others", async () => {
  const pipeline = memoryPipeline();
  const gone = record(lines(2), { table: "gone", idempotencyKey: "k" });
  const first = await stage(
    pipeline,
    "requests/a",
    record(lines(1)),
    gone,
    Buffer.from("noise"),
    gone,
    record(lines(3)),
  );
  assert.deepEqual([first.failed, first.measures[0].landed], [["0"], 2]);
  assert.match(first.errors[0], /"gone", which the definition lacks/);
  assert.equal((await sweepStaging(pipeline)).failures.length, 1);

  pipeline.definition = definitionOf({ events: dailyTable(), gone: dailyTable() });
  const { landed, duplicate, failures } = await sweepStaging(pipeline);
  assert.deepEqual([landed, duplicate, failures], [1, 1, []]);
  assert.deepEqual([await idsIn(pipeline.lake), await idsIn(pipeline.lake, "gone")], [[1, 3], [2]]);
  assert.deepEqual(
    (await rowsIn(pipeline.lake, "events_rejects")).map(({ reason, raw }) => [reason, raw]),
    [["damaged_input", "noise"]],
  );
  assert.equal(await pipeline.staging.isRetired("requests/a"), true);
});

test("a key is remembered with its body for 30 days", async () => {
  const pipeline = memoryPipeline();
  const keyed = (id, after = 0) => record(lines(id), { idempotencyKey: "k", receivedAt: ARRIVAL + after });
  await stage(pipeline, "requests/a", keyed(1), keyed(2), keyed(1), keyed(1, CLAIM_LIFE_MS));
  assert.deepEqual(await idsIn(pipeline.lake), [1, 2]);
  await stage(pipeline, "requests/b", keyed(1, CLAIM_LIFE_MS + 1));
  assert.deepEqual(await idsIn(pipeline.lake), [1, 1, 2]);
});

test("claims are taken many at a time, but not all at once", async () => {
  const pipeline = memoryPipeline();
  let [open, most] = [0, 0];
  pipeline.claims = {
    async take(_, candidate) {
      most = Math.max(most, ++open);
      await new Promise(setImmediate);
      open--;
      return candidate;
    },
  };
  await stage(
    pipeline,
    "requests/a",
    ...Array.from({ length: 200 }, (_, id) => record(lines(id), { idempotencyKey: "k" })),
  );
  assert.ok(most >= 16 && most <= 64, `${most} at once`);
});

test("a request that waits lands the copy that owns its claim", async () => {
  const pipeline = memoryPipeline();
  const keyed = record(lines(1), { idempotencyKey: "k" });
  const crashed = { ...pipeline, lake: failingOnce(pipeline.lake, "put", /journals/) };
  await stage(crashed, "requests/buffered", keyed, record(lines(2), { table: "gone" }));
  assert.deepEqual(await idsIn(pipeline.lake), []);
  const { landed, duplicate } = await landNow(pipeline, "requests/direct/1", keyed);
  assert.deepEqual([landed, duplicate, await idsIn(pipeline.lake)], [1, 1, [1]]);
});

test("a producer's stream lands, and a cut-off record goes to rejects", async () => {
  const pipeline = memoryPipeline();
  const cut = gzipSync(lines(2)).subarray(0, 20);
  const { measures } = await stage(pipeline, "streams/events/2026/a", lines(1), cut, gzipSync(lines(3)));
  assert.deepEqual([await idsIn(pipeline.lake), measures[0].received], [[1, 3], 3]);
  const [reject] = await rowsIn(pipeline.lake, "events_rejects");
  assert.deepEqual([reject.reason, Buffer.from(reject.raw_base64, "base64")], ["damaged_input", cut]);
});

test("an inbox key lands once for each content", async () => {
  const pipeline = memoryPipeline();
  for (const id of [1, 1, 2, 2]) await stage(pipeline, "inbox/events/f.gz", gzipSync(lines(id)));
  assert.deepEqual(await idsIn(pipeline.lake), [1, 2]);
  assert.equal(await pipeline.staging.isRetired("inbox/events/f.gz"), true);
});

test("an inbox file that is cut off or too large stays whole in staging, and lands once when it is mended", async () => {
  const pipeline = memoryPipeline();
  const key = "inbox/events/f.gz";
  const whole = gzipSync(lines(1, 2));
  const cut = await stage(pipeline, key, whole.subarray(0, -4));
  assert.match(cut.errors[0], /f.gz stays in staging, and none of it has landed.*cut off/);
  const head = async () => ({ ...(await pipeline.staging.head(key)), size: MAX_INBOX_BYTES + 1 });
  const large = await invoke({ ...pipeline, staging: { ...pipeline.staging, head } }, sqsEvent([key]));
  assert.match(large.errors[0], /over 2 GiB of JSON/);
  assert.deepEqual([await keysIn(pipeline.lake), await pipeline.staging.isRetired(key)], [[], false]);
  await stage(pipeline, key, whole);
  assert.deepEqual(await idsIn(pipeline.lake), [1, 2]);
});

test("tidying deletes what a crash abandoned, and keeps what a committed batch needs", async () => {
  const pipeline = { ...memoryPipeline(), limits: ALWAYS_PARK };
  const { lake } = pipeline;
  await stage({ ...pipeline, lake: failingOnce(lake, "put", /journals/) }, "requests/a", record(lines(1)));
  await stage({ ...pipeline, lake: failingOnce(lake, "copy", /./) }, "requests/b", record(lines(2)));
  await tidy(pipeline, ARRIVAL + DAY);
  assert.equal((await keysIn(lake, "_landfall/parked/")).length, 2);
  await tidy(pipeline, ARRIVAL + 8 * DAY);
  assert.equal((await keysIn(lake, "_landfall/parked/")).length, 1);
  await sweepStaging(pipeline);
  assert.deepEqual([await idsIn(lake), await keysIn(lake, "_landfall/")], [[1, 2], []]);
});

test("a committed batch that has lost its files fails, and is not marked done", async () => {
  const pipeline = { ...memoryPipeline(), limits: ALWAYS_PARK };
  await stage({ ...pipeline, lake: failingOnce(pipeline.lake, "copy", /./) }, "requests/a", record(lines(1)));
  for (const key of await keysIn(pipeline.lake, "_landfall/parked/")) await pipeline.lake.delete(key);
  await assert.rejects(landStaged(pipeline, "requests/a"), /is missing from the lake/);
  assert.equal(await pipeline.staging.isRetired("requests/a"), false);
});

test("a large batch deletes what crashes left parked a week before", async (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: ARRIVAL });
  const pipeline = { ...memoryPipeline(), limits: ALWAYS_PARK };
  const { lake } = pipeline;
  await stage({ ...pipeline, lake: failingOnce(lake, "put", /journals/) }, "requests/a", record(lines(1)));
  await landStaged(pipeline, "requests/a");
  assert.equal((await keysIn(lake, "_landfall/parked/")).length, 1);
  t.mock.timers.tick(8 * DAY);
  await stage(pipeline, "requests/b", record(lines(2)));
  assert.deepEqual([await idsIn(lake), await keysIn(lake, "_landfall/")], [[1, 2], []]);
});

test("a pipeline with another staging on the same lake leaves a batch under way alone", async () => {
  const pipeline = { ...memoryPipeline(), staging: memoryStore({ name: "staging" }), limits: ALWAYS_PARK };
  const { lake } = pipeline;
  const other = { ...pipeline, staging: memoryStore({ name: "elsewhere" }) };
  const copy = (from, to) => tidy(other).then(() => lake.copy(from, to));
  const { failed } = await stage({ ...pipeline, lake: { ...lake, copy } }, "requests/a", record(lines(1)));
  assert.deepEqual([failed, await idsIn(lake)], [[], [1]]);
});

test("a download that breaks off is tried again, and is not taken for a damaged object", async () => {
  const zipped = gzipSync(lines(1, 2));
  const objects = { "requests/a": record(zipped), "streams/events/a": zipped, "inbox/events/a": zipped };
  for (const [key, body] of Object.entries(objects)) {
    const pipeline = memoryPipeline();
    async function* half() {
      yield body.subarray(0, body.length >> 1);
      throw Object.assign(new Error("aborted"), { code: "ECONNRESET" });
    }
    const first = await stage({ ...pipeline, staging: { ...pipeline.staging, stream: async () => half() } }, key, body);
    await landStaged(pipeline, key);
    assert.deepEqual([first.errors, await idsIn(pipeline.lake)], [["aborted"], [1, 2]], key);
  }
});
