/** One file in CodeMirror. */

import "./code.css";

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

import { pack } from "../pack/current";
import { extension, isScripted } from "../pack/files";
import type { Pack } from "../pack/pack";
import { assistance, diagnostic } from "./assist";
import { checked } from "./checking";
import { marking, markRange } from "./marks";
import { marked } from "./panes";
import { range } from "./places";

/** A file keeps its undo history, its cursor and its scrolling while others are shown. */
const left = new WeakMap<
  Pack,
  Map<string, { state: EditorState; scrollTo: ReturnType<EditorView["scrollSnapshot"]> }>
>();

/** Marks a change that the pack has already. */
const fromPack = Annotation.define<true>();

const common = (label: string): Extension => [
  lineNumbers(),
  highlightSpecialChars(),
  EditorView.lineWrapping,
  // With a place in the order of tabbing, a text that is only read can be scrolled by keys too.
  EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  keymap.of(searchKeymap),
];

function editing(owner: Pack, path: string): Extension {
  const commentTokens = { line: extension(path) === "bauble" ? "//" : "#" };
  return [
    common(path),
    history(),
    highlightActiveLine(),
    bracketMatching(),
    closeBrackets(),
    indentUnit.of("    "),
    marking,
    EditorState.languageData.of(() => [
      { commentTokens, closeBrackets: { brackets: ["(", "[", "{", '"'], before: ')]}",>' } },
    ]),
    // Otherwise Tab leaves the editor, as it does any other control.
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      ...lintKeymap,
    ]),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((it) => it.annotation(fromPack))) owner.write([path, state.doc.toString()]);
    }),
    isScripted(path) ? assistance(path) : [],
  ];
}

/** It replaces only the part that differs, so that the cursor stays. */
function catchUp(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  const shortest = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < shortest && old[from] === text[from]) from++;
  while (tail < shortest - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
  view.dispatch({ changes, annotations: fromPack.of(true) });
}

function mount(parent: HTMLElement, owner: Pack, path: string): () => void {
  const states = left.get(owner) ?? new Map<string, never>();
  left.set(owner, states);
  const fresh = () =>
    EditorState.create({ doc: String(owner.files.peek().get(path)), extensions: editing(owner, path) });
  const view = new EditorView({ parent, ...(states.get(path) ?? { state: fresh() }) });
  const stops = [
    effect(() => {
      const text = owner.files.value.get(path);
      if (typeof text === "string") catchUp(view, text);
    }),
    effect(() => {
      const { files, problems = [] } = checked.value ?? {};
      if (files?.get(path) !== owner.files.peek().get(path)) return;
      const its = problems.filter(({ file }) => file === path).map((it) => diagnostic(view.state.doc, it));
      view.dispatch(setDiagnostics(view.state, its));
    }),
    effect(() => {
      const place = marked.value;
      const its = place?.file === path ? range(view.state.doc, place) : undefined;
      markRange(view, its);
      if (!its || !place?.takesCursor) return;
      view.dispatch({ selection: { anchor: its.from } });
      view.focus();
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    // The place was for this once.
    if (marked.peek()?.file === path && marked.peek()?.takesCursor) marked.value = undefined;
    left.get(owner)?.set(path, { state: view.state, scrollTo: view.scrollSnapshot() });
    view.destroy();
  };
}

export function Code({ path }: { path: string }) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => mount(parent.current as HTMLElement, pack.value, path), [path]);
  return <div ref={parent} class="code" />;
}

export function ReadOnly({ label, text }: { label: string; text: string }) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const extensions = [common(label), EditorState.readOnly.of(true)];
    const view = new EditorView({ parent: parent.current as HTMLElement, doc: text, extensions });
    return () => view.destroy();
  }, [label, text]);
  return <div ref={parent} class="code" />;
}
