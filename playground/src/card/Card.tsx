import "./card.css";

import { Club, Diamond, Heart, Spade } from "lucide-preact";

import type { Card as Face } from "#cardscript/protocol";

import type { Printed } from "../engine/editor";
import { loaded } from "../pack/loaded";
import { Art, themeOf } from "./Art";
import { Rules } from "./Rules";
import { costText, counterLabel, counterName, counters, own, plain, valueText } from "./terms";

const SUITS = { clubs: Club, diamonds: Diamond, hearts: Heart, spades: Spade };
const RANKS = "one two three four five six seven eight nine ten".split(" ");

/** A card of the usual 52, whose face everybody knows. */
export function pips({ values }: Face) {
  const [suit = "", rank] = [values?.suit, values?.rank];
  const Suit = own(SUITS, suit);
  if (!Suit || !rank) return undefined;
  return { Suit, suit, index: RANKS.includes(rank) ? String(RANKS.indexOf(rank) + 1) : rank.charAt(0).toUpperCase() };
}

/** All that it shows, for a screen reader. */
export function cardLabel(card: Face): string {
  const held = pips(card) ? [] : counters(card).map(([id, value]) => `${counterLabel(id)} ${valueText(id, value)}`);
  const count = card.count ? `${card.count} left` : "";
  return [card.name, costText(card.cost), ...held, count, plain(card.text)].filter(Boolean).join(", ");
}

/** In hundredths of the card's width. Wide scripts, such as Chinese, take the room of two letters. */
function textSize(text: string): number {
  const length = text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);
  return Math.max(3.6, Math.min(7.6, 88 / Math.sqrt(length)));
}

interface Props {
  card: Face;
  /** By default, that of its kind in the pack. */
  printed?: Printed;
  class?: string;
}

export function Card({ card, printed = loaded.value?.byId.get(card.kind), class: more = "" }: Props) {
  const { kind, name = kind, text, cost = {} } = card;
  const face = printed?.data ? undefined : pips(card);
  if (face) {
    const { Suit, suit, index } = face;
    const corner = (
      <span class="index">
        {index}
        <Suit />
      </span>
    );
    return (
      <span class={`card pips ${suit} ${more}`} role="img" aria-label={cardLabel(card)}>
        <span class="face">
          {corner}
          <Suit class="suit" />
          <span class="text">
            <Rules pieces={text?.pieces} />
          </span>
          {corner}
        </span>
      </span>
    );
  }
  const tags = printed?.tags ?? [];
  const statuses = text?.pieces?.flatMap(([, it]) =>
    it && typeof it === "object" && "Status" in it ? [it.Status] : [],
  );
  const words = [...tags.map(([id]) => id), ...(statuses ?? [])].map((it) => it.toLowerCase());
  const style = {
    "--hue": themeOf(kind, words).hue,
    "--text": textSize(plain(text)),
    "--name": Math.min(9, Math.max(5.4, 135 / name.length)),
  };
  return (
    <span class={`card ${more}`} style={style} role="img" aria-label={cardLabel(card)} lang={loaded.value?.language}>
      <span class="face">
        <span class="title">
          {Object.entries(cost)
            .slice(0, 4)
            .map(([id, amount]) => {
              const written = own(printed?.card.cost, id);
              const change = amount == null || written == null ? 0 : amount - written;
              return (
                <span class={`cost ${change < 0 ? "better" : change > 0 ? "worse" : ""}`} title={counterName(id)}>
                  {amount ?? "X"}
                </span>
              );
            })}
          <span class="name">{name}</span>
        </span>
        <Art id={kind} words={words} data={printed?.data} />
        <span class="stats">
          {counters(card)
            .slice(0, 4)
            .map(([id, value]) => (
              <span>
                {counterLabel(id)} <b>{valueText(id, value)}</b>
              </span>
            ))}
        </span>
        <span class="tags">{tags.map(([, it]) => it).join(" · ")}</span>
        <span class="text">
          <span>
            <Rules pieces={text?.pieces} />
          </span>
        </span>
      </span>
    </span>
  );
}

export function CardBack() {
  return (
    <span class="card back" role="img" aria-label="A face-down card">
      <span class="face" />
    </span>
  );
}
