// Written by bindings/generate.sh from protocol/schema.json.

/** Any plain data. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** An ability, as one holder has it for one card or for none. */
export interface Ability {
  /** The entity that holds it, or that owns the card which does. The table holds a rule for the game. */
  holder: number;
  /** The card that it concerns. */
  card?: Place | null;
  /** Its id. It is empty if it would tell of a hidden card or status. */
  id?: string;
}

/** An entity or a card. */
export interface About {
  /** The id of its definition. */
  kind: string;
  /** Its definition's tags. */
  tags: string[];
  /** The entity itself, or the card's owner. The next four are about that entity. */
  owner: Thing;
  /** Its side, from 1. The table has 0. */
  side: number;
  /** Whether it has not died. */
  alive: boolean;
  /** Whether the host drives it. */
  player: boolean;
  /** Whether it is a minion. */
  minion: boolean;
  /** A card's zone, if it is in one. */
  zone?: string | null;
}

/**
 * A card that the viewer can see. In a `View` and a question its numbers are live. In a change and a token it reads
 * as printed, and the delta's redraws bring what differs.
 */
export interface Card {
  /** Its definition's id. */
  kind: string;
  /** By resource. `None` is X, or an amount that is not known. */
  cost?: Record<string, number | null>;
  /** How many cards its pile has, if it is the first of several in a `Stacked` zone. */
  count?: number | null;
  /** Those that the viewer can see and are not 0, as stored. */
  counters?: Record<string, number>;
  /** How many grants it has gained. */
  grants?: number;
  /**
   * The viewer's own number for it, which it keeps for as long as it lies in sight. One that is only shown has none.
   */
  handle?: number | null;
  /** The counters that modifiers make read otherwise than they are stored. See `Card::counter`. */
  modified?: Record<string, number>;
  /** What players call it. */
  name?: string;
  /** Whose it is, if it lies in a shared zone and is not the table's. */
  owner?: number | null;
  /** The token text that the host gave it in place of its definition's. */
  script?: string | null;
  /** Whether it has lost its definition's triggers, modifiers and abilities. */
  silenced?: boolean;
  /** The text of each of its counters that is a status. */
  statuses?: Record<string, Text>;
  /** Its rules text. */
  text?: Text;
  /** The id of the named value that each of those is, if it is one. */
  values?: Record<string, string>;
  /** Why it cannot be played, if it is in the viewer's hand and the viewer can know of a reason. */
  why?: Refusal | null;
}

/** A card as it will enter a game. */
export interface CardSetup {
  /** The id of its definition. */
  kind: string;
  /** How many there are, if not one. */
  count?: number | null;
  /** Those to set. */
  counters?: Record<string, number>;
  /** What the host knows it by, from fight to fight. Of several, the first has it. */
  key?: string | null;
  /** Token text in place of its definition's. */
  script?: string | null;
}

/** A script, and the entity that ran it. */
export type Cause = [origin: Origin, actor?: number | null];

/** The status, rule, card or entity behind a refusal. */
export interface Culprit {
  /** Its definition. */
  origin: Origin;
  /** What players call it. */
  name: string;
  /** The entity that it is, that has it, or whose card does. */
  holder: number;
}

/** A statement, for one of its recipients. Each argument is under its parameter's name, unless it was left out. */
export interface Cx {
  /** SELF. */
  me: Thing;
  /** The recipient. For a command that acts on nothing, it is SELF. */
  who: Thing;
  /** The amounts, unrounded. */
  amounts: Record<string, number>;
  /** The same, rounded as the pack says. */
  wholes: Record<string, number>;
  /** The ids, words and texts. */
  names: Record<string, string>;
  /** The tags. */
  tags: Record<string, string[]>;
  /** The members of a selector, dead ones too. */
  things: Record<string, Thing[]>;
  /** The selected cards. */
  selection: Thing[];
  /** How many times the handler has returned `Call` for this recipient. */
  stage: number;
  /** The result of the last operation of the latest `Call`. */
  last: number;
  /** The entities or cards that were picked, if that was a question. */
  picks: Thing[];
  /** The options that were picked, from 1. */
  options: number[];
  /** The numbers that a `Call` has kept. They start as 0. */
  memory: number[];
  /** In a trigger, the event's amount. */
  intensity?: number | null;
}

/** One of an entity's `Intents`. */
export interface DefinedIntent {
  /** What players call it. */
  name: string;
  /** Its rules text. */
  text: string;
  /** What the text's keywords stand for, and what it summons. */
  reminders?: Reminder[];
  /** It has none if the entity takes its intents in turn. */
  weight?: number | null;
}

/** One thing that a pack defines. */
export interface Definition {
  /** What scripts and requests call it. */
  id: string;
  /** What players call it. */
  name: string;
  /** The names of its tags. */
  tags: string[];
  /** Its rules text, as printed. */
  text: string;
  /** The abilities that it gives. */
  abilities?: Definition[];
  /** A card's or an ability's cost, in words. */
  cost?: string | null;
  /** Its `Data`, with what it inherits. */
  data?: Json;
  /** An entity's intents. */
  intents?: DefinedIntent[] | null;
  /** What players call several of a resource, if that is not its name. */
  plural?: string | null;
  /** Its bounds, its visibility and the like, in words. */
  properties?: string;
  /** What the text's keywords stand for, and what it summons. */
  reminders?: Reminder[];
  /** Whether a resource has `Resets`. */
  resets?: boolean;
  /** Whether a resource is the table's. */
  shared?: boolean;
  /** The ids of the entities on each of an encounter's sides. */
  sides?: string[][];
  /** An entity's health and counters, in words. */
  stats?: string | null;
  /** The id of the card that a card upgrades to. */
  upgrade?: string | null;
  /** A resource's named values, which stand for 1, 2 and so on. */
  values?: NamedValue[];
}

/** What a pack defines, each kind in the pack's order. */
export interface Description {
  /** The cards. */
  cards: Definition[];
  /** The statuses. */
  statuses: Definition[];
  /** The rules. */
  rules: Definition[];
  /** The entities. */
  entities: Definition[];
  /** The aliases that have `Data`. */
  aliases?: Definition[];
  /** The encounters. */
  encounters?: Definition[];
  /** The events that have `Data`. */
  events?: Definition[];
  /** The links. */
  links?: Definition[];
  /** The resources. */
  resources?: Definition[];
  /** How players are scored, in words. */
  score?: string;
  /** The tags that have `Data`. */
  tags?: Definition[];
  /** The zones. */
  zones?: Definition[];
}

