/** An action token by token, with the running statement marked in the editor. */

import "./why.css";

import {
  ArrowRight,
  ChevronLeft,
  ChevronRight,
  CircleAlert,
  FlaskConical,
  Footprints,
  Hand,
  Play,
  Scissors,
  Terminal,
  Zap,
} from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { Button, Empty, Message, Select } from "../app/controls";
import { messageOf } from "../app/notices";
import { part } from "../app/settings";
import { mark } from "../editor/panes";
import { named } from "../editor/places";
import type { Moment } from "../engine/editor";
import { files } from "../pack/current";
import { engine, type Loaded } from "../pack/loaded";
import { headline, session } from "../table/current";
import type { Played } from "../table/session";
import { keepAsTest } from "../tests/keep";
import { asked, explain } from "./asked";

const ICONS = { Play, Trigger: Zap, Statement: Terminal, Answer: Hand, Change: ArrowRight, Cut: Scissors };

/** The action is taken again with the pack as it is now, so that its places are those in the editor. */
function moments({ save, decisions }: Played, { files, language }: Loaded): Promise<Moment[]> {
  return engine.about({ files, save }, { In: [language, { Explain: decisions }] }, "Explained");
}

/** The plays, triggers and statements that it happens in, from the outermost. */
function chain(all: Moment[], { within }: Moment): number[] {
  const outer = all[within ?? -1];
  return outer ? [...chain(all, outer), within as number] : [];
}

function Line({ moment: { kind, text, window } }: { moment: Moment }) {
  const Icon = ICONS[kind];
  return (
    <>
      <Icon size={14} aria-label={kind} />
      <span class={kind.toLowerCase()}>
        {text} {window && <span class="chip">on {window}</span>}
      </span>
    </>
  );
}

function Steps({ all, loaded }: { all: Moment[]; loaded: Loaded }) {
  const [wanted, go] = useState(0);
  const list = useRef<HTMLOListElement>(null);
  const at = Math.min(wanted, all.length - 1);
  const now = all[at] as Moment;
  const led = chain(all, now);
  const region = now.region ?? led.map((it) => all[it]?.region).findLast(Boolean) ?? undefined;
  // While the file has mistakes, the places are those of an older text.
  const isCurrent = region && files.value.get(region.file) === loaded.files.get(region.file);
  useEffect(() => {
    mark(isCurrent ? region : undefined);
    const item = list.current?.children[at]?.querySelector("button");
    item?.scrollIntoView({ block: "nearest" });
    if (list.current?.contains(document.activeElement)) item?.focus();
  }, [now]);
  useEffect(() => () => mark(undefined), []);
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (step) event.preventDefault();
    go(Math.max(0, at + (step ?? 0)));
  };
  return (
    <div class="steps" onKeyDown={onKeyDown}>
      <div class="now">
        <div class="row">
          <Button icon={ChevronLeft} label="Back" aria-disabled={at === 0} onClick={() => go(Math.max(0, at - 1))} />
          <Button
            icon={ChevronRight}
            label="Step"
            look="main"
            aria-disabled={at === all.length - 1}
            onClick={() => go(at + 1)}
          />
          <span class="grow faint">
            {at + 1} of {all.length}
          </span>
          <small class="faint">{region && named(region)}</small>
        </div>
        <ol class="chain" aria-label="What led here" aria-live="polite">
          {[...led, at].slice(-7).map((it) => (
            <li key={it}>
              <Line moment={all[it] as Moment} />
            </li>
          ))}
        </ol>
      </div>
      <ol ref={list} class="moments" aria-label="Steps">
        {all.map((moment, it) => (
          <li
            style={{ "--depth": Math.min(chain(all, moment).length, 10) }}
            class={it > at ? "ahead" : led.includes(it) ? "led" : ""}
          >
            <button
              type="button"
              aria-current={it === at && "step"}
              tabIndex={it === at ? 0 : -1}
              onClick={() => go(it)}
            >
              <Line moment={moment} />
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}

export function Why({ loaded }: { loaded: Loaded }) {
  const [played, history] = [asked.value, session.value?.history.value ?? []];
  const [found, setFound] = useState<{ of: Played; all?: Moment[]; why?: string }>();
  useEffect(() => {
    if (!played) return;
    const tell = (it: { all?: Moment[]; why?: string }) => asked.peek() === played && setFound({ of: played, ...it });
    moments(played, loaded).then(
      (all) => tell({ all }),
      (error: unknown) => tell({ why: messageOf(error) }),
    );
  }, [played, loaded]);
  if (!played) {
    return (
      <Empty icon={Footprints} title="Nothing has been played">
        <p>Play a card, and step through it here.</p>
        <Button label="Go to the table" look="main" onClick={() => (part.value = "Table")} />
      </Empty>
    );
  }
  const options = history.map((it, at) => [String(at), `${at + 1}. ${headline(it)}`] as const).reverse();
  return (
    <div class="why">
      <div class="toolbar">
        <Select
          label="Action"
          isBare
          value={String(history.indexOf(played))}
          options={options}
          onChange={(at) => explain(history[Number(at)] as Played)}
        />
        <span class="grow" />
        <Button
          icon={FlaskConical}
          label="Keep as a test"
          look="tool"
          disabled={!played.isOver}
          onClick={() => keepAsTest(played)}
        />
      </div>
      {found?.all?.length ? (
        <Steps key={found.of} all={found.all} loaded={loaded} />
      ) : (
        found && (
          <Empty
            icon={CircleAlert}
            title={found.why ? "That action cannot be taken again" : "Nothing happens in that action"}
          >
            <p>
              <Message text={found.why ?? ""} />
            </p>
          </Empty>
        )
      )}
    </div>
  );
}
