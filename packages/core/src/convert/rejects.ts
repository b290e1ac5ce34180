import { isUtf8 } from "node:buffer";
import { createBatch } from "../columns/batch.ts";
import { addContent, addInt64 } from "../columns/column.ts";
import { layOutTable } from "../columns/layout.ts";
import { ROW_SHIFT } from "../columns/tag.ts";
import type { Origin, Reject } from "../read/outcome.ts";
import type { Table } from "../table/model.ts";
import { rejectsTable } from "../table/rejects.ts";
import { folderOf, type TimeRouter, timeRouter } from "../table/route.ts";
import { assignRow, createWriter, type Sizes, type Writer } from "./writer.ts";

export type RejectRow = Pick<Reject, "reason" | "field" | "message" | "raw">;

export interface RejectsWriter {
  writer: Writer;
  routeTime: TimeRouter;
  /** The folder of each arrival day met so far. */
  days: Map<string, { id: number; folder: string }>;
}

export function createRejectsWriter(owner: Table, onFile: Writer["onFile"], sizes: Sizes): RejectsWriter {
  const table = rejectsTable(owner);
  const writer = createWriter(table, createBatch(layOutTable(table)), onFile, sizes);
  return { writer, routeTime: timeRouter(table, table.partitions[0]), days: new Map() };
}

export function addReject(rejects: RejectsWriter, { reason, field, message, raw }: RejectRow, origin: Origin): void {
  const { id, folder } = folderFor(rejects, origin.receivedAt);
  const { batch } = rejects.writer;
  const [receivedAts, reasons, fields, messages, sources, raws, rawBase64s] = batch.columns;
  const tag = (batch.rows++ << ROW_SHIFT) | 1;
  addInt64(receivedAts, tag, origin.receivedAt);
  addContent(reasons, tag, reason);
  if (field !== null) addContent(fields, tag, field);
  addContent(messages, tag, message);
  addContent(sources, tag, origin.source);
  if (isUtf8(raw)) addContent(raws, tag, raw);
  else {
    // Each bad byte becomes three, so a long run is shown only in part, to keep the row within Athena's limit.
    addContent(raws, tag, new TextDecoder().decode(raw.subarray(0, 4 << 20)));
    addContent(rawBase64s, tag, raw.toBase64());
  }
  assignRow(rejects.writer, id, folder);
}

function folderFor({ writer, routeTime, days }: RejectsWriter, receivedAt: number): { id: number; folder: string } {
  const day = routeTime(receivedAt, receivedAt);
  if (typeof day !== "string") throw new Error(`${writer.table.name} has no place for this arrival: ${day.message}`);
  let known = days.get(day);
  if (known === undefined) {
    known = { id: days.size, folder: folderOf(writer.table, [day]) as string };
    days.set(day, known);
  }
  return known;
}