/** A mistake, a warning or a note. What concerns no text has no place. */
export interface Diagnostic {
  /** Whether it stops the pack from loading. */
  severity: Severity;
  /** What is wrong. */
  message: string;
  /** The cell of a sheet, such as `D7`. Lines and columns then count in that. */
  cell?: string | null;
  /** In characters, from 1. */
  column?: number | null;
  /** Just after its last character. */
  end_column?: number | null;
  /** Where it ends. */
  end_line?: number | null;
  /** The file's path. */
  file?: string | null;
  /** How to mend it. */
  hint?: string | null;
  /** Where it starts, from 1. */
  line?: number | null;
  /** The name of the mod that it is in, or else that has caused it. */
  mod?: string | null;
  /** What mends it, in place of the text between those. */
  suggestion?: string | null;
  /** The tab of a workbook. */
  tab?: string | null;
}

/** An action of a replay that now goes another way. */
export interface Difference {
  /** Its place in the replay, from 1. */
  number: number;
  /** What it is. */
  action: string;
  /** The first thing that differs. */
  message: string;
}

/** Changes in a row that have one cause. */
export interface Effect {
  /** Their cause. */
  by: Cause;
  /** The changes. */
  changes: Change[];
  /** The live values that differ after them. Only an effect that has some can be without changes. */
  redraws?: Redraw[];
  /** Whether they take back earlier ones. A signal among them is then withdrawn. */
  undoes?: boolean;
}

/** A player, a foe, a minion or the table. */
export interface Entity {
  /** Its definition's id. */
  kind: string;
  /** Its side, from 1. The table has 0, and holds all that is shared. */
  side: number;
  /**
   * Those that the viewer can see and are not 0, with `HEALTH` and `MAXHEALTH`. They are as stored, since a modifier
   * may be a hidden card's, but `MAXHEALTH` has the modifiers that health has followed.
   */
  counters?: Record<string, number>;
  /** Whether it has died. */
  dead?: boolean;
  /** What it will do next. */
  intends?: Intent | null;
  /** Which of its definition's intents is next, from 0. */
  intent?: number | null;
  /** Whether it is a minion, and so uses the zones of its side's first entity. */
  minion?: boolean;
  /** The counters that modifiers make read otherwise than they are stored. See `Entity::counter`. */
  modified?: Record<string, number>;
  /** What players call it. */
  name?: string;
  /** What a minion sorts by in its row, if not by its number. */
  order?: number | null;
  /** Whether the host drives it. */
  player?: boolean;
  /** Whether it has lost its definition's triggers, modifiers and abilities. */
  silenced?: boolean;
  /** How many turns it will skip. */
  skips?: number;
  /** The live text of each of its counters that is a status. */
  statuses?: Record<string, Text>;
  /** The live text of its own triggers, modifiers and abilities. */
  text?: Text;
  /** The id of the named value that each of those is, if it is one. */
  values?: Record<string, string>;
  /** Those that hold cards. */
  zones?: Record<string, Pile>;
}

/** An entity as it will enter a game. It has either a `kind` or `saved`. */
export interface EntitySetup {
  /** Those to set, `HEALTH` and `MAXHEALTH` too. */
  counters?: Record<string, number>;
  /** The id of its definition. */
  kind?: string | null;
  /** An entity from an earlier game. */
  saved?: Json;
  /** The cards of these zones, top first, in place of those that it had there. */
  zones?: Record<string, CardSetup[]>;
}

/** A game's own command, value or selector that has failed an action. */
export interface FailedCommand {
  /** Its name, which is empty if the sender may not know it. */
  name: string;
  /** Its own code for the error, or else `panic`, `data`, `hidden`, `invalid` or `exception`. */
  code: string;
}

/** Why a request was refused. Nothing has changed. */
export interface Failure {
  /** What kind of refusal it is. */
  code: Code;
  /** It in words, which may change from release to release. */
  message: string;
  /** With the code `Command`, which one failed and why. */
  command?: FailedCommand | null;
  /** The status, rule, card or entity that forbids an action, if the sender may know it. */
  culprit?: Culprit | null;
  /** With the code `Mistakes`, those of the pack, the script or the expression. */
  diagnostics?: Diagnostic[];
  /** With the code `MissingMods`, their names. */
  missing_mods?: string[];
}

/** What players call the pack's counters and zones, by their ids. */
export interface Glossary {
  /** The tag of the language that it and its view are in. */
  language: string;
  /** Those that the viewer could ever see. */
  counters: Record<string, Term>;
  /** The name of each zone. */
  zones: Record<string, string>;
}

/** What came of an operation: see the host's. */
export interface Impact {
  /** What was done. */
  operation: Operation;
  /** Whom it was meant for. */
  recipient: Recipient;
  /** The amount that the script gave it, such as `4`, `3.5` or `7/3`. */
  meant: string;
  /** The amount after the before-windows. Where something hidden might have heard those, it is just the result. */
  amount: string;
  /** Whether a trigger or a response that the viewer can see cancelled it. */
  cancelled?: boolean;
  /** The entity that it reached instead. */
  redirected?: number | null;
  /** What it came to. A player is not told that of `Other`. */
  result?: number | null;
}

/** An entity's next intent, with the numbers that it would give now. */
export interface Intent {
  /** Those of its commands, in the order of its script. */
  amounts?: IntentAmount[];
  /** The `times` of all the damage that it deals to others, if those are known. */
  hits?: number | null;
  /** Its `Name`, or nothing. */
  name?: string;
  /** Its tags. */
  tags?: string[];
  /** Its live text. */
  text?: Text;
}

/** One amount of one statement of an `Intent`. */
export interface IntentAmount {
  /** The command's full name. */
  command: string;
  /** The number that the live text has. Where that has a formula, there is none. */
  amount?: number | null;
  /** The counter that the statement names. */
  counter?: string | null;
  /** The entities that it is for, unless chance or a secret decides, or it is for cards. */
  on?: number[] | null;
  /**
   * How often each of them gets it if nobody dies meanwhile, or without them how often the statement fires. It is 0
   * where a requirement fails, and there is none if chance or a secret decides.
   */
  times?: number | null;
}

/** A link: its holder, its id, and those of its members that the viewer can see, in their order. */
export type Link = [holder: Member, link: string, members: Member[]];

/** One of a resource's `Values`. */
export interface NamedValue {
  /** What scripts call it. */
  id: string;
  /** What players call it. */
  name: string;
}

/** An event that a question interrupts, as far as the viewer may know it. */
export interface Occasion {
  /** The window that is open. */
  window: string;
  /** SOURCE. */
  source: number;
  /** In words. */
  text: string;
  /** INTENSITY, such as `4` or `7/2`, unless a secret may have had a part in it. */
  amount?: string | null;
  /** CARD with its place, if there is just one and the viewer can see it. */
  card?: [Place | null, Card] | null;
  /** The counter that changes, unless it is hidden. */
  counter?: string | null;
  /** TARGET. */
  target?: number | null;
}

