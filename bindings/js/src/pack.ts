import { PackCalls } from "./calls.js";
import type { Command } from "./commands.js";
import { Game } from "./game.js";
import { init } from "./init.js";
import type { Diagnostic, Request, Setup } from "./protocol.js";
import { checked, held, Server } from "./server.js";
import { Engine } from "./wasm/engine.js";

/** What each file holds, by its path. */
export type Files = Record<string, string | Uint8Array | ArrayBuffer>;

export interface PackOptions {
  /** Each mod's name and files, in the order in which they are laid over the pack. */
  mods?: [name: string, files: Files][];
  /** Those that its scripts may use besides the standard ones. */
  commands?: Command[];
}

/** A pack's content. It never changes. */
export class Pack extends PackCalls {
  private constructor(
    private readonly server: Server,
    /** What is legal in it, but surely a mistake. */
    readonly warnings: Diagnostic[],
  ) {
    super();
  }

  /** A pack with mistakes is rejected with a `CardscriptError`. */
  static async load(files: Files, { mods = [], commands = [] }: PackOptions = {}): Promise<Pack> {
    await init();
    const server = new Server(Engine.open(), [...commands]);
    commands.forEach((command, number) => {
      checked(server.call((engine) => engine.add_command(JSON.stringify({ ...command, handler: undefined }), number)));
    });
    const loaded = server.call((engine) => {
      for (const [mod, its] of [[undefined, files] as const, ...mods]) {
        for (const [path, holds] of Object.entries(its)) engine.add_file(mod, path, bytes(path, holds));
      }
      return engine.load_files("main");
    });
    return new Pack(server, held(checked(loaded), "Diagnostics") as Diagnostic[]);
  }

  /**
   * Sets an encounter up, by default the first with a random seed. The action `"Start"` starts it.
   * A `Setup` that names no encounter has only the entities that it lists.
   */
  newGame(setup?: string | Setup, seed?: number | bigint | string): Game {
    const given = seed === undefined ? undefined : String(seed);
    if (typeof setup !== "object") return this.open({ New: [setup ?? null, given ?? null] });
    return this.open({ SetUp: { ...setup, seed: given ?? setup.seed } });
  }

  /** Opens what `Game.save` has given, if need be without the mods of some names. */
  loadGame(save: string, { without = [] }: { without?: string[] } = {}): Game {
    return this.open({ Without: [without, { Load: save }] });
  }

  /** Gives its memory back now, and not when it is collected. Its games go on. */
  free(): void {
    this.server.free();
  }

  protected ask(request: Request, gives: string): unknown {
    return held(checked(this.server.send(request)), gives);
  }

  private open(request: Request): Game {
    const server = this.server.copy();
    return new Game(server, checked(server.send(request)));
  }
}

function bytes(path: string, holds: Files[string]): Uint8Array {
  if (typeof holds === "string") return new TextEncoder().encode(holds);
  // Anything else would pass for an empty file.
  if (!("byteLength" in holds)) throw new TypeError(`${path} is neither a text nor bytes`);
  return holds instanceof ArrayBuffer ? new Uint8Array(holds) : holds;
}
