// Finds an event's partition from the values that were just read, with no string made for one seen before.
import { isDeepStrictEqual } from "node:util";
import { createBatch } from "../columns/batch.ts";
import { type ByteSet, clearByteSet, createByteSet, intern } from "../columns/byte-set.ts";
import { hasRow } from "../columns/column.ts";
import { layOut } from "../columns/layout.ts";
import type { Field, Partition, Table } from "../table/model.ts";
import { folderOf, followsTime, routeText, type TimeRouter, timeRouter } from "../table/route.ts";
import type { Destination, Fault } from "./outcome.ts";
import { createTarget, type Target } from "./plan.ts";
import type { FieldFault } from "./reading.ts";
import { readFolderText } from "./scalars.ts";

/** A destination with its place among those met so far. */
export interface NumberedDestination extends Destination {
  id: number;
}

/** A target with the field that it reads. */
export interface Input {
  field: Field;
  target: Target;
}

interface Step {
  partition: Partition;
  target: Target;
  routeTime: TimeRouter | undefined;
  /** The texts met so far, and what each gave. */
  texts: ByteSet;
  routed: (string | Fault)[];
}

/** A tree with a level for each partition. */
interface Branch {
  values: string[];
  branches: Map<string, Branch>;
  /** Empty at first, which no value is. */
  lastValue: string;
  lastBranch: Branch | undefined;
  destination: NumberedDestination | undefined;
}

export interface Routing {
  table: Table;
  steps: Step[];
  /** The fields that feed a partition and no column. */
  inputs: Input[];
  root: Branch;
  destinations: NumberedDestination[];
}

const MAX_TEXTS = 65_536;
const MAX_TEXT_BYTES = 4 << 20;

export function createRouting(table: Table, columns: Input[]): Routing {
  const inputs: Input[] = [];
  const steps = table.partitions.map((partition): Step => {
    const field = partition.input;
    const isTime = followsTime(partition);
    let input = isTime ? [...columns, ...inputs].find((other) => sameField(other.field, field)) : undefined;
    if (input === undefined) {
      const batch = createBatch(layOut([{ name: partition.name, type: field.type }]));
      input = { field, target: createTarget(table, batch, batch.layout.columns[0], field) };
      if (isTime) input.target.stored = false;
      else input.target.read = readFolderText;
      inputs.push(input);
    }
    const routeTime = isTime ? timeRouter(table, partition) : undefined;
    return { partition, target: input.target, routeTime, texts: createByteSet(), routed: [] };
  });
  return { table, steps, inputs, root: createBranch([]), destinations: [] };
}

function sameField(a: Field, b: Field): boolean {
  return (
    isDeepStrictEqual(a.from, b.from) &&
    a.type.kind === b.type.kind &&
    a.format === b.format &&
    a.timeZone === b.timeZone
  );
}

function createBranch(values: string[]): Branch {
  return { values, branches: new Map(), lastValue: "", lastBranch: undefined, destination: undefined };
}

export function forgetDestinations(routing: Routing): void {
  routing.root = createBranch([]);
  routing.destinations = [];
}

export function route(routing: Routing, row: number, receivedAt: number): NumberedDestination | FieldFault {
  const { steps } = routing;
  let branch = routing.root;
  for (let level = 0; level < steps.length; level++) {
    const step = steps[level];
    const value = hasRow(step.target.column, row) ? routeStep(step, receivedAt) : missing(step);
    if (typeof value !== "string") return { field: step.partition.name, reason: value.reason, message: value.message };
    branch = value === branch.lastValue ? (branch.lastBranch as Branch) : descend(branch, value);
  }
  return branch.destination ?? addDestination(routing, branch);
}

function descend(parent: Branch, value: string): Branch {
  parent.lastValue = value;
  parent.lastBranch = parent.branches.get(value) ?? addBranch(parent, value);
  return parent.lastBranch;
}

function addBranch(parent: Branch, value: string): Branch {
  const branch = createBranch([...parent.values, value]);
  parent.branches.set(value, branch);
  return branch;
}

function addDestination(routing: Routing, branch: Branch): NumberedDestination | FieldFault {
  const folder = folderOf(routing.table, branch.values);
  if (typeof folder !== "string") return { field: null, ...folder };
  branch.destination = { folder, values: branch.values, id: routing.destinations.length };
  routing.destinations.push(branch.destination);
  return branch.destination;
}

function routeStep(step: Step, receivedAt: number): string | Fault {
  const { time } = step.target;
  return step.routeTime !== undefined && time !== undefined
    ? step.routeTime(time.value, receivedAt)
    : routeByText(step);
}

function routeByText(step: Step): string | Fault {
  const { column } = step.target;
  if (step.routed.length === MAX_TEXTS || step.texts.members.size > MAX_TEXT_BYTES) {
    clearByteSet(step.texts);
    step.routed = [];
  }
  const id = intern(step.texts, column.values, 0, column.values.size);
  if (id === step.routed.length) step.routed.push(routeText(step.partition, textOf(step)));
  return step.routed[id];
}

function textOf({ target }: Step): string {
  return target.column.values.bytes.toString("utf8", 4, target.column.values.size);
}

function missing({ partition }: Step): Fault {
  const name = [partition.input.from].flat().join(".");
  return {
    reason: "missing_value",
    message: `The partition needs the field "${name}", which is missing, null or empty. Send it, or correct "from" or "time".`,
  };
}

/** What a rejected event gave for each partition, so that a token's limits can be held against it too. */
export function partitionValues(routing: Routing, row: number, receivedAt: number): (string | undefined)[] {
  return routing.steps.map((step) => {
    if (!hasRow(step.target.column, row)) return undefined;
    const value = routeStep(step, receivedAt);
    if (typeof value === "string") return value;
    return step.routeTime === undefined ? textOf(step) : undefined;
  });
}
