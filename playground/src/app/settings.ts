/** What the site remembers of a visitor, besides packs. */

import { effect, type Signal, signal } from "@preact/signals";

/** A browser may refuse storage, which costs only these settings. */
export function recall(storage: "localStorage" | "sessionStorage", name: string): string | null {
  try {
    return window[storage].getItem(`cardscript-${name}`);
  } catch {
    return null;
  }
}

export function remember(storage: "localStorage" | "sessionStorage", name: string, value: string): void {
  try {
    window[storage].setItem(`cardscript-${name}`, value);
  } catch {
    // See above.
  }
}

/** One of some choices, by default the first. */
export function setting<const T extends string>(
  name: string,
  choices: readonly [T, ...T[]],
  storage: "localStorage" | "sessionStorage" = "localStorage",
): Signal<T> {
  const it = signal(choices.find((choice) => choice === recall(storage, name)) ?? choices[0]);
  effect(() => remember(storage, name, it.value));
  return it;
}

export const PARTS = ["Editor", "Table", "Why", "Tests", "Balance", "Cards"] as const;
export type Part = (typeof PARTS)[number];

export const part = setting("part", PARTS, "sessionStorage");
export const theme = setting("theme", ["system", "light", "dark"]);
/** Whether a wide screen has the editor beside the table. */
export const beside = setting("beside", ["no", "yes"]);

effect(() => {
  document.documentElement.style.colorScheme = theme.value === "system" ? "" : theme.value;
});
