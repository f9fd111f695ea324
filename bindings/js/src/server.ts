/** A server of the protocol's, with its replies as values. */

import { STORED } from "./calls.js";
import { type Command, run } from "./commands.js";
import { CardscriptError } from "./error.js";
import { handling } from "./host.js";
import type { Reply, Request } from "./protocol.js";
import type { Engine } from "./wasm/engine.js";

export interface Replies {
  all: Reply[];
  error?: CardscriptError;
}

export class Server {
  private isBusy = false;

  constructor(
    private engine: Engine | undefined,
    private readonly commands: readonly Command[],
  ) {}

  copy(): Server {
    return new Server(this.idle().copy(), this.commands);
  }

  free(): void {
    if (this.engine) this.idle().free();
    this.engine = undefined;
  }

  send(request: Request, language?: string): Replies {
    const text = write(language === undefined ? request : { In: [language, request] });
    return this.call((engine) => engine.send(text));
  }

  /** An exception must not pass through the WebAssembly, so a handler's goes round it. */
  call(work: (engine: Engine) => string): Replies {
    const engine = this.idle();
    // By command, since not each fails the request: a live text passes over it.
    const thrown = new Map<string, { cause: unknown }>();
    const handle = (number: number, cx: string, read: (query: string) => string) => {
      const command = this.commands[number] as Command;
      try {
        return run(command, cx, read);
      } catch (cause) {
        // A player is not told which command has failed, so the latest is also under no name.
        thrown.set(command.name.toUpperCase(), { cause }).set("", { cause });
        return JSON.stringify({ Fail: ["exception", describe(cause)] });
      }
    };
    this.isBusy = true;
    try {
      const all = handling(handle, () => work(engine)).split("\n").slice(0, -1).map(parse);
      const last = all.at(-1);
      if (!last || !("Failed" in last)) return { all };
      const { command } = last.Failed;
      const cause = command && ["exception", "hidden"].includes(command.code) ? thrown.get(command.name) : undefined;
      return { all, error: new CardscriptError(last.Failed, cause) };
    } finally {
      this.isBusy = false;
    }
  }

  private idle(): Engine {
    if (!this.engine) throw new Error("it has been freed");
    if (this.isBusy) throw new Error("a handler cannot use its own game: it reads that through its reader");
    return this.engine;
  }
}

export function checked({ all, error }: Replies): Reply[] {
  if (error) throw error;
  return all;
}

/** What each reply of that kind holds. */
export function each(replies: Reply[], kind: string): unknown[] {
  return replies.filter((reply) => kind in reply).map((reply) => (reply as Record<string, unknown>)[kind]);
}

/** What the last of them holds. A view that is too large has only a warning in its place. */
export function held(replies: Reply[], kind: string): unknown {
  const all = each(replies, kind);
  if (all.length === 0) throw new CardscriptError({ code: "TooLarge", message: `the ${kind} is too large to send` });
  return all.at(-1);
}

/** Anything can be thrown, even what has no text. */
function describe(thrown: unknown): string {
  try {
    return String(thrown).replace(/\p{Surrogate}/gu, "\ufffd");
  } catch {
    return "the handler threw";
  }
}

// Saves and replays stay the engine's own text: parsed and written again, they would not be the same bytes.

function parse(line: string): Reply {
  const [, kind, stored] = /^\{"(\w+)": (.*)\}$/s.exec(line) ?? [];
  return (kind && STORED.includes(kind) ? { [kind]: stored } : JSON.parse(line)) as Reply;
}

function write(request: Request): string {
  const [[kind, values] = []] = Object.entries(request) as [string, unknown][];
  if (kind && STORED.includes(kind) && typeof values === "string") {
    return `{"${kind}": ${values}}`;
  } else if (kind && ["In", "On", "With", "Without", "As"].includes(kind)) {
    const [name, inner] = values as [unknown, Request];
    return `{"${kind}": [${JSON.stringify(name)}, ${write(inner)}]}`;
  }
  return JSON.stringify(request, (_, value: unknown) => (typeof value === "bigint" ? String(value) : value));
}
