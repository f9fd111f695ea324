//! A delta as a replay stores it: each cause, followed by its changes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::data::{Plain, data_change};
use super::error::{At, Loaded, ensure};
use super::fact::Fact;
use super::field::Field;
use super::kept::Kept;
use super::reader::SaveReader;
use super::scripts::source_of;
use super::stored::{self, Body, Script, records};
use super::writer::SaveWriter;
use crate::engine::base::{EntityKind, ZoneId};
use crate::engine::language::schema::is_default;
use crate::engine::model::{Origin, Signal, SignalValue};
use crate::engine::state::{
    Age, Arrival, CardId, Cause, Change, ChangeKind, Delayed, EntityId, Face, FieldChange, GameStateDelta, Granted,
    Life, Outcome, Spot, Turn, Whereabouts, with_fields,
};

macro_rules! lines {
    ($(
        $(#[$doc:meta])*
        $number:literal $name:ident $(($holder:ident: $id:ty))?.$field:ident: $type:ty, $visible:ident;
    )*) => {
        /// Each change has what it is about, then the old value and the new.
        ///
        /// None is cut down to one value, which Hex could not read back under a host's `#[serde(tag)]` or `flatten`.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename = "Change")]
        pub(super) enum Line {
            /// The cause of the changes that follow.
            Cause(stored::Origin, #[serde(default)] Doing),
            /// The last value is the age of a status that comes or goes.
            Counter(stored::Thing, String, i32, i32, #[serde(default, skip_serializing_if = "is_default")] u32),
            Moved(u32, Where, Where),
            Shuffled(u32, String, u64, u64),
            Entity(u32, Option<Entering>, Option<Entering>),
            /// The card and its owner, then its kind and age.
            Card(u32, u32, Option<(String, u32)>, Option<(String, u32)>),
            Script(u32, Option<Script>, Option<Script>),
            /// The last value of these two is whether it was added.
            Grant(u32, Box<Body>, bool),
            Delay(Box<stored::Delay>, bool),
            Drawn(u64, u64),
            Signal(String, #[serde(default)] Vec<Signalled>),
            Fact(Fact, i64, i64),
            /// The card, and to whom if not to everyone.
            Revealed(u32, Option<u32>),
            Kept(stored::Thing, Option<Kept>, Option<Kept>),
            Data(Plain, Plain, Plain),
$($name($(<$id as Field>::Stored,)? <$type as Field>::Stored, <$type as Field>::Stored),)*
        }

        impl SaveWriter<'_> {
            fn field(self, change: FieldChange) -> Line {
                match change {
                    $(FieldChange::$name { $($holder,)? old, new } => {
                        Line::$name($($holder.write(self),)? old.write(self), new.write(self))
                    })*
                }
            }
        }

        impl SaveReader {
            /// The change of a line that is a field's.
            fn field(&self, line: &Line) -> Loaded<Option<FieldChange>> {
                $(if let Line::$name($($holder,)? old, new) = line {
                    $(let $holder = Field::read($holder, self)?;)?
                    let (old, new) = (Field::read(old, self)?, Field::read(new, self)?);
                    return Ok(Some(FieldChange::$name { $($holder,)? old, new }));
                })*
                Ok(None)
            }
        }

        /// Matches the line of any field.
        macro_rules! field_line {
            () => { $(Line::$name(..))|* };
        }
    };
}

with_fields!(lines);

/// The owner, and for a zone how many cards lie above.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Where {
    In(u32, String, u32),
    Loose(u32),
    Gone(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Signalled {
    Amount(i32),
    Text(String),
}

records! {
    Entering {
        kind: String,
        side: u32,
        age: u32;
        player: bool,
        minion: bool,
    }
    #[derive(Default)]
    Doing {
        ;
        actor: Option<u32>,
        card: Option<u32>,
        /// Whose script it is, if not the origin's own.
        from: Option<stored::Origin>,
        /// Which of that definition's scripts, unless it is one of the host's.
        script: Option<u32>,
        statement: Option<u32>,
        undoes: bool,
    }
}

impl SaveWriter<'_> {
    pub fn delta(self, changes: &[Change]) -> Vec<Line> {
        let mut lines = Vec::new();
        for run in changes.chunk_by(|one, next| (one.cause, one.undoes) == (next.cause, next.undoes)) {
            lines.push(self.cause(&run[0]));
            lines.extend(run.iter().map(|change| self.change(&change.kind)));
        }
        lines
    }

    fn cause(self, &Change { cause, undoes, .. }: &Change) -> Line {
        let (from, script) = source_of(&self.0.pack, cause.script, cause.origin).unzip();
        let doing = Doing {
            actor: cause.actor.map(|actor| actor.0),
            card: cause.card.map(|card| card.0),
            from: from.filter(|from| *from != cause.origin).map(|from| self.origin(from)),
            script,
            statement: cause.statement().map(|statement| statement as u32),
            undoes,
        };
        Line::Cause(self.origin(cause.origin), doing)
    }

    pub fn change(self, kind: &ChangeKind) -> Line {
        let spot = |Spot { owner, whereabouts, depth }| match whereabouts {
            Whereabouts::In(zone) => Where::In(owner.0, self.id(zone), depth),
            Whereabouts::Loose => Where::Loose(owner.0),
            Whereabouts::Gone => Where::Gone(owner.0),
        };
        let entering = |Arrival { kind, side, player, minion, age }| Entering {
            kind: self.id(kind),
            side,
            age: age.0,
            player,
            minion,
        };
        let face = |face: Face| (self.id(face.kind), face.age.0);
        let script = |script| self.script(script);
        match *kind {
            ChangeKind::Counter { holder, counter, old, new, age } => {
                Line::Counter(holder.into(), self.id(counter), old, new, age.0)
            }
            ChangeKind::Moved { card, old, new } => Line::Moved(card.0, spot(old), spot(new)),
            ChangeKind::Shuffled { owner, zone, old, new } => Line::Shuffled(owner.0, self.id(zone), old, new),
            ChangeKind::Entity { entity, old, new } => Line::Entity(entity.0, old.map(entering), new.map(entering)),
            ChangeKind::Field(change) => self.field(change),
            ChangeKind::Card { card, owner, old, new } => Line::Card(card.0, owner.0, old.map(face), new.map(face)),
            ChangeKind::Script { card, ref old, ref new } => {
                Line::Script(card.0, old.as_ref().map(script), new.as_ref().map(script))
            }
            ChangeKind::Grant { card, ref grant, added } => Line::Grant(card.0, Box::new(self.grant(&grant.0)), added),
            ChangeKind::Delay { ref delay, added } => Line::Delay(Box::new(self.delay(&delay.0)), added),
            ChangeKind::Generator { old, new } => Line::Drawn(old, new),
            ChangeKind::Signal(ref signal) => Line::Signal(signal.name().to_owned(), Signalled::of(signal)),
            ChangeKind::Fact { fact, old, new } => Line::Fact(fact.write(self), old, new),
            ChangeKind::Data(ref change) => {
                let [path, old, new] = Plain::of_change(change);
                Line::Data(path, old, new)
            }
            ChangeKind::Revealed { card, to } => Line::Revealed(card.0, to.write(self)),
            ChangeKind::Kept { holder, ref old, ref new } => {
                let [old, new] = [old, new].map(|kept| kept.as_ref().map(|kept| self.kept(kept)));
                Line::Kept(holder.into(), old, new)
            }
        }
    }
}

impl SaveReader {
    pub fn delta(&mut self, lines: &[Line]) -> Loaded<GameStateDelta> {
        let (mut changes, mut cause, mut undoes) = (Vec::new(), Cause::of(Origin::Game), false);
        for (index, line) in lines.iter().enumerate() {
            if let Line::Cause(origin, doing) = line {
                (cause, undoes) = (self.cause(origin, doing).at(index)?, doing.undoes);
            }
            let kind = self.change(line).at(index)?;
            changes.extend(kind.map(|kind| Change { kind, cause, undoes }));
        }
        Ok(GameStateDelta(changes))
    }

    /// Changed content may have lost a rule, whose changes still happened; and its statements are not those that ran.
    fn cause(&self, origin: &stored::Origin, doing: &Doing) -> Loaded<Cause> {
        let bare = Cause::of(match self.origin(origin) {
            Err(_) if !self.same_content => Origin::Game,
            found => found?,
        });
        let number = doing.script.filter(|_| self.same_content);
        let script = number.and_then(|number| self.source(doing.from.as_ref().unwrap_or(origin), number));
        Ok(Cause {
            script: script.unwrap_or(bare.script),
            statement: doing.statement.unwrap_or(bare.statement),
            actor: doing.actor.map(EntityId),
            card: doing.card.map(CardId),
            ..bare
        })
    }

    fn change(&mut self, line: &Line) -> Loaded<Option<ChangeKind>> {
        Ok(Some(match *line {
            Line::Cause(..) => return Ok(None),
            Line::Counter(holder, ref counter, old, new, age) => {
                let (counter, age) = (self.counter(counter)?, Age(age));
                ensure(age == Age::NONE || !counter.is_health(), "health has no age")?;
                ChangeKind::Counter { holder: holder.into(), counter, old, new, age }
            }
            Line::Moved(card, ref old, ref new) => {
                ChangeKind::Moved { card: CardId(card), old: self.spot(old)?, new: self.spot(new)? }
            }
            Line::Shuffled(owner, ref zone, old, new) => {
                ChangeKind::Shuffled { owner: EntityId(owner), zone: self.find("zone", zone)?, old, new }
            }
            Line::Entity(entity, ref old, ref new) => {
                ChangeKind::Entity { entity: EntityId(entity), old: self.arrival(old)?, new: self.arrival(new)? }
            }
            field_line!() => return Ok(self.field(line)?.map(ChangeKind::Field)),
            Line::Card(card, owner, ref old, ref new) => ChangeKind::Card {
                card: CardId(card),
                owner: EntityId(owner),
                old: self.face(old)?,
                new: self.face(new)?,
            },
            Line::Script(card, ref old, ref new) => {
                ChangeKind::Script { card: CardId(card), old: self.card_script(old)?, new: self.card_script(new)? }
            }
            Line::Grant(card, ref body, added) => {
                ChangeKind::Grant { card: CardId(card), grant: Granted(self.grant(body)?), added }
            }
            Line::Delay(ref delay, added) => {
                let delay = self.delay(delay, Age(delay.age.unwrap_or_default()))?;
                ChangeKind::Delay { delay: Delayed(Arc::new(delay)), added }
            }
            Line::Drawn(old, new) => ChangeKind::Generator { old, new },
            Line::Fact(ref fact, old, new) => ChangeKind::Fact { fact: Field::read(fact, self)?, old, new },
            Line::Data(ref path, ref old, ref new) => ChangeKind::Data(data_change([path, old, new])?),
            Line::Revealed(card, to) => ChangeKind::Revealed { card: CardId(card), to: to.map(EntityId) },
            Line::Kept(holder, ref old, ref new) => {
                let [old, new] = [old, new].map(|kept| kept.as_ref().map(|kept| self.kept(kept)).transpose());
                ChangeKind::Kept { holder: holder.into(), old: old?, new: new? }
            }
            Line::Signal(ref name, ref values) => ChangeKind::Signal(Signalled::signal(name, values)),
        }))
    }

    fn spot(&self, place: &Where) -> Loaded<Spot> {
        let (owner, whereabouts, depth) = match *place {
            Where::In(owner, ref zone, depth) => (owner, Whereabouts::In(self.find("zone", zone)?), depth),
            Where::Loose(owner) => (owner, Whereabouts::Loose, 0),
            Where::Gone(owner) => (owner, Whereabouts::Gone, 0),
        };
        Ok(Spot { owner: EntityId(owner), whereabouts, depth })
    }

    fn arrival(&self, entering: &Option<Entering>) -> Loaded<Option<Arrival>> {
        let &Some(Entering { ref kind, side, age, player, minion }) = entering else { return Ok(None) };
        Ok(Some(Arrival { kind: self.find("entity", kind)?, side, player, minion, age: Age(age) }))
    }

    fn face(&self, face: &Option<(String, u32)>) -> Loaded<Option<Face>> {
        face.as_ref().map(|(kind, age)| Ok(Face { kind: self.card_kind(kind, true)?, age: Age(*age) })).transpose()
    }
}

impl Signalled {
    pub fn of(signal: &Signal) -> Vec<Self> {
        let values = signal.values().map(|value| match value {
            SignalValue::Amount(amount) => Self::Amount(amount),
            SignalValue::Text(text) => Self::Text(text.to_owned()),
        });
        values.collect()
    }

    pub fn signal(name: &str, values: &[Self]) -> Signal {
        let values = values.iter().map(|value| match value {
            Self::Amount(amount) => SignalValue::Amount(*amount),
            Self::Text(text) => SignalValue::Text(text),
        });
        Signal::new(name, values)
    }
}
