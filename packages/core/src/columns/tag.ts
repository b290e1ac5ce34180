// A tag is one number that holds an entry's row, its repetition level and its definition level.

export const ROW_SHIFT = 10;
export const REPETITION_SHIFT = 6;
export const REPETITION_BITS = 0b11_1100_0000;
export const DEFINITION_BITS = 0b11_1111;
export const LEVEL_BITS = 0b11_1111_1111;
