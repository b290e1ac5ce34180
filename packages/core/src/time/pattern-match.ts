// Finds where each field of a date pattern is in some bytes. It tries the longest reading first and backs up as a
// regular expression would, but makes no strings, since it runs once for every event.
import { digitsOf, namesOf, type Token } from "./tokens.ts";

export interface Step {
  token: Token;
  kind: "byte" | "digits" | "name" | "zone" | "optional" | "end";
  /** One byte of a literal, in lower case. */
  byte: number;
  /** The names, in lower case. */
  words: Uint8Array[];
  least: number;
  most: number;
  /** For an optional section, the step that closes it. */
  close: number;
  /** Where the last match found it, or -1 if it was in a section that was left out. */
  start: number;
  end: number;
  /** The number that it found, or the index of the name. */
  value: number;
}

// Every spelling of an offset means one thing, so each letter takes them all.
const OFFSET = /^(?:Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d(?::?\d\d){0,2})$/i;
const REGION = /^[a-z]+\/[\w/+-]+$/i;
const MAX_ZONE_BYTES = 48;

function lowerCase(byte: number): number {
  return byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte;
}

const wordOf = (text: string) => new TextEncoder().encode(text).map(lowerCase);

export function stepsOf(tokens: Token[]): Step[] {
  const steps: Step[] = [];
  const open: Step[] = [];
  for (const token of tokens) {
    const add = (kind: Step["kind"], { byte = 0, words = [], least = 0, most = 0 }: Partial<Step> = {}) =>
      steps.push({ token, kind, byte, words, least, most, close: 0, start: -1, end: -1, value: 0 }) - 1;
    if ("literal" in token) for (const byte of wordOf(token.literal)) add("byte", { byte });
    else if ("bracket" in token) {
      if (token.bracket === "[") open.push(steps[add("optional")]);
      else (open.pop() as Step).close = add("end");
    } else {
      const [digits, names] = [digitsOf(token), namesOf(token)];
      if (digits) add("digits", { least: digits[0], most: digits[1] });
      else if (names) add("name", { words: names.map(wordOf) });
      else add("zone");
    }
  }
  return steps;
}

/** Whether the steps from `first` on take exactly the bytes from `start` to `end`. */
export function matchSteps(steps: Step[], first: number, bytes: Buffer, start: number, end: number): boolean {
  let at = start;
  for (let index = first; index < steps.length; index++) {
    const step = steps[index];
    if (step.kind === "byte") {
      if (at === end || lowerCase(bytes[at++]) !== step.byte) return false;
      continue;
    }
    step.start = at;
    if (step.kind === "digits") {
      at = readDigits(step, bytes, at, Math.min(end, at + step.most));
      // A field of one or two digits may have to leave its second to the next field.
      for (; at - step.start > step.least; at = readDigits(step, bytes, step.start, at - 1)) {
        if (matchSteps(steps, index + 1, bytes, at, end)) return true;
      }
      if (at - step.start < step.least) return false;
    } else if (step.kind === "name") {
      at = readWord(step, bytes, at, end);
      if (at < 0) return false;
    } else if (step.kind === "optional") {
      if (matchSteps(steps, index + 1, bytes, at, end)) return true;
      for (; index < step.close; index++) steps[index].start = -1;
    } else if (step.kind === "zone") return matchZone(steps, index, bytes, end);
  }
  return at === end;
}

function readDigits(step: Step, bytes: Buffer, start: number, limit: number): number {
  let at = start;
  let value = 0;
  for (; at < limit; at++) {
    const digit = bytes[at] - 0x30;
    if (digit < 0 || digit > 9) break;
    value = value * 10 + digit;
  }
  step.value = value;
  return at;
}

/** Names match in any case, for the sake of "14-MAR-2026" and "pm". None is the start of another. */
function readWord(step: Step, bytes: Buffer, start: number, end: number): number {
  for (let index = 0; index < step.words.length; index++) {
    const word = step.words[index];
    let length = 0;
    while (length < word.length && start + length < end && lowerCase(bytes[start + length]) === word[length]) length++;
    if (length < word.length) continue;
    step.value = index;
    return start + length;
  }
  return -1;
}

function matchZone(steps: Step[], index: number, bytes: Buffer, end: number): boolean {
  const step = steps[index];
  const takesRegions = "letter" in step.token && "Vz".includes(step.token.letter);
  for (step.end = Math.min(end, step.start + MAX_ZONE_BYTES); step.end > step.start; step.end--) {
    if (!matchSteps(steps, index + 1, bytes, step.end, end)) continue;
    const text = bytes.toString("latin1", step.start, step.end);
    if (OFFSET.test(text) || (takesRegions && REGION.test(text))) return true;
  }
  return false;
}
