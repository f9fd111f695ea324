/** A preview, as what it would do to each entity. */

import type { Card, Pile, Preview, View } from "#cardscript/protocol";

import { counterLabel, nameOf, own, term, valueText, zoneName } from "../card/terms";
import { apply, size } from "./changes";

export interface Forecast {
  /** By the entity's number. One that the action makes has a number of its own. */
  entities: Map<number, { name: string; changes: string[]; health?: string; fate?: string }>;
  /** Why there may be more to it. */
  caveat?: string;
}

const CAVEATS = {
  Question: "then a choice",
  RandomDraw: "then chance",
  HiddenCard: "then a hidden card",
  Finished: undefined,
};

export const signed = (number: number): string => (number < 0 ? `−${-number}` : `+${number}`);

function by(now: number, least: number, most: number): string {
  return least === most ? signed(least - now) : `${signed(least - now)} to ${signed(most - now)}`;
}

/** That the card which is played leaves the hand goes without saying, so it is counted in no zone. */
export function forecast(view: View, { delta, untold = [], stop }: Preview, played?: Card): Forecast {
  const holdsIt = (pile: Pile | undefined) =>
    Number(played?.handle != null && pile && "Open" in pile ? pile.Open.some((it) => it?.handle === played.handle) : 0);
  // An action that does a great deal is told by its beginning.
  const changes = delta.flatMap((effect) => effect.changes);
  const after = changes.slice(0, 2000).reduce(apply, view);
  const ranges = untold.filter((it) => typeof it === "object");
  const entities: Forecast["entities"] = new Map();
  after.entities.slice(0, 200).forEach((then, number) => {
    const now = view.entities[number];
    const name = nameOf(after, number);
    if (!now) return void entities.set(number, { name, changes: [], fate: "enters" });
    const counters = new Map(Object.entries({ ...now.counters, ...then.counters }).map(([id, it]) => [id, [it, it]]));
    const zones = new Map(Object.entries(then.zones ?? {}).map(([id, it]) => [id, [size(it), size(it)]]));
    let fate = then.dead && !now.dead ? "dies" : undefined;
    for (const it of ranges) {
      if ("Counter" in it && it.Counter.entity === number)
        counters.set(it.Counter.counter, [it.Counter.least, it.Counter.most]);
      if ("Zone" in it && it.Zone.owner === number) zones.set(it.Zone.zone, [it.Zone.least, it.Zone.most]);
      if ("Life" in it && it.Life === number) fate = "may die";
    }
    let health;
    const lines = [];
    for (const [id, [least = 0, most = 0]] of counters) {
      const old = own(now.counters, id) ?? 0;
      if (least === old && most === old) continue;
      if (id === "HEALTH") health = by(old, least, most);
      const isNamed = term(id)?.values && least === most;
      lines.push(
        isNamed ? `${counterLabel(id)} → ${valueText(id, least)}` : `${counterLabel(id)} ${by(old, least, most)}`,
      );
    }
    for (const [id, [least = 0, most = 0]] of zones) {
      const [before, later] = [own(now.zones, id), own(then.zones, id)];
      const old = size(before) - holdsIt(before) + holdsIt(later);
      if (least !== old || most !== old) lines.push(`${zoneName(id)} ${by(old, least, most)}`);
    }
    if (lines.length > 0 || fate) entities.set(number, { name, changes: lines, health, fate });
  });
  return { entities, caveat: changes.length > 2000 ? "and more" : CAVEATS[stop] };
}
