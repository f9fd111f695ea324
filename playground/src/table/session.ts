/** The game on the table: who sits where, what has been played, and what the engine waits for. */

import { batch, signal } from "@preact/signals";

import type { Advice, Offer, Preview, Question, Waiting, View } from "#cardscript/protocol";

import { messageOf, tell } from "../app/notices";
import type { Story } from "../engine/editor";
import { Engine, held, Refusal, type Reply, type Request, Stopped } from "../engine/engine";
import type { Loaded } from "../pack/loaded";
import { animate, beat } from "./motion";
import { bot, deal, encounter } from "./setup";

/** One action, with all that it takes to undo it, explain it and keep it as a test. */
export interface Played {
  /** The game just before it. */
  save: string;
  decisions: Advice[];
  /** That of the pack that it was played with. */
  fingerprint: string;
  /** Whether a person has chosen it, or answered in it. */
  isByPerson: boolean;
  isOver: boolean;
  /** For each person at the table. */
  stories: Map<number | undefined, Story>;
}

/** What a person at the table can do now. */
export interface Options {
  legal: Offer[];
  refused: Offer[];
  question?: Question;
}

export const PERSON = "";

const waitsFor = (waiting: Waiting) =>
  typeof waiting === "string" ? undefined : "Turn" in waiting ? waiting.Turn : waiting.Answer;

export class Session {
  readonly view = signal<View | undefined>(undefined);
  /** The player whose view it is. */
  readonly viewer = signal<number | undefined>(undefined);
  readonly options = signal<Options | undefined>(undefined);
  readonly scores = signal(new Map<number, string>());
  readonly history = signal<Played[]>([]);
  /** Each player's bot, or `PERSON`. By default the first is a person, and the others are `greedy`. */
  readonly seats = signal(new Map<number, string>());
  readonly waitsFor = signal<number | undefined>(undefined);
  /** Who must take the device before the table is shown again. */
  readonly handOver = signal<number | undefined>(undefined);
  /** Why the game has come to a halt. */
  readonly trouble = signal<string | undefined>(undefined);

  private readonly engine = new Engine();
  private waiting: Waiting = "NoGame";
  private queue = Promise.resolve();
  private jobs = 0;
  private isClosed = false;
  /** The game's, which lags behind `latest` if its save does not fit that. */
  private pack: Loaded;
  /**
   * Whether the viewer has decided something since the device was handed over. Until then it is asked even for a
   * response that it lacks, since passing by itself would tell the others that.
   */
  private hasSat = true;

  constructor(private latest: Loaded) {
    this.pack = latest;
    this.restart();
  }

  close(): void {
    this.isClosed = true;
    this.engine.stop();
  }

  restart(): void {
    this.run(() => this.setUp());
  }

  /** For the viewer, while it has options. */
  decide(advice: Advice): void {
    if (this.options.value) this.run((isStale) => this.take(advice, true, isStale));
  }

  /** Takes back a person's latest action or answer, with what the bots have done since. */
  undo(): void {
    this.run(async () => {
      const at = this.history.value.findLastIndex((it) => it.isByPerson);
      const played = this.history.value[at];
      if (!played) return;
      await this.open(played.save);
      this.history.value = this.history.value.slice(0, at);
    });
  }

  seat(player: number, name: string): void {
    this.seats.value = new Map(this.seats.value).set(player, name);
    this.goOn();
  }

  /** After trouble, or after the device has been handed over. */
  goOn(viewer?: number): void {
    this.run(async () => {
      if (viewer === undefined) return;
      await this.lookAs(viewer);
      [this.handOver.value, this.hasSat] = [undefined, false];
    });
  }

  /** Gives the game under way the pack as it has been edited. One that nobody has played in is dealt again. */
  follow(loaded: Loaded): void {
    this.latest = loaded;
    this.run(async () => {
      // Only the language may have changed.
      if (loaded.files === this.pack.files) return void (this.pack = loaded);
      if (this.waiting === "NoGame" || !this.history.value.some((it) => it.isByPerson)) return this.setUp();
      const [save, before] = [await this.engine.ask("Save", "Saved"), this.pack];
      try {
        this.pack = loaded;
        if (held(await this.open(save), "Dropped")) this.history.value = this.history.value.slice(0, -1);
      } catch (error) {
        this.pack = before;
        await this.open(save);
        const text = `This game goes on without your edit. ${messageOf(error)}`;
        tell({ text, isBad: true, action: ["New game", () => this.restart()] });
      }
    });
  }

