/** How a game is set up. */

import { signal } from "@preact/signals";

import type { Bot } from "#cardscript/protocol";

import { setting } from "../app/settings";
import type { Deal } from "../pack/link";
import type { Loaded } from "../pack/loaded";

export const deal = signal<Deal>({ seed: "1" });

/** The attributes of a field for a seed, which must fit in 64 bits. */
export const SEED_FIELD = { inputMode: "numeric", required: true, pattern: "[0-9]{1,19}" } as const;

export const pace = setting("pace", ["normal", "fast", "instant"]);

/** The bots by the names that `simulate` gives them, each with what the visitor is shown. */
export function bots({ strategies }: Loaded): [name: string, text: string][] {
  const own = strategies.map((id): [string, string] => [id, `Strategy: ${id}`]);
  return [["greedy", "Greedy bot"], ["search", "Search bot"], ["random", "Random bot"], ...own];
}

export function bot(name: string): Bot {
  return name === "search"
    ? { Search: null }
    : name === "greedy"
      ? "Greedy"
      : name === "random"
        ? "Random"
        : { Strategy: name };
}

export function encounters({ description }: Loaded): [id: string, name: string][] {
  return (description.encounters ?? []).map(({ id, name }) => [id, name]);
}

/** The one that is chosen, unless the pack has lost it. */
export function encounter(loaded: Loaded, chosen: string | undefined): string | undefined {
  const ids = encounters(loaded).map(([id]) => id);
  return ids.find((id) => id === chosen) ?? ids[0];
}
