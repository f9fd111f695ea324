# Written by bindings/generate.sh from protocol/schema.json.
# fmt: off

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar

from . import protocol as p
from ._messages import Message

__all__ = ["Ability", "About", "Action", "ActsOn", "Advice", "Bot", "Candidate", "Card", "CardSetup", "Cause", "Change", "Code", "Culprit", "Cx", "Datum", "DefinedIntent", "Definition", "Description", "Diagnostic", "Difference", "Edit", "Effect", "Entity", "EntitySetup", "Event", "FailedCommand", "Failure", "Glossary", "Impact", "Intent", "IntentAmount", "Link", "Mark", "Member", "NamedValue", "Next", "Occasion", "Offer", "Op", "OpenGame", "OpenPack", "Operation", "Origin", "Outcome", "Param", "ParamKind", "Piece", "Pile", "Place", "Play", "Position", "Preview", "Property", "Query", "Question", "QuestionKind", "Reading", "Recipient", "Redraw", "Refusal", "Reminder", "Reply", "Request", "Sets", "Setup", "Severity", "Spec", "Stop", "Term", "Text", "Thing", "Token", "Told", "ToldEffect", "TreeEdit", "Trigger", "Untold", "Verdict", "View", "Waiting", "Way"]

@dataclass(frozen=True)
class Ability(Message):
    """An ability, as one holder has it for one card or for none."""
    holder: int
    """The entity that holds it, or that owns the card which does. The table holds a rule for the game."""
    card: p.Place | None = ...
    """The card that it concerns."""
    id: str = ...
    """Its id. It is empty if it would tell of a hidden card or status."""

@dataclass(frozen=True)
class About(Message):
    """An entity or a card."""
    kind: str
    """The id of its definition."""
    tags: Sequence[str]
    """Its definition's tags."""
    owner: p.Thing
    """The entity itself, or the card's owner. The next four are about that entity."""
    side: int
    """Its side, from 1. The table has 0."""
    alive: bool
    """Whether it has not died."""
    player: bool
    """Whether the host drives it."""
    minion: bool
    """Whether it is a minion."""
    zone: str | None = ...
    """A card's zone, if it is in one."""

@dataclass(frozen=True)
class Card(Message):
    """
    A card that the viewer can see. In a `View` and a question its numbers are live. In a change and a token it reads as
    printed, and the delta's redraws bring what differs.
    """
    kind: str
    """Its definition's id."""
    cost: Mapping[str, int | None] = ...
    """By resource. `None` is X, or an amount that is not known."""
    count: int | None = ...
    """How many cards its pile has, if it is the first of several in a `Stacked` zone."""
    counters: Mapping[str, int] = ...
    """Those that the viewer can see and are not 0, as stored."""
    grants: int = ...
    """How many grants it has gained."""
    handle: int | None = ...
    """
    The viewer's own number for it, which it keeps for as long as it lies in sight. One that is only shown has none.
    """
    modified: Mapping[str, int] = ...
    """The counters that modifiers make read otherwise than they are stored. See `Card::counter`."""
    name: str = ...
    """What players call it."""
    owner: int | None = ...
    """Whose it is, if it lies in a shared zone and is not the table's."""
    script: str | None = ...
    """The token text that the host gave it in place of its definition's."""
    silenced: bool = ...
    """Whether it has lost its definition's triggers, modifiers and abilities."""
    statuses: Mapping[str, p.Text] = ...
    """The text of each of its counters that is a status."""
    text: p.Text = ...
    """Its rules text."""
    values: Mapping[str, str] = ...
    """The id of the named value that each of those is, if it is one."""
    why: p.Refusal | None = ...
    """Why it cannot be played, if it is in the viewer's hand and the viewer can know of a reason."""

@dataclass(frozen=True)
class CardSetup(Message):
    """A card as it will enter a game."""
    kind: str
    """The id of its definition."""
    count: int | None = ...
    """How many there are, if not one."""
    counters: Mapping[str, int] = ...
    """Those to set."""
    key: str | None = ...
    """What the host knows it by, from fight to fight. Of several, the first has it."""
    script: str | None = ...
    """Token text in place of its definition's."""

@dataclass(frozen=True)
class Cause(Message):
    """A script, and the entity that ran it."""
    origin: p.Origin
    actor: int | None = ...

@dataclass(frozen=True)
class Culprit(Message):
    """The status, rule, card or entity behind a refusal."""
    origin: p.Origin
    """Its definition."""
    name: str
    """What players call it."""
    holder: int
    """The entity that it is, that has it, or whose card does."""

@dataclass(frozen=True)
class Cx(Message):
    """
    A statement, for one of its recipients. Each argument is under its parameter's name, unless it was left out.
    """
    me: p.Thing
    """SELF."""
    who: p.Thing
    """The recipient. For a command that acts on nothing, it is SELF."""
    amounts: Mapping[str, float]
    """The amounts, unrounded."""
    wholes: Mapping[str, int]
    """The same, rounded as the pack says."""
    names: Mapping[str, str]
    """The ids, words and texts."""
    tags: Mapping[str, Sequence[str]]
    """The tags."""
    things: Mapping[str, Sequence[p.Thing]]
    """The members of a selector, dead ones too."""
    selection: Sequence[p.Thing]
    """The selected cards."""
    stage: int
    """How many times the handler has returned `Call` for this recipient."""
    last: int
    """The result of the last operation of the latest `Call`."""
    picks: Sequence[p.Thing]
    """The entities or cards that were picked, if that was a question."""
    options: Sequence[int]
    """The options that were picked, from 1."""
    memory: Sequence[int]
    """The numbers that a `Call` has kept. They start as 0."""
    intensity: float | None = ...
    """In a trigger, the event's amount."""

@dataclass(frozen=True)
class DefinedIntent(Message):
    """One of an entity's `Intents`."""
    name: str
    """What players call it."""
    text: str
    """Its rules text."""
    reminders: Sequence[p.Reminder] = ...
    """What the text's keywords stand for, and what it summons."""
    weight: int | None = ...
    """It has none if the entity takes its intents in turn."""

@dataclass(frozen=True)
class Definition(Message):
    """One thing that a pack defines."""
    id: str
    """What scripts and requests call it."""
    name: str
    """What players call it."""
    tags: Sequence[str]
    """The names of its tags."""
    text: str
    """Its rules text, as printed."""
    abilities: Sequence[p.Definition] = ...
    """The abilities that it gives."""
    cost: str | None = ...
    """A card's or an ability's cost, in words."""
    data: Any = ...
    """Its `Data`, with what it inherits."""
    intents: Sequence[p.DefinedIntent] | None = ...
    """An entity's intents."""
    plural: str | None = ...
    """What players call several of a resource, if that is not its name."""
    properties: str = ...
    """Its bounds, its visibility and the like, in words."""
    reminders: Sequence[p.Reminder] = ...
    """What the text's keywords stand for, and what it summons."""
    resets: bool = ...
    """Whether a resource has `Resets`."""
    shared: bool = ...
    """Whether a resource is the table's."""
    sides: Sequence[Sequence[str]] = ...
    """The ids of the entities on each of an encounter's sides."""
    stats: str | None = ...
    """An entity's health and counters, in words."""
    upgrade: str | None = ...
    """The id of the card that a card upgrades to."""
    values: Sequence[p.NamedValue] = ...
    """A resource's named values, which stand for 1, 2 and so on."""

@dataclass(frozen=True)
class Description(Message):
    """What a pack defines, each kind in the pack's order."""
    cards: Sequence[p.Definition]
    """The cards."""
    statuses: Sequence[p.Definition]
    """The statuses."""
    rules: Sequence[p.Definition]
    """The rules."""
    entities: Sequence[p.Definition]
    """The entities."""
    aliases: Sequence[p.Definition] = ...
    """The aliases that have `Data`."""
    encounters: Sequence[p.Definition] = ...
    """The encounters."""
    events: Sequence[p.Definition] = ...
    """The events that have `Data`."""
    links: Sequence[p.Definition] = ...
    """The links."""
    resources: Sequence[p.Definition] = ...
    """The resources."""
    score: str = ...
    """How players are scored, in words."""
    tags: Sequence[p.Definition] = ...
    """The tags that have `Data`."""
    zones: Sequence[p.Definition] = ...
    """The zones."""

@dataclass(frozen=True)
class Diagnostic(Message):
    """A mistake, a warning or a note. What concerns no text has no place."""
    severity: p.Severity
    """Whether it stops the pack from loading."""
    message: str
    """What is wrong."""
    cell: str | None = ...
    """The cell of a sheet, such as `D7`. Lines and columns then count in that."""
    column: int | None = ...
    """In characters, from 1."""
    end_column: int | None = ...
    """Just after its last character."""
    end_line: int | None = ...
    """Where it ends."""
    file: str | None = ...
    """The file's path."""
    hint: str | None = ...
    """How to mend it."""
    line: int | None = ...
    """Where it starts, from 1."""
    mod: str | None = ...
    """The name of the mod that it is in, or else that has caused it."""
    suggestion: str | None = ...
    """What mends it, in place of the text between those."""
    tab: str | None = ...
    """The tab of a workbook."""

