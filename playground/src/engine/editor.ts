// Written by bindings/generate.sh from protocol/schema.json.

import type { Advice, Card, Diagnostic, Glossary, Json } from "#cardscript/protocol";

/** The games to play before an experiment can say what comes next. */
export interface Batch {
  /** Their numbers. */
  games: GameNumbers;
  /** The versions that play each of them, besides the encounter as it is: cards' ids, or the values of a sweep. */
  versions: string[];
}

/** A card of one side. Its win rates are that side's. */
export interface CardRow {
  side: number;
  id: string;
  name: string;
  /** How many its side starts with. */
  copies: number | string;
  /** The times that it came from the table or from another side. */
  gained: number | string;
  drawn: number | string;
  played: number | string;
  /** The health that it took from other sides, with its part in what statuses and minions took. */
  damage: number | string;
  games_drawn: number | string;
  win_rate_drawn?: Estimate | null;
  win_rate_not_drawn?: Estimate | null;
}

/** A pack's cards, as they are printed. */
export interface CardSet {
  /** In the pack's order. */
  cards: Printed[];
  /** What their counters are called. */
  glossary: Glossary;
}

/** Another version of the pack, and its figures less the pack's over the seeds on which both games ended. */
export interface Comparison {
  other: Report;
  health_left?: Gap | null;
  rounds?: Gap | null;
  score?: Gap | null;
  win_rate?: Gap | null;
}

/** A word that may stand at the cursor. */
export interface Completion {
  /** The word. */
  label: string;
  /** What kind of word it is. */
  kind: CompletionKind;
  /** A command's usage, a value's summary or the kind of an id. It may be empty. */
  detail: string;
}

/** What the word before the cursor may become. */
export interface Completions {
  /** The part of the word that each replaces. */
  region: Region;
  /** The likeliest first. The editor picks those that fit what has been typed. */
  words: Completion[];
}

/**
 * An estimate, and the ends of its 95% interval. The mean of one game has infinite ends, which are written as
 * nothing.
 */
export interface Estimate {
  /** What the games came to. */
  value: number;
  /** The upper end. */
  high?: number | null;
  /** The lower end. */
  low?: number | null;
}

/** A game that passed a limit, or was stuck. */
export interface FailedGame {
  /** Its number. */
  game: number | string;
  /** Its seed. */
  seed: number | string;
  /** What went wrong. */
  error: string;
}

/** The games from `start` to just before `end`. */
export interface GameNumbers {
  start: number | string;
  end: number | string;
}

/** A figure of another version less the pack's. */
export interface Gap {
  /** With its interval. */
  change: Estimate;
  /** Whether that leaves out 0. */
  beyond_chance: boolean;
}

/** What a word or a definition means. */
export interface Help {
  /** The word, or the definition's id. */
  region: Region;
  /** A definition's name, or how a command is written. It may be empty. */
  heading: string;
  /** Its rules text or its summary. A definition with an error has none. */
  lines: string[];
  /** A definition's kind, such as `card`. */
  kind?: string | null;
  /** A card as it is printed, unless its definition has an error. */
  printed?: Printed | null;
}

/** One thing that happened in an action. */
export interface Moment {
  /** What it is. */
  kind: MomentKind;
  /** A statement with what was worked out for it, whose script runs, or what changes. */
  text: string;
  /** Its statement, or else the id of the definition whose script it is. */
  region?: Region | null;
  /** What a trigger answers. */
  window?: string | null;
  /** The place in the list of the play, trigger or statement that it happens in. */
  within?: number | null;
}

/** A decision or the start of a turn, with what came of it. */
export interface Passage {
  /** Such as "Hero plays Jab on Rat". It may be empty. */
  head: string;
  /** Whether it is a turn that starts. */
  is_turn: boolean;
  /** What came of it. */
  parts: PassagePart[];
}

