/** Completion, hover, formatting and the rest, each of them a question to the engine. */

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { Diagnostic as Underline } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap, ViewPlugin } from "@codemirror/view";
import { type ComponentChild, render } from "preact";

import type { Diagnostic } from "#cardscript/protocol";

import { Message } from "../app/controls";
import { report } from "../app/notices";
import { coalesced } from "../engine/engine";
import { pack } from "../pack/current";
import { draft } from "./checking";
import { highlighting } from "./marks";
import { showDefinition, subject } from "./panes";
import { lineAndColumn, range } from "./places";

/** Typing has paused for this long before the card beside it is drawn again. */
const PAUSE = 120;

function element(content: ComponentChild): HTMLElement {
  const it = document.createElement("div");
  render(content, it);
  return it;
}

export function diagnostic(doc: Text, problem: Diagnostic): Underline {
  const { severity, message, hint, suggestion } = problem;
  const apply = (view: EditorView, from: number, to: number) => {
    view.dispatch({ changes: { from, to, insert: suggestion ?? "" } });
    view.focus();
  };
  return {
    ...range(doc, problem),
    severity: severity === "note" ? "info" : severity,
    message,
    renderMessage: () => element(<Message text={hint ? `${message} (${hint})` : message} />),
    actions: suggestion ? [{ name: `Change to ${suggestion}`, apply }] : [],
  };
}

export async function format(path: string): Promise<void> {
  const it = pack.value;
  const before = it.files.value.get(path);
  const tidy = await draft().ask({ Format: path }, "Written").catch(report);
  if (typeof tidy === "string" && tidy !== before && it.files.value.get(path) === before) it.write([path, tidy]);
}

function completion(path: string): CompletionSource {
  return async (context) => {
    const { state, pos, explicit } = context;
    if (!explicit && !context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*|[[.]/u)) return null;
    const { region, words } = await draft().ask({ Complete: [path, ...lineAndColumn(state.doc, pos)] }, "Completions");
    const options = words.map(({ label, kind, detail }, at) => ({
      label,
      detail,
      type: kind.toLowerCase(),
      // Among those that fit equally well, the engine's order counts.
      boost: -at / words.length,
    }));
    return { from: range(state.doc, region).from, options };
  };
}

const helpAt = (path: string, doc: Text, at: number) =>
  draft()
    .ask({ Hover: [path, ...lineAndColumn(doc, at)] }, "Help")
    .catch(() => null);

function hover(path: string): Extension {
  return hoverTooltip(async ({ state: { doc } }, at) => {
    const help = await helpAt(path, doc, at);
    if (!help) return null;
    const { from, to } = range(doc, help.region);
    const content = (
      <div class="help">
        {help.kind ? <strong>{help.heading}</strong> : <code>{help.heading}</code>} <small>{help.kind}</small>
        {help.lines.map((line) => (
          <p>{help.kind ? line : <Message text={line} />}</p>
        ))}
      </div>
    );
    return { pos: from, end: to, above: true, create: () => ({ dom: element(content) }) };
  });
}

function followingCursor(path: string): Extension {
  return ViewPlugin.define((view) => {
    let [timer, isGone] = [0, false];
    const find = coalesced(async () => {
      const { doc, selection } = view.state;
      const ask = draft().ask({ Enclosing: [path, ...lineAndColumn(doc, selection.main.head)] }, "Help");
      const found = await ask.catch(() => null);
      // Between definitions, and in one that is half typed, the last one stays.
      if (found && !isGone) subject.value = found;
    });
    return {
      update({ docChanged, selectionSet }) {
        if (!docChanged && !selectionSet) return;
        clearTimeout(timer);
        timer = window.setTimeout(find, docChanged ? PAUSE : 0);
      },
      destroy: () => (isGone = true),
    };
  });
}

export function assistance(path: string): Extension {
  const goToDefinition = ({ state: { doc, selection } }: EditorView) => {
    void helpAt(path, doc, selection.main.head).then((help) => {
      const word = help && range(doc, help.region);
      if (help?.kind && word) return showDefinition(help.kind, doc.sliceString(word.from, word.to));
    });
    return true;
  };
  return [
    highlighting(path),
    autocompletion({ override: [completion(path)], icons: false }),
    hover(path),
    followingCursor(path),
    keymap.of([
      { key: "Shift-Alt-f", run: () => Boolean(format(path)) },
      { key: "F12", run: goToDefinition },
    ]),
  ];
}
