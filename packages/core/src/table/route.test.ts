import assert from "node:assert/strict";
import { posix } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { generatedValues, generates, isVisible, parseKey } from "./projection.ts";
import { folderOf, routeText, timeRouter } from "./route.ts";
import { clockAt, FORMATS, HARD_ZONES, isAfter, nextChange, startOf } from "./testing/calendar.ts";
import { between, holds } from "./testing/property.ts";
import { date, NOW, part, tableOf } from "./testing/tables.ts";

const HOUR = 3_600_000;

/** A zone and an instant, often within a millisecond or an hour of a change of its clocks or of a month's end. */
const moments = fc
  .tuple(
    fc.oneof(fc.constantFrom(...HARD_ZONES), fc.noBias(fc.constantFrom(...Intl.supportedValuesOf("timeZone")))),
    between(Date.UTC(2003, 0), Date.UTC(2040, 0)),
    fc.constantFrom("anywhere", "change", "months", "years"),
    fc.oneof(fc.constantFrom(-1, 0), between(-2 * HOUR, 2 * HOUR)),
  )
  .map(([zone, time, near, shift]) => {
    if (near === "anywhere") return { zone, time };
    if (near === "change") return { zone, time: nextChange(time, zone) + shift };
    return { zone, time: startOf(clockAt(time, zone), near).toZonedDateTime(zone).epochMilliseconds + shift };
  });

const UNITS = ["milliseconds", "seconds", "minutes", "hours", "days", "weeks", "months", "years"];

/** A format, with a step that it can show. */
const steps = fc.constantFrom(...Object.keys(FORMATS)).chain((format) => {
  const [write, finest] = FORMATS[format];
  return fc
    .tuple(fc.constantFrom(finest, ...UNITS.slice(UNITS.indexOf(finest))), fc.constantFrom(1, 1, 2, 3, 6, 15))
    .map(([unit, interval]) => ({ format, write, finest, unit, interval: unit === "years" ? 1 : interval }));
});

/** A start for the range a few steps before the time, and off the round hours and days. */
function startBefore(time, { finest, unit, interval }, back, nudge) {
  const start = startOf(time, finest)
    .subtract({ [unit]: interval * back })
    .subtract({ [finest]: nudge });
  return start.day > 28 && /months|years/.test(unit) ? start.with({ day: 28 }) : start;
}

function* pointsFrom(start, end, { unit, interval }) {
  for (let point = start; !isAfter(point, end); point = point.add({ [unit]: interval })) yield point;
}

test("a date key is the last step from the range's start that the zone's clocks have reached", async () => {
  await holds(800, moments, steps, between(0, 1), between(0, 1), ({ zone, time }, step, back, nudge) => {
    const clock = clockAt(time, zone);
    const start = startBefore(clock, step, back, nudge);
    const { format, write, interval, unit } = step;
    const dt = date(format, `${write(start)},NOW`, { interval, unit });
    const table = tableOf({ timeZone: zone, partitions: { dt } }, time);
    const expected = write([...pointsFrom(start, clock, step)].at(-1));
    assert.equal(timeRouter(table, table.partitions[0])(time, time), expected);
    assert.ok(generates(table.partitions[0], expected, time), "an event stamped now is seen at once");
  });
});

test("year, month, day and hour are those on the zone's clocks", async () => {
  const partitions = {
    year: part("year", "2000,2050"),
    month: part("month", "1,12", { digits: 2 }),
    day: part("day", "1,31"),
    hour: part("hour", "0,23", { digits: 2 }),
  };
  await holds(1000, moments, ({ zone, time }) => {
    const table = tableOf({ timeZone: zone, partitions });
    const { year, month, day, hour } = clockAt(time, zone);
    assert.deepEqual(
      table.partitions.map((partition) => timeRouter(table, partition)(time, NOW)),
      [`${year}`, `${month}`.padStart(2, "0"), `${day}`, `${hour}`.padStart(2, "0")],
    );
  });
});

test("one router gives each time its own key, in any order", async () => {
  for (const zone of ["Pacific/Apia", "Australia/Lord_Howe", "America/Sao_Paulo"]) {
    const format = "yyyy/MM/dd/HH";
    const table = tableOf({ timeZone: zone, partitions: { dt: date(format, "2011/01/01/00,NOW", { unit: "HOURS" }) } });
    const route = timeRouter(table, table.partitions[0]);
    const change = nextChange(Date.UTC(2011, 11, 1), zone);
    await holds(300, between(change - 30 * HOUR, change + 30 * HOUR), (time) => {
      assert.equal(route(time, NOW), FORMATS[format][0](clockAt(time, zone)));
    });
  }
});

