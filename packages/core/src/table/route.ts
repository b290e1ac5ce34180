// Which key an event gets.

import type { Fault } from "../read/outcome.ts";
import { DAY_MS, HOUR_MS, partOfTime } from "../time/civil.ts";
import { offsetsOf } from "../time/zone.ts";
import { advance, type Bound, boundAt, floorTo, gridOf } from "./grid.ts";
import type { DatePartition, EnumPartition, IntegerPartition, Partition, Table } from "./model.ts";
import { generates, isHidden, isOnGrid, padded } from "./projection.ts";
import { fillTemplate, type Layout } from "./template.ts";

/** How far past an upper bound of NOW an event may be, since producers' clocks run fast. */
export const CLOCK_SKEW_MS = HOUR_MS;
/** What file systems allow in a name, so that a lake in a folder holds the same keys as a bucket. */
const MAX_NAME_BYTES = 255;
/** Of S3's 1,024 bytes, this leaves room for the lake's prefix and the file's name. */
const MAX_FOLDER_BYTES = 700;

const MAX_CACHED_CELLS = 100_000;

export type TimeRouter = (time: number, receivedAt: number) => string | Fault;

/** Whether the partition's value comes from a time, by `timeRouter`, or else from text, by `routeText`. */
export function followsTime(partition: Partition): boolean {
  return partition.type === "date" || (partition.type === "integer" && partition.timePart !== undefined);
}

/** Routes wall times. Within a slice of `width`, counted from `origin`, the answer does not change. */
interface WallRouter {
  origin: number;
  width: number;
  route: TimeRouter;
}

/** For a date partition or a time part. Both arguments are epoch milliseconds; a date is its midnight in UTC. */
export function timeRouter(table: Pick<Table, "timeZone">, partition: Partition): TimeRouter {
  const offsets = offsetsOf(partition.input.type.kind === "date" ? "UTC" : table.timeZone);
  const { origin, width, route } =
    partition.type === "date" ? dateRouter(partition) : timePartRouter(partition as IntegerPartition);
  // Neighbouring events mostly share their answer, so the last one is kept with the times for which it holds.
  const last = { from: Number.NaN, until: Number.NaN, receivedAt: Number.NaN, answer: "" as string | Fault };

  function routeAnew(time: number, receivedAt: number): string | Fault {
    const offset = offsets(time);
    const start = Math.floor((time + offset - origin) / width) * width + origin - offset;
    // No zone changes twice in a day, so an offset that holds at both ends holds between them.
    last.from = Math.max(start, time - DAY_MS / 2);
    last.until = Math.min(start + width, time + DAY_MS / 2);
    if (offsets(last.from) !== offset || offsets(last.until - 1) !== offset) last.until = last.from;
    last.receivedAt = receivedAt;
    last.answer = route(time + offset, receivedAt);
    return last.answer;
  }

  return (time, receivedAt) =>
    time >= last.from && time < last.until && receivedAt === last.receivedAt
      ? last.answer
      : routeAnew(time, receivedAt);
}

/** Remembers the answer for each slice of time, in which it must not change. */
function bySlice<T>(origin: number, width: number, compute: (wallMs: number) => T): (wallMs: number) => T {
  const answers = new Map<number, T>();
  return (wallMs) => {
    const slice = Math.floor((wallMs - origin) / width);
    let answer = answers.get(slice);
    if (answer === undefined) {
      if (answers.size >= MAX_CACHED_CELLS) answers.clear();
      answer = compute(wallMs);
      answers.set(slice, answer);
    }
    return answer;
  };
}

function dateRouter(partition: DatePartition): WallRouter {
  const { pattern, lower, upper, step, origin } = gridOf(partition);
  const width = step.ms || DAY_MS;
  const cellAt = bySlice(origin, width, (wallMs) => {
    const start = floorTo(wallMs, origin, step);
    return { start, end: advance(start, step), value: pattern.format(start) };
  });
  const [lowerAt, upperAt] = [boundReader(lower), boundReader(upper)];
  const route: TimeRouter = (wallMs, receivedAt) => {
    const { start, end, value } = cellAt(wallMs);
    if (end > lowerAt(receivedAt) && start <= upperAt(receivedAt + CLOCK_SKEW_MS)) return value;
    const side = end > lowerAt(receivedAt) ? "after" : "before";
    return outside(
      `${shown(value)} is ${side} the range ${partition.range.join(",")}. Correct the time, or widen the range.`,
    );
  };
  return { origin, width, route };
}

function boundReader(bound: Bound): (now: number) => number {
  if ("at" in bound) return () => bound.at;
  // Even a distance in months is the same all day.
  const distance = bySlice(0, DAY_MS, (now) => boundAt(bound, now) - now);
  return (now) => now + distance(now);
}