@dataclass(frozen=True)
class Difference(Message):
    """An action of a replay that now goes another way."""
    number: int
    """Its place in the replay, from 1."""
    action: str
    """What it is."""
    message: str
    """The first thing that differs."""

@dataclass(frozen=True)
class Effect(Message):
    """Changes in a row that have one cause."""
    by: p.Cause
    """Their cause."""
    changes: Sequence[p.Change]
    """The changes."""
    redraws: Sequence[p.Redraw] = ...
    """The live values that differ after them. Only an effect that has some can be without changes."""
    undoes: bool = ...
    """Whether they take back earlier ones. A signal among them is then withdrawn."""

@dataclass(frozen=True)
class Entity(Message):
    """A player, a foe, a minion or the table."""
    kind: str
    """Its definition's id."""
    side: int
    """Its side, from 1. The table has 0, and holds all that is shared."""
    counters: Mapping[str, int] = ...
    """
    Those that the viewer can see and are not 0, with `HEALTH` and `MAXHEALTH`. They are as stored, since a modifier may
    be a hidden card's, but `MAXHEALTH` has the modifiers that health has followed.
    """
    dead: bool = ...
    """Whether it has died."""
    intends: p.Intent | None = ...
    """What it will do next."""
    intent: int | None = ...
    """Which of its definition's intents is next, from 0."""
    minion: bool = ...
    """Whether it is a minion, and so uses the zones of its side's first entity."""
    modified: Mapping[str, int] = ...
    """The counters that modifiers make read otherwise than they are stored. See `Entity::counter`."""
    name: str = ...
    """What players call it."""
    order: int | None = ...
    """What a minion sorts by in its row, if not by its number."""
    player: bool = ...
    """Whether the host drives it."""
    silenced: bool = ...
    """Whether it has lost its definition's triggers, modifiers and abilities."""
    skips: int = ...
    """How many turns it will skip."""
    statuses: Mapping[str, p.Text] = ...
    """The live text of each of its counters that is a status."""
    text: p.Text = ...
    """The live text of its own triggers, modifiers and abilities."""
    values: Mapping[str, str] = ...
    """The id of the named value that each of those is, if it is one."""
    zones: Mapping[str, p.Pile] = ...
    """Those that hold cards."""

@dataclass(frozen=True)
class EntitySetup(Message):
    """An entity as it will enter a game. It has either a `kind` or `saved`."""
    counters: Mapping[str, int] = ...
    """Those to set, `HEALTH` and `MAXHEALTH` too."""
    kind: str | None = ...
    """The id of its definition."""
    saved: Any = ...
    """An entity from an earlier game."""
    zones: Mapping[str, Sequence[p.CardSetup]] = ...
    """The cards of these zones, top first, in place of those that it had there."""

@dataclass(frozen=True)
class FailedCommand(Message):
    """A game's own command, value or selector that has failed an action."""
    name: str
    """Its name, which is empty if the sender may not know it."""
    code: str
    """Its own code for the error, or else `panic`, `data`, `hidden`, `invalid` or `exception`."""

@dataclass(frozen=True)
class Failure(Message):
    """Why a request was refused. Nothing has changed."""
    code: p.Code
    """What kind of refusal it is."""
    message: str
    """It in words, which may change from release to release."""
    command: p.FailedCommand | None = ...
    """With the code `Command`, which one failed and why."""
    culprit: p.Culprit | None = ...
    """The status, rule, card or entity that forbids an action, if the sender may know it."""
    diagnostics: Sequence[p.Diagnostic] = ...
    """With the code `Mistakes`, those of the pack, the script or the expression."""
    missing_mods: Sequence[str] = ...
    """With the code `MissingMods`, their names."""

@dataclass(frozen=True)
class Glossary(Message):
    """What players call the pack's counters and zones, by their ids."""
    language: str
    """The tag of the language that it and its view are in."""
    counters: Mapping[str, p.Term]
    """Those that the viewer could ever see."""
    zones: Mapping[str, str]
    """The name of each zone."""

@dataclass(frozen=True)
class Impact(Message):
    """What came of an operation: see the host's."""
    operation: p.Operation
    """What was done."""
    recipient: p.Recipient
    """Whom it was meant for."""
    meant: str
    """The amount that the script gave it, such as `4`, `3.5` or `7/3`."""
    amount: str
    """
    The amount after the before-windows. Where something hidden might have heard those, it is just the result.
    """
    cancelled: bool = ...
    """Whether a trigger or a response that the viewer can see cancelled it."""
    redirected: int | None = ...
    """The entity that it reached instead."""
    result: int | None = ...
    """What it came to. A player is not told that of `Other`."""

@dataclass(frozen=True)
class Intent(Message):
    """An entity's next intent, with the numbers that it would give now."""
    amounts: Sequence[p.IntentAmount] = ...
    """Those of its commands, in the order of its script."""
    hits: int | None = ...
    """The `times` of all the damage that it deals to others, if those are known."""
    name: str = ...
    """Its `Name`, or nothing."""
    tags: Sequence[str] = ...
    """Its tags."""
    text: p.Text = ...
    """Its live text."""

@dataclass(frozen=True)
class IntentAmount(Message):
    """One amount of one statement of an `Intent`."""
    command: str
    """The command's full name."""
    amount: int | None = ...
    """The number that the live text has. Where that has a formula, there is none."""
    counter: str | None = ...
    """The counter that the statement names."""
    on: Sequence[int] | None = ...
    """The entities that it is for, unless chance or a secret decides, or it is for cards."""
    times: int | None = ...
    """
    How often each of them gets it if nobody dies meanwhile, or without them how often the statement fires. It is 0
    where a requirement fails, and there is none if chance or a secret decides.
    """

@dataclass(frozen=True)
class Link(Message):
    """A link: its holder, its id, and those of its members that the viewer can see, in their order."""
    holder: p.Member
    link: str
    members: Sequence[p.Member]

@dataclass(frozen=True)
class NamedValue(Message):
    """One of a resource's `Values`."""
    id: str
    """What scripts call it."""
    name: str
    """What players call it."""

@dataclass(frozen=True)
class Occasion(Message):
    """An event that a question interrupts, as far as the viewer may know it."""
    window: str
    """The window that is open."""
    source: int
    """SOURCE."""
    text: str
    """In words."""
    amount: str | None = ...
    """INTENSITY, such as `4` or `7/2`, unless a secret may have had a part in it."""
    card: tuple[p.Place | None, p.Card] | None = ...
    """CARD with its place, if there is just one and the viewer can see it."""
    counter: str | None = ...
    """The counter that changes, unless it is hidden."""
    target: int | None = ...
    """TARGET."""

@dataclass(frozen=True)
class Offer(Message):
    """An action that is legal, or else refused."""
    action: p.Action
    """What to send back to take it."""
    ability: p.Ability | None = ...
    """The ability, if it uses one."""
    cost: Mapping[str, int | None] = ...
    """A card's or an ability's cost now, by resource. `None` is X."""
    culprit: p.Culprit | None = ...
    """What is behind that, if a status, a rule, a card or an entity is."""
    name: str = ...
    """What players call the card, the status or the ability."""
    reminders: Sequence[tuple[str, str]] = ...
    """What the text's keywords stand for and what it summons, each as a term and its text."""
    text: str = ...
    """Its rules text."""
    why: str = ...
    """Why it is refused, if it is."""

@dataclass(frozen=True)
class OpenGame(Message):
    """A game that a server keeps."""
    name: str
    """What `On` calls it."""
    pack: str
    """The name that its pack had."""
    waiting: p.Waiting
    """What it waits for."""

@dataclass(frozen=True)
class OpenPack(Message):
    """A pack that a server keeps."""
    name: str
    """What `With` calls it."""
    fingerprint: str
    """What its saves and replays have as their `Content`."""
    languages: Sequence[str]
    """The tags that `In` takes."""
    mods: Sequence[str] = ...
    """The names of its mods, in order."""

@dataclass(frozen=True)
class Param(Message):
    """A parameter of a command."""
    name: str
    """What the handler, the rules text and error messages call it."""
    default: int | None = ...
    """The amount that scripts mean by leaving it out."""
    kind: p.ParamKind | None = ...
    """What may be written for it, by default an amount."""
    optional: bool = ...
    """Whether scripts may leave it out."""

@dataclass(frozen=True)
class Piece(Message):
    """A stretch of a `Text`, and what it stands for unless it is plain."""
    text: str
    mark: p.Mark | None = ...

@dataclass(frozen=True)
class Place(Message):
    """Where a card is. A hidden zone has no positions, so that no card can be followed through it."""
    owner: int
    zone: str
    index: int | None = ...

@dataclass(frozen=True)
class Play(Message):
    """Who plays what at whom."""
    by: p.Cause
    """What is played, and by whom. Of another's face-down card, only that is told."""
    ability: p.Ability | None = ...
    """The ability, if it is one."""
    card: tuple[p.Place | None, p.Card] | None = ...
    """The card with its place, if it is one."""
    name: str = ...
    """What players call the card or the ability. An intent has its entity's name."""
    target: int | None = ...
    """The answer to its opening question."""
    way: p.Way = ...
    """How it comes to be played."""

