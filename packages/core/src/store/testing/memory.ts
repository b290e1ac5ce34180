import { hash } from "node:crypto";

/** A store that behaves as a bucket does: versions follow content, and a retired object stays until it is deleted. */
export function memoryStore({ name = "memory", now = Date.now } = {}) {
  const objects = new Map();
  const sortedKeys = (prefix) =>
    [...objects.keys()]
      .filter((key) => key.startsWith(prefix))
      .sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const describe = (key) => {
    const object = objects.get(key);
    return object && { key, size: object.body.length, modified: object.modified, version: object.version };
  };
  const holds = (key, condition) =>
    !condition || ("ifAbsent" in condition ? !objects.has(key) : objects.get(key)?.version === condition.ifVersion);

  return {
    objects,
    address: (key) => `s3://${name}/${key}`,
    async put(key, body, condition) {
      if (!holds(key, condition)) return false;
      const version = hash("md5", body);
      objects.set(key, { body: Buffer.from(body), version, modified: now() });
      return version;
    },
    async get(key) {
      const object = objects.get(key);
      return object && { body: Buffer.from(object.body), version: object.version };
    },
    async stream(key, range) {
      const body = objects.get(key)?.body;
      if (!body) return undefined;
      return (async function* () {
        yield Buffer.from(body.subarray(range?.start, range?.end));
      })();
    },
    head: async (key) => describe(key),
    async *list(prefix) {
      yield* sortedKeys(prefix).map(describe);
    },
    async *folders(prefix) {
      const paths = sortedKeys(prefix).map((key) => key.slice(prefix.length).split("/"));
      yield* new Set(paths.filter((path) => path.length > 1).map((path) => path[0]));
    },
    async copy(from, to) {
      if (!objects.has(from)) return false;
      if (!objects.has(to)) objects.set(to, { ...objects.get(from), modified: now(), retired: false, by: undefined });
      return true;
    },
    async delete(key, condition) {
      if (!holds(key, condition)) return false;
      objects.delete(key);
      return true;
    },
    async retire(key, version, by) {
      const object = objects.get(key);
      if (object && (version === undefined || version === object.version)) Object.assign(object, { retired: true, by });
    },
    isRetired: async (key) => !objects.has(key) || objects.get(key).retired === true,
    retiredBy: async (key) => objects.get(key)?.by,
  };
}
