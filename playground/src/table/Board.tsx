/** Lays any game out: the other sides at the top, the table's zones in the middle, and the viewer's side below. */

import type { View } from "#cardscript/protocol";

import { useFirst } from "../app/controls";
import { Card } from "../card/Card";
import { size } from "./changes";
import { Counters, Entity } from "./Entity";
import { spotlight } from "./motion";
import { Heap, isSpread, Spread } from "./Zone";

const USUAL_ORDER = ["hand", "deck", "discard", "exile"];

/** An entity's zones with cards. A discard pile keeps its place while it is empty, as does its deck. */
function zonesOf(view: View, owner: number, isViewer: boolean) {
  const held = Object.entries(view.entities[owner]?.zones ?? {}).flatMap(([zone, pile]) =>
    size(pile) > 0 ? [zone] : [],
  );
  const hasDeck = held.includes("deck") || held.includes("discard");
  const all = [
    ...new Set([...USUAL_ORDER.filter((it) => held.includes(it) || (hasDeck && /deck|discard/.test(it))), ...held]),
  ];
  const zones = all
    .filter((zone) => !isViewer || zone !== "hand")
    .slice(0, 30)
    .map((zone) => ({ view, owner, zone }));
  return { spread: zones.filter((it) => isSpread(it, isViewer)), heaps: zones.filter((it) => !isSpread(it, isViewer)) };
}

function Side({ view, side, viewer }: { view: View; side: number; viewer?: number }) {
  const members = [...view.entities.entries()].filter(([, it]) => it.side === side && !(it.minion && it.dead));
  const row = members
    .filter(([, it]) => it.minion)
    .sort(([one, its], [other, others]) => (its.order ?? one) - (others.order ?? other));
  const [leaders, moreLeaders] = useFirst(
    members.filter(([, it]) => !it.minion),
    12,
  );
  const [minions, moreMinions] = useFirst(row, 30);
  const zones = [...leaders, ...minions].map(([number]) => zonesOf(view, number, number === viewer));
  return (
    <div
      class="side"
      role="group"
      aria-label={view.entities[viewer ?? -1]?.side === side ? "Your side" : `Side ${side}`}
    >
      {leaders.map(([number], at) => (
        <div key={number} class="seat">
          <Entity view={view} number={number} />
          <div class="heaps">
            {zones[at]?.heaps.map((it) => (
              <Heap key={it.zone} {...it} />
            ))}
          </div>
        </div>
      ))}
      {moreLeaders}
      {minions.length > 0 && (
        <div class="minions">
          {minions.map(([number]) => (
            <Entity key={number} view={view} number={number} />
          ))}
          {moreMinions}
        </div>
      )}
      {zones
        .slice(leaders.length)
        .flatMap(({ heaps }) => heaps.map((it) => <Heap key={`${it.owner}/${it.zone}`} {...it} />))}
      {zones.flatMap(({ spread }) => spread.map((it) => <Spread key={`${it.owner}/${it.zone}`} {...it} />))}
    </div>
  );
}

function Middle({ view }: { view: View }) {
  const table = view.entities[0]?.side === 0 ? view.entities[0] : undefined;
  const zones = table && zonesOf(view, 0, false);
  const lit = spotlight.value;
  return (
    <div class="middle">
      {table && zones && (
        <>
          <div class="shared" data-moves="entity0">
            <Counters of={table} />
            {zones.heaps.map((it) => (
              <Heap key={it.zone} {...it} />
            ))}
          </div>
          {zones.spread.map((it) => (
            <Spread key={it.zone} {...it} />
          ))}
        </>
      )}
      <div class="spotlight" aria-hidden="true">
        {lit?.card && (
          <span data-moves={`card${lit.card.handle ?? ""}`}>
            <Card card={lit.card} />
          </span>
        )}
        {lit?.name && !lit.card && <strong>{lit.name}</strong>}
        {lit?.trigger && <em>{lit.trigger}</em>}
      </div>
    </div>
  );
}

export function Board({ view, viewer }: { view: View; viewer?: number }) {
  const sides = [...new Set(view.entities.map(({ side }) => side))]
    .filter((side) => side > 0)
    .sort((one, other) => one - other);
  const mine = view.entities[viewer ?? -1]?.side ?? 1;
  // They follow the viewer's side round the table.
  const [others, more] = useFirst([...sides.filter((it) => it > mine), ...sides.filter((it) => it < mine)], 8);
  return (
    <div class="board" data-viewer={viewer}>
      <div class={`others ${others.length > 1 ? "several" : ""}`}>
        {others.map((side) => (
          <Side key={side} view={view} side={side} viewer={viewer} />
        ))}
        {more}
      </div>
      <Middle view={view} />
      <Side view={view} side={mine} viewer={viewer} />
    </div>
  );
}
