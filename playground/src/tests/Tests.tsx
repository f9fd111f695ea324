import "./tests.css";

import { signal } from "@preact/signals";
import { CircleAlert, CircleCheck, CircleX, FlaskConical, Play } from "lucide-preact";
import { useEffect } from "preact/hooks";

import { Button, Empty, Message, useFirst } from "../app/controls";
import { messageOf, sentence } from "../app/notices";
import { part } from "../app/settings";
import { show } from "../editor/panes";
import { named } from "../editor/places";
import type { Tested } from "../engine/editor";
import { engine, type Loaded } from "../pack/loaded";
import { headline, justPlayed } from "../table/current";
import { keepAsTest } from "./keep";

/** The latest run. */
export const tested = signal<{ of: Loaded; all?: Tested[]; why?: string } | undefined>(undefined);

async function run(of: Loaded): Promise<void> {
  try {
    tested.value = { of, all: await engine.about(of, "Test", "Tested") };
  } catch (error) {
    tested.value = { of, why: messageOf(error) };
  }
}

const hasFailed = (test: Tested) => test.diagnostics.length > 0;

function Result({ test }: { test: Tested }) {
  const { name, region, diagnostics, log } = test;
  const place = diagnostics.find(({ file }) => file) ?? region;
  return (
    <li class={hasFailed(test) ? "failed" : "passed"}>
      <button type="button" onClick={() => show(place)}>
        {hasFailed(test) ? <CircleX size={17} aria-label="Failed" /> : <CircleCheck size={17} aria-label="Passed" />}
        <span class="grow">{name}</span>
        <small class="faint">{named(place)}</small>
      </button>
      {diagnostics.slice(0, 10).map(({ message, hint }) => (
        <p>
          <Message text={`${sentence(message)} ${hint ? sentence(hint) : ""}`} />
        </p>
      ))}
      {log.length > 0 && (
        <details>
          <summary>What happened up to there</summary>
          <pre>{log.join("\n")}</pre>
        </details>
      )}
    </li>
  );
}

export function Tests({ loaded }: { loaded: Loaded }) {
  useEffect(() => void run(loaded), [loaded]);
  const { all, why } = (tested.value?.of.pack === loaded.pack && tested.value) || {};
  const [failed, played] = [all?.filter(hasFailed) ?? [], justPlayed.value];
  const [shown, more] = useFirst([...failed, ...(all?.filter((it) => !hasFailed(it)) ?? [])], 200);
  const again = () => {
    tested.value = undefined;
    void run(loaded);
  };
  return (
    <div class="tests">
      <div class="toolbar">
        <p class={`grow ${failed.length > 0 ? "bad" : all?.length ? "good" : "faint"}`} role="status">
          <b>{all ? `${all.length - failed.length} passed, ${failed.length} failed` : why ? "" : "Running…"}</b>
        </p>
        <Button icon={Play} label="Run" look="tool" onClick={again} />
        <Button
          icon={FlaskConical}
          label="Keep as a test"
          look="tool"
          title={played && headline(played)}
          disabled={!played?.isOver}
          onClick={() => keepAsTest()}
        />
      </div>
      {why && (
        <Empty icon={CircleAlert} title="The tests did not finish">
          <p>{why}</p>
        </Empty>
      )}
      {all?.length === 0 && (
        <Empty icon={FlaskConical} title="This pack has no tests yet">
          <p>Play a card at the table, and choose “Keep as a test”. Tests run again whenever you edit the pack.</p>
          <Button label="Go to the table" look="main" onClick={() => (part.value = "Table")} />
        </Empty>
      )}
      {shown.length > 0 && (
        <ul>
          {shown.map((test) => (
            <Result test={test} />
          ))}
          {more && <li>{more}</li>}
        </ul>
      )}
    </div>
  );
}
