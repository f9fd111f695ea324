/** The engine counts lines and characters, and CodeMirror counts UTF-16 units from the file's start. */

import type { Text } from "@codemirror/state";

import type { Diagnostic } from "#cardscript/protocol";

/** That of a problem, or a region. What it lacks is not known. */
export type Place = Pick<Diagnostic, "file" | "cell" | "tab" | "line" | "column" | "end_line" | "end_column">;

export function offset(doc: Text, line: number, column: number): number {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  let at = 0;
  for (let left = column - 1; left > 0 && at < text.length; left--) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return from + at;
}

export function lineAndColumn(doc: Text, at: number): [line: number, column: number] {
  const { number, from, text } = doc.lineAt(at);
  return [number, Array.from(text.slice(0, at - from)).length + 1];
}

export function range(doc: Text, { line, column, end_line, end_column }: Place): { from: number; to: number } {
  const from = offset(doc, line ?? 1, column ?? 1);
  return { from, to: end_line && end_column ? offset(doc, end_line, end_column) : from };
}

/** Such as `cards.hex:12`. */
export function named({ file, tab, cell, line }: Place): string {
  return [file, tab, cell ?? line].filter((it) => it != null).join(":");
}
