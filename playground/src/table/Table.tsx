import "./table.css";
import "./pieces.css";
import "./phone.css";

import { CircleAlert, Dices, RotateCcw, Trophy, Users } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

import type { View } from "#cardscript/protocol";

import { Button, Empty, Message } from "../app/controls";
import { nameOf } from "../card/terms";
import type { Loaded } from "../pack/loaded";
import { Board, Seat } from "./Board";
import { askForHint, chosen, click, END_TURN, picks } from "./choosing";
import { Controls, dealAgain, randomSeed } from "./Controls";
import { session as current } from "./current";
import { Inspector } from "./Inspector";
import { Log } from "./Log";
import { Prompt } from "./Prompt";
import type { Session } from "./session";
import { Cards } from "./Zone";

/** What the arrow keys go through: all that can be used now, and the whole hand. */
const STOPS = ".ready, .hand .piece, .actions button:enabled";

function onKey(event: KeyboardEvent, table: HTMLElement, session: Session): void {
  const [from, key] = [event.target as HTMLElement, event.key.toLowerCase()];
  if (event.ctrlKey || event.metaKey || event.altKey || from.closest("input, select, dialog")) return;
  const step = { arrowleft: -1, arrowup: -1, arrowright: 1, arrowdown: 1 }[key];
  if (step && !from.closest(".log")) {
    const stops = [...table.querySelectorAll<HTMLElement>(STOPS)];
    stops.at((stops.indexOf(from) + step) % stops.length)?.focus();
    event.preventDefault();
  } else if (key === "escape") {
    [chosen.value, picks.value] = [[], []];
  } else if (key === "e") {
    click(END_TURN);
  } else if (key === "u") {
    session.undo();
  } else if (key === "h") {
    askForHint();
  }
}

/** Who plays by keys would otherwise lose the focus with each card that leaves. */
function useFocus(session: Session) {
  const table = useRef<HTMLDivElement>(null);
  const byKeys = useRef(false);
  useEffect(() => {
    const it = table.current;
    const isFree = document.activeElement === document.body || document.activeElement === it || chosen.value.length > 0;
    if (!it || !isFree) return;
    const next = ["[autofocus]", ".target.ready", ".tray .ready", ".hand .ready", STOPS].map((selector) =>
      it.querySelector<HTMLElement>(selector),
    );
    ((byKeys.current && next.find(Boolean)) || it).focus({ preventScroll: !byKeys.current });
  }, [session.options.value, session.handOver.value, session.view.value?.outcome, chosen.value]);
  const onKeyDown = (event: KeyboardEvent) => {
    byKeys.current = true;
    onKey(event, table.current as HTMLElement, session);
  };
  return { ref: table, tabIndex: -1, onKeyDown, onPointerDown: () => (byKeys.current = false) };
}

function Ending({ session }: { session: Session }) {
  const verdict = session.history.value.at(-1)?.stories.get(session.viewer.value)?.verdict;
  return (
    <div class="ending" role="alert">
      <Trophy size={28} strokeWidth={1.5} />
      <h2>{verdict ?? "The end"}</h2>
      <Button
        icon={Dices}
        label="New seed"
        look="main"
        autofocus
        onClick={() => dealAgain(session, { seed: randomSeed() })}
      />
      <Button icon={RotateCcw} label="Same seed" onClick={() => session.restart()} />
    </div>
  );
}

function Game({ session, view }: { session: Session; view: View }) {
  const [viewer, next] = [session.viewer.value, session.handOver.value];
  if (next !== undefined) {
    return (
      <Empty icon={Users} title={`Pass the device to ${nameOf(view, next)}`}>
        <Button label="Ready" look="main" autofocus onClick={() => session.goOn(next)} />
      </Empty>
    );
  }
  return (
    <div class="game">
      <div class="felt">
        <Board view={view} viewer={viewer} />
        <div class="near">
          {view.outcome ? <Ending session={session} /> : <Prompt session={session} view={view} />}
          {viewer !== undefined && (
            <>
              <Seat view={view} number={viewer} />
              <div class="own" role="group" aria-label="Your hand">
                <Cards view={view} owner={viewer} zone="hand" class="hand" />
              </div>
            </>
          )}
        </div>
      </div>
      <div class="margin">
        <Log session={session} />
        <Inspector />
      </div>
    </div>
  );
}

function Playing({ loaded, session }: { loaded: Loaded; session: Session }) {
  const [view, trouble] = [session.view.value, session.trouble.value];
  return (
    <div
      class="table"
      role="group"
      aria-label="Game"
      aria-busy={!session.options.value && !view?.outcome && !trouble && session.handOver.value === undefined}
      {...useFocus(session)}
    >
      <Controls loaded={loaded} session={session} />
      {view && <Game session={session} view={view} />}
      {!view && trouble && (
        <Empty icon={CircleAlert} title="The game cannot start">
          <p>
            <Message text={trouble} />
          </p>
          {!loaded.description.encounters && <pre>Encounter(duel, {"{Sides: [[hero], [rat]]}"})</pre>}
        </Empty>
      )}
    </div>
  );
}

export function Table({ loaded }: { loaded: Loaded }) {
  return current.value && <Playing loaded={loaded} session={current.value} />;
}
