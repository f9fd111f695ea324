/** What players call counters, zones and entities. */

import type { Card, Entity, Piece, Text, View } from "#cardscript/protocol";

import { loaded } from "../pack/loaded";

/** A pack's ids may be `constructor` and the like, which every object seems to have. */
export function own<T>(record: Record<string, T> | undefined, id: string): T | undefined {
  return record && Object.hasOwn(record, id) ? record[id] : undefined;
}

export const term = (counter: string) => own(loaded.value?.glossary.counters, counter);
export const counterName = (counter: string): string => term(counter)?.name ?? counter;
export const resource = (counter: string) => loaded.value?.resources.get(counter);
/** What stands before a counter's number, as "Coins" does. */
export const counterLabel = (counter: string): string =>
  (term(counter)?.values ? undefined : resource(counter)?.plural) ?? counterName(counter);
export const zoneName = (zone: string): string => own(loaded.value?.glossary.zones, zone) ?? zone;

/** A number, or the name that it has among the counter's values. */
export const valueText = (counter: string, value: number): string =>
  term(counter)?.values?.[value - 1] ?? String(value);

export const words = (pieces: Piece[] = []): string => pieces.map(([text]) => text).join("");
export const plain = (text: Text | undefined): string => words(text?.pieces);

/** With its number from the second of a kind on, as in the log. */
export function nameOf({ entities }: View, number: number): string {
  const it = entities[number];
  if (!it?.side) return "Table";
  const before = entities.slice(0, number).filter(({ kind }) => kind === it.kind).length;
  return `${it.name ?? it.kind}${before > 0 ? ` #${before + 1}` : ""}`;
}

/** Each counter as it reads, with its modifiers. */
export function counters({ counters: stored, modified }: Card | Entity): [id: string, value: number][] {
  return Object.entries({ ...stored, ...modified }).slice(0, 60);
}

export function costText(cost: Record<string, number | null> = {}): string {
  return Object.entries(cost)
    .map(([id, amount]) => `${amount ?? "X"} ${amount === 1 ? counterName(id) : counterLabel(id)}`)
    .join(", ");
}

/** FNV-1a, so that an id has the same look wherever and whenever it is drawn. */
export function hash(text: string): number {
  let sum = 0x811c9dc5;
  for (const letter of text) sum = Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  return sum >>> 0;
}
