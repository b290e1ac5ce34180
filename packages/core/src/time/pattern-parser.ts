import { civilFromDays, DAY_MS, daysFromCivil, daysInMonth } from "./civil.ts";
import {
  DAY,
  HALF,
  HOUR,
  HOUR_12,
  MILLI,
  MINUTE,
  MONTH,
  SECOND,
  WEEK,
  WEEKDAY,
  YEAR,
  YEAR_DAY,
  ZONE,
} from "./fields.ts";
import { matchSteps, type Step, stepsOf } from "./pattern-match.ts";
import type { Token } from "./tokens.ts";
import { instantOf, isZone, parseOffset } from "./zone.ts";

export interface ParsedTime {
  wallMs: number;
  /** Present if the text names its zone. */
  offsetMs?: number;
}

/** Reads the bytes from `start` to `end`. */
export type TimeParser = (bytes: Buffer, start: number, end: number) => ParsedTime | undefined;

/** The fields of the time at hand. `given` has a bit for each one that is in its text. */
const fields = new Int32Array(ZONE);

/** The field that each letter sets, with its least and greatest value. */
const LETTERS: Record<string, [field: number, least: number, most: number] | undefined> = {
  y: [YEAR, 0, 9999],
  u: [YEAR, 0, 9999],
  Y: [YEAR, 0, 9999],
  M: [MONTH, 1, 12],
  L: [MONTH, 1, 12],
  w: [WEEK, 1, 53],
  d: [DAY, 1, 31],
  D: [YEAR_DAY, 1, 366],
  E: [WEEKDAY, 0, 6],
  a: [HALF, 0, 1],
  H: [HOUR, 0, 23],
  k: [HOUR, 1, 24],
  K: [HOUR_12, 0, 11],
  h: [HOUR_12, 1, 12],
  m: [MINUTE, 0, 59],
  s: [SECOND, 0, 59],
  S: [MILLI, 0, 999],
};

export function patternParser(tokens: Token[]): TimeParser {
  const steps = stepsOf(tokens);
  const readers = steps.flatMap(fieldReader);
  return (bytes, start, end) => {
    if (!matchSteps(steps, 0, bytes, start, end)) return undefined;
    let given = 0;
    let zone: string | undefined;
    for (let index = 0; index < readers.length; index++) {
      const { step, field, least, most, added, scale } = readers[index];
      if (step.start < 0) continue;
      if (field === ZONE) {
        zone = bytes.toString("latin1", step.start, step.end);
        continue;
      }
      const value = field === MILLI ? Math.floor((step.value * 1000) / scale) : step.value + added;
      // A field may come twice, but must not contradict itself.
      if (value < least || value > most || or(given, field, value) !== value) return undefined;
      fields[field] = value;
      given |= 1 << field;
    }
    const wallMs = resolve(given);
    if (wallMs === undefined) return undefined;
    if (zone === undefined) return { wallMs };
    const offsetMs = parseOffset(zone) ?? (isZone(zone) ? wallMs - instantOf(zone, wallMs) : undefined);
    return offsetMs === undefined ? undefined : { wallMs, offsetMs };
  };
}

function fieldReader(step: Step) {
  if (!("letter" in step.token)) return [];
  const { letter, count } = step.token;
  const [field, least, most] = LETTERS[letter] ?? [ZONE, 0, 0];
  const century = field === YEAR && count === 2 ? 2000 : 0;
  return [{ step, field, least, most, added: step.kind === "name" ? least : century, scale: 10 ** count }];
}

function has(given: number, field: number): boolean {
  return (given & (1 << field)) !== 0;
}

function or(given: number, field: number, otherwise: number): number {
  return has(given, field) ? fields[field] : otherwise;
}

function resolve(given: number): number | undefined {
  const days = resolveDay(given);
  const hour = or(given, HOUR, (or(given, HOUR_12, 0) % 12) + 12 * or(given, HALF, 0)) % 24;
  if (days === undefined || (has(given, HALF) && fields[HALF] !== Math.floor(hour / 12))) return undefined;
  const seconds = (hour * 60 + or(given, MINUTE, 0)) * 60 + or(given, SECOND, 0);
  return days * DAY_MS + seconds * 1000 + or(given, MILLI, 0);
}

function resolveDay(given: number): number | undefined {
  const year = or(given, YEAR, 1970);
  const month = or(given, MONTH, 1);
  const day = or(given, DAY, 1);
  let days = daysFromCivil(year, month, day);
  if (has(given, YEAR_DAY)) {
    days = daysFromCivil(year, 1, fields[YEAR_DAY]);
    const date = civilFromDays(days);
    if (date.year !== year || or(given, DAY, date.day) !== date.day) return undefined;
  } else if (has(given, WEEK) && !has(given, MONTH)) {
    days += (fields[WEEK] - 1) * 7 - weekdayOf(days) + or(given, WEEKDAY, 0);
  } else if (day > 28 && day > daysInMonth(year, month)) {
    return undefined;
  }
  return !has(given, WEEKDAY) || fields[WEEKDAY] === weekdayOf(days) ? days : undefined;
}

/** From Sunday as 0. 1970-01-01 was a Thursday. */
const weekdayOf = (days: number) => ((days % 7) + 11) % 7;
