import { Text } from "@codemirror/state";
import { CircleCheck, CircleX, Info, LoaderCircle, TriangleAlert } from "lucide-preact";

import type { Diagnostic } from "#cardscript/protocol";

import { Button, Message, useFirst } from "../app/controls";
import { counted } from "../app/notices";
import { files, pack } from "../pack/current";
import { checked, problems } from "./checking";
import { show } from "./panes";
import { named, range } from "./places";

const ICONS = { error: CircleX, warning: TriangleAlert, note: Info };

function mend(problem: Diagnostic): void {
  const path = problem.file ?? "";
  const text = files.value.get(path);
  if (typeof text !== "string" || checked.value?.files.get(path) !== text) return;
  const { from, to } = range(Text.of(text.split("\n")), problem);
  pack.value.write([path, text.slice(0, from) + (problem.suggestion ?? "") + text.slice(to)]);
}

export function Problems() {
  const [shown, more] = useFirst(problems.value, 50);
  const count = (severity: string) => problems.value.filter((it) => it.severity === severity).length;
  const counts = [
    [count("error"), "mistake"],
    [count("warning"), "warning"],
    [count("note"), "note"],
  ] as const;
  const summary = counts.flatMap(([number, noun]) => (number > 0 ? [counted(number, noun)] : [])).join(", ");
  return (
    <section class="problems" aria-label="Problems">
      <p role="status" class={!checked.value ? "waiting" : summary ? "" : "good"}>
        {!checked.value ? <LoaderCircle size={15} /> : !summary && <CircleCheck size={15} />}
        {checked.value ? summary || "No mistakes" : "Loading the engine…"}
      </p>
      <ul>
        {shown.map((it) => {
          const Icon = ICONS[it.severity];
          return (
            <li class={it.severity}>
              <button type="button" onClick={() => show(it)}>
                <Icon size={15} aria-label={it.severity} />
                <span>
                  <Message text={it.message} />{" "}
                  <small>
                    <Message text={it.hint ?? ""} />
                  </small>
                </span>
                <small class="place">{named(it)}</small>
              </button>
              {it.suggestion && !it.cell && <Button label={`Change to ${it.suggestion}`} onClick={() => mend(it)} />}
            </li>
          );
        })}
        {more && <li>{more}</li>}
      </ul>
    </section>
  );
}
