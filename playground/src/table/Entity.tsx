/** A player, a foe or a minion. */

import { Crosshair, Heart, Skull } from "lucide-preact";

import type { Entity as Seen, Member, View } from "#cardscript/protocol";

import { Art } from "../card/Art";
import { Rules } from "../card/Rules";
import { counterLabel, counterName, counters, nameOf, own, plain, resource, term, valueText } from "../card/terms";
import { loaded } from "../pack/loaded";
import { cardKey, entityKey, foreseen, type Key, moves } from "./choosing";
import { session } from "./current";
import { Piece } from "./Piece";

interface Props {
  view: View;
  number: number;
}

/** The entities that something is linked to, such as "Carrier: Farmhand". */
export function linksOf(view: View, key: Key): string[] {
  const keyOf = (it: Member) => ("Entity" in it ? entityKey(it.Entity) : cardKey(it.Card));
  return (view.links ?? []).slice(0, 500).flatMap(([holder, link, members]) => {
    const its = keyOf(holder) === key ? members.slice(0, 8) : [];
    const names = its.flatMap((it) => ("Entity" in it ? [nameOf(view, it.Entity)] : []));
    const name = loaded.value?.description.links?.find(({ id }) => id === link)?.name ?? link;
    return names.length > 0 ? [`${name}: ${names.join(", ")}`] : [];
  });
}

/** What the viewer's cards and abilities cost shows even at 0. */
function spent(viewer: number): [string, number][] {
  const offers = [...moves.value.values()].flat().map((move) => move.offers[0]);
  const its = offers.filter(({ ability }) => [viewer, 0].includes(ability?.holder ?? viewer));
  return its.flatMap(({ cost = {} }) => Object.keys(cost).map((id): [string, number] => [id, 0]));
}

function held({ view, number }: Props): [string, number][] {
  const it = view.entities[number] as Seen;
  const stored = counters(it).filter(([, value]) => value !== 0);
  const all = new Map([...(number === session.value?.viewer.value ? spent(number) : []), ...stored]);
  // What is shared is the table's alone. What resets for everyone says little of a player whose turn it is not.
  const counts = (id: string) => {
    const { shared = false, resets = false } = resource(id) ?? {};
    return shared ? it.side === 0 : !resets || view.turn === number || (it.side > 0 && !it.player);
  };
  return [...all]
    .filter(([id]) => !/^(MAX)?HEALTH$/.test(id) && counts(id))
    .sort(([one], [other]) => one.localeCompare(other));
}

function notes({ view, number }: Props): string[] {
  const { silenced, skips } = view.entities[number] as Seen;
  return [...(silenced ? ["Silenced"] : []), ...(skips ? [`Skips ${skips}`] : []), ...linksOf(view, entityKey(number))];
}

export function Counters(props: Props) {
  return (
    <span class="counters">
      {held(props).map(([id, value]) => (
        <span key={id} class={`chip ${term(id)?.text ? "status" : ""}`}>
          {counterLabel(id)} <b>{valueText(id, value)}</b>
        </span>
      ))}
      {notes(props).map((note) => (
        <span class="chip">{note}</span>
      ))}
    </span>
  );
}

export function Entity(props: Props) {
  const { view, number } = props;
  const it = view.entities[number] as Seen;
  const [health = 0, most] = [own(it.counters, "HEALTH"), own(it.counters, "MAXHEALTH")];
  const [name, score] = [nameOf(view, number), session.value?.scores.value.get(number)];
  const change = foreseen.value?.entities.get(number);
  const defined = loaded.value?.description.entities.find(({ id }) => id === it.kind);
  const intent = it.dead ? undefined : it.intends;
  const label = [
    name + (number === session.value?.viewer.value ? " (you)" : ""),
    it.dead && "out",
    most && `${counterName("HEALTH")} ${health} of ${most}`,
    score && `score ${score}`,
    ...held(props).map(([id, value]) => `${counterLabel(id)} ${valueText(id, value)}`),
    ...notes(props),
    plain(it.text),
    intent && `intends: ${plain(intent.text)}`,
  ];
  const role = it.minion ? "minion" : it.player ? "player" : "foe";
  return (
    <Piece
      of={{ key: entityKey(number), entity: it }}
      label={label.filter(Boolean).join(", ")}
      class={`entity ${role} ${it.dead ? "dead" : ""} ${view.turn === number ? "in-turn" : ""}`}
      moves={`entity${number}`}
    >
      <Art id={it.kind} words={[role]} data={defined?.data} isPortrait />
      <span class="about">
        <span class="name">
          {name} {score && <span class="score">Score {score}</span>}
        </span>
        {most && (
          <span class="health" style={{ "--left": Math.max(0, health) / most }}>
            <Heart size={11} /> {health} / {most}
          </span>
        )}
        <Counters {...props} />
      </span>
      {intent && (
        <span class="intent">
          <Crosshair size={13} />
          <span>
            <Rules pieces={intent.text?.pieces} />
          </span>
        </span>
      )}
      {(change?.health ?? change?.fate) && (
        <span class={`badge forecast ${change.health?.startsWith("+") ? "better" : ""}`}>
          {change.health} {change.fate && <Skull size={14} />}
        </span>
      )}
    </Piece>
  );
}