@dataclass(frozen=True)
class Preview(Message):
    """A preview, as one viewer sees it."""
    delta: Sequence[p.Effect]
    """What the action is sure to change. It applies to the viewer's view."""
    stop: p.Stop
    """Why it stops short, or else why it leaves something untold."""
    stops_short: bool = ...
    """Whether it stops before the action's end, so that anything may follow."""
    untold: Sequence[p.Untold] = ...
    """What it has gone past without telling it."""

@dataclass(frozen=True)
class Question(Message):
    """What a game is waiting to be told. `Game::answer_as` takes indexes into its candidates."""
    asked: int
    """The player who must answer."""
    by: p.Cause
    """The script that asks."""
    kind: p.QuestionKind
    """What it is about."""
    fewest: int
    """The fewest candidates to pick."""
    most: int
    """The most."""
    candidates: Sequence[p.Candidate]
    """Cards are sorted by place and then by id, so that their order tells nothing of a hidden zone's."""
    interrupts: p.Occasion | None = ...
    """The event that it interrupts, if it asks for a response or a trigger that the viewer can see asks it."""
    numbers: tuple[int, int] | None = ...
    """
    The lowest and the highest, if it asks for a number. Those from one to the other are then its candidates, which are
    not listed: index 0 is the lowest.
    """
    occasion: p.Occasion | None = ...
    """The event, if it asks for a response. No pick passes, and there may be no candidate."""
    options: Sequence[str] = ...
    """Each candidate in words."""
    ordered: bool = ...
    """Whether the order of the picks is the answer, with the first on top."""
    prompt: str = ...
    """What it asks, in words."""

@dataclass(frozen=True)
class Refusal(Message):
    """Why a card cannot be played."""
    text: str
    """In words."""
    culprit: p.Culprit | None = ...
    """What is behind it, if anything is."""

@dataclass(frozen=True)
class Reminder(Message):
    """What a word of a rules text stands for."""
    term: str
    """The word."""
    text: str
    """What it stands for."""

@dataclass(frozen=True)
class Setup(Message):
    """Who is in a game when it begins."""
    between_fights: p.EntitySetup | None = ...
    """In place of an encounter, the hero of a game between fights, for a reward, a shop or a rest."""
    data: Mapping[str, Any] = ...
    """Parts of the game's own data by name, each in place of what is declared."""
    encounter: str | None = ...
    """The encounter whose table and entities it has, if any."""
    entities: Sequence[tuple[int, p.EntitySetup]] = ...
    """Those that enter after the encounter's, each with its side."""
    leaders: Sequence[tuple[int, p.EntitySetup]] = ...
    """Each side of the encounter, from 1, with an entity to take the place of its first."""
    seed: int | None = ...
    """By default a random one."""

@dataclass(frozen=True)
class Spec(Message):
    """A command's names, parameters, recipients and words."""
    name: str
    """What scripts call it."""
    acts_on: p.ActsOn | None = ...
    """Whom it acts on. Without this it runs once."""
    aims_cards: bool = ...
    """Whether it plays the selected cards at the target."""
    also: Sequence[str] = ...
    """Its other names."""
    at_random: bool = ...
    """Whether chance decides what it does, so that it cannot be part of a `Pay`."""
    cards_too: bool = ...
    """Whether `who` may be cards as well as entities."""
    dead_too: bool = ...
    """Whether it runs for dead recipients too."""
    help: str | None = ...
    """What it does, for the reference."""
    params: Sequence[p.Param] = ...
    """Its parameters, without `who`."""
    places_cards: bool = ...
    """Whether it puts the selected cards in a zone, or to some other use."""
    result: str | None = ...
    """What RESULT counts after it. Without this it leaves RESULT as it is."""
    says: Sequence[str] = ...
    """The English of its prompts, options and errors, for translators."""
    sets: p.Sets | None = ...
    """The selector that it leaves holding what its operations made, drew or picked."""
    text: str | None = ...
    """Its rules text, such as `Deal {n damage} {to who}`."""

@dataclass(frozen=True)
class Term(Message):
    """A resource or a status."""
    name: str
    """What players call it."""
    text: p.Text = ...
    """A status's text as it is printed."""
    values: Sequence[str] = ...
    """What players call each of its named values, from the one that is 1."""

@dataclass(frozen=True)
class Text(Message):
    """Rules text in pieces. It prints as one paragraph."""
    pieces: Sequence[p.Piece] = ...
    """Together they are the whole text."""
    reminders: Sequence[tuple[str, Sequence[p.Piece]]] = ...
    """What its keywords stand for and what it summons, each as a term and its text."""

@dataclass(frozen=True)
class Token(Message):
    """A statement that has fired."""
    command: str
    """The command's main name."""
    text: str
    """Its token text."""
    by: p.Cause
    """The script that it is part of."""
    on: Sequence[tuple[p.Recipient, Sequence[str]]] = ...
    """
    The recipients that the viewer can see, each with its amounts, such as `4`, `3.5` or `7/3`. In a pack with hidden
    counters there is none, once the script has met a secret.
    """

@dataclass(frozen=True)
class Told(Message):
    """One action or edit of a replay, in English words."""
    action: str
    """What was done, such as `hero plays strike at slime`."""
    answers: Sequence[Sequence[str]]
    """The picks of each answer."""
    effects: Sequence[p.ToldEffect]
    """What came of it."""

@dataclass(frozen=True)
class ToldEffect(Message):
    """Changes in a row with one cause, in English words."""
    cause: str
    """The script, and who ran it."""
    changes: Sequence[str]
    """A line for each."""
    statement: str | None = ...
    """The statement's token text."""

@dataclass(frozen=True)
class Trigger(Message):
    """A trigger that runs."""
    by: p.Cause
    """Whose it is."""
    window: str
    """What set it off."""
    card: tuple[p.Place | None, p.Card] | None = ...
    """The card that holds it, with its place."""
    name: str = ...
    """What players call the card, status, rule or entity that has it."""

@dataclass(frozen=True)
class Verdict(Message):
    """Whether a replay still goes the same way."""
    ok: bool
    """Whether it does."""
    same_content: bool
    """Whether it was recorded with this content."""
    actions: int
    """How many actions and edits it has."""
    difference: p.Difference | None = ...
    """The first that differs."""

@dataclass(frozen=True)
class View(Message):
    """A game as one viewer sees it. `View::apply` keeps it up to date."""
    round: int
    """From 1; it is 0 until the encounter starts."""
    entities: Sequence[p.Entity]
    """Each at the index of its number."""
    data: Any = ...
    """The game's own data, as a map of its parts. A player has only those that are open."""
    extra_turns: Sequence[int] = ...
    """Whose extra turns wait, from the next."""
    fallen: Sequence[int] = ...
    """The dead, in the order in which they died."""
    glossary: p.Glossary | None = ...
    """The names of counters and zones."""
    links: Sequence[p.Link] = ...
    """Those of which the viewer can see the holder and a member, in order."""
    next: int | None = ...
    """Whom ENDTURN has named to go after those."""
    outcome: p.Outcome | None = ...
    """How the encounter ended, once it has."""
    reversed: bool = ...
    """Whether turn order runs from the last entity to the first."""
    stocked: Mapping[str, Sequence[str]] = ...
    """The piles that each open, shared and `Stacked` zone started with, so that an empty one can be drawn."""
    turn: int | None = ...
    """Whose turn it is."""

class Action(Message):
    """An action as a client names it. The last value of each is its target, if it has one."""

    Start: ClassVar[p.Action]
    """Starts the encounter. Only the host may."""

    @dataclass(frozen=True)
    class Play(p.Action):
        """Plays the card at that index of the current player's hand."""
        index: int
        target: int | None = ...

    @dataclass(frozen=True)
    class Activate(p.Action):
        """Activates an entity's status."""
        holder: int
        status: str
        target: int | None = ...

    EndTurn: ClassVar[p.Action]
    """Ends the turn."""

    @dataclass(frozen=True)
    class Run(p.Action):
        """Runs token text with that entity as SELF. Only the host may."""
        me: int
        script: str
        target: int | None = ...

    @dataclass(frozen=True)
    class Use(p.Action):
        """Uses the current player's ability of that index, which its offer gives."""
        index: int
        target: int | None = ...


class ActsOn(str, Enum):
    """Whom a command acts on. All but `Selection` add a last, optional parameter `who`."""

    ME = "Me"
    """On `who`, or else on SELF."""
    TARGET = "Target"
    """On `who`, or else on the target, which the script must have set."""
    TARGET_OR_FOE = "TargetOrFoe"
    """Like `Target`, but with no target set it acts on FOE, except in a trigger."""
    TARGET_OR_ME = "TargetOrMe"
    """Like `Target`, but with no target set it acts on SELF, except in a trigger."""
    CHOOSER = "Chooser"
    """On the first of `who` that is alive, or else on SELF."""
    SELECTION = "Selection"
    """On each selected card."""