test("a router's answer does not depend on what it was asked before", async () => {
  const format = "yyyy-MM-dd'T'HH:mm";
  const partitions = fc.constantFrom(
    part("hour", "0,23"),
    part("day", "1,31"),
    date("yyyy-MM-dd", "2002-01-01,NOW"),
    date(format, "2002-01-01T00:30,NOW", { unit: "HOURS", interval: 3 }),
    date(format, "2002-01-01T01:30,NOW", { unit: "DAYS" }),
  );
  // Half hours from a change of clocks, or the millisecond before. The range ends before or after them.
  const halfHours = fc.oneof(between(-4, 4), between(-50, 50));
  const asked = fc.array(fc.tuple(halfHours, between(-1, 0), fc.constantFrom(99, 99, 99, -30)), { minLength: 30 });
  const years = between(2003, 2030);
  await holds(300, fc.constantFrom(...HARD_ZONES), years, partitions, asked, (zone, year, p, questions) => {
    const table = tableOf({ timeZone: zone, partitions: { p } });
    const change = nextChange(Date.UTC(year, (year % 2) * 6), zone);
    const route = timeRouter(table, table.partitions[0]);
    for (const [halves, nudge, arrival] of questions) {
      const [time, receivedAt] = [change + (halves * HOUR) / 2 + nudge, change + arrival * HOUR];
      assert.deepEqual(route(time, receivedAt), timeRouter(table, table.partitions[0])(time, receivedAt));
    }
  });
});

/** Athena's rule, from its guide: NOW is in UTC, and values step from the start to the end, both included. */
function athenaValues({ range }, start, step, now) {
  const at = (bound) => {
    const [, count = 0, unit = "DAYS"] = /^NOW(?:([+-]\d+)(\w+))?$/.exec(bound);
    return startOf(clockAt(now).add({ [unit.toLowerCase()]: Number(count) }), step.finest);
  };
  return [...pointsFrom(start ?? at(range[0]), at(range[1]), step)].map((point) => step.write(point));
}

test("every date key that is written is one that Athena generates within the hour, and no other event is taken", async () => {
  // Finer steps would take too long to list through a day's worth of offset.
  const listable = steps.filter(({ unit }) => UNITS.indexOf(unit) >= UNITS.indexOf("hours"));
  const outcomes = new Set();
  const cases = [moments, listable, fc.boolean(), between(0, 2), fc.array(between(-40, 40), { minLength: 4 })];
  await holds(500, ...cases, ({ zone, time: now }, given, isRolling, ahead, distances) => {
    const step =
      isRolling && !/seconds|minutes/.test(given.finest) ? { ...given, unit: given.finest, interval: 1 } : given;
    const { format, write, interval, unit } = step;
    const start = step === given ? startBefore(clockAt(now, zone), step, 2, 1) : undefined;
    const lower = start ? write(start) : `NOW-${unit === "hours" ? 14 : 2}${unit.toUpperCase()}`;
    const dt = date(format, [lower, `NOW+${ahead}${unit.toUpperCase()}`], { interval, unit });
    const table = tableOf({ timeZone: zone, partitions: { dt } }, now);
    const [partition] = table.partitions;
    const atOnce = athenaValues(partition, start, step, now);
    assert.deepEqual([...generatedValues(partition, now)], atOnce);

    const soon = new Set([...atOnce, ...athenaValues(partition, start, step, now + HOUR)]);
    const stepMs = Temporal.Duration.from({ [unit]: interval }).total({
      unit: "milliseconds",
      relativeTo: "2026-01-01",
    });
    for (const time of distances.map((tenths) => now + Math.round((tenths * stepMs) / 10))) {
      const clock = clockAt(time, zone);
      if (clock.year < 2000) continue;
      const cell = start ? [...pointsFrom(start, clock, step)].at(-1) : clock;
      const expected = cell && soon.has(write(cell)) ? write(cell) : "outside_projection";
      const routed = timeRouter(table, partition)(time, now);
      assert.equal(routed.reason ?? routed, expected);
      if (cell) assert.equal(generates(partition, write(cell), now), atOnce.includes(write(cell)));
      outcomes.add(typeof routed);
    }
  });
  assert.equal(outcomes.size, 2, "some events were taken and some were not");
});

