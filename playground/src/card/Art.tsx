/** A definition's picture: its own from `Data`, or else a landscape that its id decides. */

import {
  Clover,
  Coins,
  Crown,
  Dices,
  Eye,
  Feather,
  Flag,
  Flame,
  FlaskRound,
  Gem,
  Hammer,
  Heart,
  Mountain,
  ScrollText,
  Shield,
  Skull,
  Sparkles,
  Sword,
  Swords,
  Trees,
  UserRound,
} from "lucide-preact";

import type { Json } from "#cardscript/protocol";

import { files } from "../pack/current";
import { picture } from "../pack/files";
import { hash } from "./terms";

/** Words that many games use for their tags and statuses, each with an emblem and a hue. */
const THEMES = [
  [/curse|wound|foe/, Skull, 310],
  [/ash|fire|burn/, Flame, 45],
  [/venom|poison|potion/, FlaskRound, 140],
  [/stone/, Mountain, 75],
  [/block|shield|armou?r|guard/, Shield, 245],
  [/steel/, Sword, 225],
  [/attack/, Swords, 25],
  [/money|coin|gold|treasure/, Coins, 85],
  [/land|victory/, Trees, 150],
  [/spell|magic/, Sparkles, 290],
  [/troop|minion|creature/, Flag, 55],
  [/trap|secret/, Eye, 195],
  [/gear|weapon|tool/, Hammer, 230],
  [/talent|power/, Crown, 320],
  [/action|skill/, ScrollText, 205],
  [/heart|heal/, Heart, 10],
  [/charm|luck/, Clover, 160],
  [/wager|dice/, Dices, 175],
  [/player/, UserRound, 215],
] as const;

export function themeOf(id: string, words: string[]) {
  const [, emblem, hue] = THEMES.find(([pattern]) => words.some((word) => pattern.test(word))) ?? [];
  return { Emblem: emblem ?? (hash(id) % 2 ? Gem : Feather), hue: hue ?? hash(words[0] ?? id) % 360 };
}

/** `art` is a picture of the pack's, or holds one itself. Any other address is passed over. */
function source(data: Json | undefined): string | undefined {
  const entries = data && typeof data === "object" ? Object.entries(data) : [];
  const art = entries.find(([key]) => key.toLowerCase() === "art")?.[1];
  if (typeof art !== "string") return undefined;
  if (/^data:image\//i.test(art)) return art;
  const wanted = art.replaceAll("\\", "/").replace(/^\.\//, "").toLowerCase();
  const paths = [...files.value.keys()];
  // A file that was added by itself has no folder.
  const path = [wanted, wanted.replace(/.*\//, "")].flatMap((it) => paths.filter((its) => its.toLowerCase() === it))[0];
  return path && picture(files.value, path);
}

interface Props {
  id: string;
  words: string[];
  data?: Json;
  /** An entity's hue is its own, to tell it from its neighbours. */
  isPortrait?: boolean;
}

export function Art({ id, words, data, isPortrait }: Props) {
  const src = source(data);
  if (src) return <img class="art" src={src} alt="" />;
  const { Emblem, hue } = themeOf(id, words);
  const chance = (of: string) => (hash(`${of}${id}${of}`) % 1000) / 1000;
  const ridge = (level: number) => {
    const peaks = [0, 1, 2, 3, 4, 5, 6].map(
      (at) => `${at * 20 - 10},${26 + level * 10 + chance(`${at * 7}/${level}`) * (18 - level * 4)}`,
    );
    return `-10,70 ${peaks.join(" ")} 110,70`;
  };
  return (
    <span
      class="art"
      style={{ "--hue": (isPortrait ? hash(id) % 360 : hue) + Math.round(chance("hue") * 24 - 12) }}
      aria-hidden="true"
    >
      <svg viewBox="0 0 100 64" preserveAspectRatio="xMidYMid slice">
        <circle cx={14 + chance("x") * 72} cy={12 + chance("y") * 14} r={6 + chance("r") * 7} />
        {[0, 1, 2].map((level) => (
          <polygon points={ridge(level)} />
        ))}
      </svg>
      <Emblem strokeWidth={1.5} />
    </span>
  );
}
