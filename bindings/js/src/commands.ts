import { ReaderCalls } from "./calls.js";
import { CardscriptError } from "./error.js";
import type { Cx, Next, Op, Query, Reading, Spec } from "./protocol.js";

/** A command of your own. */
export interface Command extends Spec {
  /**
   * Runs once for each recipient, and returns operations or what comes next. It must depend on nothing but its two
   * arguments, and change nothing: previews, bots and loading a save run it too.
   */
  handler: (cx: Cx, game: Reader) => Op[] | Next;
}

/** The game, for as long as a handler runs. */
export class Reader extends ReaderCalls {
  /** @internal */
  constructor(private readonly read: (query: string) => string) {
    super();
  }

  protected ask(query: Query, gives: string): unknown {
    const reading = JSON.parse(this.read(JSON.stringify(query))) as Reading;
    if ("Failed" in reading) throw new CardscriptError(reading.Failed);
    return (reading as Record<string, unknown>)[gives];
  }
}

/** @internal */
export function run(command: Command, cx: string, read: (query: string) => string): string {
  let isRunning = true;
  const reader = new Reader((query) => {
    if (!isRunning) throw new Error("a reader reads the game only inside its handler");
    return read(query);
  });
  try {
    const done: unknown = command.handler(JSON.parse(cx) as Cx, reader);
    if (typeof done !== "object" || done instanceof Promise) {
      throw new TypeError(`the handler of ${command.name} must return operations or a Next, and cannot be async`);
    }
    return JSON.stringify(Array.isArray(done) ? { Last: done } : done);
  } finally {
    isRunning = false;
  }
}
