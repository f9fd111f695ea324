/** What the person at the table is pointing at and has picked, on the way to a decision. */

import { batch, computed, effect, signal } from "@preact/signals";

import type { Advice, Candidate, Card, Entity, Offer, Place, Question } from "#cardscript/protocol";

import { report } from "../app/notices";
import { cardAt } from "./changes";
import { session } from "./current";
import { type Forecast, forecast } from "./forecast";

/** Names something on the table: a card's place, an entity, a button or a candidate. */
export type Key = string;

export const cardKey = (place: Place): Key => `card ${place[0]}/${place[1]}/${place[2] ?? ""}`;
export const entityKey = (number: number): Key => `entity ${number}`;
export const END_TURN: Key = "end";

/** A card or an ability, with an offer for each target. One that is refused has a `why` instead. */
export interface Move {
  id: string;
  /** What is clicked to make it. */
  key: Key;
  name: string;
  offers: [Offer, ...Offer[]];
  why?: string;
}

export interface Pointed {
  key: Key;
  card?: Card;
  entity?: Entity;
}

export const options = computed(() => session.value?.options.value);
export const pointed = signal<Pointed | undefined>(undefined);
/** The moves of what was clicked: several to choose among, or one that waits for its target. */
export const chosen = signal<Move[]>([]);
/** The candidates, in the order in which they were picked. */
export const picks = signal<number[]>([]);
export const hint = signal<Advice | "thinking" | undefined>(undefined);
export const foreseen = signal<Forecast | undefined>(undefined);

export function target({ action }: Offer): number | undefined {
  if (typeof action === "string") return undefined;
  return (
    ("Play" in action
      ? action.Play[1]
      : "Use" in action
        ? action.Use[1]
        : "Activate" in action
          ? action.Activate[2]
          : null) ?? undefined
  );
}

function placed({ action, ability, name }: Offer, viewer: number): [id: string, key: Key] {
  if (typeof action === "string" || "Run" in action) return [END_TURN, END_TURN];
  if ("Play" in action) return [`play ${action.Play[0]}`, cardKey([viewer, "hand", action.Play[0]])];
  const holder = "Activate" in action ? action.Activate[0] : (ability?.holder ?? viewer);
  const id = JSON.stringify(["Use" in action ? action.Use[0] : action.Activate.slice(0, 2), ability, name]);
  const entity = session.peek()?.view.peek()?.entities[holder];
  if (ability?.card?.[2] != null) return [id, cardKey(ability.card)];
  return [id, holder !== viewer && entity?.side && !entity.dead ? entityKey(holder) : `button ${id}`];
}

/** By what is clicked to make them. */
export const moves = computed(() => {
  const { legal = [], refused = [] } = options.value ?? {};
  const all = new Map<string, Move>();
  for (const offer of [...legal, ...refused]) {
    const [id, key] = placed(offer, session.peek()?.viewer.peek() ?? 0);
    const known = all.get(id);
    if (known && !offer.why) known.offers.push(offer);
    else if (!known) all.set(id, { id, key, name: offer.name ?? "End turn", offers: [offer], why: offer.why });
  }
  const byKey = new Map<Key, Move[]>();
  for (const move of all.values()) byKey.set(move.key, [...(byKey.get(move.key) ?? []), move]);
  return byKey;
});

export const legalMoves = (key: Key | undefined): Move[] => (moves.value.get(key ?? "") ?? []).filter((it) => !it.why);

function keyOnBoard(candidate: Candidate): Key | undefined {
  if (typeof candidate === "string") return undefined;
  if ("Entity" in candidate)
    return session.peek()?.view.peek()?.entities[candidate.Entity]?.dead ? undefined : entityKey(candidate.Entity);
  const place = "Card" in candidate ? candidate.Card[0] : undefined;
  return place && place[0] === session.peek()?.viewer.peek() && place[1] === "hand" && place[2] != null
    ? cardKey(place)
    : undefined;
}

/** That of each candidate. They are picked where they lie if they are all entities or in the hand, or else in a tray. */
export const candidateKeys = computed(() => {
  const { candidates = [] } = options.value?.question ?? {};
  const keys = candidates.map(keyOnBoard);
  return keys.every((it) => it !== undefined) ? keys : candidates.map((_, at) => `candidate ${at}`);
});

