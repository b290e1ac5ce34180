import { createHash } from "node:crypto";
import { checkEvents } from "../read/check.ts";
import { DamagedInputError, decompress } from "../read/decompress.ts";
import type { Reject, Tally } from "../read/outcome.ts";
import { isPlainJson } from "../staging/record.ts";
import type { Table } from "../table/model.ts";
import {
  MAX_DECOMPRESSED_BYTES,
  MAX_LISTED_ERRORS,
  MAX_REQUEST_BYTES,
  MAX_REQUEST_EVENTS,
  MAX_REQUEST_PARTITIONS,
} from "./limits.ts";
import { Refusal } from "./refusal.ts";
import { partitionGuard } from "./scope.ts";
import type { Scope } from "./tokens.ts";

/** A longer text is not kept for packing. It would seldom fit a Firehose record. */
const MAX_KEPT_BYTES = 6 * 2 ** 20;

export interface IngestRequest {
  table: Table;
  scope: Scope;
  /** As it was sent: plain, gzip or zstd. */
  body: Uint8Array;
  /** Epoch milliseconds. */
  receivedAt: number;
  requestId: string;
  idempotencyKey?: string;
}

/** What landing will make of a request's events. */
export interface Verdict {
  accepted: number;
  rejected: number;
  errors: Pick<Reject, "index" | "field" | "reason" | "message">[];
}

interface Inspection {
  verdict: Verdict;
  bodyHash?: string;
  /** With `keepText`: the body after decompression, unless it is large. */
  text?: Buffer;
}

/**
 * Judges the events as they stream past, so a large text is never held whole, and throws a `Refusal` at the
 * first limit that it passes. A keyed request also gets the hash of its plain bytes: a retry may compress differently.
 */
export async function inspect(request: IngestRequest, { keepText = false } = {}): Promise<Inspection> {
  const { table, body, receivedAt } = request;
  if (body.length > MAX_REQUEST_BYTES) throw bodyTooLarge();
  const guard = partitionGuard(table, request.scope);
  const digest = request.idempotencyKey === undefined ? undefined : createHash("sha256");
  const folders = new Set<string>();
  const errors: Verdict["errors"] = [];
  const plain = isPlainJson(body);
  let pieces: Uint8Array[] | undefined = keepText ? [] : undefined;
  function note(chunk: Uint8Array, lengthSoFar: number): void {
    digest?.update(chunk);
    if (lengthSoFar > MAX_KEPT_BYTES) pieces = undefined;
    // A decompressor may write over its chunk.
    pieces?.push(plain ? chunk : Buffer.from(chunk));
  }
  if (plain) note(body, body.length);

  const tally = await checkEvents(table, plain ? [body] : unpacked(body, note), {
    receivedAt,
    onAccept({ index, destination }) {
      checkCount(index);
      if (folders.has(destination.folder)) return;
      guard(destination.values, index);
      if (folders.add(destination.folder).size > MAX_REQUEST_PARTITIONS) {
        throw tooLarge(`has events for more than ${MAX_REQUEST_PARTITIONS} partitions`);
      }
    },
    onReject({ index, field, reason, message, partitionValues }) {
      checkCount(index);
      // A reject is stored too, and a replay could land it under the tenant that it names.
      guard(partitionValues, index);
      if (errors.length < MAX_LISTED_ERRORS) errors.push({ index, field, reason, message });
    },
  });
  checkShape(tally, errors);
  const verdict = { accepted: tally.accepted, rejected: tally.rejected, errors };
  return { verdict, bodyHash: digest?.digest("hex"), text: pieces && Buffer.concat(pieces) };
}

export function bodyTooLarge(): Refusal {
  return tooLarge(`is larger than ${MAX_REQUEST_BYTES / 2 ** 20} MiB`);
}

async function* unpacked(
  body: Uint8Array,
  note: (chunk: Uint8Array, lengthSoFar: number) => void,
): AsyncGenerator<Uint8Array> {
  let length = 0;
  try {
    for await (const chunk of decompress([body])) {
      length += chunk.length;
      if (length > MAX_DECOMPRESSED_BYTES) {
        throw tooLarge(`is larger than ${MAX_DECOMPRESSED_BYTES / 2 ** 20} MiB once decompressed`);
      }
      note(chunk, length);
      yield chunk;
    }
  } catch (error) {
    throw error instanceof DamagedInputError ? new Refusal("malformed", error.message) : error;
  }
}

function checkCount(index: number): void {
  if (index >= MAX_REQUEST_EVENTS) throw tooLarge(`holds more than ${MAX_REQUEST_EVENTS} events`);
}

function checkShape({ accepted, rejected, unreadable, brokenArray }: Tally, errors: Verdict["errors"]): void {
  const malformed = (fault: string, cause?: { message: string }) =>
    new Refusal(
      "malformed",
      `${fault} ${cause?.message ?? "Send one object, an array of objects, or an object a line."}`,
    );
  if (brokenArray) {
    const cause = errors.find(({ reason }) => reason === "invalid_json");
    throw malformed("The body is an array that is not valid JSON.", cause);
  }
  if (accepted === 0 && rejected === unreadable) throw malformed("The body holds no JSON object.", errors[0]);
}

function tooLarge(fault: string): Refusal {
  return new Refusal("too_large", `The body ${fault}. Send its events in several requests.`);
}
