/** The definition under the cursor, drawn as players will see it. */

import { Swords } from "lucide-preact";
import { useRef } from "preact/hooks";

import { Button } from "../app/controls";
import { part } from "../app/settings";
import { Card } from "../card/Card";
import { Reminders } from "../card/Rules";
import type { Printed } from "../engine/editor";
import { loaded } from "../pack/loaded";
import { subject } from "./panes";

export function Subject() {
  const help = subject.value;
  const last = useRef<Printed | undefined>(undefined);
  const isFaulty = help?.kind === "card" && !help.printed;
  // While a card has a mistake, it stays as it last was.
  if (!isFaulty || last.current?.card.name !== help.heading) last.current = help?.printed ?? undefined;
  const printed = help ? last.current : loaded.value?.cards[0];
  return (
    <aside class="subject" aria-label="Under the cursor">
      <div class="toolbar">
        <h2 class="grow">{help?.kind ?? "Card"}</h2>
        <Button icon={Swords} label="Play" look="quiet" onClick={() => (part.value = "Table")} />
      </div>
      <div class="body" tabIndex={0}>
        {printed && <Card card={printed.card} printed={printed} class={isFaulty ? "stale" : ""} />}
        <div class="words">
          {help && !printed && <h3>{help.heading}</h3>}
          <div class={printed ? "when-small" : ""}>
            {help?.lines.map((line) => (
              <p>{line}</p>
            ))}
          </div>
          {isFaulty && <p class="bad">This card has a mistake.</p>}
          {!help && <p class="faint">Put the cursor in a card to see it here. Its rules text is written for you.</p>}
          {printed && <Reminders text={printed.card.text} />}
        </div>
      </div>
    </aside>
  );
}
