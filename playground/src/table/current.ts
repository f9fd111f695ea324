/** The open pack's session, which starts when it is first looked at. */

import { computed, effect, signal, untracked } from "@preact/signals";

import { part } from "../app/settings";
import { loaded } from "../pack/loaded";
import { onOtherPack } from "../pack/current";
import { type Played, Session } from "./session";

export const session = signal<Session | undefined>(undefined);

onOtherPack(() => {
  session.peek()?.close();
  session.value = undefined;
});

let followed = loaded.peek();

// While no part shows the game, edits wait. So typing costs the table nothing.
effect(() => {
  const it = loaded.value;
  if (!it || it === followed || !["Table", "Why", "Tests"].includes(part.value)) return;
  followed = it;
  untracked(() => (session.value ? session.value.follow(it) : (session.value = new Session(it))));
});

/** What the visitor has just played, or else the latest action. */
export const justPlayed = computed((): Played | undefined => {
  const history = session.value?.history.value ?? [];
  return (
    history.findLast((it) => it.isByPerson && it.decisions.length > 0) ??
    history.findLast((it) => it.decisions.length > 0)
  );
});

export function headline({ stories, decisions: [first] }: Played): string {
  const isStart = first && "Act" in first && first.Act === "Start";
  const story = stories.get(session.value?.viewer.value);
  return isStart ? "The game starts" : story?.passages[0]?.head || "An action";
}
