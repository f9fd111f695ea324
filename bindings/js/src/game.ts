import { GameCalls } from "./game-calls.js";
import type { Action, Reply, Request } from "./protocol.js";
import { each, type Server } from "./server.js";
import { Viewer } from "./viewer.js";

/** A player of a game, who is told only what it may know. */
export class Player extends Viewer {
  /** That of its entity. */
  readonly number: number;

  /** @internal */
  constructor(server: Server, number: number) {
    super(server);
    this.number = number;
  }

  protected override asItsOwn(request: Request): Request {
    return { As: [this.number, request] };
  }
}

/** A game, for its host, who sees everything. A `Pack` makes one. */
export class Game extends GameCalls {
  /** The action to take again, if a save of other content has opened just before it. */
  readonly dropped?: Action;

  private readonly players = new Map<number, Player>();

  /** @internal */
  constructor(server: Server, opened: Reply[] = []) {
    super(server);
    this.dropped = each(opened, "Dropped")[0] as Action | undefined;
    this.noteWarnings(opened);
  }

  /** The player whose entity has that number. */
  player(number: number): Player {
    const { players, server, language } = this;
    const player = players.get(number) ?? Object.assign(new Player(server, number), { language });
    players.set(number, player);
    return player;
  }

  /** A game that goes on by itself from here, with the same undo history. */
  copy(): Game {
    return Object.assign(new Game(this.server.copy()), { language: this.language });
  }

  /** Gives its memory back now, and not when it is collected. */
  free(): void {
    this.server.free();
  }
}
