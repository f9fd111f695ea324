/** A player, a foe or a minion. */

import { Crosshair, Heart, Skull } from "lucide-preact";

import type { Entity as Seen, View } from "#cardscript/protocol";

import { Art } from "../card/Art";
import { Rules } from "../card/Rules";
import { counterName, counters, own, plain, term, valueText } from "../card/terms";
import { loaded } from "../pack/loaded";
import { entityKey, foreseen, moves } from "./choosing";
import { session } from "./current";
import { Piece } from "./Piece";

/** With its number from the second of a kind on, as in the log. */
export function nameOf({ entities }: View, number: number): string {
  const it = entities[number];
  if (!it?.side) return "Table";
  const before = entities.slice(0, number).filter(({ kind }) => kind === it.kind).length;
  return `${it.name ?? it.kind}${before > 0 ? ` #${before + 1}` : ""}`;
}

/** What is shared is the table's alone, and what resets for everyone means nothing there. */
function isItsOwn({ side }: Seen, id: string): boolean {
  const { shared = false, resets = false } = loaded.value?.description.resources?.find((it) => it.id === id) ?? {};
  return !/^(MAX)?HEALTH$/.test(id) && (side === 0 ? shared || !resets : !shared);
}

/** What the viewer could spend shows even at 0. */
function held(it: Seen, isViewer: boolean): [string, number][] {
  const offers = isViewer ? [...moves.value.values()].flat().map((move) => move.offers[0]) : [];
  const costs = offers
    .filter(({ ability }) => !ability || ability.holder === session.value?.viewer.value || ability.holder === 0)
    .flatMap(({ cost = {} }) => Object.keys(cost));
  const all = new Map([
    ...costs.map((id): [string, number] => [id, 0]),
    ...counters(it).filter(([, value]) => value !== 0),
  ]);
  return [...all].filter(([id]) => isItsOwn(it, id)).sort(([one], [other]) => one.localeCompare(other));
}

export function Counters({ of, isViewer = false }: { of: Seen; isViewer?: boolean }) {
  return (
    <span class="counters">
      {held(of, isViewer).map(([id, value]) => (
        <span key={id} class={`chip ${term(id)?.text ? "status" : ""}`}>
          {counterName(id)} <b>{valueText(id, value)}</b>
        </span>
      ))}
      {of.silenced && <span class="chip">Silenced</span>}
      {(of.skips ?? 0) > 0 && <span class="chip">Skips {of.skips}</span>}
    </span>
  );
}

export function Entity({ view, number }: { view: View; number: number }) {
  const it = view.entities[number] as Seen;
  const isViewer = number === session.value?.viewer.value;
  const [health = 0, most] = [own(it.counters, "HEALTH"), own(it.counters, "MAXHEALTH")];
  const [name, score, change] = [
    nameOf(view, number),
    session.value?.scores.value.get(number),
    foreseen.value?.entities.get(number),
  ];
  const defined = loaded.value?.description.entities.find(({ id }) => id === it.kind);
  const intent = it.dead ? undefined : it.intends;
  const label = [
    name + (isViewer ? " (you)" : ""),
    it.dead && "out",
    most && `${counterName("HEALTH")} ${health} of ${most}`,
    score && `score ${score}`,
    ...held(it, isViewer).map(([id, value]) => `${counterName(id)} ${valueText(id, value)}`),
    plain(it.text),
    intent && `intends: ${plain(intent.text)}`,
  ];
  const kind = `entity ${it.minion ? "minion" : it.player ? "" : "foe"} ${it.dead ? "dead" : ""} ${view.turn === number ? "in-turn" : ""}`;
  return (
    <Piece
      of={{ key: entityKey(number), entity: it }}
      label={label.filter(Boolean).join(", ")}
      class={kind}
      moves={`entity${number}`}
    >
      <Art id={it.kind} words={[it.player ? "player" : it.minion ? "minion" : "foe"]} data={defined?.data} isPortrait />
      <span class="about">
        <span class="name">
          {name} {score && <span class="score">Score {score}</span>}
        </span>
        {most && (
          <span class="health" style={{ "--left": Math.max(0, health) / most }}>
            <Heart size={11} /> {health} / {most}
          </span>
        )}
        <Counters of={it} isViewer={isViewer} />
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
        <span class={`badge forecast ${change?.health?.startsWith("+") ? "better" : ""}`}>
          {change?.health} {change?.fate && <Skull size={14} />}
        </span>
      )}
    </Piece>
  );
}
