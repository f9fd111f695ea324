/** A zone, spread out or as a pile, by what it holds. */

import { useState } from "preact/hooks";

import type { Card as Face, Pile, View } from "#cardscript/protocol";

import { Dialog, useFirst } from "../app/controls";
import { counted } from "../app/notices";
import { pips } from "../card/Card";
import { nameOf, own, zoneName } from "../card/terms";
import { size } from "./changes";
import { cardKey, legalMoves, stateOf } from "./choosing";
import { session } from "./current";
import { linksOf } from "./Entity";
import { spotlight } from "./motion";
import { CardPiece } from "./Piece";

interface Props {
  view: View;
  owner: number;
  zone: string;
}

const PILES = ["hand", "deck", "discard", "exile"];

const pileOf = ({ view, owner, zone }: Props): Pile | undefined => own(view.entities[owner]?.zones, zone);

/** Cards are spread out where they are in use, or few. What only gathers cards is a pile. */
function isSpread(props: Props): boolean {
  const [{ view, owner, zone }, pile] = [props, pileOf(props)];
  if (!pile || "Hidden" in pile || PILES.includes(zone)) return false;
  if (zone === "play" || own(view.stocked, zone)) return true;
  const arePips = pile.Open.some((card) => card && pips(card));
  // Where there are rivals, a player's own playing cards are those that it has won or set aside.
  if (arePips && view.entities[owner]?.player && view.entities.filter((it) => it.player).length > 1) return false;
  return pile.Open.length <= (arePips || view.entities[owner]?.side === 0 ? 6 : 10);
}

/** An entity's zones with cards, but for the viewer's hand. A deck and its discard pile stay while either has any. */
export function zonesOf(view: View, owner: number) {
  const held = Object.entries(view.entities[owner]?.zones ?? {}).flatMap(([zone, it]) => (size(it) > 0 ? [zone] : []));
  const all = new Set([...held, ...(held.includes("deck") || held.includes("discard") ? ["deck", "discard"] : [])]);
  if (owner === session.value?.viewer.value) all.delete("hand");
  const sorted = new Set([...PILES.filter((it) => all.has(it)), ...all]);
  const zones = [...sorted].slice(0, 30).map((zone) => ({ view, owner, zone }));
  return { spread: zones.filter(isSpread), heaps: zones.filter((it) => !isSpread(it)) };
}

/** People sort such a hand. */
function bySuit(one: Face | null, other: Face | null): number {
  const number = (card: Face | null, id: string) => card?.counters?.[id] ?? 0;
  return number(one, "suit") - number(other, "suit") || number(one, "rank") - number(other, "rank");
}

export function Cards(props: Props & { class?: string }) {
  const [{ view, owner, zone }, pile] = [props, pileOf(props)];
  // The card that is being played is in the spotlight.
  const isLit = (card: Face | null) => card?.handle != null && card.handle === spotlight.value?.card?.handle;
  const all = [...(pile && "Open" in pile ? pile.Open : []).entries()].filter(([, card]) => !isLit(card));
  const arePips = all.every(([, card]) => card && pips(card));
  if (arePips && zone === "hand") all.sort(([, one], [, other]) => bySuit(one, other));
  const [shown, more] = useFirst(all, 60);
  return (
    <div
      class={`cards ${arePips ? "all-pips" : ""} ${props.class ?? ""}`}
      style={{ "--count": shown.length }}
      data-zone={`${owner}/${zone}`}
    >
      {shown.map(([at, card]) => {
        const note = card?.owner == null ? linksOf(view, cardKey([owner, zone, at]))[0] : nameOf(view, card.owner);
        return <CardPiece key={card?.handle ?? `at${at}`} at={cardKey([owner, zone, at])} card={card} note={note} />;
      })}
      {more}
    </div>
  );
}

export function Spread(props: Props) {
  const name = zoneName(props.zone);
  return (
    <div class="spread" role="group" aria-label={`${name}, ${nameOf(props.view, props.owner)}`}>
      <span class="label">{name}</span>
      <Cards {...props} />
    </div>
  );
}

export function Heap(props: Props) {
  const [isOpen, setOpen] = useState(false);
  const [{ view, owner, zone }, pile] = [props, pileOf(props)];
  const keys = pile && "Open" in pile ? pile.Open.slice(0, 1000).map((_, at) => cardKey([owner, zone, at])) : [];
  const states = [
    keys.some((key) => legalMoves(key).length > 0) && "ready",
    keys.some((key) => stateOf(key).isHinted) && "hinted",
  ];
  const title = `${zoneName(zone)}, ${nameOf(view, owner)}: ${counted(size(pile), "card")}`;
  const content = (
    <>
      <span class={`stack ${keys.length > 0 ? "open" : ""} ${size(pile) === 0 ? "none" : ""}`}>{size(pile)}</span>
      <span class="label">{zoneName(zone)}</span>
    </>
  );
  const shared = {
    class: `heap ${states.filter(Boolean).join(" ")}`,
    "aria-label": title,
    "data-zone": `${owner}/${zone}`,
  };
  if (keys.length === 0) {
    return (
      <span role="img" {...shared}>
        {content}
      </span>
    );
  }
  return (
    <>
      <button type="button" aria-haspopup="dialog" {...shared} onClick={() => setOpen(true)}>
        {content}
      </button>
      {isOpen && (
        <Dialog title={title} class="wide" onClose={() => setOpen(false)}>
          <div onClick={({ target }) => (target as Element).closest(".ready") && setOpen(false)}>
            <Cards {...props} class="laid-out" />
          </div>
        </Dialog>
      )}
    </>
  );
}
