import type { Bytes } from "../columns/bytes.ts";
import type { Field, Table } from "../table/model.ts";
import { DAY_MS, daysFromCivil, daysInMonth, MINUTE_MS } from "../time/civil.ts";
import { compilePattern } from "../time/pattern.ts";
import { instantBy, type Offsets, offsetsOf } from "../time/zone.ts";
import { COLON, MINUS, NO_FIT, OPEN_BRACKET, PLUS, QUOTE, SPACE } from "./codes.ts";
import { refuse } from "./misfit.ts";
import { isDigit, numeral, scaled, scanNumber } from "./numeral.ts";
import { skipString } from "./syntax.ts";

/** How the times in one field are written. */
export interface TimeRule {
  isDate: boolean;
  format: string | undefined;
  pattern: ReturnType<typeof compilePattern> | undefined;
  /** The power of ten that turns the declared epoch unit into milliseconds. */
  epochShift: number | undefined;
  /** The zone of text that names none. Undefined if the table cannot tell. */
  zone: Offsets | undefined;
  /** The time that was read last, in epoch milliseconds. For a date, its midnight in UTC. */
  value: number;
}

const EPOCH_SHIFTS: Record<string, number> = { epoch_s: 3, epoch_ms: 0, epoch_us: -3, epoch_ns: -6 };
const EARLIEST = Date.parse("0001-01-01T00:00:00Z");
const LATEST = Date.parse("9999-12-31T23:59:59.999Z");
const PLAUSIBLE_FROM = Date.UTC(1990, 0);
const PLAUSIBLE_UNTIL = Date.UTC(2101, 0);

export function timeRule(table: Table, { format, timeZone }: Field, isDate: boolean): TimeRule {
  const epochShift = format === undefined ? undefined : EPOCH_SHIFTS[format];
  const pattern = format === undefined || epochShift !== undefined ? undefined : compilePattern(format);
  const zone = timeZone ?? (table.timeZone === "UTC" ? "UTC" : undefined);
  return { isDate, format, pattern, epochShift, zone: zone === undefined ? undefined : offsetsOf(zone), value: 0.5 };
}

/** Reads the time at `start` into `rule.value`, and returns its end. */
export function readTime(rule: TimeRule, text: Bytes, start: number): number {
  if (rule.pattern !== undefined) return readByPattern(rule, rule.pattern, text, start);
  if (rule.epochShift === undefined && text.bytes[start] === QUOTE) {
    const end = readYearFirst(rule, text.bytes, start + 1);
    if (end !== NOT_YEAR_FIRST) return end;
  }
  return readEpoch(rule, text.bytes, start);
}

/** Turns the wall time in `rule.value` into an instant. It is kept there because a large number is boxed when passed. */
function settle(rule: TimeRule, offset: number | undefined, end: number): number {
  const wall = rule.value;
  if (rule.isDate) rule.value = Math.floor(wall / DAY_MS) * DAY_MS;
  else if (offset !== undefined) rule.value = wall - offset;
  else if (rule.zone !== undefined) rule.value = instantBy(rule.zone, wall);
  else return refuse("no_zone");
  return rule.value >= EARLIEST && rule.value <= LATEST ? end : refuse("far_time");
}

function readByPattern(rule: TimeRule, pattern: NonNullable<TimeRule["pattern"]>, text: Bytes, start: number): number {
  // A pattern such as yyyyMMdd also fits a bare number.
  const quoted = text.bytes[start] === QUOTE;
  const end = quoted ? skipString(text, start) : scanNumber(text.bytes, start, false);
  if (end < 0) return NO_FIT;
  const time = quoted ? pattern.parseBytes(text.bytes, start + 1, end - 1) : pattern.parseBytes(text.bytes, start, end);
  if (time === undefined) return NO_FIT;
  rule.value = time.wallMs;
  return settle(rule, time.offsetMs, end);
}

function readEpoch(rule: TimeRule, bytes: Buffer, start: number): number {
  const quoted = bytes[start] === QUOTE;
  const end = scanNumber(bytes, quoted ? start + 1 : start, quoted);
  if (end < 0 || (quoted && bytes[end] !== QUOTE)) return NO_FIT;
  const time = Number(scaled(bytes, rule.epochShift ?? likelyShift()));
  if (rule.epochShift === undefined && !(time >= PLAUSIBLE_FROM && time < PLAUSIBLE_UNTIL)) return refuse("no_unit");
  rule.value = time;
  return settle(rule, 0, quoted ? end + 1 : end);
}

/** The units are a thousand times apart and the plausible years far less, so at most one can fit. */
function likelyShift(): number {
  const size = numeral.exponent === 0 ? numeral.digits : numeral.digits * 10 ** numeral.exponent;
  return size < 1e11 ? 3 : size < 1e14 ? 0 : size < 1e17 ? -3 : -6;
}

const NOT_YEAR_FIRST = 0;

/** Two digits as a number, or a negative one. */
function pair(bytes: Buffer, at: number): number {
  const tens = bytes[at] - 0x30;
  const ones = bytes[at + 1] - 0x30;
  return tens >>> 0 < 10 && ones >>> 0 < 10 ? tens * 10 + ones : -10_000;
}

function digit(bytes: Buffer, at: number): number {
  return isDigit(bytes[at]) ? bytes[at] - 0x30 : -10_000;
}