/** The move whose targets are lit: the chosen one, or else that of what is pointed at. */
export const aiming = computed(() => {
  const all = chosen.value.length > 0 ? chosen.value : legalMoves(pointed.value?.key);
  return all.length === 1 ? all[0] : undefined;
});

const offerAt = (move: Move | undefined, key: Key | undefined) =>
  move?.offers.find((it) => target(it) !== undefined && entityKey(target(it) as number) === key);

/** The move and the offer that the hint is. */
export const hinted = computed(() => {
  const advice = hint.value;
  if (typeof advice !== "object" || !("Act" in advice)) return undefined;
  const isIt = (offer: Offer) => JSON.stringify(offer.action) === JSON.stringify(advice.Act);
  const move = [...moves.value.values()].flat().find((it) => !it.why && it.offers.some(isIt));
  return move && { move, offer: move.offers.find(isIt) as Offer };
});

/** How something is to be drawn. */
export function stateOf(key: Key) {
  const [advice, at] = [hint.value, candidateKeys.value.indexOf(key)];
  const isHinted =
    typeof advice === "object" && "Answer" in advice
      ? advice.Answer.includes(at)
      : hinted.value?.move.key === key || hinted.value?.offer === (offerAt(hinted.value?.move, key) ?? null);
  const isTarget = offerAt(aiming.value, key) !== undefined;
  const isWaiting = chosen.value.length === 1;
  return {
    isReady: at >= 0 || (isWaiting ? isTarget : legalMoves(key).length > 0),
    isTarget: isTarget || (at >= 0 && key.startsWith("entity")),
    isChosen: chosen.value[0]?.key === key || picks.value.includes(at),
    isHinted,
    why: legalMoves(key).length === 0 ? moves.value.get(key)?.[0]?.why : undefined,
  };
}

export function make(move: Move): void {
  if (move.offers.length === 1) session.value?.decide({ Act: move.offers[0].action });
  else chosen.value = [move];
}

/** The cards that were not picked follow in the order that they have. */
export function answer({ ordered, candidates }: Question): void {
  const rest = ordered ? [...candidates.keys()].filter((it) => !picks.value.includes(it)) : [];
  session.value?.decide({ Answer: [...picks.value, ...rest] });
}

export function click(key: Key): void {
  const [question, at] = [options.value?.question, candidateKeys.value.indexOf(key)];
  const [offer, all] = [chosen.value.length === 1 ? offerAt(chosen.value[0], key) : undefined, legalMoves(key)];
  if (question && at >= 0) {
    if (question.most === 1) session.value?.decide({ Answer: [at] });
    else if (picks.value.includes(at)) picks.value = picks.value.filter((it) => it !== at);
    else if (picks.value.length < question.most) picks.value = [...picks.value, at];
  } else if (offer) {
    session.value?.decide({ Act: offer.action });
  } else if (chosen.value.length === 1 || chosen.value[0]?.key === key) {
    chosen.value = [];
  } else if (all[0] && all.length === 1) {
    make(all[0]);
  } else {
    chosen.value = all;
  }
}

export function askForHint(): void {
  const now = options.value;
  if (!now || hint.value) return;
  hint.value = "thinking";
  session.value?.hint().then(
    (advice) => options.value === now && (hint.value = advice),
    (error: unknown) => {
      hint.value = undefined;
      report(error);
    },
  );
}

// Whatever was picked was for the options that there were.
effect(() => {
  if (options.value) return;
  batch(() => {
    [chosen.value, picks.value, hint.value, pointed.value] = [[], [], undefined, undefined];
  });
});

/** The offer that a click would take, or that the hint is. */
const due = computed(() => {
  const [move, key] = [aiming.value, pointed.value?.key];
  return offerAt(move, key) ?? (move?.offers.length === 1 ? move.offers[0] : move ? undefined : hinted.value?.offer);
});

effect(() => {
  const [offer, it] = [due.value, session.peek()];
  foreseen.value = undefined;
  if (!offer || !it) return;
  // A pointer that only passes over a card costs no preview.
  const timer = setTimeout(() => {
    it.preview(offer).then((preview) => {
      const view = it.view.peek();
      if (!view || due.peek() !== offer) return;
      const index = typeof offer.action === "object" && "Play" in offer.action ? offer.action.Play[0] : undefined;
      foreseen.value = forecast(view, preview, cardAt(view, [it.viewer.peek() ?? -1, "hand", index]));
    }, Boolean);
  }, 40);
  return () => clearTimeout(timer);
});
