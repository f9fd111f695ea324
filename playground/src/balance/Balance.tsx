import "./balance.css";

import { signal } from "@preact/signals";
import { ChartColumn, CircleAlert, Play, Square } from "lucide-preact";

import { Button, Empty, Message, Select } from "../app/controls";
import { counted } from "../app/notices";
import type { Plan } from "../engine/editor";
import { onOtherPack } from "../pack/current";
import type { Loaded } from "../pack/loaded";
import { bots, deal, encounter, encounters, SEED_FIELD } from "../table/setup";
import { run, start, stop } from "./experiment";
import { Findings } from "./Findings";

const QUESTIONS = [
  ["simulate", "Simulate", "Who wins, and how long does it take?"],
  ["rank", "Rank", "What does each card add?"],
  ["sweep", "Sweep", "What if a number were different?"],
] as const;

const FIRST = {
  question: "simulate",
  encounter: "",
  bot: "greedy",
  rivals: "greedy",
  games: "1000",
  seed: "0",
  number: "",
  values: "",
};
const form = signal(FIRST);
const set = (change: Partial<typeof FIRST>) => (form.value = { ...form.value, ...change });

onOtherPack(() => {
  form.value = FIRST;
});

/** The number to sweep, and by default some values round the one that it has. */
function swept({ numbers }: Loaded): [number: string, values: string] {
  const [name = "", value = 0] = numbers.find(([it]) => it === form.value.number) ?? numbers[0] ?? [];
  const round = Math.round(value);
  return [name, form.value.values || `${round < 0 ? round - 2 : Math.max(round - 2, 0)}..${round + 2}`];
}

const chosenEncounter = (loaded: Loaded) => encounter(loaded, form.value.encounter || deal.value.encounter);

function plan(loaded: Loaded): Plan {
  const { question, bot, rivals, games, seed } = form.value;
  const sweep = question === "sweep" ? swept(loaded).join("=") : null;
  return {
    encounter: chosenEncounter(loaded),
    bots: bot === rivals ? [bot] : [bot, rivals],
    games: Number(games),
    seed,
    rank: question === "rank",
    sweep,
  };
}

function Form({ loaded }: { loaded: Loaded }) {
  const [now, [number, values]] = [form.value, swept(loaded)];
  const typed = (name: "games" | "seed" | "values") => (event: { currentTarget: HTMLInputElement }) =>
    set({ [name]: event.currentTarget.value });
  const onSubmit = (event: Event) => {
    event.preventDefault();
    void start(loaded.files, plan(loaded));
  };
  return (
    <form onSubmit={onSubmit}>
      <fieldset>
        <legend class="unseen">Question</legend>
        {QUESTIONS.map(([id, name, asks]) => (
          <label>
            <input type="radio" name="question" checked={now.question === id} onChange={() => set({ question: id })} />
            <strong>{name}</strong>
            <span>{asks}</span>
          </label>
        ))}
      </fieldset>
      {now.question === "sweep" &&
        (number ? (
          <div class="fields">
            <Select
              label="Number"
              value={number}
              options={loaded.numbers.map(([it, value]) => [it, `${it} (${value})`])}
              onChange={(it) => set({ number: it, values: "" })}
            />
            <label class="field">
              Values
              <input
                value={now.values}
                placeholder={values}
                title="Such as 4..9, or 4,4.5,5"
                onInput={typed("values")}
              />
            </label>
          </div>
        ) : (
          <p class="faint">
            <Message text="To sweep a number, name it in a card: `Numbers: {damage: 6}`, and `[DAMAGE: damage]` in its script." />
          </p>
        ))}
      <Select
        label="Encounter"
        value={chosenEncounter(loaded) ?? ""}
        options={encounters(loaded)}
        onChange={(it) => set({ encounter: it })}
      />
      <div class="fields">
        <Select label="Side 1" value={now.bot} options={bots(loaded)} onChange={(bot) => set({ bot })} />
        <Select label="Other sides" value={now.rivals} options={bots(loaded)} onChange={(rivals) => set({ rivals })} />
        <label class="field">
          Games
          <input type="number" required min={1} max={1e9} value={now.games} onInput={typed("games")} />
        </label>
        <label class="field">
          Seed
          <input {...SEED_FIELD} value={now.seed} onInput={typed("seed")} />
        </label>
      </div>
      {run.value?.state === "running" ? (
        <Button key="stop" icon={Square} label="Stop" onClick={stop} />
      ) : (
        <Button
          key="run"
          icon={Play}
          label="Run"
          look="main"
          type="submit"
          disabled={now.question === "sweep" && !number}
        />
      )}
    </form>
  );
}

export function Balance({ loaded }: { loaded: Loaded }) {
  const { plan, state, report, why, files } = run.value ?? {};
  const [games, most] = [Number(report?.games ?? 0), Number(plan?.games)];
  const said = { running: "Playing", done: "Played", stopped: "Stopped after" };
  return (
    <div class="balance">
      <Form loaded={loaded} />
      <div class="findings" tabIndex={0} role="group" aria-label="Findings">
        {state && !why && (
          <div class="progress">
            <p role="status" aria-busy={state === "running"}>
              <b>
                {said[state]}{" "}
                {state === "running"
                  ? `${games.toLocaleString("en")} of ${counted(most, "game")}`
                  : counted(games, "game")}
              </b>
              {files !== loaded.files && <span class="faint"> with the pack as it was before your latest edit</span>}
            </p>
            {state === "running" && <progress aria-label="Games played" value={games} max={most} />}
          </div>
        )}
        {why && (
          <Empty icon={CircleAlert} title="The experiment cannot run">
            <p>
              <Message text={why} />
            </p>
          </Empty>
        )}
        {report && !why && <Findings report={report} />}
        {!state && (
          <Empty icon={ChartColumn} title="Is it too strong?">
            <p>Bots play an encounter many times, here in your browser. Each figure comes with its 95% interval.</p>
          </Empty>
        )}
      </div>
    </div>
  );
}
