// Finds what a key means without decoding it. Producers repeat themselves, so each key remembers the one that came
// after it last time, and most keys cost only a comparison of a few words.
import { type ByteSet, clearByteSet, createByteSet, intern } from "../columns/byte-set.ts";
import { type Bytes, sameBytes } from "../columns/bytes.ts";
import type { Target } from "./plan.ts";
import { decodeString } from "./strings.ts";

/** A field of an object. One that the table does not know has no targets. */
export interface Member {
  name: string;
  targets: Target[];
  /** The number of the last object that had it, which shows a repeat. */
  seenIn: number;
}

/** One way of leading up to a value: the bytes from the brace or comma through the colon, spaces included. */
export interface Lead {
  member: Member;
  /** The member's target, if it has just one and that stores the value. Most have. */
  target: Target | undefined;
  /** Whether the key is spelled as the table spells it. */
  exact: boolean;
  length: number;
  /** Its first sixteen bytes as four words. In a shorter one they slide back, to end where it does. */
  a: number;
  b: number;
  c: number;
  d: number;
  /** Where its bytes are among the shape's. */
  offset: number;
  /** Where the key's quote is. */
  keyOffset: number;
  next: Lead;
}

/** The fields that an object at one place in the events may have. */
export interface Shape {
  members: Member[];
  /** The members by name, and by their name in lower case. Of two that differ only in case, the first has the latter. */
  named: Map<string, Member>;
  folded: Map<string, Member>;
  unknown: Map<string, Member>;
  leads: Lead[];
  leadIds: ByteSet;
  /** Stands before an object's first key, and for a next one that is not known. */
  opening: Lead;
  /** It has learned too much, and should forget. */
  crowded: boolean;
}

/** Past these, what a shape has learned is forgotten: the keys are data, and would fill the memory. */
const MAX_LEADS = 16_384;
const MAX_LEAD_BYTES = 1 << 20;

export function createShape(): Shape {
  // No text starts with this lead, whose words are at one place and differ.
  const opening = createLead({ name: "", targets: [], seenIn: 0 }, 4, [0, 1, 0, 0], 0, 0);
  opening.next = opening;
  return {
    members: [],
    named: new Map(),
    folded: new Map(),
    unknown: new Map(),
    leads: [],
    leadIds: createByteSet(),
    opening,
    crowded: false,
  };
}

function createLead(member: Member, length: number, [a, b, c, d]: number[], offset: number, keyOffset: number): Lead {
  const { targets } = member;
  const target = targets.length === 1 && targets[0].stored ? targets[0] : undefined;
  return { member, target, exact: false, length, a, b, c, d, offset, keyOffset, next: undefined as unknown as Lead };
}

/** The declared field of this name, added if it is new. */
export function memberOf(shape: Shape, name: string): Member {
  let member = shape.named.get(name);
  if (member === undefined) {
    member = { name, targets: [], seenIn: 0 };
    shape.members.push(member);
    shape.named.set(name, member);
    shape.folded.getOrInsert(name.toLowerCase(), member);
  }
  return member;
}

export function startsWithLead(shape: Shape, view: DataView, start: number, lead: Lead): boolean {
  const { length } = lead;
  const last = (start + length - 4) | 0;
  const difference =
    (view.getInt32(start, true) ^ lead.a) |
    (view.getInt32(Math.min((start + 4) | 0, last), true) ^ lead.b) |
    (view.getInt32(Math.min((start + 8) | 0, last), true) ^ lead.c) |
    (view.getInt32(Math.min((start + 12) | 0, last), true) ^ lead.d);
  if (difference !== 0) return false;
  return length <= 16 || sameBytes(view, start + 12, shape.leadIds.members.view, lead.offset + 12, length - 12);
}

/** The lead that runs from `start` to `end`, whose syntax has been checked and whose key begins at `key`. */
export function findLead(shape: Shape, text: Bytes, start: number, key: number, end: number): Lead {
  const id = intern(shape.leadIds, text, start, end);
  if (id === shape.leads.length) shape.leads.push(learnLead(shape, text, start, key, end));
  return shape.leads[id];
}

function learnLead(shape: Shape, text: Bytes, start: number, key: number, end: number): Lead {
  const name = decodeString(text, key);
  const words = [0, 4, 8, 12].map((offset) => text.view.getInt32(Math.min(start + offset, end - 4), true));
  const offset = shape.leadIds.offsets[shape.leads.length];
  const lead = createLead(matchMember(shape, name), end - start, words, offset, key - start);
  lead.next = shape.opening;
  lead.exact = lead.member.name === name;
  shape.crowded = shape.leads.length >= MAX_LEADS || shape.leadIds.members.size >= MAX_LEAD_BYTES;
  return lead;
}

function matchMember(shape: Shape, name: string): Member {
  return (
    shape.named.get(name) ??
    shape.folded.get(name.toLowerCase()) ??
    shape.unknown.getOrInsert(name, { name, targets: [], seenIn: 0 })
  );
}

/** Call only before an object's first key, since repeats are found by what is remembered. */
export function forgetLeads(shape: Shape): void {
  shape.crowded = false;
  shape.unknown.clear();
  shape.leads = [];
  shape.opening.next = shape.opening;
  clearByteSet(shape.leadIds);
}