/** The changes to one number, the cards that went one way, or another thing that happened. */
export interface PassagePart {
  /** The name of whom it is about, if the text leaves that out. */
  subject: string;
  /** Such as "Health 9 → 6". */
  text: string;
  /** The names of the other cards and statuses that caused it. */
  by: string[];
}

/** What to play. Each field is the flag of `cardscript simulate` that has its name. */
export interface Plan {
  /** Cards to add to that deck. */
  add?: string[];
  /** Names that `Recipe::named` takes, for sides 1, 2 and so on. The last is for the rest. */
  bots?: string[];
  /** Cards that replace the deck of side 1's leader. */
  deck?: string[];
  /** The encounter's id, or else it is the pack's first. */
  encounter?: string | null;
  /** The number of the first game. */
  first_game?: number | string;
  /** How many games to play of each version. A ranking may need fewer. */
  games?: number | string;
  /** The most playouts that `search` makes for each decision. */
  iterations?: number | null;
  /** Whether to measure each card of side 1, or of the market, by taking it away. */
  rank?: boolean;
  /** A tag, to measure each card that has it by adding it. */
  rank_adding?: string | null;
  /** The zones that a ranking takes cards from, or the one that it adds them to. */
  rank_in?: string[];
  /** Cards to take out of that deck, one of each. */
  remove?: string[];
  /** Whether the bots move one seat on from each game to the next. */
  rotate?: boolean;
  /** Each game depends only on this and on its number. */
  seed?: number | string;
  /** Changes to `Numbers`, such as `jab.damage=7`. */
  set?: string[];
  /** A number and the values to play it at: `jab.damage=4..9`, or `jab.damage=4,4.5,5`. */
  sweep?: string | null;
  /** The milliseconds that `search` has for each decision. That needs a clock, and games are then not repeatable. */
  time?: number | string | null;
}

/** What a plan can name. */
export interface PlanNames {
  /** The ids of the pack's strategies. */
  strategies: string[];
  /** Each of its `Numbers`, as a sweep names it, with its value. */
  numbers: [string, number][];
}

/** All that it takes to draw a card of a set. */
export interface Printed {
  /** What a view would have of it, with no live number. */
  card: Card;
  /** Its `Data`, with what it inherits. */
  data?: Json;
  /** The ids of its tags, each with what players call it. */
  tags?: [string, string][];
}

/** How far an experiment has got. */
export interface Progress {
  /** What the results so far come to. */
  report: Report;
  /** What to play next. There is none while the latest batch lacks a game, nor at the end. */
  next?: Batch | null;
}

/** What having a card adds, on the same seeds. */
export interface Ranked {
  /** Its id. */
  card: string;
  /** Its name. */
  name: string;
  /** What it adds to the win rate, from -1 to 1. */
  effect: number;
  /** The lower end of the effect's 95% interval. */
  low: number;
  /** The upper end. */
  high: number;
  /** The games that were spent on it. */
  games: number | string;
  /** What it adds to the health that the other sides have left, which tells most where games are seldom won. */
  foes_health_left?: Estimate | null;
  /** What it adds to the health left. */
  health_left?: Estimate | null;
  /** What else went otherwise in its games. */
  note?: string | null;
  /** What it adds to the length of a game. */
  rounds?: Estimate | null;
  /** What it adds to the score. */
  score?: Estimate | null;
}

/** A stretch of a file. Lines and columns count from 1, the columns in characters. */
export interface Region {
  /** The file's path. */
  file: string;
  /** Where it starts. */
  line: number;
  /** Its first character. */
  column: number;
  /** Where it ends. */
  end_line: number;
  /** Just after its last character. */
  end_column: number;
  /** The cell of a sheet, such as `D7`. Lines and columns then count in that. */
  cell?: string | null;
}

