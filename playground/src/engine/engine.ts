/** The page's end of a worker. No script runs on the page's own thread, so none can freeze it. */

import type * as p from "#cardscript/protocol";

import { asDraft, type Files } from "../pack/files";
import type { EditorReply, EditorRequest } from "./editor";
import { compiled } from "./module";

export type Request =
  p.Request | EditorRequest | { In: [string, Request] } | { On: [string, Request] } | { As: [number, Request] };
export type Reply = p.Reply | EditorReply;

type KindOf<R> = R extends object ? keyof R : never;
type Kind = KindOf<Reply>;
type Held<K extends Kind> = Extract<Reply, Record<K, unknown>>[K];

/** The engine has refused a request. */
export class Refusal extends Error {
  constructor(readonly failure: p.Failure) {
    super(failure.message);
  }
}

/** The worker is gone, with its packs and games. The next request starts another. */
export class Stopped extends Error {}

/** How long one request may take, unless its engine is told otherwise. */
const PATIENCE_SECONDS = 20;

export class Engine {
  private worker?: Promise<Worker>;
  private waiting: { resolve: (replies: Reply[]) => void; reject: (error: unknown) => void }[] = [];
  private watchdog?: number;
  private drafted?: Files;
  private loaded?: { files: Files; done: Promise<unknown> };

  constructor(private readonly patience = PATIENCE_SECONDS) {}

  /** Requests are carried out in the order in which they are sent. */
  async send(request: Request): Promise<Reply[]> {
    const replies = await new Promise<Reply[]>((resolve, reject) => {
      this.waiting.push({ resolve, reject });
      const sent = (this.worker ??= this.start()).then((worker) => {
        worker.postMessage(request);
        if (this.watchdog === undefined) this.watch();
      });
      sent.catch(() => this.stop("The engine could not be loaded."));
    });
    const failure = held(replies, "Failed");
    if (failure) throw new Refusal(failure);
    return replies;
  }

  /** What the reply of that kind holds. */
  async ask<K extends Kind>(request: Request, kind: K): Promise<Held<K>> {
    const replies = await this.send(request);
    const found = held(replies, kind);
    if (found === undefined) throw new Error(held(replies, "Warning") ?? `The engine gave no ${kind}.`);
    return found;
  }

  /** Makes those files the draft that later requests are about. */
  draft(files: Files): this {
    // Were it refused, the requests that follow would be about other files.
    if (files !== this.drafted) this.send({ Draft: asDraft(files) }).catch((error: unknown) => this.abandon(error));
    this.drafted = files;
    return this;
  }

  /** Makes those files the pack. */
  load(files: Files): Promise<unknown> {
    if (files !== this.loaded?.files) this.loaded = { files, done: this.draft(files).send("LoadDraft") };
    return this.loaded.done;
  }

  /** Asks about the pack that those files make, and the game of any save, with no other request in between. */
  async about<K extends Kind>({ files, save }: { files: Files; save?: string }, request: Request, kind: K) {
    const first = [this.load(files), save && this.send({ Load: save })];
    return (await Promise.all([this.ask(request, kind), ...first]))[0];
  }

  stop(why = "It was stopped."): void {
    this.worker?.then((worker) => worker.terminate(), Boolean);
    clearTimeout(this.watchdog);
    this.worker = this.watchdog = this.drafted = this.loaded = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(new Stopped(why));
  }

  private abandon(error: unknown): void {
    if (error instanceof Refusal) this.stop(error.message);
  }

  private start(): Promise<Worker> {
    const started = compiled.then((module) => {
      const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }: MessageEvent<Reply[]>) => {
        if (this.worker !== started) return;
        this.waiting.shift()?.resolve(data);
        this.watch();
      };
      worker.onerror = (event) => {
        event.preventDefault();
        if (this.worker === started) this.stop("The engine has failed, perhaps for lack of memory.");
      };
      worker.postMessage(module);
      return worker;
    });
    return started;
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    const giveUp = () => this.stop(`The engine was stopped after working for ${this.patience} seconds.`);
    const isDue = this.waiting.length > 0 && Number.isFinite(this.patience);
    this.watchdog = isDue ? window.setTimeout(giveUp, this.patience * 1000) : undefined;
  }
}

/** What the last reply of that kind holds. */
export function held<K extends Kind>(replies: Reply[], kind: K): Held<K> | undefined {
  return (replies.findLast((reply) => kind in reply) as Record<K, Held<K>> | undefined)?.[kind];
}

/** Runs a job one call at a time. The calls that come meanwhile become one, so typing builds no queue. */
export function coalesced(job: () => Promise<void>): () => void {
  let state: "idle" | "running" | "due" = "idle";
  const run = () => {
    state = state === "idle" ? "running" : "due";
    if (state === "due") return;
    void job().finally(() => {
      const isDue = state === "due";
      state = "idle";
      if (isDue) run();
    });
  };
  return run;
}
