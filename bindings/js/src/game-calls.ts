// Written by bindings/generate.sh from protocol/schema.json.

import type * as p from "./protocol.js";
import { Viewer } from "./viewer.js";

export abstract class GameCalls extends Viewer {
  /** Gives `Saved`. */
  save(): string {
    return this.ask("Save", "Saved") as string;
  }

  /** Makes those edits in order, all or none. */
  edit(edits: p.Edit[]): p.Waiting {
    return this.ask({ Edit: edits }, "Done") as p.Waiting;
  }

  /** Gives the state as a save holds it, or the part at that path. */
  inspect(path?: string | null): p.Json {
    return this.ask({ Inspect: path ?? null }, "Inspected") as p.Json;
  }

  /** Changes that tree, and makes the game what it then says, as one edit. */
  editInspected(edits: p.TreeEdit[]): p.Waiting {
    return this.ask({ EditInspected: edits }, "Done") as p.Waiting;
  }

  /** Works out an expression with that entity as SELF. */
  evaluate(me: number, expression: string): string {
    return this.ask({ Evaluate: [me, expression] }, "Evaluated") as string;
  }

  /**
   * Gives an entity as it goes on to its next game, with what the pack says lasts, or else with just those counters.
   */
  export(entity: number, counters?: string[] | null): p.Json {
    return this.ask({ Export: [entity, counters ?? null] }, "Exported") as p.Json;
  }

  /** Lists the key of each card that is in a zone. */
  keys(): [p.Place, string][] {
    return this.ask("Keys", "Keys") as [p.Place, string][];
  }

  /** Gives the place of that entity's card with that key, wherever the fight has taken it. */
  find(owner: number, key: string): p.Place | null {
    return this.ask({ Find: [owner, key] }, "Found") as p.Place | null;
  }

  /** Starts recording the game afresh, or stops and forgets the recording. */
  record(on: boolean): p.Waiting {
    return this.ask({ Record: on }, "Done") as p.Waiting;
  }

  /** Gives `Recorded`: the recording so far. */
  replay(): string {
    return this.ask("Replay", "Recorded") as string;
  }
}