/** The figures of an experiment. Rates, means and spreads are over the games that ended, and are side 1's. */
export interface Report {
  encounter: string;
  bots: string[];
  seed: number | string;
  games: number | string;
  wins: number | string;
  losses: number | string;
  draws: number | string;
  failed: number | string;
  /** The games that reached the last round that `RoundLimit` allows. */
  at_round_limit: number | string;
  /** The players' plays, activations, uses of abilities and ends of turn. */
  actions: number | string;
  /** The turns that a bot ended early, because they took more decisions than it allows one. */
  turns_cut_short: number | string;
  /** Whether there are games still to play. */
  interrupted: boolean;
  lowest_score_wins: boolean;
  sides: SideRow[];
  cards: CardRow[];
  never_played: string[];
  /** The first ten. */
  failures: FailedGame[];
  /** Where the bots rotate, the figures of each over all its seats. */
  by_bot?: SideRow[];
  compared?: Comparison | null;
  /** The bot whose figures `compared`, `rank` and `sweep` have, if they are not side 1's. */
  follows?: string | null;
  health_left?: Spread | null;
  mods?: string[];
  /** What a reader of the figures should know. */
  notes?: string[];
  /** Best first. It is there if a ranking was asked for. */
  rank?: Ranked[] | null;
  rank_adding?: string | null;
  /** The zones that the ranked cards left or joined. */
  rank_in?: string[];
  rounds?: Spread | null;
  set?: string[];
  sweep?: Swept[];
  /** The number of a sweep, such as `jab.damage`. */
  swept?: string | null;
  unranked?: Unranked[];
  win_rate?: Estimate | null;
}

/** The figures of a side, or of a bot that rotates. */
export interface SideRow {
  /** For a bot, the side that it has in game 0. */
  side: number;
  /** The name of the side's leader, or of the bot. */
  name: string;
  wins: number | string;
  /** How often it used each ability of the pack, by id. */
  abilities: Record<string, number | string>;
  turns_cut_short: number | string;
  /** Who plays it, if it has a player and that is always the same bot. */
  bot?: string | null;
  health_left?: Estimate | null;
  /** The mean of its players' `Score`, summed. */
  score?: Estimate | null;
  win_rate?: Estimate | null;
  /** Where the bots rotate, a seat's share of the games that a seat won, less an even share. */
  worth?: Estimate | null;
}

/** How many games came to each number. */
export interface Spread {
  mean: number;
  min: number | string;
  median: number | string;
  max: number | string;
  /** Pairs of a number and its count, in order. */
  counts: ([number | string, number | string])[];
}

/** An action, as a player would tell it. */
export interface Story {
  /** One for each decision in it, and for each turn that starts. */
  passages: Passage[];
  /** Who has won, if it has ended the game. */
  verdict?: string | null;
}

/** The games at one value of a sweep. */
export interface Swept {
  value: number;
  /** Whether it is the value that the pack has. */
  present: boolean;
  games: number | string;
  wins: number | string;
  failed: number | string;
  /** That less the win rate of the pack as it is, on the same seeds. */
  change?: Estimate | null;
  health_left?: Estimate | null;
  score?: Estimate | null;
  win_rate?: Estimate | null;
}

/** A card test that has been run. */
export interface Tested {
  /** Its name. */
  name: string;
  /** Where that is written. */
  region: Region;
  /** The step that failed, or else its mistakes. It has passed if there is none. */
  diagnostics: Diagnostic[];
  /** If it failed, the last lines of what had happened by then. */
  log: string[];
}

/** A card that has no figure, since the game does not work without it, or with it. */
export interface Unranked {
  /** Its id. */
  card: string;
  /** Its name. */
  name: string;
  /** What went wrong. */
  why: string;
}

/** What a stretch of a file is highlighted as. */
export type Colour =
  /** A comment. */
  | "Comment"
  /** A string that is no script. */
  | "Text"
  /** A number. */
  | "Number"
  /** One of the language's own words. */
  | "Keyword"
  /** A command, an alias, a rule or an ability. */
  | "Command"
  /** The name of a property. */
  | "Property"
  /** A resource, a status, a link or one of `Numbers`. */
  | "Counter"
  /** A card, an entity or another definition. */
  | "Definition"
  /** An event or a window. */
  | "Event"
  /** A tag, a zone or a named value. */
  | "Label";