/** An action that is legal, or else refused. */
export interface Offer {
  /** What to send back to take it. */
  action: Action;
  /** The ability, if it uses one. */
  ability?: Ability | null;
  /** A card's or an ability's cost now, by resource. `None` is X. */
  cost?: Record<string, number | null>;
  /** What is behind that, if a status, a rule, a card or an entity is. */
  culprit?: Culprit | null;
  /** What players call the card, the status or the ability. */
  name?: string;
  /** What the text's keywords stand for and what it summons, each as a term and its text. */
  reminders?: [string, string][];
  /** Its rules text. */
  text?: string;
  /** Why it is refused, if it is. */
  why?: string;
}

/** A game that a server keeps. */
export interface OpenGame {
  /** What `On` calls it. */
  name: string;
  /** The name that its pack had. */
  pack: string;
  /** What it waits for. */
  waiting: Waiting;
}

/** A pack that a server keeps. */
export interface OpenPack {
  /** What `With` calls it. */
  name: string;
  /** What its saves and replays have as their `Content`. */
  fingerprint: string;
  /** The tags that `In` takes. */
  languages: string[];
  /** The names of its mods, in order. */
  mods?: string[];
}

/** A parameter of a command. */
export interface Param {
  /** What the handler, the rules text and error messages call it. */
  name: string;
  /** The amount that scripts mean by leaving it out. */
  default?: number | null;
  /** What may be written for it, by default an amount. */
  kind?: ParamKind | null;
  /** Whether scripts may leave it out. */
  optional?: boolean;
}

/** A stretch of a `Text`, and what it stands for unless it is plain. */
export type Piece = [text: string, mark?: Mark | null];

/** Where a card is. A hidden zone has no positions, so that no card can be followed through it. */
export type Place = [owner: number, zone: string, index?: number | null];

/** Who plays what at whom. */
export interface Play {
  /** What is played, and by whom. Of another's face-down card, only that is told. */
  by: Cause;
  /** The ability, if it is one. */
  ability?: Ability | null;
  /** The card with its place, if it is one. */
  card?: [Place | null, Card] | null;
  /** What players call the card or the ability. An intent has its entity's name. */
  name?: string;
  /** The answer to its opening question. */
  target?: number | null;
  /** How it comes to be played. */
  way?: Way;
}

/** A preview, as one viewer sees it. */
export interface Preview {
  /** What the action is sure to change. It applies to the viewer's view. */
  delta: Effect[];
  /** Why it stops short, or else why it leaves something untold. */
  stop: Stop;
  /** Whether it stops before the action's end, so that anything may follow. */
  stops_short?: boolean;
  /** What it has gone past without telling it. */
  untold?: Untold[];
}

/** What a game is waiting to be told. `Game::answer_as` takes indexes into its candidates. */
export interface Question {
  /** The player who must answer. */
  asked: number;
  /** The script that asks. */
  by: Cause;
  /** What it is about. */
  kind: QuestionKind;
  /** The fewest candidates to pick. */
  fewest: number;
  /** The most. */
  most: number;
  /** Cards are sorted by place and then by id, so that their order tells nothing of a hidden zone's. */
  candidates: Candidate[];
  /** The event that it interrupts, if it asks for a response or a trigger that the viewer can see asks it. */
  interrupts?: Occasion | null;
  /**
   * The lowest and the highest, if it asks for a number. Those from one to the other are then its candidates, which
   * are not listed: index 0 is the lowest.
   */
  numbers?: [number, number] | null;
  /** The event, if it asks for a response. No pick passes, and there may be no candidate. */
  occasion?: Occasion | null;
  /** Each candidate in words. */
  options?: string[];
  /** Whether the order of the picks is the answer, with the first on top. */
  ordered?: boolean;
  /** What it asks, in words. */
  prompt?: string;
}

/** Why a card cannot be played. */
export interface Refusal {
  /** In words. */
  text: string;
  /** What is behind it, if anything is. */
  culprit?: Culprit | null;
}

/** What a word of a rules text stands for. */
export interface Reminder {
  /** The word. */
  term: string;
  /** What it stands for. */
  text: string;
}

/** Who is in a game when it begins. */
export interface Setup {
  /** In place of an encounter, the hero of a game between fights, for a reward, a shop or a rest. */
  between_fights?: EntitySetup | null;
  /** Parts of the game's own data by name, each in place of what is declared. */
  data?: Record<string, Json>;
  /** The encounter whose table and entities it has, if any. */
  encounter?: string | null;
  /** Those that enter after the encounter's, each with its side. */
  entities?: [number, EntitySetup][];
  /** Each side of the encounter, from 1, with an entity to take the place of its first. */
  leaders?: [number, EntitySetup][];
  /** By default a random one. */
  seed?: number | string | null;
}

/** A command's names, parameters, recipients and words. */
export interface Spec {
  /** What scripts call it. */
  name: string;
  /** Whom it acts on. Without this it runs once. */
  acts_on?: ActsOn | null;
  /** Whether it plays the selected cards at the target. */
  aims_cards?: boolean;
  /** Its other names. */
  also?: string[];
  /** Whether chance decides what it does, so that it cannot be part of a `Pay`. */
  at_random?: boolean;
  /** Whether `who` may be cards as well as entities. */
  cards_too?: boolean;
  /** Whether it runs for dead recipients too. */
  dead_too?: boolean;
  /** What it does, for the reference. */
  help?: string | null;
  /** Its parameters, without `who`. */
  params?: Param[];
  /** Whether it puts the selected cards in a zone, or to some other use. */
  places_cards?: boolean;
  /** What RESULT counts after it. Without this it leaves RESULT as it is. */
  result?: string | null;
  /** The English of its prompts, options and errors, for translators. */
  says?: string[];
  /** The selector that it leaves holding what its operations made, drew or picked. */
  sets?: Sets | null;
  /** Its rules text, such as `Deal {n damage} {to who}`. */
  text?: string | null;
}

/** A resource or a status. */
export interface Term {
  /** What players call it. */
  name: string;
  /** A status's text as it is printed. */
  text?: Text;
  /** What players call each of its named values, from the one that is 1. */
  values?: string[];
}

/** Rules text in pieces. It prints as one paragraph. */
export interface Text {
  /** Together they are the whole text. */
  pieces?: Piece[];
  /** What its keywords stand for and what it summons, each as a term and its text. */
  reminders?: [string, Piece[]][];
}

/** A statement that has fired. */
export interface Token {
  /** The command's main name. */
  command: string;
  /** Its token text. */
  text: string;
  /** The script that it is part of. */
  by: Cause;
  /**
   * The recipients that the viewer can see, each with its amounts, such as `4`, `3.5` or `7/3`. In a pack with hidden
   * counters there is none, once the script has met a secret.
   */
  on?: [Recipient, string[]][];
}

/** One action or edit of a replay, in English words. */
export interface Told {
  /** What was done, such as `hero plays strike at slime`. */
  action: string;
  /** The picks of each answer. */
  answers: string[][];
  /** What came of it. */
  effects: ToldEffect[];
}

