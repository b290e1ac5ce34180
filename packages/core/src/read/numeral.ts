import { DOT, MINUS, PLUS, ZERO } from "./codes.ts";

/** The number that was scanned last: ± `digits` × 10^`exponent`. One record, so that scanning allocates nothing. */
export const numeral = {
  negative: false,
  /** Exact up to 2^53. Past that, the text from `start` to `end` has to be read again. */
  digits: 0.5,
  exponent: 0,
  start: 0,
  /** Where the digits end and any `e` begins. */
  digitsEnd: 0,
  end: 0,
  /** Whether the last `scaled` dropped digits other than zeros. */
  cut: false,
};

const POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
/** As many as always fit in 32 bits. */
const INT_DIGITS = 9;
/** More digits than any column holds. */
const TOO_MANY_DIGITS = 40;

export function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= 0x39;
}

/** Fills `numeral`, and returns the number's end or `~position` of the fault. Text may have leading zeros. */
export function scanNumber(bytes: Buffer, start: number, inText: boolean): number {
  const negative = bytes[start] === MINUS;
  const first = negative ? start + 1 : start;
  let at = first | 0;
  let digits = 0;
  let exponent = 0;
  let byte = bytes[at];
  for (; isDigit(byte); byte = bytes[++at]) digits = withDigit(digits, byte);
  if (at === first) return ~at;
  if (bytes[first] === ZERO && at > first + 1 && !inText) return ~(first + 1);
  if (byte === DOT) {
    const fraction = ++at;
    for (byte = bytes[at]; isDigit(byte); byte = bytes[++at]) digits = withDigit(digits, byte);
    if (at === fraction) return ~at;
    exponent = fraction - at;
  }
  numeral.negative = negative;
  numeral.digits = at - first <= INT_DIGITS ? digits : manyDigits(bytes, first, at);
  numeral.exponent = exponent;
  numeral.start = start;
  numeral.digitsEnd = at;
  if ((byte | 0x20) === 0x65) at = scanExponent(bytes, at + 1);
  numeral.end = at;
  return at;
}

/** In 32 bits, where it takes one cycle. Past them V8 converts to a double and back for each digit. */
function withDigit(digits: number, byte: number): number {
  return (Math.imul(digits, 10) + byte - ZERO) | 0;
}

function manyDigits(bytes: Buffer, start: number, end: number): number {
  let total = 0;
  for (let at = start; at < end; ) {
    let part = 0;
    let count = 0;
    for (; count < INT_DIGITS && at < end; at++) {
      if (bytes[at] === DOT) continue;
      part = withDigit(part, bytes[at]);
      count++;
    }
    total = total * POWERS[count] + part;
  }
  return total;
}

function scanExponent(bytes: Buffer, start: number): number {
  const first = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
  let at = first;
  let power = 0;
  for (; isDigit(bytes[at]); at++) power = Math.min(power * 10 + bytes[at] - ZERO, 99_999_999);
  numeral.exponent += bytes[start] === MINUS ? -power : power;
  return at === first ? ~at : at;
}

/** The numeral × 10^`shift`, rounded down. It is a bigint only if it may be past 2^53. */
export function scaled(bytes: Buffer, shift: number): number | bigint {
  const { digits, negative } = numeral;
  const exponent = numeral.exponent + shift;
  if (digits > Number.MAX_SAFE_INTEGER || exponent > 22 || exponent < -22) return scaledFromText(bytes, exponent);
  let whole = digits;
  numeral.cut = false;
  if (exponent > 0) {
    whole = digits * POWERS[exponent];
    if (whole > Number.MAX_SAFE_INTEGER) return scaledFromText(bytes, exponent);
  } else if (exponent < 0) {
    const rest = digits % POWERS[-exponent];
    whole = (digits - rest) / POWERS[-exponent];
    numeral.cut = rest !== 0;
  }
  return negative ? 0 - whole - (numeral.cut ? 1 : 0) : whole;
}

function scaledFromText(bytes: Buffer, exponent: number): bigint {
  const digits = bytes.toString("latin1", numeral.start, numeral.digitsEnd).replace(".", "");
  const significant = digits.slice(Math.max(0, digits.search(/[1-9]|.$/)));
  const kept = Math.max(0, significant.length + exponent);
  numeral.cut = kept < significant.length && /[1-9]/.test(significant.slice(kept));
  const length = Math.min(kept, TOO_MANY_DIGITS);
  const whole = BigInt(significant.slice(0, length).padEnd(length, "0"));
  return numeral.negative ? -whole - (numeral.cut ? 1n : 0n) : whole;
}

/** The double nearest to the numeral. */
export function nearestDouble(bytes: Buffer): number {
  const { digits, exponent } = numeral;
  if (digits > Number.MAX_SAFE_INTEGER || exponent > 22 || exponent < -22) {
    return Number(bytes.toString("latin1", numeral.start, numeral.end));
  }
  // Both operands are exact, so the one rounding is the right one.
  const magnitude = exponent < 0 ? digits / POWERS[-exponent] : digits * POWERS[exponent];
  return numeral.negative ? -magnitude : magnitude;
}

/** The float nearest to the numeral. Rounding twice is wrong only when the double falls midway between two floats. */
export function nearestFloat(bytes: Buffer): number {
  const double = nearestDouble(bytes);
  const float = Math.fround(double);
  const other = double + (double - float);
  if (other === float || Math.fround(other) !== other || !Number.isFinite(other)) return float;
  // Every midpoint is a whole multiple of 2^-150, so 200 significant digits decide, unless there are more.
  const text = bytes.toString("latin1", numeral.start, numeral.digitsEnd).replace(/^[-0.]+|\./g, "");
  const digits = text.slice(0, 200) + (/[1-9]/.test(text.slice(200)) ? "1" : "0");
  const exponent = numeral.exponent + text.length - digits.length;
  const written = (BigInt(digits) * 10n ** BigInt(Math.max(exponent, 0))) << 150n;
  const midpoint = BigInt(Math.abs(double) * 2 ** 150) * 10n ** BigInt(Math.max(-exponent, 0));
  if (written === midpoint) return float;
  return written > midpoint === Math.abs(other) > Math.abs(float) ? other : float;
}
