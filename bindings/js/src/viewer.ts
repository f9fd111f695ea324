import { ViewerCalls } from "./calls.js";
import type { Advice, Effect, Event, Question, Reply, Request, Waiting, Token, View } from "./protocol.js";
import { checked, each, held, type Server } from "./server.js";

const UPDATES = ["View", "Token", "Delta", "Events"];

/** What a viewer is told of a game without asking. */
export type Update = { View: View } | { Token: Token } | { Delta: Effect[] } | { Events: Event[] };

/** The host or a player. A call that asks for nothing returns what the game waits for. */
export abstract class Viewer extends ViewerCalls {
  /** The tag of the language of its names, texts and refusals, if that is not English. */
  language?: string;
  /** Is given each update. They come with this viewer's calls, such as `poll`. */
  onUpdate?: (update: Update) => void;
  /** Those of the latest call that had any, such as that a save was of other content. */
  warnings: string[] = [];

  /** @internal */
  protected readonly server: Server;
  private readonly updates: Update[] = [];
  private isTelling = false;

  /** @internal */
  constructor(server: Server) {
    super();
    this.server = server;
  }

  /** Gives all the replies to any request. */
  send(request: Request): Reply[] {
    const replies = this.server.send(this.asItsOwn(request), this.language);
    this.noteWarnings(replies.all);
    this.updates.push(...replies.all.filter((reply): reply is Update => UPDATES.some((kind) => kind in reply)));
    this.tell();
    return checked(replies);
  }

  /** The open question, if this viewer can answer it. */
  question(): Question | undefined {
    return each(this.send("Poll"), "Question")[0] as Question | undefined;
  }

  /** Does as `advise` has said. */
  follow(advice: Advice): Waiting {
    return this.ask(advice, "Done") as Waiting;
  }

  protected asItsOwn(request: Request): Request {
    return request;
  }

  protected ask(request: Request, gives: string): unknown {
    return held(this.send(request), gives);
  }

  protected noteWarnings(replies: Reply[]): void {
    const warnings = each(replies, "Warning") as string[];
    if (warnings.length > 0) this.warnings = warnings;
  }

  /** A listener may make calls itself. Their updates wait for the earlier ones. */
  private tell(): void {
    if (this.isTelling) return;
    this.isTelling = true;
    try {
      for (let update; (update = this.updates.shift()); ) this.onUpdate?.(update);
    } finally {
      this.isTelling = false;
    }
  }
}
