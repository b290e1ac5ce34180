import { setFlagsFromString } from "node:v8";

/**
 * V8 counts dead buffers against a small heap's limit, so a function that makes few objects collects the whole heap
 * for every 8 MB of them. This lets the heap reach four times its live size, the most that V8 would itself choose.
 */
export function relaxCollector(): void {
  setFlagsFromString("--heap-growing-percent=300");
}
