import { closeSync, open, read, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { UsageError } from "@landfall/core/errors";
import type { LoadSource } from "@landfall/core/land/load-source";
import { didYouMean } from "@landfall/core/table/lookup";
import { isHidden } from "@landfall/core/table/projection";
import { plural } from "./terminal/format.ts";
import { awaitTyping, note } from "./terminal/print.ts";

const CHUNK_BYTES = 1 << 20;
const readInto = promisify(read);

/**
 * Expands files, folders, s3:// objects or prefixes and `-`, in order and each source once. Reads none of them.
 * A file is known by its real, absolute path, an object by its URL, and standard input as "stdin".
 */
export async function findSources(args: string[]): Promise<LoadSource[]> {
  const sources = new Map<string, LoadSource>();
  for (const arg of args) {
    const hidden: string[] = [];
    const found =
      arg === "-"
        ? [{ path: "stdin", chunks: standardInput }]
        : await Array.fromAsync(arg.startsWith("s3://") ? inBucket(arg, hidden) : onDisk(arg, hidden));
    if (hidden.length > 0) {
      note(`Left out ${plural(hidden.length, "hidden name")} in ${arg}, such as ${hidden[0]}. Name one to read it.`);
    }
    if (found.length === 0) throw new UsageError(`There is no file to read in ${arg}.`);
    for (const source of found) sources.set(source.path, source);
  }
  return [...sources.values()];
}

/** At a terminal, a command that waits for its input in silence seems to hang. */
export function standardInput(): AsyncIterable<Uint8Array> {
  if (process.stdin.isTTY) awaitTyping();
  return process.stdin;
}

/** Undefined if a pipe is among them. */
export function totalSize(sources: LoadSource[]): number | undefined {
  const total = sources.reduce((sum, source) => sum + (source.size ?? Number.NaN), 0);
  return Number.isNaN(total) ? undefined : total;
}

/** Copies of all the chunks. `tooLarge` is the message for more than `maxBytes`. */
export function holdChunks(chunks: AsyncIterable<Uint8Array>, maxBytes: number, tooLarge: string): Promise<Buffer[]> {
  let size = 0;
  return Array.fromAsync(chunks, (chunk) => {
    size += chunk.length;
    if (size > maxBytes) throw new UsageError(tooLarge);
    return Buffer.from(chunk);
  });
}

function* onDisk(name: string, hidden: string[], visited = new Set<string>()): Iterable<LoadSource> {
  const stats = statSync(name, { bigint: true, throwIfNoEntry: false });
  if (!stats) throw new UsageError(`${name} does not exist.${adviceOnMissing(name)}`);
  if (stats.isDirectory()) {
    const folder = realpathSync.native(name);
    // A link may lead back to a folder above it.
    if (visited.has(folder)) return;
    visited.add(folder);
    for (const entry of readdirSync(name).sort()) {
      if (isHidden(entry)) hidden.push(entry);
      else yield* onDisk(join(name, entry), hidden, visited);
    }
  } else if (stats.isFile()) {
    const path = realpathSync.native(name);
    // `cp -p` and archives set the modification time, so other bytes can have the same one. Nothing sets the change time.
    const version = `${stats.size}-${stats.mtimeNs}-${stats.ctimeNs}`;
    yield { path, size: Number(stats.size), version, chunks: () => readFile(path, true) };
  } else {
    yield { path: name, chunks: () => readFile(name) };
  }
}

function adviceOnMissing(name: string): string {
  if (/^\w+:\/\//.test(name)) return " Only s3:// addresses are read. Pipe any other in, and give - as the file.";
  if (/^\s*[{[]/.test(name)) return " To pass JSON itself, pipe it in and give - as the file.";
  const folder = dirname(name);
  const guess =
    statSync(folder, { throwIfNoEntry: false })?.isDirectory() && didYouMean(basename(name), readdirSync(folder));
  return guess ? ` ${guess}` : "";
}

const spares: Buffer[] = [];

/** The next chunk is read while the last is in use. A pipe is not read ahead, since its reader may stop at any time. */
async function* readFile(path: string, ahead = false): AsyncIterable<Uint8Array> {
  // Loading node:fs/promises would add a millisecond or two to every start.
  const file = await promisify(open)(path, "r");
  using _ = { [Symbol.dispose]: () => closeSync(file) };
  const buffers = [0, 1].map(() => spares.pop() ?? Buffer.allocUnsafeSlow(CHUNK_BYTES));
  const readNext = () => readInto(file, buffers.reverse()[0], 0, CHUNK_BYTES, null);
  let next: ReturnType<typeof readNext> | undefined;
  try {
    for (;;) {
      const { bytesRead, buffer } = await (next ?? readNext());
      if (bytesRead === 0) break;
      next = ahead ? readNext() : undefined;
      next?.catch(() => {});
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await next?.catch(() => {});
  }
  spares.push(...buffers);
}

/** The object with exactly this key if there is one, else every object whose key starts with it. */
async function* inBucket(url: string, hidden: string[]): AsyncIterable<LoadSource> {
  const [bucket, ...path] = url.slice("s3://".length).split("/");
  const prefix = path.join("/");
  const { openStore } = await import("@landfall/core/store/open");
  const store = await openStore(`s3://${bucket}`);
  const exact = path.at(-1) ? await store.head(prefix) : undefined;
  for await (const { key, size, version } of exact ? [exact] : store.list(prefix)) {
    // The S3 console stands an empty object in for a folder.
    if (key.endsWith("/")) continue;
    const below = key.split("/").slice(Math.max(0, path.length - 1));
    if (!exact && below.some((name) => name !== path.at(-1) && isHidden(name))) {
      hidden.push(below.join("/"));
      continue;
    }
    yield {
      path: store.address(key),
      size,
      version,
      async *chunks() {
        const body = await store.stream(key);
        if (!body) throw new UsageError(`${store.address(key)} was deleted before it could be read.`);
        yield* body;
      },
    };
  }
}