class Advice(Message):
    """What a bot would do. It is written as the request that does it."""

    @dataclass(frozen=True)
    class Act(p.Advice):
        """Take this action."""
        action: p.Action

    @dataclass(frozen=True)
    class Answer(p.Advice):
        """Pick these candidates."""
        picks: Sequence[int]


class Bot(Message):
    """One of the bots."""

    Random: ClassVar[p.Bot]
    """Does anything legal."""

    Greedy: ClassVar[p.Bot]
    """Looks one action ahead."""

    @dataclass(frozen=True)
    class Search(p.Bot):
        """Plays out at most that many games, by default 200."""
        iterations: int | None = ...

    @dataclass(frozen=True)
    class Strategy(p.Bot):
        """Follows the pack's strategy of that id."""
        id: str


class Candidate(Message):
    """Something to pick."""

    @dataclass(frozen=True)
    class Entity(p.Candidate):
        """An entity."""
        number: int

    @dataclass(frozen=True)
    class Card(p.Candidate):
        """A card's place, unless it is in no zone, and the card, which is shown even if it is hidden."""
        place: p.Place | None
        card: p.Card

    @dataclass(frozen=True)
    class Option(p.Candidate):
        """An option of CHOOSEONE, from 1, and its rules text."""
        number: int
        text: str

    Yes: ClassVar[p.Candidate]
    """Yes."""

    No: ClassVar[p.Candidate]
    """No."""

    @dataclass(frozen=True)
    class Value(p.Candidate):
        """A named value of CHOOSEVALUE: its number, its id, and what players call it."""
        number: int
        id: str
        name: str

    @dataclass(frozen=True)
    class Ability(p.Candidate):
        """An ability to respond with, and its words."""
        ability: p.Ability
        text: str


class Change(Message):
    """One change to a view. Each gives the new value."""

    @dataclass(frozen=True)
    class Counter(p.Change):
        """An entity's counter."""
        entity: int
        counter: str
        value: int

    @dataclass(frozen=True)
    class Moved(p.Change):
        """
        A card left one place, then arrived at another, where it looks like this. `None` is a place in no zone. A pile with
        a count loses one card, and a card that arrives with one replaces its pile.
        """
        origin: p.Place | None = ...
        destination: p.Place | None = ...
        card: p.Card | None = ...

    @dataclass(frozen=True)
    class Card(p.Change):
        """The card at that place has changed. `None` lies face down."""
        place: p.Place
        card: p.Card | None = ...

    @dataclass(frozen=True)
    class Shuffled(p.Change):
        """An entity's zone was shuffled."""
        owner: int
        zone: str
        pile: p.Pile

    @dataclass(frozen=True)
    class Entered(p.Change):
        """An entity entered, and has the next number."""
        entity: p.Entity

    Left: ClassVar[p.Change]
    """The newest entity's entry was taken back."""

    @dataclass(frozen=True)
    class Dead(p.Change):
        """Whether an entity is dead."""
        entity: int
        dead: bool

    @dataclass(frozen=True)
    class Intent(p.Change):
        """An entity's next intent."""
        entity: int
        intent: int | None = ...

    @dataclass(frozen=True)
    class Became(p.Change):
        """An entity's kind and side."""
        entity: int
        kind: str
        side: int

    @dataclass(frozen=True)
    class Turn(p.Change):
        """The round, and whose turn it is."""
        round: int
        entity: int | None = ...

    @dataclass(frozen=True)
    class Outcome(p.Change):
        """How the encounter ended."""
        value: p.Outcome | None = ...

    @dataclass(frozen=True)
    class Signal(p.Change):
        """A signal's name and values. The view stays as it is."""
        name: str
        values: Sequence[p.Datum]

    @dataclass(frozen=True)
    class Missed(p.Change):
        """So many signals and revealed cards came after those before this, and were more than could be kept."""
        value: int

    Skipped: ClassVar[p.Change]
    """It stands for more changes than a delta may hold, so the view has to be asked for again."""

    @dataclass(frozen=True)
    class Value(p.Change):
        """The named value that an entity's counter has just become, if any."""
        entity: int
        counter: str
        value: str | None = ...

    @dataclass(frozen=True)
    class Revealed(p.Change):
        """A card was shown where it lies: to that player alone, or else to everyone. The view stays as it is."""
        place: p.Place | None
        card: p.Card
        to: int | None = ...

    @dataclass(frozen=True)
    class Silenced(p.Change):
        """Whether an entity is silenced."""
        entity: int
        silenced: bool

    @dataclass(frozen=True)
    class Order(p.Change):
        """An entity's order."""
        entity: int
        order: int | None = ...

    @dataclass(frozen=True)
    class Skips(p.Change):
        """How many turns an entity will skip."""
        entity: int
        turns: int

    @dataclass(frozen=True)
    class Reversed(p.Change):
        """Whether turn order runs backwards."""
        value: bool

    @dataclass(frozen=True)
    class ExtraTurns(p.Change):
        """Whose extra turns wait."""
        value: Sequence[int]

    @dataclass(frozen=True)
    class Next(p.Change):
        """Whom ENDTURN has named."""
        value: int | None = ...

    @dataclass(frozen=True)
    class Links(p.Change):
        """All the links."""
        value: Sequence[p.Link]

    @dataclass(frozen=True)
    class Stocked(p.Change):
        """Whether a zone started with a pile of that card."""
        zone: str
        kind: str
        stocked: bool

    @dataclass(frozen=True)
    class DataSet(p.Change):
        """What is now at a path in the game's own data, in place of what was there."""
        path: Sequence[Any]
        value: Any

    @dataclass(frozen=True)
    class DataAdded(p.Change):
        """The same for a new key of a map, or a new item of a list, which moves the later ones along."""
        path: Sequence[Any]
        value: Any

    @dataclass(frozen=True)
    class DataRemoved(p.Change):
        """What was at that path has been taken out. Later items of a list move up."""
        path: Sequence[Any]


class Code(str, Enum):
    """A kind of refusal. A release may add some, and changes none."""

    BAD_REQUEST = "BadRequest"
    """The text is no request, or its wrappers are out of order."""
    TOO_LARGE = "TooLarge"
    """A request or a reply is too large, or there would be too many games or packs."""
    NO_GAME = "NoGame"
    """There is no game of that name."""
    NO_PACK = "NoPack"
    """There is no pack of that name."""
    NO_PLAYER = "NoPlayer"
    """That entity is no player."""
    NO_LANGUAGE = "NoLanguage"
    """The pack has no such language."""
    MISTAKES = "Mistakes"
    """A pack, a script or an expression has mistakes."""
    UNREADABLE = "Unreadable"
    """A save or a replay does not fit the pack."""
    MISSING_MODS = "MissingMods"
    """A save, a replay or a saved entity was made with mods that the pack lacks."""
    INVALID = "Invalid"
    """It names what is not there, or is a setup or an edit that cannot be carried out."""
    NOT_YOURS = "NotYours"
    """Only another player or the host may do that."""
    BUSY = "Busy"
    """An action is under way."""
    IDLE = "Idle"
    """None is."""
    OVER = "Over"
    """The encounter has its outcome."""
    ALREADY_STARTED = "AlreadyStarted"
    """It has been started."""
    NO_TURN = "NoTurn"
    """It is no player's turn, or the game is between fights and has none to start or end."""
    NOT_IN_HAND = "NotInHand"
    """The hand has no such card."""
    NO_ABILITY = "NoAbility"
    """The player has no such ability."""
    FORBIDDEN = "Forbidden"
    """
    A modifier forbids the card, the ability or ending the turn, or the `If` of an `Activated` trigger fails.
    """
    ONLY_RESPONDS = "OnlyResponds"
    """It can only be a response."""
    USED_UP = "UsedUp"
    """Its `PerTurn` or its `PerGame` has been reached."""
    NO_ROOM = "NoRoom"
    """The zone `play` is full."""
    CANNOT_AFFORD = "CannotAfford"
    """It costs more than the player has."""
    REQUIREMENT = "Requirement"
    """An opening requirement fails."""
    HIDDEN = "Hidden"
    """A hidden card stands in the way."""
    NO_TARGET = "NoTarget"
    """It has nothing to aim at."""
    WRONG_TARGET = "WrongTarget"
    """It cannot be aimed at that."""
    TAKES_NO_TARGET = "TakesNoTarget"
    """It takes no target."""
    NO_QUESTION = "NoQuestion"
    """There is nothing to answer."""
    WRONG_ANSWER = "WrongAnswer"
    """The question stays open."""
    NO_HISTORY = "NoHistory"
    """There is nothing to undo or to redo."""
    REVEALED = "Revealed"
    """A player may not take back an action that has told it something new."""
    LIMIT = "Limit"
    """The action passed a limit, and has been rolled back."""
    COMMAND = "Command"
    """A game's own command has failed or panicked, and the action has been rolled back."""

class Datum(Message):
    """A value of a signal."""

    @dataclass(frozen=True)
    class Amount(p.Datum):
        """A rounded amount."""
        value: int

    @dataclass(frozen=True)
    class Text(p.Datum):
        """A quoted text."""
        value: str


