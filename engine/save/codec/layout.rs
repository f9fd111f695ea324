//! Each part of a change as bits. Tags mark their own end, so a new one leaves the others as they are.

use std::sync::Arc;

use super::coded::{Coded, Decoded, Decoder, Encoder};
use crate::engine::base::{
    AbilityId, CardKind, CounterId, EntityKind, EventId, Fraction, LinkId, RuleId, ScriptId, TagId, ZoneId,
};
use crate::engine::language::Window;
use crate::engine::model::{Origin, ParsedTokenSet, Place, ScriptRef, Signal};
use crate::engine::save::change::Signalled;
use crate::engine::save::scripts::{check_body, delay_at, grant_at, statement_at};
use crate::engine::state::{
    Age, Arrival, CardId, Cause, ChangeKind, Delay, Delayed, EntityId, Face, Fact, FieldChange, Granted, Life, Limited,
    Outcome, Spot, Thing, Turn, Whereabouts, with_facts, with_fields,
};

/// A tag for each variant, then its fields in this order. The commonest variants have the lowest tags.
macro_rules! enums {
    ($($type:ident $noun:literal {
        $($tag:literal $variant:ident $(($($item:ident),*))? $({$($field:ident),*})?,)*
    })*) => {$(
        impl Coded for $type {
            fn put(&self, to: &mut Encoder) {
                match self {$(
                    Self::$variant $(($($item),*))? $({$($field),*})? => {
                        to.bits.var_uint($tag);
                        $($($item.put(to);)*)?
                        $($($field.put(to);)*)?
                    }
                )*}
            }

            fn get(from: &mut Decoder) -> Decoded<Self> {
                match from.bits.var_uint()? {
                    $($tag => {
                        $($(let $item = from.get()?;)*)?
                        $($(let $field = from.get()?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({$($field),*})?)
                    })*
                    tag => {
                        let why = format!("this release knows no kind of {} with the tag {tag}", $noun);
                        Err(from.bits.damaged(&why))
                    }
                }
            }
        }
    )*};
}

enums! {
    Origin "cause" {
        0 Card(card), 1 Game, 2 Status(status), 3 Rule(rule), 4 Intent(entity, intent), 5 Entity(entity), 6 Host,
        7 Ability(ability),
    }
    Thing "holder" { 0 Entity(entity), 1 Card(card), }
    Whereabouts "whereabouts" { 0 In(zone), 1 Loose, 2 Gone, }
    Outcome "outcome" { 0 Won(side), 1 Draw, 2 Defeat, }
    Place "place" {
        0 Card, 1 Host, 2 Intent, 3 Status(window), 4 CardTrigger(window), 5 Trigger(window), 6 Script(origin),
        7 Pay(origin),
    }
    Signalled "value" { 0 Amount(amount), 1 Text(text), }
}

macro_rules! facts {
    ($($(#[$doc:meta])* $number:literal $name:ident $({ $($field:ident: $type:ty),* })?;)*) => {
        enums! { Fact "fact" { $($number $name $({ $($field),* })?,)* } }
    };
}

with_facts!(facts);

/// Like `enums!`, but a field's change has the field's own number as its tag.
macro_rules! changes {
    ($(
        $(#[$doc:meta])*
        $number:literal $name:ident $(($holder:ident: $id:ty))?.$field:ident: $type:ty, $visible:ident;
    )*) => {
        changes! {
            $($number [ChangeKind::Field(FieldChange::$name { $($holder,)? old, new })] $($holder)? old new;)*
            0 [ChangeKind::Counter { holder, counter, old, new, age }] holder counter old new age;
            1 [ChangeKind::Moved { card, old, new }] card old new;
            3 [ChangeKind::Generator { old, new }] old new;
            5 [ChangeKind::Shuffled { owner, zone, old, new }] owner zone old new;
            6 [ChangeKind::Card { card, owner, old, new }] card owner old new;
            8 [ChangeKind::Entity { entity, old, new }] entity old new;
            9 [ChangeKind::Signal(signal)] signal;
            12 [ChangeKind::Delay { delay, added }] delay added;
            13 [ChangeKind::Grant { card, grant, added }] card grant added;
            14 [ChangeKind::Script { card, old, new }] card old new;
            20 [ChangeKind::Fact { fact, old, new }] fact old new;
            21 [ChangeKind::Revealed { card, to }] card to;
            22 [ChangeKind::Kept { holder, old, new }] holder old new;
            26 [ChangeKind::Data(change)] change;
        }
    };
    ($($tag:literal [$($change:tt)*] $($part:ident)*;)*) => {
        impl Coded for ChangeKind {
            fn put(&self, to: &mut Encoder) {
                match self {$(
                    $($change)* => {
                        to.bits.var_uint($tag);
                        $($part.put(to);)*
                    }
                )*}
            }

            fn get(from: &mut Decoder) -> Decoded<Self> {
                match from.bits.var_uint()? {
                    $($tag => {
                        $(let $part = from.get()?;)*
                        Ok($($change)*)
                    })*
                    tag => Err(from.bits.damaged(&format!("this release knows no kind of change with the tag {tag}"))),
                }
            }
        }
    };
}

with_fields!(changes);

/// The fields in this order, and then the rest from that value.
macro_rules! structs {
    ($($type:ident { $($field:tt),* } $(..$rest:expr)?;)*) => {$(
        impl Coded for $type {
            fn put(&self, to: &mut Encoder) {
                $(self.$field.put(to);)*
            }

            fn get(from: &mut Decoder) -> Decoded<Self> {
                Ok(Self { $($field: from.get()?,)* $(..$rest)? })
            }
        }
    )*};
}

structs! {
    EntityId { 0 };
    CardId { 0 };
    Age { 0 };
    Limited { 0 };
    Spot { owner, whereabouts, depth };
    Arrival { kind, side, player, minion, age };
    Life { dead, felled_by };
    Face { kind, age };
    Turn { round, entity };
    Cause { origin, script, actor, card } ..Cause::of(Origin::Game);
}

macro_rules! definitions {
    ($($type:ident $noun:literal in $table:ident,)*) => {$(
        impl Coded for $type {
            fn put(&self, to: &mut Encoder) {
                self.0.put(to);
            }

            fn get(from: &mut Decoder) -> Decoded<Self> {
                let id = Self(from.get()?);
                let missing = || from.bits.damaged(&format!("the content has no {} with the number {}", $noun, id.0));
                from.content.pack.$table.get(id).map(|_| id).ok_or_else(missing)
            }
        }
    )*};
}

definitions! {
    CounterId "counter" in counters,
    ZoneId "zone" in zones,
    CardKind "card" in cards,
    EntityKind "entity" in entities,
    RuleId "rule" in rules,
    EventId "event" in events,
    TagId "tag" in tags,
    LinkId "link" in links,
    AbilityId "ability" in abilities,
    ScriptId "script" in scripts,
}

impl Coded for Window {
    fn put(&self, to: &mut Encoder) {
        self.number().err().put(to);
        self.number().iter().for_each(|number| number.put(to));
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        if let Some(event) = from.get()? {
            return Ok(Self::Event(event));
        }
        Self::numbered(from.get()?).ok_or_else(|| from.bits.damaged("this release knows no such window"))
    }
}

impl Coded for Fraction {
    fn put(&self, to: &mut Encoder) {
        self.parts().put(to);
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        from.get().map(|(numerator, denominator): (i64, i64)| Self::reduced(numerator.into(), denominator.into()))
    }
}

impl Coded for Signal {
    fn put(&self, to: &mut Encoder) {
        (self.name().to_owned(), Signalled::of(self)).put(to);
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        from.get().map(|(name, values): (String, Vec<_>)| Signalled::signal(&name, &values))
    }
}

impl Coded for ParsedTokenSet {
    fn put(&self, to: &mut Encoder) {
        (self.place(), self.to_string()).put(to);
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        let (place, text): (_, String) = from.get()?;
        let parsed = from.parser.parse(from.content, place, &text);
        from.checked(parsed)
    }
}

/// What follows a DELAY or a GRANT: a tag, a script of the content's or of the host's, and the statement.
fn put_body(script: &ScriptRef, node: u32, to: &mut Encoder) {
    match script {
        ScriptRef::Content(id) => (0u32, *id).put(to),
        ScriptRef::Host(parsed) => (1u32, parsed.clone()).put(to),
    }
    statement_at(to.pack, script, node).put(to);
}

fn get_body(from: &mut Decoder) -> Decoded<(ScriptRef, u32)> {
    match from.bits.var_uint()? {
        0 => Ok((ScriptRef::Content(from.get()?), from.get()?)),
        1 => {
            let ((place, text), statement): ((_, String), _) = from.get()?;
            let parsed = from.parser.parse_for_body(from.content, place, &text);
            from.checked(
                parsed.and_then(|it| check_body(it.script(), statement).map(|()| (ScriptRef::Host(it), statement))),
            )
        }
        tag => Err(from.bits.damaged(&format!("this release knows no kind of script with the tag {tag}"))),
    }
}

impl Coded for Granted {
    fn put(&self, to: &mut Encoder) {
        put_body(&self.0.script, self.0.node, to);
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        let (script, statement) = get_body(from)?;
        from.checked(grant_at(&from.content.pack, script, statement).map(Self))
    }
}

impl Coded for Delayed {
    fn put(&self, to: &mut Encoder) {
        let Delay {
            script,
            node,
            window: _,
            age,
            holder,
            origin,
            this,
            status,
            target,
            selection,
            tags,
            lets,
            groups,
            x,
        } = &*self.0;
        put_body(script, *node, to);
        ((*age, *holder), (*origin, *this)).put(to);
        status.put(to);
        target.put(to);
        selection.put(to);
        tags.put(to);
        lets.put(to);
        x.put(to);
        groups.iter().for_each(|group| group.put(to));
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        let (script, statement) = get_body(from)?;
        let waiting = from.checked(delay_at(&from.content.pack, &script, statement))?;
        let ((age, holder), (origin, this)) = from.get()?;
        let groups = script.get(&from.content.pack).groups.len();
        Ok(Self(Arc::new(Delay {
            script,
            node: waiting.node,
            window: waiting.window,
            age,
            holder,
            origin,
            this,
            status: from.get()?,
            target: from.get()?,
            selection: from.get()?,
            tags: from.get()?,
            lets: from.get()?,
            x: from.get()?,
            groups: (0..groups).map(|_| from.get()).collect::<Decoded<_>>()?,
        })))
    }
}
