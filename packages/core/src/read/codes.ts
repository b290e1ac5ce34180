// The bytes of JSON's grammar, and the ways to fail in it. The bundler writes a constant into the code that uses it
// only if its file imports nothing, and V8 inlines the smaller functions that result.

export const LINE_FEED = 0x0a;
export const RETURN = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const PLUS = 0x2b;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const DOT = 0x2e;
export const ZERO = 0x30;
export const COLON = 0x3a;
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;

// Four bytes, read as a little-endian word.
export const NULL = 0x6c6c756e;
export const TRUE = 0x65757274;
export const FALS = 0x736c6166;
/** Two bytes. */
export const EMPTY_STRING = 0x2222;

export const TOO_DEEP = -0x3fff_fffe;
/** The token may be good JSON, but it is no value of the type that was asked for. */
export const NO_FIT = -0x3fff_ffff;
