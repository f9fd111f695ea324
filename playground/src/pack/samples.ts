/** The packs that come with the site. */

import type { Files } from "./files";
import { Pack } from "./pack";

const TEXTS = import.meta.glob<string>(["../../../content/*/*", "../../../cli/template/*", "../tour/first-card/*"], {
  query: "?raw",
  import: "default",
  eager: true,
});

export const SAMPLES = [
  { id: "starter", name: "Deckbuilder", about: "One hero against foes that show what they will do." },
  { id: "duel", name: "Duel", about: "Two players, with minions, traps and counterspells." },
  { id: "market", name: "Market", about: "Buy your deck from shared piles, and race for land." },
  { id: "hearts", name: "Hearts", about: "The trick-taking game for four, with all its rules." },
  { id: "wager", name: "Wager", about: "A solo game of poker hands and lucky charms." },
];

/** Those of the folder with that name. */
export function filesOf(folder: string): Files {
  const all = Object.entries(TEXTS).map(([path, text]) => [path.split("/").slice(-2), text] as const);
  return new Map(all.flatMap(([[its, name], text]) => (its === folder && name ? [[name, text]] : [])));
}

export function sample(id: string | null): Pack | undefined {
  const found = SAMPLES.find((it) => it.id === id);
  return found && new Pack(found.name, filesOf(found.id), found.id);
}

/** What `cardscript new` writes. */
export const newGame = (): Pack => new Pack("My game", filesOf("template"));