/** What a `Completion` is. */
export type CompletionKind =
  /** One of the language's own words. */
  | "Keyword"
  /** A command. */
  | "Command"
  /** A property of a definition. */
  | "Property"
  /** The id of one of the pack's definitions. */
  | "Defined"
  /** A game's own value or selector. */
  | "Value";

/** What a `Moment` is. */
export type MomentKind =
  /** A card, an ability or an intent is played. */
  | "Play"
  /** A trigger or a DELAY runs. */
  | "Trigger"
  /** A statement fires. */
  | "Statement"
  /** A player answers. */
  | "Answer"
  /** The game changes. */
  | "Change"
  /** The rest is too long to tell. */
  | "Cut";

/** Each further `Reply` of the feature `editor`. */
export type EditorReply =
  /** Each stretch to highlight, in order, as its line, its column, its length in characters and its colour. */
  | { Colours: [number, number, number, Colour][] }
  /** What the word before the cursor may become. */
  | { Completions: Completions }
  /** What a word or a definition means, if it is known. */
  | { Help: Help | null }
  /** Where a definition's id is, if the draft has it. */
  | { Located: Region | null }
  /** A text for a file. */
  | { Written: string }
  /** A pack's cards. */
  | { CardSet: CardSet }
  /** Each card test. */
  | { Tested: Tested[] }
  /** An action, as a player would tell it. */
  | { Story: Story }
  /** An action, token by token. */
  | { Explained: Moment[] }
  /** What a plan can name. */
  | { PlanNames: PlanNames }
  /** How far an experiment has got. */
  | { Progress: Progress }
  /** The results of some games, for `Merge`. */
  | { Simulated: string };

/** Each further `Request` of the feature `editor`. */
export type EditorRequest =
  /** Keeps those files as the draft, mistakes and all: the text of each by path, and others as Base64. */
  | { Draft: [files: Record<string, string>, encoded?: Record<string, string> | null] }
  /** Gives the draft's `Diagnostics`. */
  | "CheckDraft"
  /** Loads the draft as `Pack` would. */
  | "LoadDraft"
  /** Gives what to highlight in a file of the draft, by default from its first line to its last. */
  | { Highlight: [file: string, first?: number | null, last?: number | null] }
  /** Gives the words that may stand at that place of the draft. */
  | { Complete: [file: string, line: number, column: number] }
  /** Tells what the word at that place means. */
  | { Hover: [file: string, line: number, column: number] }
  /** Describes the definition in which that place lies. */
  | { Enclosing: [file: string, line: number, column: number] }
  /** Finds the draft's definition with that id, of a kind such as `card` or `status`. */
  | { Locate: [kind: string, id: string] }
  /** Gives a Hex or Bauble file of the draft, laid out afresh. */
  | { Format: string }
  /** Gives a file of the draft as text to edit. A sheet or bits become Hex. */
  | { Transcribe: string }
  /** Gives the pack's cards as they are printed. */
  | "Print"
  /** Runs the pack's card tests. */
  | "Test"
  /** Tells the last action of those decisions, taken in a copy of the game, as that player may read it. */
  | { Narrate: [decisions: Advice[], reader?: number | null] }
  /** Gives each play, trigger, statement and change of that action, with what led to it and where it is written. */
  | { Explain: Advice[] }
  /** Gives a card test, in Hex, that expects what that action does. */
  | { WriteTest: Advice[] }
  /** Lists the pack's strategies and numbers, as a plan names them. */
  | "PlanNames"
  /** Sets an experiment up on the draft, with no results yet. */
  | { Experiment: Plan }
  /** Plays the games of a batch, or of any part of one. */
  | { Simulate: Batch }
  /** Adds what this or another server has `Simulated` of the same experiment to its results. */
  | { Merge: string[] };
