/** Runs an experiment in workers. Its report is the program's, however many there are. */

import { signal } from "@preact/signals";

import { messageOf } from "../app/notices";
import type { Batch, Plan, Report } from "../engine/editor";
import { Engine } from "../engine/engine";
import { onOtherPack } from "../pack/current";
import type { Files } from "../pack/files";

export interface Run {
  plan: Plan;
  files: Files;
  state: "running" | "done" | "stopped";
  report?: Report;
  why?: string;
}

/** How long a worker plays between two reports, in milliseconds. */
const SLICE = 400;
const WORKERS = Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 8);

export const run = signal<Run | undefined>(undefined);

let engines: Engine[] = [];

export function stop(): void {
  for (const engine of engines.splice(0)) engine.stop();
  if (run.peek()?.state === "running") run.value = { ...(run.peek() as Run), state: "stopped" };
}

export async function start(files: Files, plan: Plan): Promise<void> {
  stop();
  // They have all the time that they need, since there is a button to stop them. The first only adds up.
  const mine = (engines = Array.from({ length: WORKERS + 1 }, () => new Engine(Infinity)));
  const [counter, ...players] = mine as [Engine, ...Engine[]];
  const update = (change: Partial<Run>) =>
    engines === mine && mine.length > 0 && (run.value = { ...(run.peek() as Run), ...change });
  run.value = { plan, files, state: "running" };
  try {
    const [first] = await Promise.all(mine.map((it) => it.draft(files).ask({ Experiment: plan }, "Progress")));
    let batch: Batch | null | undefined = first?.next;
    while (batch) {
      const { games, versions }: Batch = batch;
      let from = Number(games.start);
      const play = async (engine: Engine) => {
        for (let count = 1; from < Number(games.end);) {
          const [start, began] = [from, performance.now()];
          const end = (from = Math.min(from + count, Number(games.end)));
          const results = await engine.ask({ Simulate: { games: { start, end }, versions } }, "Simulated");
          count = Math.min(Math.ceil((count * SLICE) / (performance.now() - began + 1)), count * 4, 10_000);
          const { report, next } = await counter.ask({ Merge: [results] }, "Progress");
          batch = next;
          update({ report });
        }
      };
      await Promise.all(players.map(play));
    }
    update({ state: "done" });
  } catch (error) {
    update({ state: "stopped", why: messageOf(error) });
  }
  for (const engine of mine.splice(0)) engine.stop();
}

onOtherPack(() => {
  stop();
  run.value = undefined;
});
