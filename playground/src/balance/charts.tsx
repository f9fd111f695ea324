/** The charts. Each has its figures in words too. */

import { nice, ticks } from "d3-array";

import type { Estimate, Spread } from "../engine/editor";

export type Wording = (number: number) => string;

export const percent: Wording = (it) => `${(it * 100).toFixed(1)}%`;
export const decimal: Wording = (it) => it.toFixed(1).replace("-", "−");
export const change: Wording = (it) => (Math.abs(it) < 0.05 ? "0.0" : `${it > 0 ? "+" : ""}${decimal(it)}`);
export const points: Wording = (it) => change(it * 100);

export function interval({ low, high }: Estimate, worded: Wording): string {
  return low == null || high == null ? "" : `${worded(low)} to ${worded(high)}`;
}

const span = (all: number[]): [number, number] => [Math.min(...all), Math.max(...all)];

/** Maps one span onto another. What has no length lies in the middle. */
function scale([least, most]: [number, number], [from, to]: [number, number]) {
  return (number: number) => from + (to - from) * (most > least ? (number - least) / (most - least) : 0.5);
}

const ends = ({ value, low, high }: Estimate) => [low ?? value, high ?? value] as const;

/** A bar from 0 for each, with its interval. One whose interval has 0 in it is pale. */
export function Bars({
  rows,
  worded,
  domain = [0],
}: {
  rows: [name: string, Estimate][];
  worded: Wording;
  domain?: number[];
}) {
  const all = [...domain, ...rows.flatMap(([, it]) => ends(it))];
  const x = scale(span(all), [1, 99]);
  const between = (one: number, other: number) => ({
    left: `${x(Math.min(one, other))}%`,
    width: `${Math.abs(x(other) - x(one))}%`,
  });
  return (
    <table class="bars">
      <tbody>
        {rows.map(([name, it]) => {
          const [low, high] = ends(it);
          return (
            <tr>
              <th scope="row">{name}</th>
              <td class="plot" aria-hidden="true">
                <i class={`length ${high < 0 ? "less" : low > 0 ? "" : "unsure"}`} style={between(0, it.value)} />
                <i class="zero" style={between(0, 0)} />
                <i class="whisker" style={between(low, high)} />
              </td>
              <td>
                <b>{worded(it.value)}</b> <small>{interval(it, worded)}</small>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** Positions are in hundredths of the chart, so that its text keeps its size at any width. */
const at = (hundredths: number) => `${hundredths}%`;

export function Histogram({ of: { counts, min, max }, noun }: { of: Spread; noun: string }) {
  const [first, width] = [Number(min), Math.ceil((Number(max) - Number(min) + 1) / 30)];
  const bins = Array.from({ length: Math.floor((Number(max) - first) / width) + 1 }, () => 0);
  for (const [number, count] of counts) {
    const bin = Math.floor((Number(number) - first) / width);
    bins[bin] = (bins[bin] ?? 0) + Number(count);
  }
  const [step, height] = [100 / Math.max(bins.length, 8), scale([0, Math.max(...bins)], [0, 82])];
  const left = (bin: number) => 50 + (bin - bins.length / 2) * step;
  const said = bins.map((count, bin) => `${first + bin * width} ${noun}: ${count}`);
  return (
    <svg class="chart" role="img" aria-label={said.join(", ")}>
      {bins.map((count, bin) => (
        <>
          <rect
            x={at(left(bin) + step * 0.08)}
            width={at(step * 0.84)}
            y={at(86 - height(count))}
            height={at(height(count))}
            rx={2}
          >
            <title>{said[bin]}</title>
          </rect>
          {bin % Math.ceil(bins.length / 10) === 0 && (
            <text x={at(left(bin) + step / 2)} y="98%">
              {first + bin * width}
            </text>
          )}
        </>
      ))}
    </svg>
  );
}

export function Curve({ all, worded }: { all: { x: number; y: Estimate; isNow: boolean }[]; worded: Wording }) {
  const [xs, ys] = [all.map((it) => it.x), all.flatMap((it) => ends(it.y))];
  const x = scale(span(xs), [20, 92]);
  const axis = nice(...span(ys), 4);
  const y = scale(axis, [84, 6]);
  const sorted = all.toSorted((one, other) => one.x - other.x);
  return (
    <svg class="chart tall" role="img" aria-label={all.map((it) => `${it.x}: ${worded(it.y.value)}`).join(", ")}>
      {ticks(...axis, 4).map((tick) => (
        <>
          <line class="grid" x1="15%" x2="100%" y1={at(y(tick))} y2={at(y(tick))} />
          <text class="end" x="13%" y={at(y(tick))} dy={4}>
            {worded(tick)}
          </text>
        </>
      ))}
      {sorted.map((it, place) => {
        const [next = it, [low, high]] = [sorted[place + 1], ends(it.y)];
        return (
          <>
            <line class="range" x1={at(x(it.x))} x2={at(x(it.x))} y1={at(y(low))} y2={at(y(high))} />
            <line x1={at(x(it.x))} x2={at(x(next.x))} y1={at(y(it.y.value))} y2={at(y(next.y.value))} />
            <circle class={it.isNow ? "now" : ""} cx={at(x(it.x))} cy={at(y(it.y.value))} r={it.isNow ? 6 : 4} />
            {(place % Math.ceil(all.length / 10) === 0 || it.isNow) && (
              <text x={at(x(it.x))} y="97%">
                {it.x}
                {it.isNow && " (now)"}
              </text>
            )}
          </>
        );
      })}
    </svg>
  );
}
