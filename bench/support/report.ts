import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Inputs, outputs and results, kept between runs. */
export const WORK = join(import.meta.dirname, "../../.bench");
/** Bundles that load a peer. They are inside this package, so that they find its libraries. */
export const PEERS = join(import.meta.dirname, "../node_modules/.peers");

/** Prints rows as a table in Markdown, ready for the docs. */
export function printTable(title: string, rows: Record<string, string | number>[]): void {
  const names = Object.keys(rows[0]);
  const lines = [names, ...rows.map((row) => names.map((name) => String(row[name] ?? "")))];
  const widths = names.map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  const format = (line: string[]) => `| ${line.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  const [head, ...body] = lines.map(format);
  console.log(`\n${title}\n\n${[head, format(widths.map((width) => "-".repeat(width))), ...body].join("\n")}`);
}

export function saveResult(name: string, content: string): void {
  mkdirSync(WORK, { recursive: true });
  writeFileSync(join(WORK, name), content);
}

export async function timed<T>(work: () => Promise<T>): Promise<[ms: number, result: T]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`;
export const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(bytes < 1e8 ? 1 : 0)} MB`;