class Edit(Message):
    """A change that opens no window. A place is one of the host's view, after the edits before this one."""

    @dataclass(frozen=True)
    class AddEntity(p.Edit):
        """Adds an entity to a side, from 1."""
        side: int
        entity: p.EntitySetup

    @dataclass(frozen=True)
    class AddCard(p.Edit):
        """Adds a card at the bottom of an entity's zone, whatever the zone's limit."""
        owner: int
        zone: str
        card: p.CardSetup

    @dataclass(frozen=True)
    class SetCounter(p.Edit):
        """Sets a counter of an entity or a card, as far as its bounds allow."""
        holder: p.Member
        counter: str
        value: int

    @dataclass(frozen=True)
    class SetScript(p.Edit):
        """Gives a card other token text, or with none its definition's again."""
        place: p.Place
        script: str | None = ...

    @dataclass(frozen=True)
    class MoveCard(p.Edit):
        """Moves a card to an entity's zone, by default to where a script would."""
        place: p.Place
        owner: int
        zone: str
        position: p.Position | None = ...

    @dataclass(frozen=True)
    class RemoveCard(p.Edit):
        """Takes a card out of the game."""
        place: p.Place

    @dataclass(frozen=True)
    class SetKey(p.Edit):
        """Gives a card a key of the host's, in place of the one that it has."""
        place: p.Place
        key: str

    @dataclass(frozen=True)
    class SetData(p.Edit):
        """Puts something at a path in the game's own data. Each step is a map's key, or a place in a list from 0."""
        path: Sequence[Any]
        value: Any

    @dataclass(frozen=True)
    class RemoveData(p.Edit):
        """Takes an entry out of a map of the game's own data, or an item out of a list."""
        path: Sequence[Any]


class Event(Message):
    """One event. A play, a trigger and a statement each last until their own `End`."""

    @dataclass(frozen=True)
    class Play(p.Event):
        """A card, an ability, an intent or a host's script is played."""
        value: p.Play

    @dataclass(frozen=True)
    class Trigger(p.Event):
        """A trigger or a DELAY runs."""
        value: p.Trigger

    @dataclass(frozen=True)
    class Statement(p.Event):
        """A statement fires, before its before-triggers. Its cards are as they were then."""
        value: p.Token

    @dataclass(frozen=True)
    class Impact(p.Event):
        """
        What came of the innermost statement for one recipient, or that the innermost play was stopped or turned.
        """
        value: p.Impact

    @dataclass(frozen=True)
    class Changes(p.Event):
        """Changes of the view. Their redraws come last, at a question or the action's end."""
        value: Sequence[p.Effect]

    End: ClassVar[p.Event]
    """The innermost play, trigger or statement is over, or has been abandoned."""

    Skipped: ClassVar[p.Event]
    """It stands for more events than could be kept. The ends that are due still follow."""


class Mark(Message):
    """What a `Piece` stands for."""

    Amount: ClassVar[p.Mark]
    """A number."""

    Raised: ClassVar[p.Mark]
    """A live number that triggers have raised."""

    Lowered: ClassVar[p.Mark]
    """One that they have lowered."""

    @dataclass(frozen=True)
    class Status(p.Mark):
        """The status of that id."""
        value: str

    @dataclass(frozen=True)
    class Resource(p.Mark):
        """That resource, or `HEALTH`."""
        value: str

    @dataclass(frozen=True)
    class Card(p.Mark):
        """That kind of card."""
        value: str

    @dataclass(frozen=True)
    class Entity(p.Mark):
        """That kind of entity."""
        value: str

    @dataclass(frozen=True)
    class Zone(p.Mark):
        """That zone."""
        value: str

    @dataclass(frozen=True)
    class Keyword(p.Mark):
        """A keyword, with the index of its reminder."""
        value: int


class Member(Message):
    """The holder or a member of a `Link`."""

    @dataclass(frozen=True)
    class Entity(p.Member):
        """An entity."""
        number: int

    @dataclass(frozen=True)
    class Card(p.Member):
        """The card at that place."""
        place: p.Place


class Next(Message):
    """What a handler does next for its recipient."""

    @dataclass(frozen=True)
    class Done(p.Next):
        """It has finished, with this result."""
        result: int

    @dataclass(frozen=True)
    class Last(p.Next):
        """It finishes with these operations. The last one's result is its own."""
        ops: Sequence[p.Op]

    @dataclass(frozen=True)
    class Call(p.Next):
        """It runs again after these operations, at the next stage, with up to four numbers kept in its `memory`."""
        ops: Sequence[p.Op]
        memory: Sequence[int] | None = ...

    @dataclass(frozen=True)
    class Fail(p.Next):
        """The whole action is rolled back. Players hear the code and the message only if it is `open`."""
        code: str
        message: str
        open: bool | None = ...


