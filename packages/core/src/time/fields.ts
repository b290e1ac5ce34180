// The fields that a date pattern can set, as places in an array.

export const YEAR = 0;
export const MONTH = 1;
export const DAY = 2;
export const YEAR_DAY = 3;
export const WEEK = 4;
export const WEEKDAY = 5;
export const HALF = 6;
export const HOUR = 7;
export const HOUR_12 = 8;
export const MINUTE = 9;
export const SECOND = 10;
export const MILLI = 11;
export const ZONE = 12;
