// The buckets, Firehose, the queue and the claims, as one process at a time sees them.
import { storeClaims } from "@landfall/core/land/claims";
import { PLAN_LIMITS } from "@landfall/core/land/plan";
import { memoryStore } from "@landfall/core/store/testing/memory";
import { checkConfig } from "@landfall/core/table/define";
import { createObserver } from "./observer.ts";

export const START = Date.parse("2026-03-14T10:00:00Z");

function define(n, names, compaction) {
  const table = { columns: { id: "string", ts: "timestamp", n }, time: "ts", unknownFields: "drop", compaction };
  const tables = Object.fromEntries(names.map((name) => [name, table]));
  return checkConfig({ database: "simulation", tables }, { now: START });
}

/** In the order of their deploys: a column is widened, a table is removed, and it is put back. */
const deploysOf = (compaction) => [
  define("int", ["events", "other"], compaction),
  define("bigint", ["events", "other"], compaction),
  define("bigint", ["events"], compaction),
  define("bigint", ["events", "other"], compaction),
];
const DEPLOYS = { plain: deploysOf(false), compacted: deploysOf(true) };

/** Small enough for a test's files to be parked: each alone, or together. */
const LIMITS = [
  PLAN_LIMITS,
  { inlineBytes: 0, aloneBytes: 0, packBytes: 0 },
  { inlineBytes: 600, aloneBytes: 1 << 20, packBytes: 1 << 20 },
];

export function createWorld(random, bug = (pipeline) => pipeline) {
  const now = () => world.time;
  const lake = memoryStore({ name: "lake", now });
  const staging = memoryStore({ name: "staging", now });
  const claims = storeClaims(memoryStore({ now }));
  const limits = random.pick(LIMITS);
  const compaction = random.chance(0.5);

  function through(call, store, afterWrite) {
    const seen = { ...store };
    for (const method of ["get", "stream", "head", "isRetired", "retiredBy", "retire"]) {
      seen[method] = (...args) => call(`${method} ${args[0]}`, () => store[method](...args));
    }
    for (const method of ["put", "copy", "delete"]) {
      seen[method] = (...args) => {
        const key = args[method === "copy" ? 1 : 0];
        return call(`${method} ${key}`, async () => {
          const result = await store[method](...args);
          if (result) await afterWrite(key, method === "put" ? args[1] : undefined);
          return result;
        });
      };
    }
    for (const method of ["list", "folders"]) {
      seen[method] = async function* (prefix) {
        yield* await call(`${method} ${prefix}`, () => Array.fromAsync(store[method](prefix)));
      };
    }
    return seen;
  }

  async function lakeChanged(key, body) {
    if (!key.startsWith("_") || key.startsWith("_landfall/data/")) return world.observer.look();
    if (!body || !key.startsWith("_landfall/journals/staged/")) return;
    const { plan, memo } = JSON.parse(body.toString("utf8", 0, body.indexOf("\n")));
    if (plan && !(await staging.isRetired(memo.key))) {
      world.accounted += plan.counts.landed + plan.counts.rejected + plan.counts.duplicate;
    }
  }

  function staged(key, body) {
    world.queue.push(key);
    if (!key.startsWith("requests/")) return;
    for (const [, index] of body.toString("latin1").matchAll(/"requestId":"(\d+)-/g)) {
      const { ids, key: idempotencyKey } = world.requests[index];
      world.received += ids.length;
      for (const id of ids) world.observer.due.set(id, idempotencyKey ? 1 : (world.observer.due.get(id) ?? 0) + 1);
    }
  }

  const world = {
    time: START,
    compaction,
    definitions: compaction ? DEPLOYS.compacted : DEPLOYS.plain,
    deployed: 0,
    lake,
    staging,
    observer: createObserver(lake, now),
    requests: [],
    /** Records in Firehose, and the keys that SQS has yet to deliver. */
    buffered: [],
    queue: [],
    /** Events in staged requests, and what the batches that took them say they landed, rejected or skipped. */
    received: 0,
    accounted: 0,

    async stage(key, body) {
      await staging.put(key, body);
      staged(key, body);
    },

    /** While a deploy rolls out, some functions still run the definition before it. */
    pipeline(call, mayLag = false) {
      const take = (...args) => call("claim", () => claims.take(...args));
      return bug({
        definition: world.definitions[Math.max(0, world.deployed - Number(mayLag && random.chance(0.3)))],
        lake: through(call, lake, lakeChanged),
        staging: through(call, staging, staged),
        claims: { take },
        limits,
      });
    },
  };
  return world;
}