/** Changes in a row with one cause, in English words. */
export interface ToldEffect {
  /** The script, and who ran it. */
  cause: string;
  /** A line for each. */
  changes: string[];
  /** The statement's token text. */
  statement?: string | null;
}

/** A trigger that runs. */
export interface Trigger {
  /** Whose it is. */
  by: Cause;
  /** What set it off. */
  window: string;
  /** The card that holds it, with its place. */
  card?: [Place | null, Card] | null;
  /** What players call the card, status, rule or entity that has it. */
  name?: string;
}

/** Whether a replay still goes the same way. */
export interface Verdict {
  /** Whether it does. */
  ok: boolean;
  /** Whether it was recorded with this content. */
  same_content: boolean;
  /** How many actions and edits it has. */
  actions: number;
  /** The first that differs. */
  difference?: Difference | null;
}

/** A game as one viewer sees it. `View::apply` keeps it up to date. */
export interface View {
  /** From 1; it is 0 until the encounter starts. */
  round: number;
  /** Each at the index of its number. */
  entities: Entity[];
  /** The game's own data, as a map of its parts. A player has only those that are open. */
  data?: Json;
  /** Whose extra turns wait, from the next. */
  extra_turns?: number[];
  /** The dead, in the order in which they died. */
  fallen?: number[];
  /** The names of counters and zones. */
  glossary?: Glossary | null;
  /** Those of which the viewer can see the holder and a member, in order. */
  links?: Link[];
  /** Whom ENDTURN has named to go after those. */
  next?: number | null;
  /** How the encounter ended, once it has. */
  outcome?: Outcome | null;
  /** Whether turn order runs from the last entity to the first. */
  reversed?: boolean;
  /** The piles that each open, shared and `Stacked` zone started with, so that an empty one can be drawn. */
  stocked?: Record<string, string[]>;
  /** Whose turn it is. */
  turn?: number | null;
}

/** An action as a client names it. The last value of each is its target, if it has one. */
export type Action =
  /** Starts the encounter. Only the host may. */
  | "Start"
  /** Plays the card at that index of the current player's hand. */
  | { Play: [index: number, target?: number | null] }
  /** Activates an entity's status. */
  | { Activate: [holder: number, status: string, target?: number | null] }
  /** Ends the turn. */
  | "EndTurn"
  /** Runs token text with that entity as SELF. Only the host may. */
  | { Run: [me: number, script: string, target?: number | null] }
  /** Uses the current player's ability of that index, which its offer gives. */
  | { Use: [index: number, target?: number | null] };

/** Whom a command acts on. All but `Selection` add a last, optional parameter `who`. */
export type ActsOn =
  /** On `who`, or else on SELF. */
  | "Me"
  /** On `who`, or else on the target, which the script must have set. */
  | "Target"
  /** Like `Target`, but with no target set it acts on FOE, except in a trigger. */
  | "TargetOrFoe"
  /** Like `Target`, but with no target set it acts on SELF, except in a trigger. */
  | "TargetOrMe"
  /** On the first of `who` that is alive, or else on SELF. */
  | "Chooser"
  /** On each selected card. */
  | "Selection";

/** What a bot would do. It is written as the request that does it. */
export type Advice =
  /** Take this action. */
  | { Act: Action }
  /** Pick these candidates. */
  | { Answer: number[] };

/** One of the bots. */
export type Bot =
  /** Does anything legal. */
  | "Random"
  /** Looks one action ahead. */
  | "Greedy"
  /** Plays out at most that many games, by default 200. */
  | { Search: number | null }
  /** Follows the pack's strategy of that id. */
  | { Strategy: string };

/** Something to pick. */
export type Candidate =
  /** An entity. */
  | { Entity: number }
  /** A card's place, unless it is in no zone, and the card, which is shown even if it is hidden. */
  | { Card: [place: Place | null, card: Card] }
  /** An option of CHOOSEONE, from 1, and its rules text. */
  | { Option: [number: number, text: string] }
  /** Yes. */
  | "Yes"
  /** No. */
  | "No"
  /** A named value of CHOOSEVALUE: its number, its id, and what players call it. */
  | { Value: [number: number, id: string, name: string] }
  /** An ability to respond with, and its words. */
  | { Ability: [ability: Ability, text: string] };

/** One change to a view. Each gives the new value. */
export type Change =
  /** An entity's counter. */
  | { Counter: [entity: number, counter: string, value: number] }
  /**
   * A card left one place, then arrived at another, where it looks like this. `None` is a place in no zone. A pile
   * with a count loses one card, and a card that arrives with one replaces its pile.
   */
  | { Moved: [origin?: Place | null, destination?: Place | null, card?: Card | null] }
  /** The card at that place has changed. `None` lies face down. */
  | { Card: [place: Place, card?: Card | null] }
  /** An entity's zone was shuffled. */
  | { Shuffled: [owner: number, zone: string, pile: Pile] }
  /** An entity entered, and has the next number. */
  | { Entered: Entity }
  /** The newest entity's entry was taken back. */
  | "Left"
  /** Whether an entity is dead. */
  | { Dead: [entity: number, dead: boolean] }
  /** An entity's next intent. */
  | { Intent: [entity: number, intent?: number | null] }
  /** An entity's kind and side. */
  | { Became: [entity: number, kind: string, side: number] }
  /** The round, and whose turn it is. */
  | { Turn: [round: number, entity?: number | null] }
  /** How the encounter ended. */
  | { Outcome: Outcome | null }
  /** A signal's name and values. The view stays as it is. */
  | { Signal: [name: string, values: Datum[]] }
  /** So many signals and revealed cards came after those before this, and were more than could be kept. */
  | { Missed: number | string }
  /** It stands for more changes than a delta may hold, so the view has to be asked for again. */
  | "Skipped"
  /** The named value that an entity's counter has just become, if any. */
  | { Value: [entity: number, counter: string, value?: string | null] }
  /** A card was shown where it lies: to that player alone, or else to everyone. The view stays as it is. */
  | { Revealed: [place: Place | null, card: Card, to?: number | null] }
  /** Whether an entity is silenced. */
  | { Silenced: [entity: number, silenced: boolean] }
  /** An entity's order. */
  | { Order: [entity: number, order?: number | null] }
  /** How many turns an entity will skip. */
  | { Skips: [entity: number, turns: number] }
  /** Whether turn order runs backwards. */
  | { Reversed: boolean }
  /** Whose extra turns wait. */
  | { ExtraTurns: number[] }
  /** Whom ENDTURN has named. */
  | { Next: number | null }
  /** All the links. */
  | { Links: Link[] }
  /** Whether a zone started with a pile of that card. */
  | { Stocked: [zone: string, kind: string, stocked: boolean] }
  /** What is now at a path in the game's own data, in place of what was there. */
  | { DataSet: [path: Json[], value: Json] }
  /** The same for a new key of a map, or a new item of a list, which moves the later ones along. */
  | { DataAdded: [path: Json[], value: Json] }
  /** What was at that path has been taken out. Later items of a list move up. */
  | { DataRemoved: Json[] };