class Op(Message):
    """Something for the engine to do, with its windows. To what is dead or gone it does nothing, and gives 0."""

    @dataclass(frozen=True)
    class Damage(p.Op):
        """SELF deals damage. The result is the health lost."""
        who: p.Thing
        amount: float

    @dataclass(frozen=True)
    class LoseHealth(p.Op):
        """Takes health without dealing damage. The result is the health lost."""
        who: p.Thing
        amount: float

    @dataclass(frozen=True)
    class Heal(p.Op):
        """Heals. The result is the health gained."""
        who: p.Thing
        amount: float

    @dataclass(frozen=True)
    class Kill(p.Op):
        """Sets health to 0, with no damage or loss."""
        who: p.Thing

    @dataclass(frozen=True)
    class Gain(p.Op):
        """Adds to any counter but HEALTH, through the gain windows. The result is the signed change."""
        who: p.Thing
        counter: str
        amount: float

    @dataclass(frozen=True)
    class Set(p.Op):
        """Sets a counter. The result is the signed change."""
        who: p.Thing
        counter: str
        value: int

    @dataclass(frozen=True)
    class Remove(p.Op):
        """Takes from a counter, with no before-window. The result is the amount taken."""
        who: p.Thing
        counter: str
        amount: int

    @dataclass(frozen=True)
    class Silence(p.Op):
        """Takes the statuses, triggers, modifiers and abilities of an entity or a card."""
        holder: p.Thing

    @dataclass(frozen=True)
    class Link(p.Op):
        """Sets a link to those members. The result is how many it holds."""
        holder: p.Thing
        link: str
        members: Sequence[p.Thing]

    @dataclass(frozen=True)
    class Draw(p.Op):
        """Draws cards and gathers them. The result is how many."""
        who: p.Thing
        count: int

    @dataclass(frozen=True)
    class TopCards(p.Op):
        """Gathers the top cards of an entity's deck. The result is how many."""
        who: p.Thing
        count: int

    @dataclass(frozen=True)
    class MoveCard(p.Op):
        """Moves a card within its owner's zones, or gives it to a new owner. The result is 1 if it moved."""
        card: p.Thing
        zone: str
        position: p.Position | None = ...
        owner: p.Thing | None = ...

    @dataclass(frozen=True)
    class Shuffle(p.Op):
        """Shuffles a zone."""
        who: p.Thing
        zone: str

    @dataclass(frozen=True)
    class Destroy(p.Op):
        """Takes a card out of the game."""
        card: p.Thing

    @dataclass(frozen=True)
    class SetDestination(p.Op):
        """Says where a card goes when its current or next play ends."""
        card: p.Thing
        zone: str

    @dataclass(frozen=True)
    class Reveal(p.Op):
        """Shows a card to an entity, or else to everyone."""
        card: p.Thing
        to: p.Thing | None = ...

    @dataclass(frozen=True)
    class Play(p.Op):
        """Moves a card to `play`, and queues a free play of it by SELF."""
        card: p.Thing

    @dataclass(frozen=True)
    class Replay(p.Op):
        """Queues one more run of a card's script."""
        card: p.Thing

    @dataclass(frozen=True)
    class Create(p.Op):
        """Makes cards of SELF's, in no zone, and gathers them. The result is how many."""
        kind: str
        count: int

    @dataclass(frozen=True)
    class CreateAtRandom(p.Op):
        """Like `Create`, with different cards that have all those tags."""
        tags: Sequence[str]
        most: int

    @dataclass(frozen=True)
    class Copy(p.Op):
        """Like `Create`, with copies of a card."""
        card: p.Thing
        count: int

    @dataclass(frozen=True)
    class Transform(p.Op):
        """Makes a card a fresh one of another kind, in place."""
        card: p.Thing
        kind: str

    @dataclass(frozen=True)
    class Upgrade(p.Op):
        """Makes a card its `Upgrade`."""
        card: p.Thing

    @dataclass(frozen=True)
    class Gather(p.Op):
        """Gathers a card or an entity, for the selector that the command sets."""
        thing: p.Thing

    @dataclass(frozen=True)
    class PickAtRandom(p.Op):
        """Gathers selected cards at random. The result is how many."""
        count: int

    @dataclass(frozen=True)
    class Summon(p.Op):
        """Adds entities to SELF's side, and gathers them. The result is how many."""
        kind: str
        count: int

    @dataclass(frozen=True)
    class SummonCopy(p.Op):
        """The same for one copy of an entity."""
        original: p.Thing

    @dataclass(frozen=True)
    class Dismiss(p.Op):
        """Ends a minion at once, with no window."""
        who: p.Thing

    @dataclass(frozen=True)
    class Revive(p.Op):
        """Brings one of the dead back with that much health."""
        who: p.Thing
        health: int

    @dataclass(frozen=True)
    class Become(p.Op):
        """Makes an entity a fresh one of another kind, in place."""
        who: p.Thing
        kind: str

    @dataclass(frozen=True)
    class TakeControl(p.Op):
        """Moves a minion to the end of SELF's row."""
        who: p.Thing

    @dataclass(frozen=True)
    class Place(p.Op):
        """Moves a minion to that place in its row, from 1."""
        who: p.Thing
        place: int

    @dataclass(frozen=True)
    class SetIntent(p.Op):
        """Makes the intent at that place among its definition's, from 0, an entity's next."""
        who: p.Thing
        place: int

    @dataclass(frozen=True)
    class Ask(p.Op):
        """Asks yes or no. The result is 1 for yes."""
        who: p.Thing
        prompt: str | None = ...

    @dataclass(frozen=True)
    class Choose(p.Op):
        """
        Asks to pick among some cards, by default the selected ones, and gathers the picks. The result is how many.
        """
        who: p.Thing
        fewest: int
        most: int
        prompt: str | None = ...
        among: Sequence[p.Thing] | None = ...

    @dataclass(frozen=True)
    class ChooseTargets(p.Op):
        """The same among some entities, by default the target."""
        who: p.Thing
        fewest: int
        most: int
        prompt: str | None = ...
        among: Sequence[p.Thing] | None = ...

    @dataclass(frozen=True)
    class Arrange(p.Op):
        """Asks for an order of some cards, by default the selected ones, and gathers them in it."""
        who: p.Thing
        prompt: str | None = ...
        among: Sequence[p.Thing] | None = ...

    @dataclass(frozen=True)
    class ChooseValue(p.Op):
        """Asks for one of a resource's named values. The result is its number."""
        who: p.Thing
        counter: str
        prompt: str | None = ...

    @dataclass(frozen=True)
    class ChooseNumber(p.Op):
        """Asks for a whole number from one end to the other, which is the result."""
        who: p.Thing
        low: int
        high: int
        prompt: str | None = ...

    @dataclass(frozen=True)
    class ChooseOption(p.Op):
        """Asks for one of these options. The result is its number, from 1."""
        who: p.Thing
        options: Sequence[str]
        prompt: str | None = ...

    @dataclass(frozen=True)
    class ChooseOptions(p.Op):
        """The same for several. The result is how many."""
        who: p.Thing
        options: Sequence[str]
        fewest: int
        most: int
        prompt: str | None = ...

    @dataclass(frozen=True)
    class Roll(p.Op):
        """The result is a number from one end to the other, from the game's own generator."""
        low: int
        high: int

    @dataclass(frozen=True)
    class Modify(p.Op):
        """In a before-window, sets INTENSITY."""
        intensity: float

    @dataclass(frozen=True)
    class Redirect(p.Op):
        """In a before-window, opens it again about another receiver."""
        to: p.Thing

    @dataclass(frozen=True)
    class Emit(p.Op):
        """Opens a declared event's window about an entity. The result is its final amount."""
        who: p.Thing
        event: str
        amount: float

    @dataclass(frozen=True)
    class Signal(p.Op):
        """Tells the host something, through the delta."""
        name: str
        values: Sequence[p.Datum] | None = ...

    @dataclass(frozen=True)
    class SetData(p.Op):
        """Puts something at a path in the game's own data. The result is 1 if that changed anything."""
        path: Sequence[Any]
        value: Any

    @dataclass(frozen=True)
    class RemoveData(p.Op):
        """Takes out what is at a path in the game's own data. The result is 1 if it was there."""
        path: Sequence[Any]

    @dataclass(frozen=True)
    class EndTurn(p.Op):
        """Ends the turn when the action is over, and says who goes next, if anyone but the usual."""
        next: p.Thing | None = ...

    @dataclass(frozen=True)
    class ExtraTurn(p.Op):
        """Gives an entity another turn after the present one."""
        who: p.Thing

    @dataclass(frozen=True)
    class SkipTurn(p.Op):
        """Takes an entity's next turn away."""
        who: p.Thing

    Reverse: ClassVar[p.Op]
    """Turns the order of turns round."""

    @dataclass(frozen=True)
    class Win(p.Op):
        """Makes an entity's side win."""
        who: p.Thing

    @dataclass(frozen=True)
    class Lose(p.Op):
        """Puts an entity's side out."""
        who: p.Thing

    EndGame: ClassVar[p.Op]
    """Ends the game by score."""


class Operation(Message):
    """What an `Impact` is of: see the host's."""

    Damage: ClassVar[p.Operation]
    """Damage."""

    HealthLoss: ClassVar[p.Operation]
    """Health loss that is not damage."""

    Heal: ClassVar[p.Operation]
    """Healing."""

    @dataclass(frozen=True)
    class Gain(p.Operation):
        """A gain of that counter."""
        value: str

    @dataclass(frozen=True)
    class Set(p.Operation):
        """That counter is set to the amount."""
        value: str

    @dataclass(frozen=True)
    class Remove(p.Operation):
        """The amount is removed or paid from that counter."""
        value: str

    Draw: ClassVar[p.Operation]
    """Drawing cards."""

    Move: ClassVar[p.Operation]
    """Moving a card."""

    @dataclass(frozen=True)
    class Emit(p.Operation):
        """EMIT of that event."""
        value: str

    Play: ClassVar[p.Operation]
    """A play."""

    Other: ClassVar[p.Operation]
    """Anything else that a command does."""


class Origin(Message):
    """The definition that a script belongs to."""

    Game: ClassVar[p.Origin]
    """The engine itself."""

    Host: ClassVar[p.Origin]
    """A script or an edit of the host's."""

    Hidden: ClassVar[p.Origin]
    """A card or a status that the viewer cannot see."""

    @dataclass(frozen=True)
    class Card(p.Origin):
        """That card."""
        value: str

    @dataclass(frozen=True)
    class Status(p.Origin):
        """That status."""
        value: str

    @dataclass(frozen=True)
    class Rule(p.Origin):
        """That rule."""
        value: str

    @dataclass(frozen=True)
    class Entity(p.Origin):
        """That entity's own trigger."""
        value: str

    @dataclass(frozen=True)
    class Intent(p.Origin):
        """The intent of that index."""
        value: int

    @dataclass(frozen=True)
    class Ability(p.Origin):
        """That ability."""
        value: str


class Outcome(Message):
    """How an encounter ended."""

    @dataclass(frozen=True)
    class Won(p.Outcome):
        """That side alone is left, or WIN has named it, or it has the best score."""
        side: int

    Draw: ClassVar[p.Outcome]
    """No side is left, or several have won, or the game has ended with no best score."""

    Defeat: ClassVar[p.Outcome]
    """LOSE has put out the only side."""


class ParamKind(Message):
    """What may be written for a parameter."""

    Amount: ClassVar[p.ParamKind]
    """An expression."""

    Counter: ClassVar[p.ParamKind]
    """A resource, a status or MAXHEALTH."""

    CounterOrHealth: ClassVar[p.ParamKind]
    """Any counter, HEALTH too."""

    Status: ClassVar[p.ParamKind]
    """A status."""

    Values: ClassVar[p.ParamKind]
    """A resource that has `Values`."""

    Link: ClassVar[p.ParamKind]
    """A link."""

    Text: ClassVar[p.ParamKind]
    """A quoted text."""

    Zone: ClassVar[p.ParamKind]
    """A zone's name."""

    Card: ClassVar[p.ParamKind]
    """A card's id."""

    Entity: ClassVar[p.ParamKind]
    """An entity's id."""

    Event: ClassVar[p.ParamKind]
    """An event that the content declares."""

    Tags: ClassVar[p.ParamKind]
    """One tag or more."""

    Word: ClassVar[p.ParamKind]
    """Any name."""

    Entities: ClassVar[p.ParamKind]
    """A selector of entities."""

    Cards: ClassVar[p.ParamKind]
    """A selector of cards."""

    Things: ClassVar[p.ParamKind]
    """A selector of entities or of cards."""

    @dataclass(frozen=True)
    class Keyword(p.ParamKind):
        """One of these words."""
        value: Sequence[str]


class Pile(Message):
    """The cards of a zone."""

    @dataclass(frozen=True)
    class Hidden(p.Pile):
        """Only how many there are."""
        count: int

    @dataclass(frozen=True)
    class Open(p.Pile):
        """Top first. `None` lies face down. A `Stacked` zone has one card for each pile, in the order of the pack."""
        cards: Sequence[p.Card | None]


class Position(str, Enum):
    """Where in a zone a card arrives."""

    USUAL = "Usual"
    """At a random place in a deck, and at the bottom of any other zone."""
    TOP = "Top"
    """On top."""
    BOTTOM = "Bottom"
    """At the bottom."""
    RANDOM = "Random"
    """At a random place."""

