// Decodes the files and encodes their rows afresh. Copying their row groups would be quicker, but a query pays for
// each row group much as it pays for each file.
import { type ColumnMetaData, parquetMetadata, parquetSchema, type RowGroup } from "hyparquet";
import { type Batch, batchSize, clearBatch, createBatch, sliceBatch } from "../columns/batch.ts";
import { addEntry, entryOfRow } from "../columns/column.ts";
import { type Layout, layOut, type Part, storageOf } from "../columns/layout.ts";
import { DEFINITION_BITS, REPETITION_BITS, REPETITION_SHIFT } from "../columns/tag.ts";
import { appendRows, closeFile, encodeRows, openFile, shelveFile } from "../convert/files.ts";
import { closeSpill, createSpill } from "../convert/spill.ts";
import type { StructField } from "../table/model.ts";
import { type InputFile, unreadable } from "./input.ts";
import { readChunk } from "./read-chunk.ts";
import { fieldsOf, uniteFields } from "./schema.ts";

/** A row group is closed at this much in memory, or before it would pass a number of rows that a tag has room for. */
const ROW_GROUP = { bytes: 48 << 20, rows: 1 << 19 };

/**
 * One file with the rows of all, in their order, and every column that any of them has.
 * It empties `files`, so that the inputs are let go before the output is put together.
 */
export async function mergeParquet(files: InputFile[], rowGroup = ROW_GROUP): Promise<Uint8Array> {
  // Footers take far more memory parsed than stored, so each is parsed again when its turn comes.
  let fields: StructField[] = [];
  for (const file of files) fields = reading(file, () => uniteFields(fields, footerOf(file).fields));
  const batch = createBatch(layOut(fields));
  const merged = openFile("parquet");
  const spill = createSpill();
  using _ = { [Symbol.dispose]: () => closeSpill(spill) };

  async function flush(): Promise<void> {
    if (batch.rows > 0) appendRows(merged, await encodeRows("parquet", sliceBatch(batch, 0, batch.rows)));
    clearBatch(batch);
    shelveFile(spill, merged);
  }

  for (let file = files.shift(); file; file = files.shift()) {
    const footer = footerOf(file);
    const layout = layOut(footer.fields);
    for (const group of footer.groups) {
      if (batch.rows + Number(group.num_rows) > rowGroup.rows || batchSize(batch) >= rowGroup.bytes) await flush();
      reading(file, () => addRowGroup(batch, file.bytes, layout, group));
    }
  }
  await flush();
  return closeFile(spill, merged, batch.layout).bytes;
}

function footerOf({ bytes }: InputFile): { fields: StructField[]; groups: RowGroup[] } {
  const metadata = parquetMetadata(bytes);
  return { fields: fieldsOf(parquetSchema(metadata)), groups: metadata.row_groups };
}

function reading<T>(file: InputFile, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw unreadable(file, error);
  }
}

function addRowGroup(batch: Batch, file: Uint8Array, layout: Layout, group: RowGroup): void {
  const rows = Number(group.num_rows);

  /** Fills the batch's `parts` from the file's, and gives a column that it filled. */
  function addParts(parts: Part[], stored: Part[], parent?: Part): number {
    const byName = new Map(parts.map((part) => [part.name, part]));
    const [filled] = stored.map((from) => {
      const part = byName.get(from.name) as Part;
      byName.delete(from.name);
      if (from.children.length > 0) return addParts(part.children, from.children, part);
      const chunk = group.columns[from.firstLeaf].meta_data as ColumnMetaData;
      const target = { column: batch.columns[part.firstLeaf], storage: storageOf(part.type), firstRow: batch.rows };
      if (readChunk(file, chunk, from, target) !== rows) throw new Error(`${from.name} does not have ${rows} rows`);
      return part.firstLeaf;
    });
    // A whole column that the file lacks needs no entries.
    if (parent) for (const missing of byName.values()) addNulls(batch, missing, parent, filled);
    return filled;
  }

  addParts(batch.layout.columns, layout.columns);
  batch.rows += rows;
}

/** Makes a field null wherever its struct is present. A column of another field tells where that is. */
function addNulls(batch: Batch, field: Part, struct: Part, sibling: number): void {
  const known = batch.columns[sibling];
  for (const column of batch.columns.slice(field.firstLeaf, field.endLeaf)) {
    for (let entry = entryOfRow(known, batch.rows); entry < known.count; entry++) {
      const tag = known.tags[entry];
      if ((tag & REPETITION_BITS) >> REPETITION_SHIFT > struct.repetition) continue;
      addEntry(column, (tag & ~DEFINITION_BITS) | Math.min(tag & DEFINITION_BITS, struct.definition));
    }
  }
}
