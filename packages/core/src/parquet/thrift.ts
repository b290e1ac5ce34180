// The format's page headers and footer, with the field numbers of parquet.thrift. hyparquet-writer encodes them. Its
// own functions for these records infer every field's type, which for small files takes longer than all their data.
import { ConvertedTypes, FieldRepetitionTypes, ParquetTypes } from "hyparquet/src/constants.js";
import { ByteWriter } from "hyparquet-writer/src/bytewriter.js";
import { logicalType } from "hyparquet-writer/src/metadata.js";
import { serializeTCompactProtocol, ThriftStruct } from "hyparquet-writer/src/thrift.js";
import { type Layout, type Part, storageOf } from "../columns/layout.ts";
import { parquetSchema } from "./schema.ts";
import type { Bounds } from "./statistics.ts";

export interface PageHeader {
  kind: "dictionary" | "ids" | "values";
  /** Nulls included. */
  count: number;
  plainBytes: number;
}

/** What the footer says of one column of a row group. The sizes include the pages' headers. */
export interface ChunkSummary {
  entries: number;
  nulls: number;
  bounds: Bounds | undefined;
  plainBytes: number;
  storedBytes: number;
  /** 0 if it has no dictionary. */
  dictionaryBytes: number;
}

export interface GroupSummary {
  rows: number;
  chunks: ChunkSummary[];
}

export const MAGIC: Uint8Array = Buffer.from("PAR1");

const [FALSE, I32, I64, BINARY, LIST, STRUCT] = [2, 5, 6, 8, 9, 12];
// PLAIN_DICTIONARY is the older name of RLE_DICTIONARY. Trino filters and groups by a dictionary only if it knows that
// every page of the chunk holds ids. The older name tells it so. The newer one would need page counts in the footer.
const [PLAIN, PLAIN_DICTIONARY, RLE] = [0, 2, 3];
const [DATA_PAGE, DICTIONARY_PAGE] = [0, 2];
const ZSTD = 6;
// Java's readers distrust string statistics unless they can parse a version out of this.
const CREATED_BY = Buffer.from("landfall version 1.0.0 (build 1)");

const struct = (...fields: ThriftStruct["fields"]) => new ThriftStruct(fields);
const writer = new ByteWriter();

/** The result lasts until the next call. */
function encode(record: object): Uint8Array {
  writer.index = 0;
  serializeTCompactProtocol(writer, record as Record<string, unknown>);
  return writer.getBytes();
}

export function encodePageHeader({ kind, count, plainBytes }: PageHeader, storedBytes: number): Uint8Array {
  const isDictionary = kind === "dictionary";
  const encoding = kind === "values" ? PLAIN : PLAIN_DICTIONARY;
  const details = isDictionary
    ? struct([1, I32, count], [2, I32, encoding])
    : struct([1, I32, count], [2, I32, encoding], [3, I32, RLE], [4, I32, RLE]);
  const type = isDictionary ? DICTIONARY_PAGE : DATA_PAGE;
  return encode(
    struct([1, I32, type], [2, I32, plainBytes], [3, I32, storedBytes], [isDictionary ? 7 : 5, STRUCT, details]),
  ).slice();
}

/** All that follows the last row group. */
export function encodeFooter(layout: Layout, groups: GroupSummary[]): Uint8Array {
  const { head, paths, orders } = constantParts.getOrInsertComputed(layout, describeLayout);
  let offset = MAGIC.length;
  let rows = 0;
  const rowGroups = groups.map((group) => {
    const start = offset;
    let plainBytes = 0;
    const columns = group.chunks.map((chunk, index) => {
      const column = describeChunk(chunk, layout.leaves[index], paths[index], offset);
      offset += chunk.storedBytes;
      plainBytes += chunk.plainBytes;
      return struct([2, I64, 0n], [3, STRUCT, column]);
    });
    rows += group.rows;
    return struct(
      [1, LIST, columns],
      [2, I64, BigInt(plainBytes)],
      [3, I64, BigInt(group.rows)],
      [5, I64, BigInt(start)],
      [6, I64, BigInt(offset - start)],
    );
  });
  // Thrift writes each field's number as a step from the last, so after the head's 2 these are 3, 4, 6 and 7.
  const rest = encode(struct([1, I64, BigInt(rows)], [2, LIST, rowGroups], [4, BINARY, CREATED_BY], [5, LIST, orders]));
  const length = Buffer.allocUnsafe(4);
  length.writeUInt32LE(head.length + rest.length);
  return Buffer.concat([head, rest, length, MAGIC]);
}

const constantParts = new WeakMap<Layout, ReturnType<typeof describeLayout>>();

/** `head` is the footer's first two fields, the version and the schema, with no end mark. */
function describeLayout(layout: Layout) {
  const schema = parquetSchema(layout).map((element) => ({
    field_1: element.type && ParquetTypes.indexOf(element.type),
    field_2: element.type_length,
    field_3: element.repetition_type && FieldRepetitionTypes.indexOf(element.repetition_type),
    field_4: element.name,
    field_5: element.num_children,
    field_6: element.converted_type && ConvertedTypes.indexOf(element.converted_type),
    field_7: element.scale,
    field_8: element.precision,
    field_10: logicalType(element.logical_type),
  }));
  return {
    head: encode({ field_1: 1, field_2: schema }).slice(0, -1),
    paths: layout.leaves.map(({ path }) => path.map((name) => Buffer.from(name))),
    orders: layout.leaves.map(() => struct([1, STRUCT, struct()])),
  };
}

function describeChunk(chunk: ChunkSummary, leaf: Part, path: Uint8Array[], offset: number): ThriftStruct {
  const { bounds, dictionaryBytes } = chunk;
  const statistics = struct(
    [3, I64, BigInt(chunk.nulls)],
    [5, BINARY, bounds?.greatest],
    [6, BINARY, bounds?.least],
    [7, FALSE, bounds?.cut ? false : undefined],
    [8, FALSE, bounds?.cut ? false : undefined],
  );
  return struct(
    [1, I32, ParquetTypes.indexOf(storageOf(leaf.type))],
    [2, LIST, [dictionaryBytes > 0 ? PLAIN_DICTIONARY : PLAIN, RLE]],
    [3, LIST, path],
    [4, I32, ZSTD],
    [5, I64, BigInt(chunk.entries)],
    [6, I64, BigInt(chunk.plainBytes)],
    [7, I64, BigInt(chunk.storedBytes)],
    [9, I64, BigInt(offset + dictionaryBytes)],
    [11, I64, dictionaryBytes > 0 ? BigInt(offset) : undefined],
    [12, STRUCT, statistics],
  );
}
