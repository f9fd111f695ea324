/** Short messages that come and go. */

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  isBad?: boolean;
  action?: [label: string, run: () => void];
}

export const notice = signal<Notice | undefined>(undefined);

let timer: number | undefined;

/** Bad news stays until it is dismissed. */
export function tell(it: Notice): void {
  notice.value = it;
  clearTimeout(timer);
  if (!it.isBad) timer = window.setTimeout(() => (notice.value = undefined), it.action ? 12_000 : 4000);
}

/** As a sentence, which the engine's messages are not quite. */
export function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!。]$/.test(text) ? "" : ".");
}

export function report(error: unknown): void {
  tell({ text: messageOf(error), isBad: true });
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
