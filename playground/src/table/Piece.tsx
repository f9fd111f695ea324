/** Anything on the table that can be pointed at and clicked, by mouse, finger or keys. */

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

import type { Card as Face } from "#cardscript/protocol";

import { sentence } from "../app/notices";
import { Card, CardBack, cardLabel } from "../card/Card";
import { candidateKeys, click, options, picks, type Pointed, pointed, stateOf } from "./choosing";

interface Props {
  of: Pointed;
  label: string;
  class: string;
  /** Names it from one drawing of the table to the next, so that it can glide. */
  moves?: string;
  children: ComponentChildren;
}

export function Piece({ of, label, class: kind, moves, children }: Props) {
  const { isReady, isTarget, isChosen, isHinted, why } = stateOf(of.key);
  const onlyPoints = useRef(false);
  const point = () => (pointed.value = of);
  const leave = () => pointed.value?.key === of.key && (pointed.value = undefined);
  // A finger cannot hover, so its first tap points, and its second acts. Picking among several needs no such care.
  const onPointerDown = ({ pointerType }: PointerEvent) => {
    const isPick = (options.value?.question?.most ?? 0) > 1 || kind.startsWith("button");
    onlyPoints.current = pointerType === "touch" && pointed.value?.key !== of.key && !isPick;
  };
  const onClick = () => {
    point();
    if (!onlyPoints.current) click(of.key);
    onlyPoints.current = false;
  };
  const states = Object.entries({
    ready: isReady,
    target: isTarget,
    chosen: isChosen,
    hinted: isHinted,
    refused: why,
    pointed: pointed.value?.key === of.key,
  });
  const notes = [why && `Cannot be used: ${sentence(why)}`, isTarget && "A target.", isHinted && "Hinted."];
  const order = options.value?.question?.ordered ? picks.value.indexOf(candidateKeys.value.indexOf(of.key)) + 1 : 0;
  return (
    <button
      type="button"
      class={`piece ${kind} ${states.flatMap(([name, holds]) => (holds ? [name] : [])).join(" ")}`}
      data-moves={moves}
      aria-label={[sentence(label), ...notes].filter(Boolean).join(" ")}
      aria-disabled={!isReady && !isChosen}
      aria-pressed={isChosen || undefined}
      onPointerMove={({ pointerType }) => pointerType !== "touch" && pointed.value?.key !== of.key && point()}
      onPointerLeave={({ pointerType }) => pointerType !== "touch" && leave()}
      onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && point()}
      onBlur={leave}
      onPointerDown={onPointerDown}
      onClick={onClick}
    >
      {children}
      {order > 0 && <span class="badge order">{order}</span>}
    </button>
  );
}

export function CardPiece({ at, card, note }: { at: string; card: Face | null; note?: string }) {
  const moves = card?.handle == null || at.startsWith("candidate") ? undefined : `card${card.handle}`;
  const label = [card ? cardLabel(card) : "A face-down card", note].filter(Boolean).join(" ");
  return (
    <Piece of={{ key: at, card: card ?? undefined }} label={label} class="held" moves={moves}>
      {card ? <Card card={card} /> : <CardBack />}
      {card?.count && <span class="badge">×{card.count}</span>}
      {note && <span class="note">{note}</span>}
    </Piece>
  );
}
