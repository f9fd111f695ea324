/** Lays any game out: the other sides at the top, the table's zones in the middle, and the viewer's side below. */

import type { View } from "#cardscript/protocol";

import { useFirst } from "../app/controls";
import { Card } from "../card/Card";
import { Counters, Entity } from "./Entity";
import { spotlight } from "./motion";
import { Heap, Spread, zonesOf } from "./Zone";

interface Props {
  view: View;
  viewer?: number;
}

/** An entity that is no minion, with its piles. */
export function Seat({ view, number }: { view: View; number: number }) {
  return (
    <div class="seat">
      <Entity view={view} number={number} />
      <div class="heaps">
        {zonesOf(view, number).heaps.map((it) => (
          <Heap key={it.zone} {...it} />
        ))}
      </div>
    </div>
  );
}

/** The viewer's own seat is not here, but beside its hand. */
function Side({ view, side, viewer }: Props & { side: number }) {
  const members = [...view.entities.entries()].filter(([, it]) => it.side === side && !(it.minion && it.dead));
  const row = members.filter(([, it]) => it.minion).map(([number, { order }]) => ({ number, order: order ?? number }));
  const [leaders, moreLeaders] = useFirst(
    members.flatMap(([number, it]) => (it.minion ? [] : [number])),
    12,
  );
  const [minions, moreMinions] = useFirst(
    row.sort((one, other) => one.order - other.order).map((it) => it.number),
    30,
  );
  const keyed = (it: { owner: number; zone: string }) => `${it.owner}/${it.zone}`;
  return (
    <div
      class="side"
      role="group"
      aria-label={view.entities[viewer ?? -1]?.side === side ? "Your side" : `Side ${side}`}
    >
      {leaders.map((number) => number !== viewer && <Seat key={number} view={view} number={number} />)}
      {moreLeaders}
      {minions.length > 0 && (
        <div class="minions">
          {minions.map((number) => (
            <Entity key={number} view={view} number={number} />
          ))}
          {moreMinions}
        </div>
      )}
      {minions.flatMap((number) => zonesOf(view, number).heaps.map((it) => <Heap key={keyed(it)} {...it} />))}
      {[...leaders, ...minions].flatMap((number) =>
        zonesOf(view, number).spread.map((it) => <Spread key={keyed(it)} {...it} />),
      )}
    </div>
  );
}

function Middle({ view }: Props) {
  const zones = view.entities[0]?.side === 0 && zonesOf(view, 0);
  const lit = spotlight.value;
  return (
    <div class="middle">
      {zones && (
        <>
          <div class="shared" data-moves="entity0">
            <Counters view={view} number={0} />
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

export function Board({ view, viewer }: Props) {
  const sides = [...new Set(view.entities.map(({ side }) => side))].filter((side) => side > 0);
  const mine = view.entities[viewer ?? -1]?.side ?? 1;
  // They follow the viewer's side round the table.
  sides.sort((one, other) => Number(one < mine) - Number(other < mine) || one - other);
  const [others, more] = useFirst(
    sides.filter((it) => it !== mine),
    8,
  );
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
