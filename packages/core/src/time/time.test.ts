import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { clockAt, FORMATS, HARD_ZONES, nextChange, startOf, zoned } from "../table/testing/calendar.ts";
import { between, holds } from "../table/testing/property.ts";
import { addMonths, daysFromCivil } from "./civil.ts";
import { compilePattern } from "./pattern.ts";
import { instantOf, offsetAt } from "./zone.ts";

const wallMs = (clock) => clock.toZonedDateTime("UTC").epochMilliseconds;

test("days and months are counted as Temporal counts them, from the year 1", async () => {
  await holds(500, between(-719_162, 2_900_000), between(-30, 30), (days, months) => {
    const clock = clockAt(days * 86_400_000 + 1234);
    assert.equal(daysFromCivil(clock.year, clock.month, clock.day), days);
    assert.equal(addMonths(wallMs(clock), months), wallMs(clock.add({ months })));
  });
});

test("around a change of clocks, offsets and skipped or repeated times agree with Temporal", async () => {
  const shifts = fc.oneof(fc.constantFrom(-1, 0), between(-7_200_000, 7_200_000));
  await holds(
    500,
    fc.constantFrom(...HARD_ZONES),
    between(Date.UTC(1880, 0), Date.UTC(2060, 0)),
    shifts,
    (zone, near, shift) => {
      const change = nextChange(near, zone);
      assert.equal(offsetAt(zone, change + shift), zoned(change + shift, zone).offsetNanoseconds / 1e6);
      const clock = clockAt(change - 1, zone).add({ milliseconds: shift + 1 });
      assert.equal(instantOf(zone, wallMs(clock)), clock.toZonedDateTime(zone).epochMilliseconds);
    },
  );
});

test("a pattern reads back what it writes", async () => {
  await holds(
    500,
    fc.constantFrom(...Object.keys(FORMATS)),
    between(Date.UTC(2000, 0), Date.UTC(2099, 0)),
    (format, time) => {
      const [write, finest] = FORMATS[format];
      const pattern = compilePattern(format);
      assert.equal(pattern.format(time), write(clockAt(time)));
      assert.deepEqual(pattern.parse(pattern.format(time)), { wallMs: wallMs(startOf(clockAt(time), finest)) });
    },
  );
});

test("a pattern reads names, zones and optional parts, and no time that does not exist", () => {
  for (const [format, text, instant] of [
    ["dd/MMM/yyyy:HH:mm:ss Z", "14/mar/2026:10:00:00 -0530", "2026-03-14T15:30:00Z"],
    ["EEE, d MMMM yyyy h:mm a", "Sat, 14 March 2026 12:05 am", "2026-03-14T00:05:00Z"],
    ["yyyy-MM-dd[ HH:mm VV]", "2026-07-01 12:00 Europe/Paris", "2026-07-01T10:00:00Z"],
    ["yyyy-MM-dd[ HH:mm VV]", "2026-07-01", "2026-07-01T00:00:00Z"],
    ["yyyy-MM-dd HH:mm Z", "2026-03-14 18:00 +1800", "2026-03-14T00:00:00Z"],
    ["yyyy-MM-dd HH:mm Z", "2026-03-14 18:00 +1801"],
    ["yyyy-MM-dd HH:mm XXX", "2026-03-14 18:00 -23:59"],
    ["EEE yyyy-MM-dd", "Sun 2026-03-14"],
    ["yyyy-MM-dd", "2100-02-29"],
    ["yyyy-DDD", "2026-366"],
    ["yyyy-MM-dd HH", "2026-03-14 24"],
    ["yyyy-MM-dd", "2026-3-14"],
    ["yyyy-MM-dd", "2026-03-14 "],
  ]) {
    const parsed = compilePattern(format).parse(text);
    assert.equal(parsed && parsed.wallMs - (parsed.offsetMs ?? 0), instant && Date.parse(instant), text);
  }
});