  preview(offer: Offer): Promise<Preview> {
    return this.engine.ask(this.as(this.viewer.value, { Preview: offer.action }), "Preview");
  }

  /** What the best of the bots at the table would do in the viewer's place. */
  hint(): Promise<Advice> {
    return this.advise([...this.seats.value.values()].includes("search") ? "search" : "greedy");
  }

  /** Jobs run one at a time. A later one cuts short the animations and the bots' moves of those before it. */
  private run(job: (isStale: () => boolean) => Promise<void>): void {
    const ticket = ++this.jobs;
    const isStale = () => ticket !== this.jobs || this.isClosed;
    batch(() => (this.options.value = this.trouble.value = undefined));
    this.queue = this.queue
      .then(() => (this.isClosed ? undefined : job(isStale)))
      .then(() => this.playOn(isStale))
      .catch((error: unknown) => (this.isClosed ? undefined : this.recover(error)))
      .catch((error: unknown) => void (this.trouble.value = messageOf(error)));
  }

  /** The action that was under way is taken back. A bot would only try it again, so bots wait to be told. */
  private async recover(error: unknown): Promise<void> {
    const last = this.history.value.at(-1);
    // A hint or a preview may have had the engine stopped before.
    const isLost = error instanceof Stopped || (error instanceof Refusal && error.failure.code === "NoGame");
    if (last && (!last.isOver || isLost)) {
      await this.open(last.save);
      this.history.value = this.history.value.slice(0, -1);
    } else if (isLost) {
      this.waiting = "NoGame";
    }
    if (this.waiting !== "NoGame") await this.look();
    this.trouble.value = messageOf(error);
  }

  private async setUp(): Promise<void> {
    this.pack = this.latest;
    this.waiting = "NoGame";
    batch(() => {
      this.history.value = [];
      this.view.value = this.handOver.value = this.viewer.value = undefined;
    });
    await this.engine.load(this.pack.files);
    await this.send({ New: [encounter(this.latest, deal.value.encounter), deal.value.seed] });
    const { entities } = await this.engine.ask("View", "View");
    const players = entities.flatMap((it, number) => (it.player ? [number] : []));
    const before = [...this.seats.value.values()];
    this.seats.value = new Map(players.map((number, at) => [number, before[at] ?? (at === 0 ? PERSON : "greedy")]));
    await this.lookAs(this.people()[0] ?? players[0]);
  }

  private async open(save: string): Promise<Reply[]> {
    await this.engine.load(this.pack.files);

    const replies = await this.send({ Load: save });
    const last = this.history.value.at(-1);
    if (last && !last.isOver) await this.engine.send({ On: ["before", { Load: last.save }] });
    await this.lookAs(this.viewer.value);
    return replies;
  }

  private async playOn(isStale: () => boolean): Promise<void> {
    while (!isStale()) {
      if (this.waiting === "NoGame") await this.setUp();
      const player = waitsFor(this.waiting);
      const seat = player === undefined ? undefined : (this.seats.value.get(player) ?? "greedy");
      const question = await this.look();
      if (isStale()) return;
      if (this.waiting === "Start") {
        await this.take({ Act: "Start" }, false, isStale);
      } else if (seat === undefined) {
        return void (this.handOver.value = undefined);
      } else if (seat !== PERSON) {
        // Responses are asked for after most plays, and mostly passed.
        const [advice] = await Promise.all([this.advise(seat), beat(this.history.value.at(-1)?.isOver ? 1 : 0.2)]);
        if (!isStale()) await this.take(advice, false, isStale);
      } else if (player !== this.viewer.value || this.handOver.value !== undefined) {
        if (this.people().length > 1) return void (this.handOver.value = player);
        await this.lookAs(player);
        this.handOver.value = undefined;
      } else if (this.isFormality(question)) {
        await this.take({ Answer: [] }, false, isStale);
      } else {
        return;
      }
    }
  }