/** A kind of refusal. A release may add some, and changes none. */
export type Code =
  /** The text is no request, or its wrappers are out of order. */
  | "BadRequest"
  /** A request or a reply is too large, or there would be too many games or packs. */
  | "TooLarge"
  /** There is no game of that name. */
  | "NoGame"
  /** There is no pack of that name. */
  | "NoPack"
  /** That entity is no player. */
  | "NoPlayer"
  /** The pack has no such language. */
  | "NoLanguage"
  /** A pack, a script or an expression has mistakes. */
  | "Mistakes"
  /** A save or a replay does not fit the pack. */
  | "Unreadable"
  /** A save, a replay or a saved entity was made with mods that the pack lacks. */
  | "MissingMods"
  /** It names what is not there, or is a setup or an edit that cannot be carried out. */
  | "Invalid"
  /** Only another player or the host may do that. */
  | "NotYours"
  /** An action is under way. */
  | "Busy"
  /** None is. */
  | "Idle"
  /** The encounter has its outcome. */
  | "Over"
  /** It has been started. */
  | "AlreadyStarted"
  /** It is no player's turn, or the game is between fights and has none to start or end. */
  | "NoTurn"
  /** The hand has no such card. */
  | "NotInHand"
  /** The player has no such ability. */
  | "NoAbility"
  /** A modifier forbids the card, the ability or ending the turn, or the `If` of an `Activated` trigger fails. */
  | "Forbidden"
  /** It can only be a response. */
  | "OnlyResponds"
  /** Its `PerTurn` or its `PerGame` has been reached. */
  | "UsedUp"
  /** The zone `play` is full. */
  | "NoRoom"
  /** It costs more than the player has. */
  | "CannotAfford"
  /** An opening requirement fails. */
  | "Requirement"
  /** A hidden card stands in the way. */
  | "Hidden"
  /** It has nothing to aim at. */
  | "NoTarget"
  /** It cannot be aimed at that. */
  | "WrongTarget"
  /** It takes no target. */
  | "TakesNoTarget"
  /** There is nothing to answer. */
  | "NoQuestion"
  /** The question stays open. */
  | "WrongAnswer"
  /** There is nothing to undo or to redo. */
  | "NoHistory"
  /** A player may not take back an action that has told it something new. */
  | "Revealed"
  /** The action passed a limit, and has been rolled back. */
  | "Limit"
  /** A game's own command has failed or panicked, and the action has been rolled back. */
  | "Command";

/** A value of a signal. */
export type Datum =
  /** A rounded amount. */
  | { Amount: number }
  /** A quoted text. */
  | { Text: string };

/** A change that opens no window. A place is one of the host's view, after the edits before this one. */
export type Edit =
  /** Adds an entity to a side, from 1. */
  | { AddEntity: [side: number, entity: EntitySetup] }
  /** Adds a card at the bottom of an entity's zone, whatever the zone's limit. */
  | { AddCard: [owner: number, zone: string, card: CardSetup] }
  /** Sets a counter of an entity or a card, as far as its bounds allow. */
  | { SetCounter: [holder: Member, counter: string, value: number] }
  /** Gives a card other token text, or with none its definition's again. */
  | { SetScript: [place: Place, script?: string | null] }
  /** Moves a card to an entity's zone, by default to where a script would. */
  | { MoveCard: [place: Place, owner: number, zone: string, position?: Position | null] }
  /** Takes a card out of the game. */
  | { RemoveCard: Place }
  /** Gives a card a key of the host's, in place of the one that it has. */
  | { SetKey: [place: Place, key: string] }
  /** Puts something at a path in the game's own data. Each step is a map's key, or a place in a list from 0. */
  | { SetData: [path: Json[], value: Json] }
  /** Takes an entry out of a map of the game's own data, or an item out of a list. */
  | { RemoveData: Json[] };

/** One event. A play, a trigger and a statement each last until their own `End`. */
export type Event =
  /** A card, an ability, an intent or a host's script is played. */
  | { Play: Play }
  /** A trigger or a DELAY runs. */
  | { Trigger: Trigger }
  /** A statement fires, before its before-triggers. Its cards are as they were then. */
  | { Statement: Token }
  /** What came of the innermost statement for one recipient, or that the innermost play was stopped or turned. */
  | { Impact: Impact }
  /** Changes of the view. Their redraws come last, at a question or the action's end. */
  | { Changes: Effect[] }
  /** The innermost play, trigger or statement is over, or has been abandoned. */
  | "End"
  /** It stands for more events than could be kept. The ends that are due still follow. */
  | "Skipped";

/** What a `Piece` stands for. */
export type Mark =
  /** A number. */
  | "Amount"
  /** A live number that triggers have raised. */
  | "Raised"
  /** One that they have lowered. */
  | "Lowered"
  /** The status of that id. */
  | { Status: string }
  /** That resource, or `HEALTH`. */
  | { Resource: string }
  /** That kind of card. */
  | { Card: string }
  /** That kind of entity. */
  | { Entity: string }
  /** That zone. */
  | { Zone: string }
  /** A keyword, with the index of its reminder. */
  | { Keyword: number };

/** The holder or a member of a `Link`. */
export type Member =
  /** An entity. */
  | { Entity: number }
  /** The card at that place. */
  | { Card: Place };

/** What a handler does next for its recipient. */
export type Next =
  /** It has finished, with this result. */
  | { Done: number }
  /** It finishes with these operations. The last one's result is its own. */
  | { Last: Op[] }
  /** It runs again after these operations, at the next stage, with up to four numbers kept in its `memory`. */
  | { Call: [ops: Op[], memory?: number[] | null] }
  /** The whole action is rolled back. Players hear the code and the message only if it is `open`. */
  | { Fail: [code: string, message: string, open?: boolean | null] };