class Property(Message):
    """The new value of the property of that name, of a `Card` or an `Entity`."""

    @dataclass(frozen=True)
    class Name(p.Property):
        """What players call it."""
        value: str

    @dataclass(frozen=True)
    class Text(p.Property):
        """Its live text."""
        value: p.Text

    @dataclass(frozen=True)
    class Modified(p.Property):
        """All its modified values."""
        value: Mapping[str, int]

    @dataclass(frozen=True)
    class Status(p.Property):
        """The live text of one of its `statuses`, unless it has lost that."""
        status: str
        text: p.Text | None = ...

    @dataclass(frozen=True)
    class Cost(p.Property):
        """A card's cost."""
        value: Mapping[str, int | None]

    @dataclass(frozen=True)
    class Why(p.Property):
        """Why a card cannot be played."""
        value: p.Refusal | None = ...

    @dataclass(frozen=True)
    class Intends(p.Property):
        """What an entity will do next."""
        value: p.Intent | None = ...


class Query(Message):
    """What a handler asks about the game. It sees everything, as the host does."""

    @dataclass(frozen=True)
    class Counter(p.Query):
        """Reads a counter as scripts do, with its modifiers."""
        holder: p.Thing
        counter: str

    @dataclass(frozen=True)
    class Zone(p.Query):
        """Lists the cards in an entity's zone, top first."""
        owner: p.Thing
        zone: str

    @dataclass(frozen=True)
    class Linked(p.Query):
        """Lists the members of a link."""
        holder: p.Thing
        link: str

    Entities: ClassVar[p.Query]
    """Lists every entity, living or dead, in the order they entered."""

    Gathered: ClassVar[p.Query]
    """Lists what this statement's operations have made, drawn or picked so far."""

    @dataclass(frozen=True)
    class About(p.Query):
        """Tells what an entity or a card is."""
        thing: p.Thing

    Round: ClassVar[p.Query]
    """Gives the number of the round."""

    @dataclass(frozen=True)
    class Data(p.Query):
        """
        Gives what is at a path in the game's own data. Previews and bots find nothing in a part that is not open.
        """
        path: Sequence[Any]


class QuestionKind(str, Enum):
    """What a `Question` is about."""

    ENTITY = "Entity"
    """An entity for FOE, ALLY or ANYONE, or any number of them for CHOOSETARGETS."""
    CARDS = "Cards"
    """Some of the selected cards."""
    OPTION = "Option"
    """An option of CHOOSEONE or of a handler, or several."""
    YES_OR_NO = "YesOrNo"
    """Whether to, for MAY."""
    NUMBER = "Number"
    """One of `Question::numbers`, for CHOOSENUMBER."""
    ORDER = "Order"
    """All the candidates, which are cards, in the order wanted, for ARRANGE."""
    VALUE = "Value"
    """One of the named values of `Question::counter`, as its number, for CHOOSEVALUE."""
    RESPONSE = "Response"
    """A card or an ability to respond to `Question::occasion` with, or none. There may be no candidate."""

class Reading(Message):
    """The answer to a query."""

    @dataclass(frozen=True)
    class Number(p.Reading):
        """A whole number."""
        value: int

    @dataclass(frozen=True)
    class Things(p.Reading):
        """Entities or cards."""
        value: Sequence[p.Thing]

    @dataclass(frozen=True)
    class About(p.Reading):
        """One of those."""
        value: p.About

    @dataclass(frozen=True)
    class Data(p.Reading):
        """A part of the game's own data."""
        value: Any

    @dataclass(frozen=True)
    class Failed(p.Reading):
        """Why there is no answer."""
        value: p.Failure


class Recipient(Message):
    """What a token acts on."""

    @dataclass(frozen=True)
    class Entity(p.Recipient):
        """An entity."""
        number: int

    @dataclass(frozen=True)
    class Card(p.Recipient):
        """A card's place after the step, unless it is in no zone, and the card."""
        place: p.Place | None
        card: p.Card


class Redraw(Message):
    """Sets something that is worked out rather than stored."""

    @dataclass(frozen=True)
    class Card(p.Redraw):
        """A property of the card with that handle, if the view has it."""
        handle: int
        property: p.Property

    @dataclass(frozen=True)
    class Entity(p.Redraw):
        """A property of an entity."""
        number: int
        property: p.Property

    @dataclass(frozen=True)
    class Fallen(p.Redraw):
        """The dead, in the order in which they died."""
        value: Sequence[int]

    @dataclass(frozen=True)
    class Glossary(p.Redraw):
        """The glossary, in another language."""
        value: p.Glossary


class Reply(Message):
    """What a `Server` sends. The replies to a request end with one `Done`, `Failed` or `Error`."""

    @dataclass(frozen=True)
    class View(p.Reply):
        """The game, in place of all earlier updates."""
        value: p.View

    @dataclass(frozen=True)
    class Token(p.Reply):
        """The statement that a step has fired."""
        value: p.Token

    @dataclass(frozen=True)
    class Delta(p.Reply):
        """What has changed."""
        value: Sequence[p.Effect]

    @dataclass(frozen=True)
    class Events(p.Reply):
        """What has happened, with the changes among it, for a viewer that has asked for that."""
        value: Sequence[p.Event]

    @dataclass(frozen=True)
    class Question(p.Reply):
        """The open question, if the sender can answer it."""
        value: p.Question

    @dataclass(frozen=True)
    class Legal(p.Reply):
        """The actions that can be taken."""
        value: Sequence[p.Offer]

    @dataclass(frozen=True)
    class Refused(p.Reply):
        """Those that cannot."""
        value: Sequence[p.Offer]

    @dataclass(frozen=True)
    class Scores(p.Reply):
        """Each player with its score, such as `3.5` or `1/3`."""
        value: Sequence[tuple[int, str]]

    @dataclass(frozen=True)
    class Preview(p.Reply):
        """What an action would change."""
        value: p.Preview

    @dataclass(frozen=True)
    class Saved(p.Reply):
        """The game, for `Load`."""
        value: str

    @dataclass(frozen=True)
    class Dropped(p.Reply):
        """The action that was under way in a save that has opened just before it, to take again."""
        value: p.Action

    @dataclass(frozen=True)
    class Exported(p.Reply):
        """An entity, for the `saved` of a setup."""
        value: Any

    @dataclass(frozen=True)
    class Keys(p.Reply):
        """Each card's place in the host's view, with its key."""
        value: Sequence[tuple[p.Place, str]]

    @dataclass(frozen=True)
    class Found(p.Reply):
        """The place of a card, unless it is in no zone or there is none."""
        value: p.Place | None = ...

    @dataclass(frozen=True)
    class Diagnostics(p.Reply):
        """What is wrong or doubtful in a pack."""
        value: Sequence[p.Diagnostic]

    @dataclass(frozen=True)
    class Packs(p.Reply):
        """The packs, by name."""
        value: Sequence[p.OpenPack]

    @dataclass(frozen=True)
    class Games(p.Reply):
        """The games, by name."""
        value: Sequence[p.OpenGame]

    @dataclass(frozen=True)
    class Inspected(p.Reply):
        """The state, or a part of it."""
        value: Any

    @dataclass(frozen=True)
    class Evaluated(p.Reply):
        """The value of an expression, such as `3.5` or `1/3`. What is true is 1."""
        value: str

    @dataclass(frozen=True)
    class Description(p.Reply):
        """A pack's definitions."""
        value: p.Description

    @dataclass(frozen=True)
    class Advice(p.Reply):
        """What a bot would do."""
        value: p.Advice

    @dataclass(frozen=True)
    class Recorded(p.Reply):
        """The game's recording, for `Watch` and `Verify`."""
        value: str

    @dataclass(frozen=True)
    class Watched(p.Reply):
        """Each action and edit of a replay."""
        value: Sequence[p.Told]

    @dataclass(frozen=True)
    class Verified(p.Reply):
        """Whether a replay still goes the same way."""
        value: p.Verdict

    @dataclass(frozen=True)
    class Warning(p.Reply):
        """The request was carried out, but not as it might have been."""
        value: str

    @dataclass(frozen=True)
    class Done(p.Reply):
        """The request was carried out, and the game waits for this."""
        value: p.Waiting

    @dataclass(frozen=True)
    class Failed(p.Reply):
        """Why the request was refused."""
        value: p.Failure

    @dataclass(frozen=True)
    class Error(p.Reply):
        """The message alone, which text has in place of `Failed` until `Codes` is sent."""
        value: str