test("an integer is taken exactly when it is on the range's steps, and is padded as Athena pads it", async () => {
  const spelling = fc.constantFrom(
    (n) => `${n}`,
    (n) => `${n}.0`,
    (n) => `${n * 10}e-1`,
  );
  const cases = [between(-20, 20), between(0, 30), between(1, 4), between(1, 4), between(-25, 55), spelling];
  await holds(500, ...cases, (least, size, interval, width, value, spell) => {
    const digits = least < 0 ? undefined : width;
    const [partition] = tableOf({
      partitions: { n: { type: "integer", range: [least, least + size], interval, digits } },
    }).partitions;
    const listed = new Map();
    for (let n = least; n <= least + size; n += interval) listed.set(n, `${n}`.padStart(digits ?? 1, "0"));
    assert.deepEqual([...generatedValues(partition, NOW)], [...listed.values()]);
    const routed = routeText(partition, spell(value));
    assert.equal(routed.reason ?? routed, listed.get(value) ?? "outside_projection");
  });
});

test("an integer keeps all 64 bits, and a fraction is no integer", () => {
  const [n] = tableOf({ partitions: { n: { type: "integer", range: "0,9223372036854775807" } } }).partitions;
  assert.equal(routeText(n, "9007199254740993"), "9007199254740993");
  for (const text of ["9223372036854775808", "1e999999999"])
    assert.equal(routeText(n, text).reason, "outside_projection");
  for (const text of ["1.5", "1e-1", "12abc", " 1"]) assert.equal(routeText(n, text).reason, "wrong_type");
});

test("a value that only looks like a listed one is rejected, with the difference", () => {
  const [city] = tableOf({ partitions: { city: { type: "enum", values: ["Zürich", "Paris"] } } }).partitions;
  assert.match(routeText(city, "Zürich".normalize("NFD")).message, /from the listed "Zürich" in how Unicode composes/);
  assert.match(routeText(city, "paris ").message, /from the listed "Paris" in letter case or outer spaces/);
  assert.match(routeText(city, "Rome").message, /"Rome" is not one of Zürich, Paris/);
});

test("any text is refused, or gets a visible folder that reads back as just that text", async () => {
  const unit = fc.constantFrom(..."ab9|=._-/\\$%+ '{}\n\0é😀");
  const texts = fc.oneof(fc.string({ unit, maxLength: 4 }), fc.string({ unit: "grapheme", maxLength: 100 }));
  const partitions = { a: { type: "injected" }, b: { type: "injected" } };
  let taken = 0;
  for (const template of ["t/${a}/${b}/", "t/b=${b}/x${a}.y/${b}/"]) {
    const table = tableOf({ partitions, template });
    await holds(500, texts, texts, (...sent) => {
      const values = sent.map((text, index) => routeText(table.partitions[index], text));
      const folder = values.some((value) => value.reason) ? undefined : folderOf(table, values);
      if (typeof folder !== "string") return;
      taken++;
      assert.equal(posix.normalize(folder), folder);
      assert.equal(folder.split("/").length, template.split("/").length);
      assert.deepEqual(parseKey(table, `${folder}f.parquet`), sent);
      assert.ok(isVisible(table, `${folder}f.parquet`, NOW));
    });
  }
  assert.ok(taken > 200);
});

test("a key that Athena would not read is not called visible", () => {
  const table = tableOf({
    partitions: {
      app: { type: "enum", values: ["web"] },
      hour: part("hour", "0,23", { digits: 2 }),
      dt: date("yyyy-MM-dd", "2026-01-01,NOW", { interval: 2 }),
    },
  });
  const key = "t/app=web/hour=05/dt=2026-01-03/f.parquet";
  assert.ok(isVisible(table, key, NOW));
  assert.ok(isVisible(table, key.replace("f.parquet", "below/f.parquet"), NOW));
  for (const [right, wrong] of [
    ["web", "Web"],
    ["05", "5"],
    ["05", "24"],
    ["01-03", "01-02"],
    ["01-03", "1-3"],
    ["2026-01-03", "2025-12-30"],
    ["2026-01-03", "2026-06-02"],
    ["app=", ""],
    ["f.parquet", "_f.parquet"],
    ["f.parquet", ".below/f.parquet"],
    ["f.parquet", ""],
  ]) {
    assert.ok(!isVisible(table, key.replace(right, wrong), NOW), wrong);
  }
});
