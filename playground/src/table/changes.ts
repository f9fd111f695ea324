/** Applies changes to a view, to show the game between an action's start and its end. The engine sends the last view. */

import type { Card, Change, Entity, Pile, Place, View } from "#cardscript/protocol";

import { own } from "../card/terms";

export const size = (pile: Pile | undefined): number =>
  !pile ? 0 : "Hidden" in pile ? pile.Hidden : pile.Open.reduce((sum, card) => sum + (card?.count ?? 1), 0);

export function cardAt(view: View, place: Place | null | undefined): Card | undefined {
  const pile = place && own(view.entities[place[0]]?.zones, place[1]);
  return (pile && "Open" in pile && pile.Open[place[2] ?? -1]) || undefined;
}

function withEntity(view: View, number: number, change: (it: Entity) => Partial<Entity>): View {
  const it = view.entities[number];
  return it ? { ...view, entities: view.entities.with(number, { ...it, ...change(it) }) } : view;
}

function withPile(view: View, [owner, zone]: Place, change: (it: Pile | undefined) => Pile): View {
  return withEntity(view, owner, ({ zones }) => ({ zones: { ...zones, [zone]: change(own(zones, zone)) } }));
}

const cards = (pile: Pile | undefined) => (pile && "Open" in pile ? pile.Open : []);

function take(view: View, place: Place): View {
  const [at, card] = [place[2], cardAt(view, place)];
  const rest = card?.count ? [{ ...card, count: card.count > 2 ? card.count - 1 : undefined }] : [];
  return withPile(view, place, (pile) =>
    at == null ? { Hidden: size(pile) - 1 } : { Open: cards(pile).toSpliced(at, 1, ...rest) },
  );
}

function put(view: View, place: Place, card: Card | null): View {
  const at = place[2];
  const replaced = card?.count ? 1 : 0;
  return withPile(view, place, (pile) =>
    at == null ? { Hidden: size(pile) + 1 } : { Open: cards(pile).toSpliced(at, replaced, card) },
  );
}

/** It passes over what the table does not draw. */
export function apply(view: View, change: Change): View {
  if (change === "Left") return { ...view, entities: view.entities.slice(0, -1) };
  if (change === "Skipped") return view;
  if ("Counter" in change) {
    const [number, id, value] = change.Counter;
    return withEntity(view, number, ({ counters, modified }) => {
      // Until the next view, a modifier is taken to add what it did before.
      const [stored, read] = [own(counters, id) ?? 0, own(modified, id)];
      return {
        counters: { ...counters, [id]: value },
        modified: read === undefined ? modified : { ...modified, [id]: read + value - stored },
      };
    });
  } else if ("Moved" in change) {
    const [from, to, card] = change.Moved;
    const taken = from ? take(view, from) : view;
    return to ? put(taken, to, card ?? null) : taken;
  } else if ("Card" in change) {
    return put(take(view, change.Card[0]), change.Card[0], change.Card[1] ?? null);
  } else if ("Shuffled" in change) {
    const [owner, zone, pile] = change.Shuffled;
    return withPile(view, [owner, zone], () => pile);
  } else if ("Dead" in change) {
    return withEntity(view, change.Dead[0], () => ({ dead: change.Dead[1] }));
  } else if ("Became" in change) {
    return withEntity(view, change.Became[0], () => ({ kind: change.Became[1], side: change.Became[2] }));
  } else if ("Order" in change) {
    return withEntity(view, change.Order[0], () => ({ order: change.Order[1] }));
  } else if ("Entered" in change) {
    return { ...view, entities: [...view.entities, change.Entered] };
  }
  return "Turn" in change ? { ...view, round: change.Turn[0], turn: change.Turn[1] } : view;
}
