// Written by bindings/generate.sh from protocol/schema.json.

import type * as p from "./protocol.js";

/** The requests and the replies that hold only a save or a replay. */
export const STORED = [
  "Load",
  "Watch",
  "Verify",
  "Saved",
  "Recorded",
];

export abstract class PackCalls {
  protected abstract ask(request: p.Request, gives: string): unknown;

  /** Lists the pack's definitions with their rules text, or only those with that id. */
  describe(id?: string | null): p.Description {
    return this.ask({ Describe: id ?? null }, "Description") as p.Description;
  }

  /** Tells what happens in a replay, without running a script. */
  watch(replay: string): p.Told[] {
    return this.ask({ Watch: replay }, "Watched") as p.Told[];
  }

  /** Runs a replay's actions again, and tells the first difference. */
  verify(replay: string): p.Verdict {
    return this.ask({ Verify: replay }, "Verified") as p.Verdict;
  }
}

export abstract class ViewerCalls {
  protected abstract ask(request: p.Request, gives: string): unknown;

  /** Gives the whole view again. */
  view(): p.View {
    return this.ask("View", "View") as p.View;
  }

  /** Starts the sender's updates afresh, with `Events` in place of `Token` and `Delta`, or with those again. */
  events(on: boolean): p.Waiting {
    return this.ask({ Events: on }, "Done") as p.Waiting;
  }

  /** Only collects the updates that wait. */
  poll(): p.Waiting {
    return this.ask("Poll", "Done") as p.Waiting;
  }

  /** Lists the actions that can be taken. */
  legal(): p.Offer[] {
    return this.ask("Legal", "Legal") as p.Offer[];
  }

  /** Lists those that cannot, each with its reason. */
  refused(): p.Offer[] {
    return this.ask("Refused", "Refused") as p.Offer[];
  }

  /** Lists the scores that the sender may know. */
  scores(): [number, string][] {
    return this.ask("Scores", "Scores") as [number, string][];
  }

  /** Gives what an action would change. */
  preview(action: p.Action): p.Preview {
    return this.ask({ Preview: action }, "Preview") as p.Preview;
  }

  /** Runs an action to its end, stopping at each question. */
  act(action: p.Action): p.Waiting {
    return this.ask({ Act: action }, "Done") as p.Waiting;
  }

  /** Begins an action, which then waits for `Step` or `Resolve`. */
  begin(action: p.Action): p.Waiting {
    return this.ask({ Begin: action }, "Done") as p.Waiting;
  }

  /** Goes on to the next token or change. */
  step(): p.Waiting {
    return this.ask("Step", "Done") as p.Waiting;
  }

  /** Goes on as after `Act`. */
  resolve(): p.Waiting {
    return this.ask("Resolve", "Done") as p.Waiting;
  }

  /** Picks among the candidates of the sender's question, from 0. */
  answer(picks: number[]): p.Waiting {
    return this.ask({ Answer: picks }, "Done") as p.Waiting;
  }

  /** Abandons the action under way. */
  cancel(): p.Waiting {
    return this.ask("Cancel", "Done") as p.Waiting;
  }

  /** Takes back the latest action or edit. */
  undo(): p.Waiting {
    return this.ask("Undo", "Done") as p.Waiting;
  }

  /** Makes it again. */
  redo(): p.Waiting {
    return this.ask("Redo", "Done") as p.Waiting;
  }

  /** Asks a bot what it would do for the player that the game waits for, by default with a random seed. */
  advise(bot: p.Bot, seed?: number | string | null): p.Advice {
    return this.ask({ Advise: [bot, seed ?? null] }, "Advice") as p.Advice;
  }
}

export abstract class ReaderCalls {
  protected abstract ask(request: p.Query, gives: string): unknown;

  /** Reads a counter as scripts do, with its modifiers. */
  counter(holder: p.Thing, counter: string): number {
    return this.ask({ Counter: [holder, counter] }, "Number") as number;
  }

  /** Lists the cards in an entity's zone, top first. */
  zone(owner: p.Thing, zone: string): p.Thing[] {
    return this.ask({ Zone: [owner, zone] }, "Things") as p.Thing[];
  }

  /** Lists the members of a link. */
  linked(holder: p.Thing, link: string): p.Thing[] {
    return this.ask({ Linked: [holder, link] }, "Things") as p.Thing[];
  }

  /** Lists every entity, living or dead, in the order they entered. */
  entities(): p.Thing[] {
    return this.ask("Entities", "Things") as p.Thing[];
  }

  /** Lists what this statement's operations have made, drawn or picked so far. */
  gathered(): p.Thing[] {
    return this.ask("Gathered", "Things") as p.Thing[];
  }

  /** Tells what an entity or a card is. */
  about(thing: p.Thing): p.About {
    return this.ask({ About: thing }, "About") as p.About;
  }

  /** Gives the number of the round. */
  round(): number {
    return this.ask("Round", "Number") as number;
  }

  /** Gives what is at a path in the game's own data. Previews and bots find nothing in a part that is not open. */
  data(path: p.Json[]): p.Json {
    return this.ask({ Data: path }, "Data") as p.Json;
  }
}
