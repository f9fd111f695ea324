/** What is drawn over a file's text: its colours, and the marked place. */

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";

import { coalesced } from "../engine/engine";
import { draft } from "./checking";
import { offset } from "./places";

/** Decorations that are set from outside, and meanwhile move with the text. */
function layer(facet: typeof EditorView.outerDecorations, survivesEdits: boolean) {
  const set = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(now, { effects, changes, docChanged }) {
      const moved = docChanged && !survivesEdits ? Decoration.none : now.map(changes);
      return effects.find((it) => it.is(set))?.value ?? moved;
    },
    provide: (it) => facet.from(it),
  });
  return { set, field };
}

const colours = layer(EditorView.decorations, true);
const marks = layer(EditorView.outerDecorations, false);

export const marking: Extension = marks.field;

export function markRange(view: EditorView, range: { from: number; to: number } | undefined): void {
  if (!range) {
    view.dispatch({ effects: marks.set.of(Decoration.none) });
    return;
  }
  const line = Decoration.line({ class: "marked-line" }).range(view.state.doc.lineAt(range.from).from);
  const words = range.to > range.from ? [Decoration.mark({ class: "marked" }).range(range.from, range.to)] : [];
  const effects = [
    marks.set.of(Decoration.set([line, ...words], true)),
    EditorView.scrollIntoView(range.from, { y: "nearest", yMargin: 90 }),
  ];
  view.dispatch({ effects });
}

/** Past this length a line is left plain, since finding a column in it goes through all of it. */
const LONGEST_LINE = 5000;

export function highlighting(path: string): Extension {
  const plugin = ViewPlugin.define((view) => {
    let isGone = false;
    const paint = coalesced(async () => {
      // The keystroke's own check goes first.
      await new Promise((resolve) => setTimeout(resolve));
      const { doc } = view.state;
      const lines = [doc.lineAt(view.viewport.from).number - 30, doc.lineAt(view.viewport.to).number + 30] as const;
      const all = await draft()
        .ask({ Highlight: [path, Math.max(lines[0], 1), lines[1]] }, "Colours")
        .catch(() => []);
      if (isGone || view.state.doc !== doc) return;
      const ranges = all.flatMap(([line, column, length, colour]) => {
        if (line > doc.lines || doc.line(line).length > LONGEST_LINE) return [];
        const [from, to] = [offset(doc, line, column), offset(doc, line, column + length)];
        return from < to ? [Decoration.mark({ class: `colour-${colour.toLowerCase()}` }).range(from, to)] : [];
      });
      view.dispatch({ effects: colours.set.of(Decoration.set(ranges)) });
    });
    paint();
    return {
      update({ docChanged, viewportChanged }) {
        if (docChanged || viewportChanged) paint();
      },
      destroy: () => (isGone = true),
    };
  });
  return [colours.field, plugin];
}
