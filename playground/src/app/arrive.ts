/** Which pack a tab opens: a link's, the one that it had before a reload, or the latest of any tab. */

import { batch, effect, signal } from "@preact/signals";

import { pack } from "../pack/current";
import { type Deal, fromLink } from "../pack/link";
import { onChangeElsewhere, Pack } from "../pack/pack";
import { sample } from "../pack/samples";
import { connect } from "../pack/store";
import { deal } from "../table/setup";
import { report, tell } from "./notices";
import { part, recall, remember } from "./settings";

export const isLibraryOpen = signal(false);

/** The pack of the link in the address, which stays there for a reload until the pack is kept. */
let linked: Pack | undefined;

export function switchTo(next: Pack, its: Deal = { seed: "1" }): void {
  const isLosing = pack.value.keeping.value instanceof Error;
  if (isLosing && !confirm("Your changes could not be saved in this browser. Leave them without a download?")) return;
  batch(() => {
    [pack.value, deal.value, isLibraryOpen.value] = [next, its, false];
  });
}

/** For one that is the visitor's own from the start. */
export function keepAndSwitchTo(next: Pack): void {
  next.write();
  switchTo(next);
  part.value = "Editor";
}

async function followLink(): Promise<boolean> {
  const found = await fromLink(location.hash).catch(report);
  if (!found) return false;
  linked = found.pack;
  switchTo(found.pack, found.deal);
  part.value = "Table";
  return true;
}

export async function arrive(): Promise<void> {
  await connect();
  const own = recall("sessionStorage", "pack");
  const last = own || recall("localStorage", "pack");
  const kept = last === null ? undefined : (sample(last) ?? (await Pack.kept(last)));
  // A reload may come before the browser has heard that a link's pack is kept, and the link gone from the address.
  const isReload =
    (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined)?.type === "reload";
  if ((isReload && own && kept && !kept.sample) || !(await followLink())) {
    switchTo(kept ?? (sample("starter") as Pack));
    isLibraryOpen.value = last === null && !location.hash;
  }

  effect(() => {
    const it = pack.value;
    const isKept = it.keeping.value !== "unchanged";
    const id = isKept ? it.id : it.sample;
    remember("sessionStorage", "pack", id ?? "");
    if (id) remember("localStorage", "pack", id);
    if (location.hash && (it !== linked || isKept)) history.replaceState(null, "", location.pathname);
    document.title = `${it.name.value} · cardscript playground`;
  });
  effect(() => {
    const aside = pack.value.setAside.value;
    if (aside) tell({ text: `Another tab changed the same file. Its version is kept as ${aside}.`, isBad: true });
  });
  onChangeElsewhere((id) => void (id === pack.value.id && pack.value.catchUp()));
  addEventListener("hashchange", () => void followLink());
  // A tab that the browser has put to sleep hears nothing meanwhile.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && pack.value.keeping.value === "saved") void pack.value.catchUp();
  });
  addEventListener("beforeunload", (event) => {
    if (pack.value.keeping.value instanceof Error) event.preventDefault();
  });
}
