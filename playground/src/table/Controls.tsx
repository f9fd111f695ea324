/** The table's toolbar, and the seats. */

import { Dices, FlaskConical, Lightbulb, PanelLeft, RotateCcw, Undo2, Users } from "lucide-preact";
import { useState } from "preact/hooks";

import { Button, Dialog, Select } from "../app/controls";
import { beside } from "../app/settings";
import { nameOf } from "../card/terms";
import type { Deal } from "../pack/link";
import type { Loaded } from "../pack/loaded";
import { keepAsTest } from "../tests/keep";
import { askForHint } from "./choosing";
import { justPlayed } from "./current";
import { PERSON, type Session } from "./session";
import { bots, deal, encounter, encounters, pace, SEED_FIELD } from "./setup";

export const randomSeed = (): string => String(Math.floor(Math.random() * 100_000));

export function dealAgain(session: Session, change: Partial<Deal> = {}): void {
  deal.value = { ...deal.value, ...change };
  session.restart();
}

interface Props {
  loaded: Loaded;
  session: Session;
}

export function Controls({ loaded, session }: Props) {
  const [isOpen, setOpen] = useState(false);
  const canUndo = session.history.value.some((it) => it.isByPerson);
  const isBeside = beside.value === "yes";
  return (
    <div class="toolbar">
      <Button
        icon={PanelLeft}
        label="Editor beside the table"
        look="icon"
        class="when-wide"
        aria-pressed={isBeside}
        onClick={() => (beside.value = isBeside ? "no" : "yes")}
      />
      <Select
        label="Encounter"
        isBare
        value={encounter(loaded, deal.value.encounter) ?? ""}
        options={encounters(loaded)}
        onChange={(id) => dealAgain(session, { encounter: id })}
      />
      <Button
        icon={Users}
        label={`Setup · seed ${deal.value.seed}`}
        look="tool"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      />
      <Button icon={RotateCcw} label="Restart" look="icon" onClick={() => session.restart()} />
      <span class="grow round">{session.view.value?.round ? `Round ${session.view.value.round}` : ""}</span>
      <Button
        icon={Undo2}
        label="Undo"
        look="tool"
        title="Undo (U)"
        disabled={!canUndo}
        onClick={() => session.undo()}
      />
      <Button
        icon={Lightbulb}
        label="Hint"
        look="tool"
        title="Hint (H)"
        disabled={!session.options.value}
        onClick={askForHint}
      />
      <Button
        icon={FlaskConical}
        label="Keep as a test"
        look="tool"
        disabled={!justPlayed.value?.isOver}
        onClick={() => keepAsTest()}
      />
      {isOpen && <Setup loaded={loaded} session={session} onClose={() => setOpen(false)} />}
    </div>
  );
}

function Setup({ loaded, session, onClose }: Props & { onClose: () => void }) {
  const view = session.view.value;
  const paces = [
    ["normal", "Normal"],
    ["fast", "Fast"],
    ["instant", "Instant"],
  ] as const;
  // The game goes on behind the dialog, and each of its moves draws the field again.
  const [typed, setTyped] = useState(deal.value.seed);
  const reseed = (seed: string) => {
    setTyped(seed);
    dealAgain(session, { seed });
  };
  return (
    <Dialog title="Setup" onClose={onClose}>
      <div class="row">
        <label class="field grow">
          Seed
          <input
            {...SEED_FIELD}
            title="A whole number of up to 19 digits"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onChange={({ currentTarget: input }) => input.reportValidity() && reseed(input.value)}
          />
        </label>
        <Button icon={Dices} label="Shuffle" onClick={() => reseed(randomSeed())} />
      </div>
      <p class="faint">The same seed and the same moves give the same game. A new seed starts a new one.</p>
      <div class="fields">
        {[...session.seats.value].slice(0, 16).map(([player, seat]) => (
          <Select
            label={view ? nameOf(view, player) : "Player"}
            value={seat}
            options={[[PERSON, "A person"], ...bots(loaded)]}
            onChange={(name) => session.seat(player, name)}
          />
        ))}
        <Select label="Pace" value={pace.value} options={paces} onChange={(it) => (pace.value = it)} />
      </div>
      <p class="faint">Several people take turns at this device, and each sees only their own cards.</p>
      <p class="faint when-wide">
        <kbd>←</kbd> <kbd>→</kbd> move · <kbd>Enter</kbd> play · <kbd>Esc</kbd> cancel · <kbd>E</kbd> end the turn ·{" "}
        <kbd>U</kbd> undo · <kbd>H</kbd> hint
      </p>
    </Dialog>
  );
}