/** Something for the engine to do, with its windows. To what is dead or gone it does nothing, and gives 0. */
export type Op =
  /** SELF deals damage. The result is the health lost. */
  | { Damage: [who: Thing, amount: number] }
  /** Takes health without dealing damage. The result is the health lost. */
  | { LoseHealth: [who: Thing, amount: number] }
  /** Heals. The result is the health gained. */
  | { Heal: [who: Thing, amount: number] }
  /** Sets health to 0, with no damage or loss. */
  | { Kill: Thing }
  /** Adds to any counter but HEALTH, through the gain windows. The result is the signed change. */
  | { Gain: [who: Thing, counter: string, amount: number] }
  /** Sets a counter. The result is the signed change. */
  | { Set: [who: Thing, counter: string, value: number] }
  /** Takes from a counter, with no before-window. The result is the amount taken. */
  | { Remove: [who: Thing, counter: string, amount: number] }
  /** Takes the statuses, triggers, modifiers and abilities of an entity or a card. */
  | { Silence: Thing }
  /** Sets a link to those members. The result is how many it holds. */
  | { Link: [holder: Thing, link: string, members: Thing[]] }
  /** Draws cards and gathers them. The result is how many. */
  | { Draw: [who: Thing, count: number] }
  /** Gathers the top cards of an entity's deck. The result is how many. */
  | { TopCards: [who: Thing, count: number] }
  /** Moves a card within its owner's zones, or gives it to a new owner. The result is 1 if it moved. */
  | { MoveCard: [card: Thing, zone: string, position?: Position | null, owner?: Thing | null] }
  /** Shuffles a zone. */
  | { Shuffle: [who: Thing, zone: string] }
  /** Takes a card out of the game. */
  | { Destroy: Thing }
  /** Says where a card goes when its current or next play ends. */
  | { SetDestination: [card: Thing, zone: string] }
  /** Shows a card to an entity, or else to everyone. */
  | { Reveal: [card: Thing, to?: Thing | null] }
  /** Moves a card to `play`, and queues a free play of it by SELF. */
  | { Play: Thing }
  /** Queues one more run of a card's script. */
  | { Replay: Thing }
  /** Makes cards of SELF's, in no zone, and gathers them. The result is how many. */
  | { Create: [kind: string, count: number] }
  /** Like `Create`, with different cards that have all those tags. */
  | { CreateAtRandom: [tags: string[], most: number] }
  /** Like `Create`, with copies of a card. */
  | { Copy: [card: Thing, count: number] }
  /** Makes a card a fresh one of another kind, in place. */
  | { Transform: [card: Thing, kind: string] }
  /** Makes a card its `Upgrade`. */
  | { Upgrade: Thing }
  /** Gathers a card or an entity, for the selector that the command sets. */
  | { Gather: Thing }
  /** Gathers selected cards at random. The result is how many. */
  | { PickAtRandom: number }
  /** Adds entities to SELF's side, and gathers them. The result is how many. */
  | { Summon: [kind: string, count: number] }
  /** The same for one copy of an entity. */
  | { SummonCopy: Thing }
  /** Ends a minion at once, with no window. */
  | { Dismiss: Thing }
  /** Brings one of the dead back with that much health. */
  | { Revive: [who: Thing, health: number] }
  /** Makes an entity a fresh one of another kind, in place. */
  | { Become: [who: Thing, kind: string] }
  /** Moves a minion to the end of SELF's row. */
  | { TakeControl: Thing }
  /** Moves a minion to that place in its row, from 1. */
  | { Place: [who: Thing, place: number] }
  /** Makes the intent at that place among its definition's, from 0, an entity's next. */
  | { SetIntent: [who: Thing, place: number] }
  /** Asks yes or no. The result is 1 for yes. */
  | { Ask: [who: Thing, prompt?: string | null] }
  /** Asks to pick among some cards, by default the selected ones, and gathers the picks. The result is how many. */
  | { Choose: [who: Thing, fewest: number, most: number, prompt?: string | null, among?: Thing[] | null] }
  /** The same among some entities, by default the target. */
  | { ChooseTargets: [who: Thing, fewest: number, most: number, prompt?: string | null, among?: Thing[] | null] }
  /** Asks for an order of some cards, by default the selected ones, and gathers them in it. */
  | { Arrange: [who: Thing, prompt?: string | null, among?: Thing[] | null] }
  /** Asks for one of a resource's named values. The result is its number. */
  | { ChooseValue: [who: Thing, counter: string, prompt?: string | null] }
  /** Asks for a whole number from one end to the other, which is the result. */
  | { ChooseNumber: [who: Thing, low: number, high: number, prompt?: string | null] }
  /** Asks for one of these options. The result is its number, from 1. */
  | { ChooseOption: [who: Thing, options: string[], prompt?: string | null] }
  /** The same for several. The result is how many. */
  | { ChooseOptions: [who: Thing, options: string[], fewest: number, most: number, prompt?: string | null] }
  /** The result is a number from one end to the other, from the game's own generator. */
  | { Roll: [low: number, high: number] }
  /** In a before-window, sets INTENSITY. */
  | { Modify: number }
  /** In a before-window, opens it again about another receiver. */
  | { Redirect: Thing }
  /** Opens a declared event's window about an entity. The result is its final amount. */
  | { Emit: [who: Thing, event: string, amount: number] }
  /** Tells the host something, through the delta. */
  | { Signal: [name: string, values?: Datum[] | null] }
  /** Puts something at a path in the game's own data. The result is 1 if that changed anything. */
  | { SetData: [path: Json[], value: Json] }
  /** Takes out what is at a path in the game's own data. The result is 1 if it was there. */
  | { RemoveData: Json[] }
  /** Ends the turn when the action is over, and says who goes next, if anyone but the usual. */
  | { EndTurn: Thing | null }
  /** Gives an entity another turn after the present one. */
  | { ExtraTurn: Thing }
  /** Takes an entity's next turn away. */
  | { SkipTurn: Thing }
  /** Turns the order of turns round. */
  | "Reverse"
  /** Makes an entity's side win. */
  | { Win: Thing }
  /** Puts an entity's side out. */
  | { Lose: Thing }
  /** Ends the game by score. */
  | "EndGame";

/** What an `Impact` is of: see the host's. */
export type Operation =
  /** Damage. */
  | "Damage"
  /** Health loss that is not damage. */
  | "HealthLoss"
  /** Healing. */
  | "Heal"
  /** A gain of that counter. */
  | { Gain: string }
  /** That counter is set to the amount. */
  | { Set: string }
  /** The amount is removed or paid from that counter. */
  | { Remove: string }
  /** Drawing cards. */
  | "Draw"
  /** Moving a card. */
  | "Move"
  /** EMIT of that event. */
  | { Emit: string }
  /** A play. */
  | "Play"
  /** Anything else that a command does. */
  | "Other";

/** The definition that a script belongs to. */
export type Origin =
  /** The engine itself. */
  | "Game"
  /** A script or an edit of the host's. */
  | "Host"
  /** A card or a status that the viewer cannot see. */
  | "Hidden"
  /** That card. */
  | { Card: string }
  /** That status. */
  | { Status: string }
  /** That rule. */
  | { Rule: string }
  /** That entity's own trigger. */
  | { Entity: string }
  /** The intent of that index. */
  | { Intent: number }
  /** That ability. */
  | { Ability: string };

/** How an encounter ended. */
export type Outcome =
  /** That side alone is left, or WIN has named it, or it has the best score. */
  | { Won: number }
  /** No side is left, or several have won, or the game has ended with no best score. */
  | "Draw"
  /** LOSE has put out the only side. */
  | "Defeat";

