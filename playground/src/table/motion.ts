/** Shows an action's changes one after another. */

import { type Signal, signal } from "@preact/signals";

import type { Card, Change, Event, Place, View } from "#cardscript/protocol";

import { counterLabel, own, term } from "../card/terms";
import { apply, cardAt } from "./changes";
import { signed } from "./forecast";
import { pace } from "./setup";

/** What is being played, and the trigger that is running. */
export const spotlight = signal<{ name: string; card?: Card; trigger?: string } | undefined>(undefined);

/** The milliseconds of one change. */
const BEATS = { normal: 300, fast: 110, instant: 0 };
/** The rest of a longer action is skipped. */
const MOST_BEATS = 50;
/** Past this many changes at once, none is drawn moving. */
const MOST_MOVING = 60;

export const beat = (times = 1): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, BEATS[pace.value] * times));

const find = (selector: string) => document.querySelector<HTMLElement>(`.table ${selector}`);
const zoneAt = (place: Place | null | undefined) =>
  place && find(`[data-zone="${CSS.escape(`${place[0]}/${place[1]}`)}"]`);
const cardElement = (card: Card | null | undefined) =>
  card?.handle == null ? null : find(`[data-moves="card${card.handle}"]`);
const timing = (delay = 0) => ({
  duration: BEATS[pace.value] * 1.1,
  delay,
  easing: "cubic-bezier(.2,.7,.2,1)",
  fill: "backwards" as const,
});

/** The transform that puts something which is at `to` back at `from`. */
function shift(from: DOMRect, to: DOMRect, scale = from.height / to.height): string {
  const middle = (it: DOMRect) => [it.x + it.width / 2, it.y + it.height / 2] as const;
  const [[x, y], [toX, toY]] = [middle(from), middle(to)];
  return `translate(${x - toX}px, ${y - toY}px) scale(${Math.min(scale, 2)})`;
}

/** Puts something over the table for as long as it moves. */
function flash(element: HTMLElement, at: DOMRect, frames: Keyframe[], options: KeyframeAnimationOptions): void {
  Object.assign(element.style, { left: `${at.x}px`, top: `${at.y}px`, width: `${at.width}px` });
  element.classList.add("passing");
  element.ariaHidden = "true";
  document.body.append(element);
  element.animate(frames, { ...options, fill: "both" }).onfinish = () => element.remove();
}

function float(view: View, [number, id, value]: [number, string, number], place: number): void {
  const [holder, by] = [
    find(`[data-moves="entity${number}"]`),
    value - (own(view.entities[number]?.counters, id) ?? 0),
  ];
  if (!holder || by === 0 || term(id)?.values) return;
  const label = document.createElement("span");
  label.className = `float ${id === "HEALTH" ? "health" : ""} ${by < 0 ? "less" : "more"}`;
  label.textContent = id === "HEALTH" ? signed(by) : `${signed(by)} ${counterLabel(id)}`;
  const at = (y: number, opacity: number) => ({
    translate: `0 ${y + place * 22 - (id === "HEALTH" ? 0 : 30)}px`,
    opacity,
  });
  flash(label, holder.getBoundingClientRect(), [at(34, 0), { ...at(20, 1), offset: 0.15 }, at(8, 1), at(-6, 0)], {
    duration: BEATS[pace.value] * 3.5,
  });
  if (id === "HEALTH" && by < 0) holder.animate({ translate: ["0", "-7px", "6px", "-3px", "0"] }, BEATS[pace.value]);
}

/** Draws the view that those changes lead to, and has each card glide there from where it was. */
async function glide(shown: Signal<View | undefined>, changes: Change[], also?: () => void): Promise<void> {
  const all = () => [...document.querySelectorAll<HTMLElement>(".table [data-moves]")];
  const isStill = changes.length > MOST_MOVING || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const before = new Map(isStill ? [] : all().map((it) => [it.dataset.moves, it.getBoundingClientRect()]));
  const flights: { card?: Card | null; from: DOMRect; to?: Place | null; copy?: Node }[] = [];
  let view = shown.peek() as View;
  changes.forEach((change, at) => {
    if (!isStill && typeof change === "object") {
      if ("Counter" in change) float(view, change.Counter, at % 3);
      if ("Moved" in change) {
        const [from, to, card] = change.Moved;
        const element = cardElement(card ?? cardAt(view, from)) ?? cardElement(cardAt(view, from));
        const start = (element ?? zoneAt(from))?.getBoundingClientRect();
        if (start) flights.push({ card, from: start, to, copy: element?.querySelector(".card")?.cloneNode(true) });
      }
    }
    view = apply(view, change);
  });
  shown.value = view;
  also?.();
  if (isStill) return;
  // By now it has been rendered, and has yet to be painted.
  await new Promise((resolve) => setTimeout(resolve));
  flights.forEach(({ card, from, to, copy }, at) => {
    const [element, end] = [cardElement(card), zoneAt(to)?.getBoundingClientRect()];
    if (element && !before.has(element.dataset.moves)) {
      before.set(element.dataset.moves, from);
    } else if (!element && copy instanceof HTMLElement) {
      flash(copy, from, [{ opacity: 1 }, { transform: shift(end ?? from, from, 0.3), opacity: 0.1 }], timing(at * 20));
    }
  });
  for (const element of all()) {
    const [from, to] = [before.get(element.dataset.moves), element.getBoundingClientRect()];
    if (!from) element.animate({ opacity: [0, 1], scale: [0.7, 1] }, timing());
    else if (Math.hypot(from.x - to.x, from.y - to.y) > 2)
      element.animate({ transform: [shift(from, to), "none"] }, timing());
  }
}

const SHOWN = ["Counter", "Moved", "Card", "Entered", "Dead", "Became"];

/** It gives up once `isStale`, or once nobody is looking. */
export async function animate(shown: Signal<View | undefined>, events: Event[], isStale: () => boolean): Promise<void> {
  const open: (typeof spotlight.value)[] = [];
  let beats = 0;
  for (const event of events) {
    if (event === "Skipped" || pace.value === "instant" || isStale() || !find(".board") || beats > MOST_BEATS) break;
    const now = open.at(-1);
    if (event === "End") {
      open.pop();
    } else if ("Play" in event) {
      open.push({ name: event.Play.name ?? "", card: event.Play.ability ? undefined : event.Play.card?.[1] });
      await glide(shown, [], () => (spotlight.value = open.at(-1)));
      // Whoever has not chosen it needs a moment to read it.
      await beat(event.Play.by[1] === Number(find(".board")?.dataset.viewer) ? 0.6 : 2);
      beats++;
    } else if ("Trigger" in event) {
      open.push({ name: "", ...now, trigger: event.Trigger.name });
    } else if ("Statement" in event) {
      open.push(now);
    } else if ("Changes" in event) {
      for (const { changes } of event.Changes.slice(0, MOST_BEATS)) {
        const isSeen = changes.some((it) => SHOWN.includes(Object.keys(it)[0] ?? ""));
        const isMove = changes.every((it) => typeof it === "object" && "Moved" in it);
        await glide(shown, changes.slice(0, 1000), () => (spotlight.value = now));
        if (isSeen) await beat(isMove ? 0.45 : 1);
        beats += Number(isSeen);
      }
    }
  }
  spotlight.value = undefined;
}
