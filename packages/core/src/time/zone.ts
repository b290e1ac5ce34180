import { DAY_MS, HOUR_MS, MINUTE_MS } from "./civil.ts";

/** A zone's offsets over at most a day. No zone changes twice in a day. */
interface Shift {
  before: number;
  changesAt: number;
  after: number;
}

export type Offsets = (epochMs: number) => number;

/** No zone is further ahead of UTC. */
export const LARGEST_OFFSET_MS = 14 * HOUR_MS;

const MAX_CACHED_DAYS = 100_000;
/** More than there are, but events may spell each in any letter case. */
const MAX_CACHED_ZONES = 1000;
const OFFSET = /^(?:UTC|GMT)?([+-])(\d\d?)(?::?([0-5]\d)(?::?([0-5]\d))?)?$/;
const UTC_NAME = /^(?:Z|(?:Etc\/)?(?:UTC|GMT))$/i;
const zones = new Map<string, Offsets>();

/** The milliseconds in `Z`, `UTC`, `+09`, `-0530`, `GMT+05:30` and the like. */
export function parseOffset(text: string): number | undefined {
  if (UTC_NAME.test(text)) return 0;
  const [, sign, hours, minutes = 0, seconds = 0] = OFFSET.exec(text) ?? [];
  const size = Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS + Number(seconds) * 1000;
  if (!(size <= 18 * HOUR_MS)) return undefined;
  return sign === "-" ? 0 - size : size;
}

/** Whether the text is an offset or an IANA name. Abbreviations are not: Intl takes BST for Bangladesh. */
export function isZone(text: string): boolean {
  if (zones.has(text) || parseOffset(text) !== undefined) return true;
  if (/^[a-z]{3}$/i.test(text)) return false;
  // Intl also takes offsets of 18 to 24 hours, which no zone has and `parseOffset` cannot read.
  if (/^[+-]/.test(text)) return false;
  try {
    offsetsOf(text);
    return true;
  } catch {
    return false;
  }
}

/** How far the zone's clocks are ahead of UTC at that instant, in milliseconds. */
export function offsetAt(zone: string, epochMs: number): number {
  return offsetsOf(zone)(epochMs);
}

/** When the zone's clocks show that time: the earlier of a repeated time, and past the gap for a skipped one. */
export function instantOf(zone: string, wallMs: number): number {
  return instantBy(offsetsOf(zone), wallMs);
}

/** `instantOf`, for loops that stay in one zone. */
export function instantBy(offsets: Offsets, wallMs: number): number {
  const before = offsets(wallMs - DAY_MS);
  if (offsets(wallMs - before) === before) return wallMs - before;
  const after = offsets(wallMs + DAY_MS);
  return offsets(wallMs - after) === after ? wallMs - after : wallMs - before;
}

/** The zone's least and greatest offset in the year from `now`. */
export function offsetsAhead(zone: string, now: number): { least: number; most: number } {
  const weekly = Array.from({ length: 54 }, (_, week) => offsetAt(zone, now + week * 7 * DAY_MS));
  return { least: Math.min(...weekly), most: Math.max(...weekly) };
}

/** The earliest and latest time on the zone's clocks between two instants. Clocks go back, so neither need be at an end. */
export function wallsBetween(zone: string, from: number, to: number): [number, number] {
  const offsets = offsetsOf(zone);
  const early = survey(offsets, from, Math.min(to, from + DAY_MS));
  const late = survey(offsets, Math.max(from, to - DAY_MS), to);
  return [
    Math.min(from + early.before, early.changesAt + early.after),
    Math.max(to + late.after, late.changesAt - 1 + late.before),
  ];
}

/** `offsetAt`, for loops that stay in one zone. */
export function offsetsOf(zone: string): Offsets {
  let offsets = zones.get(zone);
  if (!offsets) {
    const fixed = parseOffset(zone);
    offsets = fixed === undefined ? namedZone(zone) : () => fixed;
    if (zones.size >= MAX_CACHED_ZONES) zones.clear();
    zones.set(zone, offsets);
  }
  return offsets;
}

function namedZone(timeZone: string): Offsets {
  const formatter = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset", year: "numeric" });
  const ask = (epochMs: number) => {
    const text = formatter.format(epochMs);
    return parseOffset(text.slice(text.indexOf("GMT"))) as number;
  };
  const days = new Map<number, Shift>();
  return (epochMs) => {
    const index = Math.floor(epochMs / DAY_MS);
    let day = days.get(index);
    if (!day) {
      if (days.size >= MAX_CACHED_DAYS) days.clear();
      day = survey(ask, index * DAY_MS, (index + 1) * DAY_MS);
      days.set(index, day);
    }
    return epochMs < day.changesAt ? day.before : day.after;
  };
}

function survey(offsets: Offsets, start: number, end: number): Shift {
  let [unchanged, changesAt] = [start, end];
  const [before, after] = [offsets(start), offsets(end)];
  while (before !== after && changesAt - unchanged > 1) {
    const middle = Math.floor((unchanged + changesAt) / 2);
    if (offsets(middle) === before) unchanged = middle;
    else changesAt = middle;
  }
  return { before, changesAt, after };
}
