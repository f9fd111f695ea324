/** The tour, from an empty card to a tested one. Each step notices by itself when it has been done. */

import { effect, signal } from "@preact/signals";

import { keepAndSwitchTo } from "../app/arrive";
import { type Part, part, recall, remember } from "../app/settings";
import { problems } from "../editor/checking";
import { mark } from "../editor/panes";
import { files, pack } from "../pack/current";
import { loaded } from "../pack/loaded";
import { Pack } from "../pack/pack";
import { filesOf } from "../pack/samples";
import { justPlayed } from "../table/current";
import { tested } from "../tests/Tests";

export interface Step {
  title: string;
  text: string;
  part: Part;
  isDone: () => boolean;
  /** The edit that does it, as a pattern and what takes its place. */
  edit?: [RegExp, string];
}

const spark = () => loaded.value?.byId.get("spark")?.card;
const marks = () => spark()?.text?.pieces?.map(([, it]) => JSON.stringify(it ?? null)) ?? [];
const SCRIPT = /(?<=Card\(spark[^]*?Script: ")[^"]*/;

export const STEPS: Step[] = [
  {
    title: "Make it do something",
    text: "A script is a row of statements. Between the quotes, type `[DAMAGE: 4]`. The card's rules text writes itself.",
    part: "Editor",
    isDone: () => marks().includes('"Amount"'),
    edit: [SCRIPT, "[DAMAGE: 4]"],
  },
  {
    title: "Make a mistake",
    text: "After that, add `[APPLY: 2 brun FOE]`, typo and all. Mistakes are caught as you type.",
    part: "Editor",
    isDone: () => problems.value.some((it) => it.suggestion === "burn") || marks().includes('{"Status":"burn"}'),
    edit: [SCRIPT, "[DAMAGE: 4][APPLY: 2 brun FOE]"],
  },
  {
    title: "Mend it",
    text: "Below the text, choose “Change to burn”. Then point at `APPLY` or `burn` to read what it means.",
    part: "Editor",
    isDone: () => marks().includes('{"Status":"burn"}'),
    edit: [SCRIPT, "[DAMAGE: 4][APPLY: 2 burn FOE]"],
  },
  {
    title: "Give it a cost",
    text: "On a new line in the card, write `Cost: {energy: 1},`. The editor offers the words that fit.",
    part: "Editor",
    isDone: () => spark()?.cost !== undefined,
    edit: [/(?<=Card\(spark, \{)/, "\n    Cost: {energy: 1},"],
  },
  {
    title: "Play it",
    text: "Point at Spark to see what it would do, and then play it.",
    part: "Table",
    isDone: () => justPlayed.value?.isByPerson === true,
  },
  {
    title: "See why",
    text: "Choose “Step” to go through what happened. The statement that is running is marked in your file.",
    part: "Why",
    isDone: () => false,
  },
  {
    title: "Keep it as a test",
    text: "Choose “Keep as a test”. What you have just played becomes a test, which runs after every edit.",
    part: "Tests",
    isDone: () => tested.value?.of.pack === pack.value && Boolean(tested.value.all?.length),
  },
  {
    title: "Your card is tested",
    text: "Change its damage, and watch the test fail. Then try Balance and Cards, or open a sample game at the top left.",
    part: "Tests",
    isDone: () => false,
  },
];

/** The tour's pack, and its step. It survives a reload. */
export const tour = signal(
  JSON.parse(recall("sessionStorage", "tour") ?? "null") as { pack: string; step: number } | null,
);

effect(() => remember("sessionStorage", "tour", JSON.stringify(tour.value)));

export function goTo(step: number): void {
  const it = STEPS[step];
  tour.value = it ? { pack: pack.value.id, step } : null;
  if (it) part.value = it.part;
}

export function startTour(): void {
  keepAndSwitchTo(new Pack("My first card", filesOf("first-card")));
  goTo(0);
  mark({ file: "cards.hex", line: 4, column: 14 }, true);
}

export function doForMe([pattern, text]: [RegExp, string]): void {
  const old = files.value.get("cards.hex");
  if (typeof old === "string") pack.value.write(["cards.hex", old.replace(pattern, text)]);
}