/** What may be written for a parameter. */
export type ParamKind =
  /** An expression. */
  | "Amount"
  /** A resource, a status or MAXHEALTH. */
  | "Counter"
  /** Any counter, HEALTH too. */
  | "CounterOrHealth"
  /** A status. */
  | "Status"
  /** A resource that has `Values`. */
  | "Values"
  /** A link. */
  | "Link"
  /** A quoted text. */
  | "Text"
  /** A zone's name. */
  | "Zone"
  /** A card's id. */
  | "Card"
  /** An entity's id. */
  | "Entity"
  /** An event that the content declares. */
  | "Event"
  /** One tag or more. */
  | "Tags"
  /** Any name. */
  | "Word"
  /** A selector of entities. */
  | "Entities"
  /** A selector of cards. */
  | "Cards"
  /** A selector of entities or of cards. */
  | "Things"
  /** One of these words. */
  | { Keyword: string[] };

/** The cards of a zone. */
export type Pile =
  /** Only how many there are. */
  | { Hidden: number }
  /** Top first. `None` lies face down. A `Stacked` zone has one card for each pile, in the order of the pack. */
  | { Open: (Card | null)[] };

/** Where in a zone a card arrives. */
export type Position =
  /** At a random place in a deck, and at the bottom of any other zone. */
  | "Usual"
  /** On top. */
  | "Top"
  /** At the bottom. */
  | "Bottom"
  /** At a random place. */
  | "Random";

/** The new value of the property of that name, of a `Card` or an `Entity`. */
export type Property =
  /** What players call it. */
  | { Name: string }
  /** Its live text. */
  | { Text: Text }
  /** All its modified values. */
  | { Modified: Record<string, number> }
  /** The live text of one of its `statuses`, unless it has lost that. */
  | { Status: [status: string, text?: Text | null] }
  /** A card's cost. */
  | { Cost: Record<string, number | null> }
  /** Why a card cannot be played. */
  | { Why: Refusal | null }
  /** What an entity will do next. */
  | { Intends: Intent | null };

/** What a handler asks about the game. It sees everything, as the host does. */
export type Query =
  /** Reads a counter as scripts do, with its modifiers. */
  | { Counter: [holder: Thing, counter: string] }
  /** Lists the cards in an entity's zone, top first. */
  | { Zone: [owner: Thing, zone: string] }
  /** Lists the members of a link. */
  | { Linked: [holder: Thing, link: string] }
  /** Lists every entity, living or dead, in the order they entered. */
  | "Entities"
  /** Lists what this statement's operations have made, drawn or picked so far. */
  | "Gathered"
  /** Tells what an entity or a card is. */
  | { About: Thing }
  /** Gives the number of the round. */
  | "Round"
  /** Gives what is at a path in the game's own data. Previews and bots find nothing in a part that is not open. */
  | { Data: Json[] };

/** What a `Question` is about. */
export type QuestionKind =
  /** An entity for FOE, ALLY or ANYONE, or any number of them for CHOOSETARGETS. */
  | "Entity"
  /** Some of the selected cards. */
  | "Cards"
  /** An option of CHOOSEONE or of a handler, or several. */
  | "Option"
  /** Whether to, for MAY. */
  | "YesOrNo"
  /** One of `Question::numbers`, for CHOOSENUMBER. */
  | "Number"
  /** All the candidates, which are cards, in the order wanted, for ARRANGE. */
  | "Order"
  /** One of the named values of `Question::counter`, as its number, for CHOOSEVALUE. */
  | "Value"
  /** A card or an ability to respond to `Question::occasion` with, or none. There may be no candidate. */
  | "Response";

/** The answer to a query. */
export type Reading =
  /** A whole number. */
  | { Number: number }
  /** Entities or cards. */
  | { Things: Thing[] }
  /** One of those. */
  | { About: About }
  /** A part of the game's own data. */
  | { Data: Json }
  /** Why there is no answer. */
  | { Failed: Failure };

/** What a token acts on. */
export type Recipient =
  /** An entity. */
  | { Entity: number }
  /** A card's place after the step, unless it is in no zone, and the card. */
  | { Card: [place: Place | null, card: Card] };

/** Sets something that is worked out rather than stored. */
export type Redraw =
  /** A property of the card with that handle, if the view has it. */
  | { Card: [handle: number, property: Property] }
  /** A property of an entity. */
  | { Entity: [number: number, property: Property] }
  /** The dead, in the order in which they died. */
  | { Fallen: number[] }
  /** The glossary, in another language. */
  | { Glossary: Glossary };

/** What a `Server` sends. The replies to a request end with one `Done`, `Failed` or `Error`. */
export type Reply =
  /** The game, in place of all earlier updates. */
  | { View: View }
  /** The statement that a step has fired. */
  | { Token: Token }
  /** What has changed. */
  | { Delta: Effect[] }
  /** What has happened, with the changes among it, for a viewer that has asked for that. */
  | { Events: Event[] }
  /** The open question, if the sender can answer it. */
  | { Question: Question }
  /** The actions that can be taken. */
  | { Legal: Offer[] }
  /** Those that cannot. */
  | { Refused: Offer[] }
  /** Each player with its score, such as `3.5` or `1/3`. */
  | { Scores: [number, string][] }
  /** What an action would change. */
  | { Preview: Preview }
  /** The game, for `Load`. */
  | { Saved: string }
  /** The action that was under way in a save that has opened just before it, to take again. */
  | { Dropped: Action }
  /** An entity, for the `saved` of a setup. */
  | { Exported: Json }
  /** Each card's place in the host's view, with its key. */
  | { Keys: [Place, string][] }
  /** The place of a card, unless it is in no zone or there is none. */
  | { Found: Place | null }
  /** What is wrong or doubtful in a pack. */
  | { Diagnostics: Diagnostic[] }
  /** The packs, by name. */
  | { Packs: OpenPack[] }
  /** The games, by name. */
  | { Games: OpenGame[] }
  /** The state, or a part of it. */
  | { Inspected: Json }
  /** The value of an expression, such as `3.5` or `1/3`. What is true is 1. */
  | { Evaluated: string }
  /** A pack's definitions. */
  | { Description: Description }
  /** What a bot would do. */
  | { Advice: Advice }
  /** The game's recording, for `Watch` and `Verify`. */
  | { Recorded: string }
  /** Each action and edit of a replay. */
  | { Watched: Told[] }
  /** Whether a replay still goes the same way. */
  | { Verified: Verdict }
  /** The request was carried out, but not as it might have been. */
  | { Warning: string }
  /** The request was carried out, and the game waits for this. */
  | { Done: Waiting }
  /** Why the request was refused. */
  | { Failed: Failure }
  /** The message alone, which text has in place of `Failed` until `Codes` is sent. */
  | { Error: string };

