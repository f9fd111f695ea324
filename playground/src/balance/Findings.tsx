/** An experiment's report. */

import type { ComponentChildren } from "preact";

import { Message, useFirst } from "../app/controls";
import { counted, sentence } from "../app/notices";
import type { Estimate, Ranked, Report, Swept } from "../engine/editor";
import { Bars, change, Curve, decimal, Histogram, interval, percent, points, type Wording } from "./charts";

function Panel({
  title,
  about,
  isWide,
  children,
}: {
  title: string;
  about?: string;
  isWide?: boolean;
  children: ComponentChildren;
}) {
  return (
    <section class={`panel ${isWide ? "wide" : ""}`}>
      <h2>{title}</h2>
      {about && <p class="faint">{about}</p>}
      {children}
    </section>
  );
}

function Figure({ name, value, about }: { name: string; value: string; about: string }) {
  return (
    <div class="panel">
      <dt>{name}</dt>
      <dd>
        <b>{value}</b> <small>{about}</small>
      </dd>
    </div>
  );
}

/** Those that have that figure. */
function rows<T>(
  all: T[],
  figure: (it: T) => Estimate | null | undefined,
  name: (it: T) => string,
): [string, Estimate][] {
  return all.flatMap((it) => {
    const found = figure(it);
    return found ? [[name(it), found]] : [];
  });
}

function Ranking({ rank }: { rank: Ranked[] }) {
  const effect = ({ effect: value, low, high }: Ranked) => ({ value, low, high });
  const hasScore = rank.some((it) => it.score);
  const second = rows(
    rank,
    (it) => (hasScore ? it.score : it.health_left),
    (it) => it.name,
  );
  return (
    <>
      <Panel
        title="What each card adds to the win rate"
        about="In points, against the same seeds without it. A pale bar could be chance."
      >
        <Bars rows={rows(rank, effect, (it) => it.name)} worded={points} />
      </Panel>
      {second.length > 0 && (
        <Panel
          title={`What it adds to the ${hasScore ? "score" : "health left"}`}
          about="This can tell cards apart where nearly every game is won."
        >
          <Bars rows={second} worded={change} />
        </Panel>
      )}
    </>
  );
}

function Sweep({ name, all }: { name: string; all: Swept[] }) {
  const figures: [string, (it: Swept) => Estimate | null | undefined, Wording][] = [
    ["Win rate", (it) => it.win_rate, percent],
    all.some((it) => it.score)
      ? ["Score", (it) => it.score, decimal]
      : ["Health left", (it) => it.health_left, decimal],
  ];
  const label = (it: Swept) => `${it.value}${it.present ? " (now)" : ""}`;
  const changes = rows(all, (it) => it.change, label);
  return (
    <>
      {figures.map(([title, figure, worded]) => {
        const found = all.flatMap((it) =>
          rows([it], figure, label).map(([, y]) => ({ x: it.value, y, isNow: it.present })),
        );
        return (
          found.length > 0 && (
            <Panel title={`${title} at each ${name}`}>
              <Curve all={found} worded={worded} />
            </Panel>
          )
        );
      })}
      {changes.length > 0 && (
        <Panel title="Change in the win rate" about="In points, against the pack as it is, on the same seeds." isWide>
          <Bars rows={changes} worded={points} />
        </Panel>
      )}
    </>
  );
}

function Cards({ report: { cards, sides } }: { report: Report }) {
  const [shown, more] = useFirst(cards, 60);
  const rate = (it: Estimate | null | undefined) => (it ? percent(it.value) : "–");
  const number = (it: number | string) => Number(it).toLocaleString("en");
  return (
    <Panel title="Cards" isWide>
      <div class="scrolls" tabIndex={0} role="group" aria-label="Figures for each card">
        <table class="figures">
          <thead>
            <tr>
              {["Card", "Side", "Drawn", "Played", "Damage", "Wins if drawn", "If not"].map((it) => (
                <th scope="col">{it}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((it) => (
              <tr>
                <th scope="row">{it.name}</th>
                <td>{sides.find(({ side }) => side === it.side)?.name ?? it.side}</td>
                {[
                  number(it.drawn),
                  number(it.played),
                  number(it.damage),
                  rate(it.win_rate_drawn),
                  rate(it.win_rate_not_drawn),
                ].map((text) => (
                  <td>{text}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </Panel>
  );
}

export function Findings({ report }: { report: Report }) {
  const { win_rate, rounds, health_left, sides, rank, swept, sweep = [], failures, failed } = report;
  const score = sides[0]?.score;
  const notes = [
    ...(Number(failed) > 0 ? [`${counted(Number(failed), "game")} failed.`] : []),
    ...failures.slice(0, 3).map(({ seed, error }) => `With the seed ${seed}: ${error}`),
    ...(report.notes ?? []),
    ...(report.unranked ?? []).map(({ name, why }) => `${name} is not ranked: ${why}`),
    ...(rank ?? []).flatMap(({ name, note }) => (note ? [`${name}: ${note}`] : [])),
  ];
  return (
    <>
      <dl class="headline">
        {win_rate && (
          <Figure
            name={`${sides[0]?.name ?? "Side 1"} wins`}
            value={percent(win_rate.value)}
            about={interval(win_rate, percent)}
          />
        )}
        {rounds && <Figure name="Rounds" value={decimal(rounds.mean)} about={`${rounds.min} to ${rounds.max}`} />}
        {score && <Figure name="Score" value={decimal(score.value)} about={interval(score, decimal)} />}
        {health_left && (
          <Figure
            name="Health left"
            value={decimal(health_left.mean)}
            about={`${health_left.min} to ${health_left.max}`}
          />
        )}
      </dl>
      <div class="panels">
        {rank && <Ranking rank={rank} />}
        {swept && <Sweep name={swept} all={sweep} />}
        {!rank && !swept && (
          <>
            <Panel title="Win rate of each side">
              <Bars
                rows={rows(
                  sides,
                  (it) => it.win_rate,
                  (it) => it.name,
                )}
                worded={percent}
                domain={[0, 1]}
              />
            </Panel>
            {rounds && (
              <Panel title="Games by their rounds">
                <Histogram of={rounds} noun="rounds" />
              </Panel>
            )}
            {report.cards.length > 0 && <Cards report={report} />}
          </>
        )}
        {notes.length > 0 && (
          <Panel title="Notes" isWide>
            {notes.slice(0, 50).map((note) => (
              <p>
                <Message text={sentence(note)} />
              </p>
            ))}
          </Panel>
        )}
      </div>
    </>
  );
}
