// Decides what one event means: a row in a partition, or a reject.
import { type Batch, createBatch } from "../columns/batch.ts";
import { type Bytes, createBytes } from "../columns/bytes.ts";
import { dropRow, hasRow, keepEntries } from "../columns/column.ts";
import { layOutTable } from "../columns/layout.ts";
import { ROW_SHIFT } from "../columns/tag.ts";
import type { Table } from "../table/model.ts";
import { closeExtra } from "./extra.ts";
import { createShape, type Shape } from "./keys.ts";
import { MAX_NESTED_NULLS } from "./limits.ts";
import { createRouting, type Input, type NumberedDestination, type Routing, route } from "./partitions.ts";
import { attach, createTarget, joinPaths, type Target } from "./plan.ts";
import type { FieldFault, Reading } from "./reading.ts";
import { addMoment } from "./scalars.ts";
import type { TimeRule } from "./times.ts";
import { readObject } from "./values.ts";

export interface EventReader {
  table: Table;
  /** The accepted rows. The event at hand is written as the next row, and counted only once it is accepted. */
  batch: Batch;
  root: Shape;
  reading: Reading;
  routing: Routing;
  required: Input[];
  arrivals: Target[];
}

export function createEventReader(table: Table): EventReader {
  const batch = createBatch(layOutTable(table));
  const columns = table.columns.map((field, index) => ({
    field,
    target: createTarget(table, batch, batch.layout.columns[index], field),
  }));
  const routing = createRouting(table, columns);
  const root = createShape();
  const arrivals: Target[] = [];
  for (const { field, target } of [...columns, ...routing.inputs]) {
    if (field.from === "$received_at") arrivals.push(target);
    else attach(root, field.from, target);
  }
  joinPaths(root);
  const reading: Reading = {
    text: createBytes(0),
    fault: undefined,
    leftOver: 0,
    extra: table.unknownFields === "keep" ? batch.columns.at(-1) : undefined,
    rejectsUnknown: table.unknownFields === "reject",
    objects: 0,
    nestedNulls: 0,
    losers: undefined,
    again: false,
  };
  return { table, batch, root, reading, routing, required: columns.filter(({ field }) => field.required), arrivals };
}

/** Reads the object at `start` into the buffers, and returns its end. After a failure, nothing of it remains. */
export function readEvent(reader: EventReader, text: Bytes, start: number): number {
  const { reading } = reader;
  const { inputs } = reader.routing;
  reading.text = text;
  reading.losers = undefined;
  for (;;) {
    reading.fault = undefined;
    reading.nestedNulls = 0;
    reading.again = false;
    reading.leftOver = 0;
    for (let index = 0; index < inputs.length; index++) keepEntries(inputs[index].target.column, 0);
    const end = readObject(reading, reader.root, start, reader.batch.rows << ROW_SHIFT, 1);
    if (end >= 0 && !reading.again) return end;
    discardEvent(reader);
    if (end < 0) return end;
  }
}

/** Judges the event that was just read. Follow it with `keepEvent` or `discardEvent`. */
export function judgeEvent(reader: EventReader, receivedAt: number): NumberedDestination | FieldFault {
  const { reading, arrivals, required } = reader;
  const row = reader.batch.rows;
  for (let index = 0; index < arrivals.length; index++) {
    (arrivals[index].time as TimeRule).value = receivedAt;
    addMoment(arrivals[index], row << ROW_SHIFT);
  }
  if (reading.fault !== undefined) return reading.fault;
  if (reading.nestedNulls > MAX_NESTED_NULLS) return TOO_MANY_NULLS;
  for (let index = 0; index < required.length; index++) {
    if (!hasRow(required[index].target.column, row)) return missing(required[index]);
  }
  return route(reader.routing, row, receivedAt);
}

export function keepEvent({ reading, batch }: EventReader): void {
  if (reading.extra !== undefined) closeExtra(reading.extra, batch.rows << ROW_SHIFT);
  batch.rows++;
}

export function discardEvent({ batch }: EventReader): void {
  for (const column of batch.columns) dropRow(column, batch.rows);
}

const TOO_MANY_NULLS: FieldFault = {
  reason: "too_large",
  field: null,
  message: `Its arrays and maps leave more than ${MAX_NESTED_NULLS} nested fields null. Split it into smaller events.`,
};

function missing({ field, target }: Input): FieldFault {
  const name = [field.from].flat().join(".");
  return {
    reason: "missing_value",
    field: target.label,
    message: `The column is required, and "${name}" is missing, null or empty. Send it, or take "required" off.`,
  };
}
