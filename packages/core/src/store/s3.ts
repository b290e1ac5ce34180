import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import {
  CopyObjectCommand,
  DeleteObjectCommand,
  DeleteObjectTaggingCommand,
  GetObjectCommand,
  GetObjectTaggingCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  PutObjectTaggingCommand,
  S3Client,
  type S3ServiceException,
} from "@aws-sdk/client-s3";
import { UsageError } from "../errors.ts";
import type { Store } from "./store.ts";

/** The tag that the staging bucket's lifecycle rule expires. */
const DONE = { Key: "landfall", Value: "done" };
const DONE_BY = "landfall-batch";
/** By itself the SDK waits for ever on a connection that has gone silent. */
const CLIENT = { followRegionRedirects: true, requestHandler: { socketTimeout: 30_000 } };
/** How often in a row a download may break off without having given a byte. */
const MAX_FRUITLESS_TRIES = 3;

/** A store under `s3://bucket` or `s3://bucket/prefix`. */
export function s3Store(url: string, client = new S3Client(CLIENT)): Store {
  const [, Bucket, path] = /^s3:\/\/([^/]+)\/?(.*?)\/?$/s.exec(url) ?? [];
  if (!Bucket) throw new UsageError(`${JSON.stringify(url)} names no bucket. Write it as s3://bucket/prefix.`);
  const base = path ? `${path}/` : "";
  const at = (key: string) => ({ Bucket, Key: base + key });

  async function* pages(prefix: string, Delimiter?: string) {
    let ContinuationToken: string | undefined;
    do {
      const request = { Bucket, Prefix: base + prefix, Delimiter, ContinuationToken };
      const page = await client.send(new ListObjectsV2Command(request));
      yield page;
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
  }

  /** The SDK retries a request, but not a body that breaks off. That goes on from where it broke, in the same version. */
  async function download(key: string, range?: { start: number; end: number }) {
    async function request(Range?: string, IfMatch?: string) {
      const reply = await client.send(new GetObjectCommand({ ...at(key), Range, IfMatch }));
      // An error that comes before the first read would end the process. The reader still gets it.
      const body = (reply.Body as Readable).on("error", () => {});
      return { body, version: reply.ETag as string, length: Number(reply.ContentLength) };
    }
    const first = await unlessMissing(request(range && `bytes=${range.start}-${range.end - 1}`));
    if (!first) return undefined;
    const { version, length } = first;

    async function* chunks(body: Readable): AsyncGenerator<Uint8Array> {
      let position = range?.start ?? 0;
      const end = position + length;
      for (let fruitless = 1; ; fruitless++) {
        try {
          for await (const chunk of body) {
            position += chunk.length;
            fruitless = 0;
            yield chunk;
          }
          return;
        } catch (error) {
          const { code, name } = error as NodeJS.ErrnoException;
          const brokeOff = position < end && (code === "ECONNRESET" || name === "TimeoutError");
          if (!brokeOff || fruitless === MAX_FRUITLESS_TRIES) throw error;
          ({ body } = await request(`bytes=${position}-${end - 1}`, version));
        }
      }
    }
    return { chunks: chunks(first.body), version };
  }

  /** Undefined if the object is missing. */
  async function tagsOf(key: string) {
    const reply = await unlessMissing(client.send(new GetObjectTaggingCommand(at(key))));
    return reply && new Map(reply.TagSet?.map(({ Key, Value }) => [Key, Value]));
  }

  const store: Store = {
    address: (key) => `s3://${Bucket}/${base}${key}`,

    async put(key, Body, condition) {
      const headers = condition && ("ifAbsent" in condition ? { IfNoneMatch: "*" } : { IfMatch: condition.ifVersion });
      const write = () => client.send(new PutObjectCommand({ ...at(key), Body, ...headers }));
      const reply = await unlessMissing(conditionally(write));
      return reply ? (reply.ETag as string) : false;
    },

    async get(key) {
      const object = await download(key);
      return object && { body: Buffer.concat(await Array.fromAsync(object.chunks)), version: object.version };
    },

    stream: async (key, range) => (await download(key, range))?.chunks,

    async head(key) {
      const reply = await unlessMissing(client.send(new HeadObjectCommand(at(key))));
      if (!reply) return undefined;
      return { key, size: Number(reply.ContentLength), modified: Number(reply.LastModified), version: `${reply.ETag}` };
    },

    async *list(prefix) {
      for await (const page of pages(prefix)) {
        for (const { Key = "", Size = 0, LastModified, ETag = "" } of page.Contents ?? []) {
          yield { key: Key.slice(base.length), size: Size, modified: Number(LastModified), version: ETag };
        }
      }
    },

    async *folders(prefix) {
      for await (const page of pages(prefix, "/")) {
        for (const { Prefix = "" } of page.CommonPrefixes ?? []) yield Prefix.slice(base.length + prefix.length, -1);
      }
    },

    async copy(from, to) {
      // Stores that imitate S3 ignore the condition on a copy, so it is also checked beforehand.
      if (await store.head(to)) return (await store.head(from)) !== undefined;
      const CopySource = `${Bucket}/${base}${from}`.split("/").map(encodeURIComponent).join("/");
      const write = () => client.send(new CopyObjectCommand({ ...at(to), CopySource, IfNoneMatch: "*" }));
      return (await unlessMissing(conditionally(write))) !== undefined;
    },

    async delete(key, condition) {
      const write = () => client.send(new DeleteObjectCommand({ ...at(key), IfMatch: condition?.ifVersion }));
      return Boolean(await unlessMissing(conditionally(write))) || !condition;
    },

    async retire(key, version, by) {
      // Tagging takes no condition, so the version is checked on both sides of it.
      const replaced = async () => version !== undefined && (await store.head(key))?.version !== version;
      if (await replaced()) return;
      const TagSet = by ? [DONE, { Key: DONE_BY, Value: by }] : [DONE];
      await unlessMissing(client.send(new PutObjectTaggingCommand({ ...at(key), Tagging: { TagSet } })));
      if (await replaced()) await unlessMissing(client.send(new DeleteObjectTaggingCommand(at(key))));
    },

    async isRetired(key) {
      const tags = await tagsOf(key);
      return !tags || tags.get(DONE.Key) === DONE.Value;
    },

    retiredBy: async (key) => (await tagsOf(key))?.get(DONE_BY),
  };
  return store;
}

/** Undefined if the key is missing. A missing bucket is still an error. */
async function unlessMissing<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (!["NoSuchKey", "NotFound"].includes((error as Error).name)) throw error;
  }
}

/** False if the condition did not hold. S3 answers 409 while another write to the key is under way, and asks for a retry. */
async function conditionally<T>(write: () => Promise<T>): Promise<T | false> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await write();
    } catch (error) {
      const status = (error as S3ServiceException).$metadata?.httpStatusCode;
      if (status === 412) return false;
      if (status !== 409 || attempt === 8) throw error;
      await sleep(Math.random() * 20 * 2 ** attempt);
    }
  }
}