function timePartRouter(partition: IntegerPartition): WallRouter {
  const part = partition.timePart ?? "year";
  const width = part === "hour" ? HOUR_MS : DAY_MS;
  const route = bySlice(0, width, (wallMs) => routeInteger(partition, String(partOfTime(wallMs, part))));
  return { origin: 0, width, route };
}

/** For an enum, an injected partition, or an integer from a field. A JSON number is given as its source text. */
export function routeText(partition: Partition, text: string): string | Fault {
  if (text === "")
    return { reason: "missing_value", message: "The value is empty, and a partition needs one. Send one." };
  if (partition.type === "integer") return routeInteger(partition, text);
  if (partition.type === "enum") return generates(partition, text, 0) ? text : unlisted(partition, text);
  const problem = valueProblem(text);
  return problem ? unsafe(`${shown(text)} ${problem}. Send another value, or encode it.`) : text;
}

const lookalikes = new WeakMap<EnumPartition, Map<string, string>>();
const folded = (text: string) => text.normalize().trim().toLowerCase();

function unlisted(partition: EnumPartition, text: string): Fault {
  const { values } = partition;
  const near = lookalikes
    .getOrInsertComputed(partition, () => new Map(values.map((value) => [folded(value), value])))
    .get(folded(text));
  const mend = "Correct it, or add it to the partition's values.";
  if (near === undefined) {
    return outside(
      `${shown(text)} is not one of ${values.slice(0, 10).join(", ")}${values.length > 10 ? ", …" : ""}. ${mend}`,
    );
  }
  const difference =
    near.normalize() === text.normalize() ? "how Unicode composes its letters" : "letter case or outer spaces";
  return outside(`${shown(text)} differs from the listed ${shown(near)} in ${difference}. ${mend}`);
}

/** Why the text cannot be part of a key that the engine will ask for, as the end of a sentence. */
export function valueProblem(text: string): string | undefined {
  if (text.includes("/")) return "has a slash, which would move it to another folder";
  if (text === "." || text === "..") return "would move it to another folder";
  if (/\p{Cc}/u.test(text)) return "has a control character";
  if (/[$\\]/.test(text)) return "has $ or \\, which the engine misreads when it fills in the location template";
  if (text === "__HIVE_DEFAULT_PARTITION__") return "is read as null";
  if (Buffer.byteLength(text) > MAX_NAME_BYTES) return `is longer than ${MAX_NAME_BYTES} bytes`;
  return undefined;
}

function routeInteger(partition: IntegerPartition, text: string): string | Fault {
  const value = wholeNumber(text);
  if (value === undefined) return { reason: "wrong_type", message: `${shown(text)} is not a whole number. Send one.` };
  if (isOnGrid(partition, value)) return padded(partition, value);
  const steps = partition.interval > 1 ? ` in steps of ${partition.interval}` : "";
  return outside(
    `${shown(text)} is not in the range ${partition.range.join(",")}${steps}. Correct it, or widen the range.`,
  );
}

/** 42, 042, 42.0 and 4.2e1 are all 42. A number far beyond 64 bits is only kept beyond them. */
function wholeNumber(text: string): bigint | undefined {
  const match = /^([+-]?)(\d+)(?:\.(\d+))?(?:e([+-]?\d+))?$/i.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = "", exponent = "0"] = match;
  const digits = (whole + fraction).replace(/^0+/, "");
  if (digits === "") return 0n;
  const length = digits.length - fraction.length + Number(exponent);
  if (length <= 0 || /[^0]/.test(digits.slice(length))) return undefined;
  const kept = Math.min(length, 21);
  return BigInt(sign + digits.slice(0, kept).padEnd(kept, "0"));
}

/** The folder for routed values, relative to the lake and with a last slash. */
export function folderOf(table: Layout, values: readonly string[]): string | Fault {
  const folder = fillTemplate(table, values);
  const problem = folderProblem(folder);
  return problem
    ? unsafe(`The folder ${shown(folder)} ${problem}. Send another value, or change the template.`)
    : folder;
}

/** Why nothing may be landed in the folder, as the end of a sentence. */
export function folderProblem(folder: string): string | undefined {
  const names = folder.split("/").slice(0, -1);
  if (names.includes("")) return "has an empty name in it";
  if (names.some(isHidden)) return "has a name that starts with _ or a dot, which Athena treats as hidden";
  if (names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES))
    return `has a name of over ${MAX_NAME_BYTES} bytes`;
  if (Buffer.byteLength(folder) > MAX_FOLDER_BYTES) return `is longer than ${MAX_FOLDER_BYTES} bytes`;
  return undefined;
}

const shown = (text: string) => JSON.stringify(text.length > 80 ? `${text.slice(0, 80).toWellFormed()}…` : text);
const outside = (message: string): Fault => ({ reason: "outside_projection", message });
const unsafe = (message: string): Fault => ({ reason: "unsafe_partition_value", message });
