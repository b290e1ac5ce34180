import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";

const bytes = (value) => Buffer.from(value);
const read = async (store, key) => Buffer.from((await store.get(key)).body).toString();
const keys = async (store, prefix) => (await Array.fromAsync(store.list(prefix))).map((object) => object.key);

/** What every store must do. `open` gives an empty one. */
export function storeContract(name, open) {
  const behaviour = (title, check) => test(`${name} ${title}`, async (t) => check(await open(t)));

  behaviour("reads back what was put, whole and in part", async (store) => {
    const key = "t/sku=a b+c%20é?#/f.parquet";
    const version = await store.put(key, bytes("0123456789"));
    assert.equal(await read(store, key), "0123456789");
    assert.equal(await text(await store.stream(key)), "0123456789");
    assert.equal(await text(await store.stream(key, { start: 2, end: 5 })), "234");
    const { modified, ...object } = await store.head(key);
    assert.deepEqual(object, { key, size: 10, version });
    assert.ok(modified > 1e12);
    assert.equal((await store.get(key)).version, version);
    assert.equal((await Array.fromAsync(store.list("t/")))[0].version, version);
  });

  behaviour("has nothing at a missing key, a folder or below an object", async (store) => {
    assert.deepEqual(await keys(store, ""), []);
    await store.put("a/b", bytes(""));
    assert.equal(await read(store, "a/b"), "");
    for (const key of ["nothing", "a", "a/b/c"]) {
      assert.deepEqual(
        [await store.get(key), await store.head(key), await store.stream(key)],
        Array(3).fill(undefined),
      );
      assert.equal(await store.delete(key), true);
    }
    assert.deepEqual(await keys(store, ""), ["a/b"]);
  });

  behaviour("lets one of many conditional writers win", async (store) => {
    const race = async (label, condition) => {
      const results = await Promise.all([1, 2, 3, 4].map((n) => store.put("k", bytes(label + n), condition)));
      assert.equal(results.filter(Boolean).length, 1);
      assert.equal(await read(store, "k"), label + (results.findIndex(Boolean) + 1));
      return results.find(Boolean);
    };
    assert.equal(await store.put("k", bytes("x"), { ifVersion: '"none"' }), false);
    const first = await race("first", { ifAbsent: true });
    const second = await race("again", { ifVersion: first });
    assert.equal(await store.delete("k", { ifVersion: first }), false);
    assert.equal(await store.delete("k", { ifVersion: second }), true);
    assert.equal(await store.put("k", bytes("x"), { ifVersion: second }), false);
    assert.deepEqual(await keys(store, ""), []);
  });

  behaviour("lists by prefix in byte order", async (store) => {
    const all = ["a-b", "a/x/1", "a/y", "a0/z", "b/～", "b/😀"];
    for (const key of all.toReversed()) await store.put(key, bytes(key));
    assert.deepEqual(await keys(store, ""), all);
    assert.deepEqual(await keys(store, "a"), all.slice(0, 4));
    assert.deepEqual(await keys(store, "a/x"), ["a/x/1"]);
    assert.deepEqual(await Array.fromAsync(store.folders("a/")), ["x"]);
    await store.delete("a/x/1");
    assert.deepEqual(await Array.fromAsync(store.folders("a/")), []);
  });

  behaviour("copies without replacing", async (store) => {
    await store.put("from/é +1", bytes("one"));
    await store.put("from/2", bytes("two"));
    assert.equal(await store.copy("from/é +1", "to/f"), true);
    assert.equal(await store.copy("from/2", "to/f"), true);
    assert.equal(await store.copy("from/3", "to/g"), false);
    await store.put("from/é +1", bytes("changed"));
    assert.equal(await read(store, "to/f"), "one");
    assert.deepEqual(await keys(store, "to/"), ["to/f"]);
  });

  behaviour("says what an object was retired by, if it keeps the object", async (store) => {
    await store.put("requests/f", bytes("staged"));
    assert.equal(await store.retiredBy?.("requests/f"), undefined);
    await store.retire("requests/f", undefined, "a-batch");
    assert.equal(await store.isRetired("requests/f"), true);
    assert.equal(await store.retiredBy?.("requests/f"), (await store.head("requests/f")) && "a-batch");
    assert.equal(await store.retiredBy?.("requests/missing"), undefined);
  });

  behaviour("retires only the version that it is asked to", async (store) => {
    const old = await store.put("inbox/f", bytes("old"));
    const current = await store.put("inbox/f", bytes("new"));
    await store.retire("inbox/f", old);
    assert.equal(await store.isRetired("inbox/f"), false);
    await store.retire("inbox/f", current);
    assert.equal(await store.isRetired("inbox/f"), true);
    await store.put("inbox/f", bytes("newer"));
    assert.equal(await store.isRetired("inbox/f"), false);
    await store.retire("inbox/missing");
    assert.equal(await store.isRetired("inbox/missing"), true);
  });
}