/** Reads `2026-03-14`, `2026/3/14` or `20260314T`, and hands on to the time of day. */
function readYearFirst(rule: TimeRule, bytes: Buffer, start: number): number {
  const year = pair(bytes, start) * 100 + pair(bytes, start + 2);
  const separator = bytes[start + 4];
  const compact = separator !== MINUS && separator !== 0x2f;
  if (year < 0 || (compact && bytes[start + 8] !== 0x54)) return NOT_YEAR_FIRST;
  let at = compact ? start + 4 : start + 5;
  let month = pair(bytes, at);
  if (month < 0) month = digit(bytes, at--);
  at += 2;
  if (!compact && bytes[at++] !== separator) return NOT_YEAR_FIRST;
  let day = pair(bytes, at);
  if (day < 0) day = digit(bytes, at--);
  at += 2;
  if (month < 0 || day < 0) return NOT_YEAR_FIRST;
  if (month < 1 || month > 12 || day < 1 || (day > 28 && day > daysInMonth(year, month))) return refuse("no_such_time");
  rule.value = daysFromCivil(year, month, day) * DAY_MS;
  if (bytes[at] !== SPACE && (bytes[at] | 0x20) !== 0x74) return readEarlyOffset(rule, bytes, at);
  return readTimeOfDay(rule, bytes, at + 1);
}

function readTimeOfDay(rule: TimeRule, bytes: Buffer, start: number): number {
  let at = start;
  let hour = pair(bytes, at);
  if (hour < 0 && bytes[at + 1] === COLON) hour = digit(bytes, at--);
  at += 2;
  const gap = bytes[at] === COLON ? 1 : 0;
  let minute = 0;
  let second = 0;
  let millis = 0;
  const hasMinute = isDigit(bytes[at + gap]);
  if (hasMinute) {
    minute = pair(bytes, at + gap);
    at += gap + 2;
    if (gap === 1 ? bytes[at] === COLON : isDigit(bytes[at])) {
      second = pair(bytes, at + gap);
      at += gap + 2;
      if ((bytes[at] === 0x2e || bytes[at] === 0x2c) && isDigit(bytes[at + 1])) {
        for (let worth = 100; isDigit(bytes[++at]); worth = (worth / 10) | 0) millis += (bytes[at] - 0x30) * worth;
      }
    }
  }
  if (hour < 0 || minute < 0 || second < 0) return NO_FIT;
  const sinceMidnight = ((hour * 60 + minute) * 60 + second) * 1000 + millis;
  if (minute > 59 || second > 59 || sinceMidnight > DAY_MS) return refuse("no_such_time");
  rule.value += sinceMidnight;
  return hasMinute ? readOffset(rule, bytes, at) : readEarlyOffset(rule, bytes, at);
}

/** Before the minutes, what follows a hyphen is more likely the next field, as in `2026-03-14-10`, than an offset. */
function readEarlyOffset(rule: TimeRule, bytes: Buffer, start: number): number {
  return bytes[start] === MINUS && !rule.isDate ? NO_FIT : readOffset(rule, bytes, start);
}

/** An offset with the name that Go or Java prints after it: `+0100 CET`, `+0400 +04`, `+01:00[Europe/Paris]`. */
const NAMED_OFFSET =
  /^(?:(?:UTC|GMT)?[+-][\d:]+ [A-Za-z]{3,5}|([+-]\d\d)(?:00 \1|(\d\d) \1\2)|[^ "[]+\[[\w/+:-]{1,60}\])"/;

/** Reads what ends a time: nothing, `Z`, `UTC`, `GMT`, or an offset in any of its forms. */
function readOffset(rule: TimeRule, bytes: Buffer, start: number): number {
  if (bytes[start] === QUOTE) return settle(rule, undefined, start + 1);
  const first = bytes[start] === SPACE ? start + 1 : start;
  let at = first;
  let offset = 0;
  if ((bytes[at] | 0x20) === 0x7a) at++;
  else {
    if (bytes[at] > 0x40 && /^(?:UTC|GMT)/.test(bytes.toString("latin1", at, at + 3))) {
      at += bytes[at + 3] === SPACE && (bytes[at + 4] === PLUS || bytes[at + 4] === MINUS) ? 4 : 3;
    }
    if (bytes[at] === PLUS || bytes[at] === MINUS) {
      const sign = bytes[at++] === MINUS ? -1 : 1;
      let hours = pair(bytes, at);
      if (hours < 0) hours = digit(bytes, at--);
      at += 2;
      const gap = bytes[at] === COLON ? 1 : 0;
      const minutes = isDigit(bytes[at + gap]) ? pair(bytes, at + gap) : 0;
      if (isDigit(bytes[at + gap])) at += gap + 2;
      if (hours < 0 || hours > 18 || minutes < 0 || minutes > 59) return NO_FIT;
      offset = sign * (hours * 60 + minutes) * MINUTE_MS;
    }
  }
  if (at === first) return NO_FIT;
  if (bytes[at] === QUOTE) return settle(rule, offset, at + 1);
  const named = NAMED_OFFSET.exec(bytes.toString("latin1", first, at + 64));
  const isNamed = named !== null && (bytes[at] === SPACE || bytes[at] === OPEN_BRACKET);
  return isNamed ? settle(rule, offset, first + named[0].length) : NO_FIT;
}
