//! What a host's handler returns.

use cardscript::command::{self, CommandError, Cx, Op as Made};
use cardscript::content::{Defined, EventId, TagId};
use cardscript::state::{Data, Signal, SignalValue};
use cardscript::view::Datum;
use cardscript::{CardKind, Content, CounterId, EntityId, EntityKind, Fraction, LinkId, Position, ZoneId};
use serde::Deserialize;

use super::Thing;
use crate::protocol::call::{Handled, defined};
use crate::protocol::failure::Fault;

/// What a handler does next for its recipient.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Next {
    /// It has finished, with this result.
    #[cfg_attr(feature = "schema", schemars(title = "Done(result)"))]
    Done(i32),
    /// It finishes with these operations. The last one's result is its own.
    #[cfg_attr(feature = "schema", schemars(title = "Last(ops)"))]
    Last(Vec<Op>),
    /// It runs again after these operations, at the next stage, with up to four numbers kept in its `memory`.
    #[cfg_attr(feature = "schema", schemars(title = "Call(ops, memory)"))]
    Call(Vec<Op>, #[serde(default)] Option<Vec<i32>>),
    /// The whole action is rolled back. Players hear the code and the message only if it is `open`.
    #[cfg_attr(feature = "schema", schemars(title = "Fail(code, message, open)"))]
    Fail(String, String, #[serde(default)] Option<bool>),
}

impl Next {
    pub(super) fn into_next(self, cx: &mut Cx<'_>) -> Handled<command::Next> {
        let names = Names(cx.content());
        let all = |ops: Vec<Op>| ops.into_iter().map(|op| op.make(names)).collect::<Handled<Vec<_>>>().map(Made::all);
        Ok(match self {
            Self::Done(result) => command::Next::Done(result),
            Self::Last(ops) => command::Next::Last(all(ops)?),
            Self::Call(ops, memory) => {
                let (kept, room) = (memory.unwrap_or_default(), cx.memory().len());
                let too_many = || Fault::invalid(format!("a handler's memory holds {room} numbers"));
                cx.memory().get_mut(..kept.len()).ok_or_else(too_many)?.copy_from_slice(&kept);
                command::Next::Call(all(ops)?)
            }
            Self::Fail(code, message, open) => {
                let error = CommandError::new(&code, &message);
                command::Next::Fail(if open == Some(true) { error.open() } else { error })
            }
        })
    }
}

/// A row is an operation's values, and the engine's operation that is made of them.
macro_rules! operations {
    (|$names:ident| $(
        $(#[$doc:meta])*
        $name:ident $(($($(#[$how:meta])* $value:ident: $type:ty),*))? => $make:expr;
    )*) => {
        /// Something for the engine to do, with its windows. To what is dead or gone it does nothing, and gives 0.
        #[derive(Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub(crate) enum Op {$(
            $(#[$doc])*
            #[cfg_attr(feature = "schema", schemars(title = stringify!($name $(($($value),*))?)))]
            $name $(($($(#[$how])* $type),*))?,
        )*}

        impl Op {
            fn make(self, $names: Names<'_>) -> Handled<Made> {
                Ok(match self {
                    $(Self::$name $(($($value),*))? => $make,)*
                })
            }
        }
    };
}

operations! { |names|
    /// SELF deals damage. The result is the health lost.
    Damage(who: Thing, amount: f64) => Made::damage(who, exactly(amount));
    /// Takes health without dealing damage. The result is the health lost.
    LoseHealth(who: Thing, amount: f64) => Made::lose_health(who, exactly(amount));
    /// Heals. The result is the health gained.
    Heal(who: Thing, amount: f64) => Made::heal(who, exactly(amount));
    /// Sets health to 0, with no damage or loss.
    Kill(who: Thing) => Made::kill(who);

    /// Adds to any counter but HEALTH, through the gain windows. The result is the signed change.
    Gain(who: Thing, counter: String, amount: f64) => Made::gain(who, names.counter(&counter)?, exactly(amount));
    /// Sets a counter. The result is the signed change.
    Set(who: Thing, counter: String, value: i32) => Made::set(who, names.counter(&counter)?, value);
    /// Takes from a counter, with no before-window. The result is the amount taken.
    Remove(who: Thing, counter: String, amount: i32) => Made::remove(who, names.counter(&counter)?, amount);
    /// Takes the statuses, triggers, modifiers and abilities of an entity or a card.
    Silence(holder: Thing) => Made::silence(holder);
    /// Sets a link to those members. The result is how many it holds.
    Link(holder: Thing, link: String, members: Vec<Thing>) =>
        Made::link(holder, names.find::<LinkId>("link", &link)?, &Vec::from_iter(members.into_iter().map(Into::into)));

    /// Draws cards and gathers them. The result is how many.
    Draw(who: Thing, count: u32) => Made::draw(who, count);
    /// Gathers the top cards of an entity's deck. The result is how many.
    TopCards(who: Thing, count: u32) => Made::top_cards(who, count);
    /// Moves a card within its owner's zones, or gives it to a new owner. The result is 1 if it moved.
    MoveCard(
        card: Thing, zone: String, #[serde(default)] position: Option<Position>, #[serde(default)] owner: Option<Thing>
    ) => Made::move_card(card, names.zone(&zone)?, position.unwrap_or(Position::Usual), any_entity(owner)?);
    /// Shuffles a zone.
    Shuffle(who: Thing, zone: String) => Made::shuffle(who, names.zone(&zone)?);
    /// Takes a card out of the game.
    Destroy(card: Thing) => Made::destroy(card);
    /// Says where a card goes when its current or next play ends.
    SetDestination(card: Thing, zone: String) => Made::set_destination(card, names.zone(&zone)?);
    /// Shows a card to an entity, or else to everyone.
    Reveal(card: Thing, #[serde(default)] to: Option<Thing>) => Made::reveal(card, any_entity(to)?);
    /// Moves a card to `play`, and queues a free play of it by SELF.
    Play(card: Thing) => Made::play(card);
    /// Queues one more run of a card's script.
    Replay(card: Thing) => Made::replay(card);

    /// Makes cards of SELF's, in no zone, and gathers them. The result is how many.
    Create(kind: String, count: u32) => Made::create(names.find::<CardKind>("card", &kind)?, count);
    /// Like `Create`, with different cards that have all those tags.
    CreateAtRandom(tags: Vec<String>, most: u32) => Made::create_at_random(&names.tags(&tags)?, most);
    /// Like `Create`, with copies of a card.
    Copy(card: Thing, count: u32) => Made::copy(card, count);
    /// Makes a card a fresh one of another kind, in place.
    Transform(card: Thing, kind: String) => Made::transform(card, names.find::<CardKind>("card", &kind)?);
    /// Makes a card its `Upgrade`.
    Upgrade(card: Thing) => Made::upgrade(card);
    /// Gathers a card or an entity, for the selector that the command sets.
    Gather(thing: Thing) => Made::gather(thing);
    /// Gathers selected cards at random. The result is how many.
    PickAtRandom(count: u32) => Made::pick_at_random(count);

    /// Adds entities to SELF's side, and gathers them. The result is how many.
    Summon(kind: String, count: u32) => Made::summon(names.find::<EntityKind>("entity", &kind)?, count);
    /// The same for one copy of an entity.
    SummonCopy(original: Thing) => Made::summon_copy(original);
    /// Ends a minion at once, with no window.
    Dismiss(who: Thing) => Made::dismiss(who);
    /// Brings one of the dead back with that much health.
    Revive(who: Thing, health: i32) => Made::revive(who, health);
    /// Makes an entity a fresh one of another kind, in place.
    Become(who: Thing, kind: String) => Made::become_kind(who, names.find::<EntityKind>("entity", &kind)?);
    /// Moves a minion to the end of SELF's row.
    TakeControl(who: Thing) => Made::take_control(who);
    /// Moves a minion to that place in its row, from 1.
    Place(who: Thing, place: i32) => Made::place(who, place);
    /// Makes the intent at that place among its definition's, from 0, an entity's next.
    SetIntent(who: Thing, place: u32) => Made::set_intent(who, place as usize);

    /// Asks yes or no. The result is 1 for yes.
    Ask(who: Thing, #[serde(default)] prompt: Option<String>) => posed(Made::ask(who), prompt, None);
    /// Asks to pick among some cards, by default the selected ones, and gathers the picks. The result is how many.
    Choose(
        who: Thing, fewest: u32, most: u32,
        #[serde(default)] prompt: Option<String>, #[serde(default)] among: Option<Vec<Thing>>
    ) => posed(Made::choose(who, fewest, most), prompt, among);
    /// The same among some entities, by default the target.
    ChooseTargets(
        who: Thing, fewest: u32, most: u32,
        #[serde(default)] prompt: Option<String>, #[serde(default)] among: Option<Vec<Thing>>
    ) => posed(Made::choose_targets(who, fewest, most), prompt, among);
    /// Asks for an order of some cards, by default the selected ones, and gathers them in it.
    Arrange(who: Thing, #[serde(default)] prompt: Option<String>, #[serde(default)] among: Option<Vec<Thing>>) =>
        posed(Made::arrange(who), prompt, among);
    /// Asks for one of a resource's named values. The result is its number.
    ChooseValue(who: Thing, counter: String, #[serde(default)] prompt: Option<String>) =>
        posed(Made::choose_value(who, names.counter(&counter)?), prompt, None);
    /// Asks for a whole number from one end to the other, which is the result.
    ChooseNumber(who: Thing, low: i32, high: i32, #[serde(default)] prompt: Option<String>) =>
        posed(Made::choose_number(who, low, high), prompt, None);
    /// Asks for one of these options. The result is its number, from 1.
    ChooseOption(who: Thing, options: Vec<String>, #[serde(default)] prompt: Option<String>) =>
        posed(Made::choose_option(who, options), prompt, None);
    /// The same for several. The result is how many.
    ChooseOptions(who: Thing, options: Vec<String>, fewest: u32, most: u32, #[serde(default)] prompt: Option<String>) =>
        posed(Made::choose_options(who, options, fewest, most), prompt, None);
    /// The result is a number from one end to the other, from the game's own generator.
    Roll(low: i32, high: i32) => Made::roll(low, high);

    /// In a before-window, sets INTENSITY.
    Modify(intensity: f64) => Made::modify(exactly(intensity));
    /// In a before-window, opens it again about another receiver.
    Redirect(to: Thing) => Made::redirect(to.entity()?);
    /// Opens a declared event's window about an entity. The result is its final amount.
    Emit(who: Thing, event: String, amount: f64) =>
        Made::emit(who, names.find::<EventId>("event", &event)?, exactly(amount));
    /// Tells the host something, through the delta.
    Signal(name: String, #[serde(default)] values: Option<Vec<Datum>>) => Made::signal(signal(&name, values));
    /// Puts something at a path in the game's own data. The result is 1 if that changed anything.
    SetData(path: Vec<Data>, value: Data) => Made::set_data(path, value);
    /// Takes out what is at a path in the game's own data. The result is 1 if it was there.
    RemoveData(path: Vec<Data>) => Made::remove_data(path);

    /// Ends the turn when the action is over, and says who goes next, if anyone but the usual.
    EndTurn(#[serde(default)] next: Option<Thing>) => Made::end_turn(any_entity(next)?);
    /// Gives an entity another turn after the present one.
    ExtraTurn(who: Thing) => Made::extra_turn(who);
    /// Takes an entity's next turn away.
    SkipTurn(who: Thing) => Made::skip_turn(who);
    /// Turns the order of turns round.
    Reverse => Made::reverse();
    /// Makes an entity's side win.
    Win(who: Thing) => Made::win(who);
    /// Puts an entity's side out.
    Lose(who: Thing) => Made::lose(who);
    /// Ends the game by score.
    EndGame => Made::end_game();
}

#[derive(Clone, Copy)]
struct Names<'a>(&'a Content);

impl Names<'_> {
    fn find<I: Defined>(self, noun: &str, id: &str) -> Handled<I> {
        defined(self.0, noun, id)
    }

    fn counter(self, id: &str) -> Handled<CounterId> {
        self.find("counter", id)
    }

    fn zone(self, id: &str) -> Handled<ZoneId> {
        self.find("zone", id)
    }

    fn tags(self, ids: &[String]) -> Handled<Vec<TagId>> {
        ids.iter().map(|id| self.find("tag", id)).collect()
    }
}

impl Thing {
    pub(super) fn entity(self) -> Handled<EntityId> {
        let (Self::Entity(number) | Self::Card(number)) = self;
        cardscript::Thing::from(self).entity().ok_or_else(|| Fault::invalid(format!("card {number} is no entity")))
    }
}

fn any_entity(thing: Option<Thing>) -> Handled<Option<EntityId>> {
    thing.map(Thing::entity).transpose()
}

fn posed(question: Made, prompt: Option<String>, among: Option<Vec<Thing>>) -> Made {
    among.into_iter().fold(prompt.into_iter().fold(question, Made::prompt), Made::among)
}

fn signal(name: &str, values: Option<Vec<Datum>>) -> Signal {
    let values = values.unwrap_or_default();
    Signal::new(
        name,
        values.iter().map(|value| match value {
            Datum::Amount(amount) => SignalValue::Amount(*amount),
            Datum::Text(text) => SignalValue::Text(text),
        }),
    )
}

/// The simplest fraction that a host's number stands for, so that a third comes back as the third that it was given.
/// It follows the number's continued fraction for as long as the terms fit.
fn exactly(number: f64) -> Fraction {
    let (most, mut rest) = (f64::from(i32::MAX), number.abs());
    let (mut before, mut best) = ((0.0, 1.0), (1.0, 0.0));
    while best.1 == 0.0 || (best.0 / best.1 - number.abs()).abs() > number.abs() * 1e-14 {
        let next = (rest.floor() * best.0 + before.0, rest.floor() * best.1 + before.1);
        if !(next.0 <= most && next.1 <= most) {
            break;
        }
        (before, best, rest) = (best, next, 1.0 / rest.fract());
    }
    let (numerator, denominator) = if best.1 == 0.0 { (most, 1.0) } else { best };
    Fraction::new(numerator.copysign(number) as i32, denominator as i32)
}
