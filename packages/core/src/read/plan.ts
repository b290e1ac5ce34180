// The table, turned inside out: a tree with the shape of an event, whose leaves are column buffers.
import type { Batch } from "../columns/batch.ts";
import type { ColumnBuffer } from "../columns/column.ts";
import { type Part, storageOf } from "../columns/layout.ts";
import type { ColumnType, Field, Table } from "../table/model.ts";
import { integerBits } from "../table/types.ts";
import { createShape, memberOf, type Shape } from "./keys.ts";
import type { Reading } from "./reading.ts";
import {
  readBinary,
  readBoolean,
  readDouble,
  readFloat,
  readMoment,
  readSource,
  readText,
  readWhole,
} from "./scalars.ts";
import { type TimeRule, timeRule } from "./times.ts";
import { readArray, readMap, readStruct } from "./values.ts";

/** Reads the value at `start` into its target, and returns the value's end or a failure. */
export type ValueReader = (reading: Reading, target: Target, start: number, tag: number) => number;

const READERS: Record<ColumnType["kind"], ValueReader> = {
  string: readText,
  varchar: readText,
  char: readText,
  tinyint: readWhole,
  smallint: readWhole,
  int: readWhole,
  bigint: readWhole,
  decimal: readWhole,
  double: readDouble,
  float: readFloat,
  date: readMoment,
  timestamp: readMoment,
  boolean: readBoolean,
  json: readSource,
  binary: readBinary,
  struct: readStruct,
  array: readArray,
  map: readMap,
};

/** Where one value of an event goes. Every kind has every property, so that the engine sees one class. */
export interface Target {
  read: ValueReader;
  /** An object that columns reach into with `from`. It is not stored itself. */
  isPath: boolean;
  /** Its name in messages, such as `user.id`. */
  label: string;
  type: ColumnType;
  definition: number;
  repetition: number;
  /** How many arrays and objects are around it in the event. */
  depth: number;
  /** The buffers of all its scalars, and the first of them. */
  columns: ColumnBuffer[];
  column: ColumnBuffer;
  /** The keys of a struct or a path. */
  shape: Shape | undefined;
  /** An array's element, or a map's key and value. */
  children: Target[];
  /** The most characters of a text. */
  length: number;
  /** A whole number's decimals, its bytes when stored, and its bounds, exact and as doubles. */
  scale: number;
  width: number;
  bounds: [bigint, bigint];
  least: number;
  most: number;
  time: TimeRule | undefined;
  /** False if the value is read but not kept whole, as a time that only picks a partition. */
  stored: boolean;
}

/** The target for a column of a batch. `field` says how the times in it are written. */
export function createTarget(table: Table, batch: Batch, column: Part, field: Field): Target {
  function build(part: Part, label: string, depth: number): Target {
    const { type, definition, repetition } = part;
    const columns = batch.columns.slice(part.firstLeaf, part.endLeaf);
    const bounds = boundsOf(type);
    const target: Target = {
      read: READERS[type.kind],
      isPath: false,
      label,
      type,
      definition,
      repetition,
      depth,
      columns,
      column: columns[0],
      shape: undefined,
      children: [],
      length: "length" in type ? type.length : 0x3fff_ffff,
      scale: type.kind === "decimal" ? type.scale : 0,
      width: storageOf(type) === "INT32" ? 4 : storageOf(type) === "INT64" ? 8 : 16,
      bounds,
      least: Number(bounds[0]),
      most: Number(bounds[1]),
      time: READERS[type.kind] === readMoment ? timeRule(table, field, type.kind === "date") : undefined,
      stored: true,
    };
    if (type.kind === "struct") {
      target.shape = createShape();
      for (const [index, child] of part.children.entries()) {
        memberOf(target.shape, type.fields[index].name).targets.push(build(child, `${label}.${child.name}`, depth + 1));
      }
    } else target.children = part.children.map((child) => build(child, label, depth + 1));
    return target;
  }
  return build(column, column.name, field.from.length);
}

function boundsOf(type: ColumnType): [bigint, bigint] {
  if (type.kind === "decimal") return [1n - 10n ** BigInt(type.precision), 10n ** BigInt(type.precision) - 1n];
  const half = 1n << BigInt((integerBits(type) ?? 1) - 1);
  return [-half, half - 1n];
}

/** Hangs a target in the event's tree, at the end of a path of keys. */
export function attach(root: Shape, path: string[], target: Target): void {
  let shape = root;
  for (const [index, key] of path.slice(0, -1).entries()) {
    const { targets } = memberOf(shape, key);
    let step = targets.find(({ isPath }) => isPath);
    if (step === undefined) {
      step = {
        ...target,
        read: readStruct,
        isPath: true,
        depth: index + 1,
        columns: [],
        shape: createShape(),
        stored: true,
      };
      targets.push(step);
    }
    shape = step.shape as Shape;
  }
  memberOf(shape, path[path.length - 1]).targets.push(target);
}

/** Where paths only reach for fields that a struct column has too, their targets join the struct's, so it is read once. */
export function joinPaths(shape: Shape): void {
  for (const member of shape.members) {
    const path = member.targets.find(({ isPath }) => isPath)?.shape;
    const struct = member.targets.find(({ isPath, shape }) => shape !== undefined && !isPath)?.shape;
    if (path === undefined) continue;
    if (struct === undefined || !path.members.every(({ name }) => struct.named.has(name))) joinPaths(path);
    else {
      for (const { name, targets } of path.members) memberOf(struct, name).targets.push(...targets);
      member.targets = member.targets.filter(({ isPath }) => !isPath);
      joinPaths(struct);
    }
  }
}
