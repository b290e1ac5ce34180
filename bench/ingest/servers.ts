import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { flat, seeded } from "../shapes.ts";
import { CLI } from "../support/cli.ts";
import { WORK } from "../support/report.ts";

export const SERVERS = {
  landfall: [CLI, "dev", "--port", "0", "--json"],
  bare: [join(import.meta.dirname, "bare-server.ts")],
};

export interface Server extends AsyncDisposable {
  url: string;
  token: string;
  pid: number;
  folder: string;
  /** Resolves once it has ended in good order. */
  stop(): Promise<void>;
}

/** In a folder of its own, on the checkout's disk: the temporary folder is often memory, where a flush is free. */
export async function startServer(args: string[]): Promise<Server> {
  mkdirSync(WORK, { recursive: true });
  const folder = mkdtempSync(join(WORK, "ingest-"));
  const config = { database: "bench", tables: { events: flat.table } };
  writeFileSync(join(folder, "landfall.config.json"), JSON.stringify(config));
  const child = spawn(process.execPath, args, { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  if (typeof line !== "string") throw new Error(`node ${args.join(" ")} ended with ${line} in ${folder}.`);

  async function stop(): Promise<void> {
    child.kill();
    await exited;
  }
  const dispose = () => stop().then(() => rmSync(folder, { recursive: true }));
  return { ...JSON.parse(line), pid: child.pid, folder, stop, [Symbol.asyncDispose]: dispose };
}

/** Log events of one moment, as live traffic has them. Each call gives different ones. */
export function bodyMaker(events: number): () => Buffer<ArrayBuffer> {
  const random = seeded(events);
  return () => Buffer.from(Array.from({ length: events }, (_, i) => `${flat.event(random, i, 0.5)}\n`).join(""));
}

/** Linux only. `VmRSS` is the resident memory now, `VmHWM` its peak, and `VmData` what may be written. */
export function megabytesOf({ pid }: Server, figure: "VmRSS" | "VmHWM" | "VmData"): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Math.round((Number(new RegExp(`${figure}:\\s*(\\d+)`).exec(status)?.[1]) * 1024) / 1e6);
}

/** Stops the server, and counts what is in its table. */
export async function landedRows(server: Server): Promise<number> {
  await server.stop();
  const sql = "SELECT count(*) AS n FROM events";
  return Number(
    JSON.parse(execFileSync(process.execPath, [CLI, "query", sql, "--json"], { cwd: server.folder }).toString()).n,
  );
}
