// Why a value does not fit its column, in words. Only rejects come here.
import { typeName } from "../table/types.ts";
import { NO_FIT } from "./codes.ts";
import type { Fault } from "./outcome.ts";
import type { Target } from "./plan.ts";

type Cause = "type" | "decimals" | "size" | "length" | "no_zone" | "no_unit" | "no_such_time" | "far_time" | "folder";

let cause: Cause = "type";

/** Says why the value at hand does not fit, when it is more than being of another type. */
export function refuse(why: Cause): number {
  cause = why;
  return NO_FIT;
}

/** The cause given since the last call. */
export function takeCause(): Cause {
  const taken = cause;
  cause = "type";
  return taken;
}

const EXPECTED: Record<string, string> = {
  boolean: "true or false",
  tinyint: "a whole number",
  smallint: "a whole number",
  int: "a whole number",
  bigint: "a whole number",
  decimal: "a number such as 1234.5",
  float: "a number such as 1234.5",
  double: "a number such as 1234.5",
  binary: "base64 text",
  array: "an array",
  map: "an object",
  struct: "an object",
};

export function describeMisfit(target: Target, why: Cause, value: string): Fault {
  const type = typeName(target.type);
  const say = (reason: Fault["reason"], rest: string): Fault => ({ reason, message: `${value} ${rest}` });
  switch (why) {
    case "decimals":
      return say("wrong_type", `has more decimals than ${type} keeps. Round it, or use a decimal with a larger scale.`);
    case "size":
      return say("out_of_range", `does not fit in ${type}. Use a wider type.`);
    case "length":
      return say("out_of_range", `is longer than ${type}. Shorten it, or make the column a string.`);
    case "folder":
      return say("wrong_type", 'cannot name a partition. Send a string or a number, or point "from" at a field in it.');
    case "no_zone":
      return say(
        "invalid_time",
        'names no zone, and the table is not in UTC. Add an offset, or set the field\'s "timeZone".',
      );
    case "no_unit":
      return say(
        "invalid_time",
        'is not in 1990 to 2100 in any epoch unit. Set "format" to epoch_s, epoch_ms, epoch_us, epoch_ns or a pattern such as yyyyMMdd.',
      );
    case "no_such_time":
      return say(
        "invalid_time",
        'is not on the calendar or the clock. If the day comes before the month, set "format".',
      );
    case "far_time":
      return say("out_of_range", 'is outside the years 1 to 9999. Check the unit in "format".');
  }
  if (target.time === undefined) {
    return say("wrong_type", `is not ${EXPECTED[target.type.kind]}. Send that, or change the type from ${type}.`);
  }
  const { format } = target.time;
  return format === undefined
    ? say(
        "invalid_time",
        'is not an ISO 8601 time or an epoch number. Set "format" to its pattern, such as "dd/MM/yyyy HH:mm".',
      )
    : say("invalid_time", `is not a time in the format "${format}". Send that form, or change "format".`);
}