/** What a host or a player asks of a `Server`. */
export type Request =
  /** Has that request's words in the language with this tag. */
  | { In: [tag: string, request: Request] }
  /** Makes that request one about the game of this name, in place of `main`. */
  | { On: [game: string, request: Request] }
  /** Has that request use the pack of this name, in place of its game's or `main`. */
  | { With: [pack: string, request: Request] }
  /** Lets that request open a save, a replay or a saved entity without the mods of these names. */
  | { Without: [mods: string[], request: Request] }
  /** Makes that request this player's. It goes inside the other wrappers. */
  | { As: [player: number, request: Request] }
  /** Has `Failed` sent from now on in place of `Error`, or no longer. */
  | { Codes: boolean }
  /**
   * Loads a pack under a name, from the text of each of its files by path, with any mods over it, each as its name
   * and its files. Games go on with the content they have.
   */
  | { Pack: [name: string, files: Record<string, string>, mods?: [string, Record<string, string>][] | null] }
  /** Gives the `Diagnostics` of such files, with those of their card tests and translations, and keeps nothing. */
  | { Check: [files: Record<string, string>, mods?: [string, Record<string, string>][] | null] }
  /** Forgets the pack of that name. Its games go on. */
  | { Unload: string }
  /** Lists the packs. */
  | "Packs"
  /** Lists the pack's definitions with their rules text, or only those with that id. */
  | { Describe: string | null }
  /** Sets a game up from an encounter and a seed, by default the first and a random one. */
  | { New: [encounter?: string | null, seed?: number | string | null] }
  /** Sets a game up with entities, counters and cards of the host's choosing. */
  | { SetUp: Setup }
  /** Opens a save. */
  | { Load: string }
  /** Gives `Saved`. */
  | "Save"
  /** Copies the game to that name, with its undo history. */
  | { Copy: string }
  /** Forgets the game. */
  | "Close"
  /** Lists the games. */
  | "Games"
  /** Gives the whole view again. */
  | "View"
  /** Starts the sender's updates afresh, with `Events` in place of `Token` and `Delta`, or with those again. */
  | { Events: boolean }
  /** Only collects the updates that wait. */
  | "Poll"
  /** Lists the actions that can be taken. */
  | "Legal"
  /** Lists those that cannot, each with its reason. */
  | "Refused"
  /** Lists the scores that the sender may know. */
  | "Scores"
  /** Gives what an action would change. */
  | { Preview: Action }
  /** Runs an action to its end, stopping at each question. */
  | { Act: Action }
  /** Begins an action, which then waits for `Step` or `Resolve`. */
  | { Begin: Action }
  /** Goes on to the next token or change. */
  | "Step"
  /** Goes on as after `Act`. */
  | "Resolve"
  /** Picks among the candidates of the sender's question, from 0. */
  | { Answer: number[] }
  /** Abandons the action under way. */
  | "Cancel"
  /** Takes back the latest action or edit. */
  | "Undo"
  /** Makes it again. */
  | "Redo"
  /** Asks a bot what it would do for the player that the game waits for, by default with a random seed. */
  | { Advise: [bot: Bot, seed?: number | string | null] }
  /** Makes those edits in order, all or none. */
  | { Edit: Edit[] }
  /** Gives the state as a save holds it, or the part at that path. */
  | { Inspect: string | null }
  /** Changes that tree, and makes the game what it then says, as one edit. */
  | { EditInspected: TreeEdit[] }
  /** Works out an expression with that entity as SELF. */
  | { Evaluate: [me: number, expression: string] }
  /**
   * Gives an entity as it goes on to its next game, with what the pack says lasts, or else with just those counters.
   */
  | { Export: [entity: number, counters?: string[] | null] }
  /** Lists the key of each card that is in a zone. */
  | "Keys"
  /** Gives the place of that entity's card with that key, wherever the fight has taken it. */
  | { Find: [owner: number, key: string] }
  /** Starts recording the game afresh, or stops and forgets the recording. */
  | { Record: boolean }
  /** Gives `Recorded`: the recording so far. */
  | "Replay"
  /** Tells what happens in a replay, without running a script. */
  | { Watch: string }
  /** Runs a replay's actions again, and tells the first difference. */
  | { Verify: string };

/** A selector that a command sets. */
export type Sets =
  /** `CARDS`. */
  | "Selection"
  /** `CARDS`, as cards that are in no zone yet. */
  | "NewCards"
  /** `DRAWN`. */
  | "Drawn"
  /** `SUMMONED`. */
  | "Summoned"
  /** `TARGET`. */
  | "Target";

/** Whether a `Diagnostic` stops a pack from loading. */
export type Severity =
  /** The pack or script cannot be used. */
  | "error"
  /** It is legal, but surely not what was meant. */
  | "warning"
  /** Nothing need be wrong, but a file was passed over. */
  | "note";

/** Why a `Preview` does not tell all that will happen. */
export type Stop =
  /** It does: it reaches the action's end, and leaves nothing untold. */
  | "Finished"
  /** A question comes. */
  | "Question"
  /** Chance decides. */
  | "RandomDraw"
  /** A card or a counter that the player cannot see does. */
  | "HiddenCard";

/** An entity or a card, by the number that it has for the whole game. */
export type Thing =
  /** An entity. */
  | { Entity: number }
  /** A card. Its number is not the handle that it has in a view. */
  | { Card: number };

/**
 * A change to the inspected state. A path is keys and positions with a dot between, such as `Entities.1.Health`.
 */
export type TreeEdit =
  /** Puts a value at a path, which may end in a new key or the position after a list's last. `""` is the whole. */
  | { Set: [path: string, value: Json] }
  /** Takes out what is at a path. */
  | { Remove: string };

/**
 * What may change in more ways than a `Preview` tells. `least` and `most` are what a number can have come to where
 * the preview ends.
 */
export type Untold =
  /** An entity's counter as it is stored, health too. */
  | { Counter: { entity: number, counter: string, least: number, most: number } }
  /** Which cards lie in a zone, in what order, or what becomes of them. Its number is how many. */
  | { Zone: { owner: number, zone: string, least: number, most: number } }
  /** Whether an entity lives. */
  | { Life: number }
  /** An entity's next intent. */
  | { Intent: number }
  /** How the encounter ends, or whether it does. */
  | "Outcome"
  /** Anything else, such as a summoning or a signal. */
  | "Other";

/** What a game waits for. */
export type Waiting =
  /** The action `Start`. */
  | "Start"
  /** An action of that player's. */
  | { Turn: number }
  /** That player's answer. */
  | { Answer: number }
  /** `Step` or `Resolve`. */
  | "Step"
  /** Nothing: it has its outcome. */
  | "Over"
  /** The action `Run`: it is between fights, with a hero who is no player. */
  | "Run"
  /** There is no game, and the request needed none. */
  | "NoGame";

/** How a `Play` comes about. */
export type Way =
  /** By an action, or as an intent. */
  | "Usual"
  /** As a response. */
  | "Response"
  /** By PLAY. */
  | "Free"
  /** By REPLAY. */
  | "Replay";