class Request(Message):
    """What a host or a player asks of a `Server`."""

    @dataclass(frozen=True)
    class In(p.Request):
        """Has that request's words in the language with this tag."""
        tag: str
        request: p.Request

    @dataclass(frozen=True)
    class On(p.Request):
        """Makes that request one about the game of this name, in place of `main`."""
        game: str
        request: p.Request

    @dataclass(frozen=True)
    class With(p.Request):
        """Has that request use the pack of this name, in place of its game's or `main`."""
        pack: str
        request: p.Request

    @dataclass(frozen=True)
    class Without(p.Request):
        """Lets that request open a save, a replay or a saved entity without the mods of these names."""
        mods: Sequence[str]
        request: p.Request

    @dataclass(frozen=True)
    class As(p.Request):
        """Makes that request this player's. It goes inside the other wrappers."""
        player: int
        request: p.Request

    @dataclass(frozen=True)
    class Codes(p.Request):
        """Has `Failed` sent from now on in place of `Error`, or no longer."""
        on: bool

    @dataclass(frozen=True)
    class Pack(p.Request):
        """
        Loads a pack under a name, from the text of each of its files by path, with any mods over it, each as its name and
        its files. Games go on with the content they have.
        """
        name: str
        files: Mapping[str, str]
        mods: Sequence[tuple[str, Mapping[str, str]]] | None = ...

    @dataclass(frozen=True)
    class Check(p.Request):
        """
        Gives the `Diagnostics` of such files, with those of their card tests and translations, and keeps nothing.
        """
        files: Mapping[str, str]
        mods: Sequence[tuple[str, Mapping[str, str]]] | None = ...

    @dataclass(frozen=True)
    class Unload(p.Request):
        """Forgets the pack of that name. Its games go on."""
        name: str

    Packs: ClassVar[p.Request]
    """Lists the packs."""

    @dataclass(frozen=True)
    class Describe(p.Request):
        """Lists the pack's definitions with their rules text, or only those with that id."""
        id: str | None = ...

    @dataclass(frozen=True)
    class New(p.Request):
        """Sets a game up from an encounter and a seed, by default the first and a random one."""
        encounter: str | None = ...
        seed: int | None = ...

    @dataclass(frozen=True)
    class SetUp(p.Request):
        """Sets a game up with entities, counters and cards of the host's choosing."""
        setup: p.Setup

    @dataclass(frozen=True)
    class Load(p.Request):
        """Opens a save."""
        save: str

    Save: ClassVar[p.Request]
    """Gives `Saved`."""

    @dataclass(frozen=True)
    class Copy(p.Request):
        """Copies the game to that name, with its undo history."""
        name: str

    Close: ClassVar[p.Request]
    """Forgets the game."""

    Games: ClassVar[p.Request]
    """Lists the games."""

    View: ClassVar[p.Request]
    """Gives the whole view again."""

    @dataclass(frozen=True)
    class Events(p.Request):
        """Starts the sender's updates afresh, with `Events` in place of `Token` and `Delta`, or with those again."""
        on: bool

    Poll: ClassVar[p.Request]
    """Only collects the updates that wait."""

    Legal: ClassVar[p.Request]
    """Lists the actions that can be taken."""

    Refused: ClassVar[p.Request]
    """Lists those that cannot, each with its reason."""

    Scores: ClassVar[p.Request]
    """Lists the scores that the sender may know."""

    @dataclass(frozen=True)
    class Preview(p.Request):
        """Gives what an action would change."""
        action: p.Action

    @dataclass(frozen=True)
    class Act(p.Request):
        """Runs an action to its end, stopping at each question."""
        action: p.Action

    @dataclass(frozen=True)
    class Begin(p.Request):
        """Begins an action, which then waits for `Step` or `Resolve`."""
        action: p.Action

    Step: ClassVar[p.Request]
    """Goes on to the next token or change."""

    Resolve: ClassVar[p.Request]
    """Goes on as after `Act`."""

    @dataclass(frozen=True)
    class Answer(p.Request):
        """Picks among the candidates of the sender's question, from 0."""
        picks: Sequence[int]

    Cancel: ClassVar[p.Request]
    """Abandons the action under way."""

    Undo: ClassVar[p.Request]
    """Takes back the latest action or edit."""

    Redo: ClassVar[p.Request]
    """Makes it again."""

    @dataclass(frozen=True)
    class Advise(p.Request):
        """Asks a bot what it would do for the player that the game waits for, by default with a random seed."""
        bot: p.Bot
        seed: int | None = ...

    @dataclass(frozen=True)
    class Edit(p.Request):
        """Makes those edits in order, all or none."""
        edits: Sequence[p.Edit]

    @dataclass(frozen=True)
    class Inspect(p.Request):
        """Gives the state as a save holds it, or the part at that path."""
        path: str | None = ...

    @dataclass(frozen=True)
    class EditInspected(p.Request):
        """Changes that tree, and makes the game what it then says, as one edit."""
        edits: Sequence[p.TreeEdit]

    @dataclass(frozen=True)
    class Evaluate(p.Request):
        """Works out an expression with that entity as SELF."""
        me: int
        expression: str

    @dataclass(frozen=True)
    class Export(p.Request):
        """
        Gives an entity as it goes on to its next game, with what the pack says lasts, or else with just those counters.
        """
        entity: int
        counters: Sequence[str] | None = ...

    Keys: ClassVar[p.Request]
    """Lists the key of each card that is in a zone."""

    @dataclass(frozen=True)
    class Find(p.Request):
        """Gives the place of that entity's card with that key, wherever the fight has taken it."""
        owner: int
        key: str

    @dataclass(frozen=True)
    class Record(p.Request):
        """Starts recording the game afresh, or stops and forgets the recording."""
        on: bool

    Replay: ClassVar[p.Request]
    """Gives `Recorded`: the recording so far."""

    @dataclass(frozen=True)
    class Watch(p.Request):
        """Tells what happens in a replay, without running a script."""
        replay: str

    @dataclass(frozen=True)
    class Verify(p.Request):
        """Runs a replay's actions again, and tells the first difference."""
        replay: str


class Sets(str, Enum):
    """A selector that a command sets."""

    SELECTION = "Selection"
    """`CARDS`."""
    NEW_CARDS = "NewCards"
    """`CARDS`, as cards that are in no zone yet."""
    DRAWN = "Drawn"
    """`DRAWN`."""
    SUMMONED = "Summoned"
    """`SUMMONED`."""
    TARGET = "Target"
    """`TARGET`."""

class Severity(str, Enum):
    """Whether a `Diagnostic` stops a pack from loading."""

    ERROR = "error"
    """The pack or script cannot be used."""
    WARNING = "warning"
    """It is legal, but surely not what was meant."""
    NOTE = "note"
    """Nothing need be wrong, but a file was passed over."""

class Stop(str, Enum):
    """Why a `Preview` does not tell all that will happen."""

    FINISHED = "Finished"
    """It does: it reaches the action's end, and leaves nothing untold."""
    QUESTION = "Question"
    """A question comes."""
    RANDOM_DRAW = "RandomDraw"
    """Chance decides."""
    HIDDEN_CARD = "HiddenCard"
    """A card or a counter that the player cannot see does."""

class Thing(Message):
    """An entity or a card, by the number that it has for the whole game."""

    @dataclass(frozen=True)
    class Entity(p.Thing):
        """An entity."""
        number: int

    @dataclass(frozen=True)
    class Card(p.Thing):
        """A card. Its number is not the handle that it has in a view."""
        number: int


class TreeEdit(Message):
    """
    A change to the inspected state. A path is keys and positions with a dot between, such as `Entities.1.Health`.
    """

    @dataclass(frozen=True)
    class Set(p.TreeEdit):
        """
        Puts a value at a path, which may end in a new key or the position after a list's last. `""` is the whole.
        """
        path: str
        value: Any

    @dataclass(frozen=True)
    class Remove(p.TreeEdit):
        """Takes out what is at a path."""
        path: str


class Untold(Message):
    """
    What may change in more ways than a `Preview` tells. `least` and `most` are what a number can have come to where the
    preview ends.
    """

    @dataclass(frozen=True)
    class Counter(p.Untold):
        """An entity's counter as it is stored, health too."""
        entity: int
        counter: str
        least: int
        most: int

    @dataclass(frozen=True)
    class Zone(p.Untold):
        """Which cards lie in a zone, in what order, or what becomes of them. Its number is how many."""
        owner: int
        zone: str
        least: int
        most: int

    @dataclass(frozen=True)
    class Life(p.Untold):
        """Whether an entity lives."""
        value: int

    @dataclass(frozen=True)
    class Intent(p.Untold):
        """An entity's next intent."""
        value: int

    Outcome: ClassVar[p.Untold]
    """How the encounter ends, or whether it does."""

    Other: ClassVar[p.Untold]
    """Anything else, such as a summoning or a signal."""


class Waiting(Message):
    """What a game waits for."""

    Start: ClassVar[p.Waiting]
    """The action `Start`."""

    @dataclass(frozen=True)
    class Turn(p.Waiting):
        """An action of that player's."""
        player: int

    @dataclass(frozen=True)
    class Answer(p.Waiting):
        """That player's answer."""
        player: int

    Step: ClassVar[p.Waiting]
    """`Step` or `Resolve`."""

    Over: ClassVar[p.Waiting]
    """Nothing: it has its outcome."""

    Run: ClassVar[p.Waiting]
    """The action `Run`: it is between fights, with a hero who is no player."""

    NoGame: ClassVar[p.Waiting]
    """There is no game, and the request needed none."""


class Way(str, Enum):
    """How a `Play` comes about."""

    USUAL = "Usual"
    """By an action, or as an intent."""
    RESPONSE = "Response"
    """As a response."""
    FREE = "Free"
    """By PLAY."""
    REPLAY = "Replay"
    """By REPLAY."""