  private isFormality(question: Question | undefined): boolean {
    return question?.kind === "Response" && question.candidates.length === 0 && this.hasSat;
  }

  private people(): number[] {
    return [...this.seats.value].flatMap(([player, seat]) => (seat === PERSON ? [player] : []));
  }

  private as(player: number | undefined, request: Request): Request {
    return { In: [this.pack.language, player === undefined ? request : { As: [player, request] }] };
  }

  private async send(request: Request): Promise<Reply[]> {
    const replies = await this.engine.send(request);
    this.waiting = held(replies, "Done") ?? this.waiting;
    return replies;
  }

  private advise(name: string): Promise<Advice> {
    return this.engine.ask(this.as(waitsFor(this.waiting), { Advise: [bot(name), deal.value.seed] }), "Advice");
  }

  private async lookAs(viewer: number | undefined): Promise<void> {
    const view = await this.engine.ask(this.as(viewer, { Events: true }), "View");
    batch(() => {
      [this.viewer.value, this.view.value] = [viewer, view];
    });
  }

  /** Brings all that is shown up to date, and gives the viewer's question if there is one. */
  private async look(): Promise<Question | undefined> {
    const [viewer, player, ticket] = [this.viewer.value, waitsFor(this.waiting), this.jobs];
    const isSeated = player !== undefined && player === viewer && this.handOver.value === undefined;
    const mayAct = isSeated && this.seats.value.get(player) === PERSON;
    const [seen, scores, legal, refused] = await Promise.all([
      this.engine.send(this.as(viewer, "View")),
      this.engine.ask(this.as(viewer, "Scores"), "Scores"),
      mayAct ? this.engine.ask(this.as(viewer, "Legal"), "Legal") : [],
      mayAct ? this.engine.ask(this.as(viewer, "Refused"), "Refused") : [],
    ]);
    const [view, question] = [held(seen, "View"), held(seen, "Question")];
    if (!view) throw new Error(held(seen, "Warning"));
    const hasChoice = mayAct && !this.isFormality(question) && ticket === this.jobs;
    batch(() => {
      [this.view.value, this.scores.value, this.waitsFor.value] = [view, new Map(scores), player];
      this.options.value = hasChoice ? { legal, refused, question } : undefined;
    });
    return question;
  }

  private async take(advice: Advice, isByPerson: boolean, isStale: () => boolean): Promise<void> {
    const [player, viewer] = [waitsFor(this.waiting), this.viewer.value];
    let earlier = this.history.value;
    let played = earlier.at(-1) as Played;
    if ("Act" in advice) {
      const [save] = await Promise.all([this.engine.ask("Save", "Saved"), this.engine.send({ Copy: "before" })]);
      played = {
        save,
        decisions: [],
        fingerprint: this.pack.fingerprint,
        isByPerson,
        isOver: false,
        stories: new Map(),
      };
      this.history.value = [...earlier, played];
    } else {
      earlier = earlier.slice(0, -1);
    }
    const replies = await this.send(this.as(player, advice));
    const news = player === viewer ? replies : await this.engine.send(this.as(viewer, "Poll"));
    const decisions = [...played.decisions, advice];
    const stories = new Map<number | undefined, Story>();
    for (const reader of new Set([viewer, ...this.people()])) {
      const request = this.as(undefined, { On: ["before", { Narrate: [decisions, reader] }] });
      stories.set(reader, await this.engine.ask(request, "Story").catch(unlessRefused));
    }
    const isOver = typeof this.waiting === "string" || "Turn" in this.waiting;
    this.history.value = [
      ...earlier,
      { ...played, decisions, stories, isOver, isByPerson: isByPerson || played.isByPerson },
    ];
    this.hasSat ||= isByPerson;
    await animate(
      this.view,
      news.flatMap((it) => ("Events" in it ? it.Events : [])),
      isStale,
    );
  }
}

/** An action whose start was played with other content may no longer be told. */
function unlessRefused(error: unknown): Story {
  if (error instanceof Refusal) return { passages: [] };
  throw error;
}
