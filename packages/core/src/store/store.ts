/** Objects under keys, in a bucket or a folder. An object appears whole or not at all, and is durable once written. */
export interface Store {
  /** The address that an engine reads the key at: `s3://bucket/key`, or an absolute path. */
  address(key: string): string;
  /**
   * The new version, or false if the condition did not hold. A write whose reply was lost is sent again and then fails
   * its own condition, so a caller that must know who won reads the object.
   */
  put(key: string, body: Uint8Array, condition?: Condition): Promise<string | false>;
  get(key: string): Promise<{ body: Uint8Array; version: string } | undefined>;
  /** The object's bytes, or those from `start` up to but not including `end`. */
  stream(key: string, range?: { start: number; end: number }): Promise<AsyncIterable<Uint8Array> | undefined>;
  head(key: string): Promise<StoredObject | undefined>;
  /** Every object whose key starts with the prefix, in the order of the keys' UTF-8 bytes. */
  list(prefix: string): AsyncIterable<StoredObject>;
  /** The names of the folders directly under a prefix that is empty or ends in a slash. */
  folders(prefix: string): AsyncIterable<string>;
  /** Leaves `to` as it is if it exists. False if `from` does not. */
  copy(from: string, to: string): Promise<boolean>;
  /** False if a condition was given and did not hold. */
  delete(key: string, condition?: { ifVersion: string }): Promise<boolean>;
  /**
   * Lets a staged object go: a bucket tags it for its lifecycle rule, and a folder deletes it.
   * Given a version, it leaves any other version alone. A bucket also notes `by`, a name for what landed it.
   */
  retire(key: string, version?: string, by?: string): Promise<void>;
  /** Whether the object was retired or is gone. */
  isRetired(key: string): Promise<boolean>;
  /** The name that the object was retired with, for as long as it is there. A folder keeps none. */
  retiredBy?(key: string): Promise<string | undefined>;
}

export type Condition = { ifAbsent: true } | { ifVersion: string };

/** That the object is still as it was read. Undefined stands for one that was missing. */
export function ifUnchanged(version: string | undefined): Condition {
  return version === undefined ? { ifAbsent: true } : { ifVersion: version };
}

export interface StoredObject {
  key: string;
  size: number;
  /** Epoch milliseconds. */
  modified: number;
  /** Changes when the bytes do: the ETag on S3. */
  version: string;
}
