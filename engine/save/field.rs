//! How the value of a field or a part of a fact is stored, for each type that one can have.

use super::error::{LoadError, Loaded};
use super::reader::SaveReader;
use super::stored;
use super::writer::SaveWriter;
use crate::engine::base::{CardKind, CounterId, EntityKind, LinkId, ZoneId};
use crate::engine::language::Window;
use crate::engine::model::Origin;
use crate::engine::state::{CardId, EntityId, Life, Limited, Outcome, Thing, Turn};

pub(super) trait Field: Sized {
    type Stored;

    fn write(self, writer: SaveWriter<'_>) -> Self::Stored;
    fn read(stored: &Self::Stored, reader: &SaveReader) -> Loaded<Self>;
}

macro_rules! fields {
    ($(
        $type:ty as $stored:ty:
        |$value:pat_param, $writer:pat_param| $write:expr,
        |$kept:pat_param, $reader:pat_param| $read:expr;
    )*) => {$(
        impl Field for $type {
            type Stored = $stored;

            fn write(self, $writer: SaveWriter<'_>) -> $stored {
                let $value = self;
                $write
            }

            fn read($kept: &$stored, $reader: &SaveReader) -> Loaded<Self> {
                $read
            }
        }
    )*};
}

fields! {
    i32 as i32: |it, _| it, |it, _| Ok(*it);
    u32 as u32: |it, _| it, |it, _| Ok(*it);
    EntityId as u32: |it, _| it.0, |it, _| Ok(Self(*it));
    CardId as u32: |it, _| it.0, |it, _| Ok(Self(*it));
    ZoneId as String: |it, writer| writer.id(it), |id, reader| reader.find("zone", id);
    EntityKind as String: |it, writer| writer.id(it), |id, reader| reader.entity_kind(id, true);
    CardKind as String: |it, writer| writer.id(it), |id, reader| reader.find("card", id);
    CounterId as String: |it, writer| writer.id(it), |id, reader| reader.counter(id);
    LinkId as String: |it, writer| writer.id(it), |id, reader| reader.find("link", id);
    Window as String: |it, writer| writer.0.window_name(it).to_owned(), |name, reader| reader.window(name);
    Thing as stored::Thing: |it, _| it.into(), |it, _| Ok((*it).into());
    Limited as stored::Source:
        |it, writer| writer.source(it.0, Origin::Game).unwrap_or((stored::Origin::Game, 0)),
        |(origin, number), reader| {
            let script = reader.source(origin, *number).ok_or_else(|| LoadError::new("the content has no such script"));
            script.map(Self)
        };
Outcome as stored::Outcome: |it, _| it.into(), |it, _| Ok((*it).into());
    Life as (bool, Option<u32>):
        |it, _| (it.dead, it.felled_by.map(|entity| entity.0)),
        |&(dead, felled_by), _| Ok(Self { dead, felled_by: felled_by.map(EntityId) });
    Turn as (u32, Option<u32>):
        |it, _| (it.round, it.entity.map(|entity| entity.0)),
        |&(round, entity), _| Ok(Self { round, entity: entity.map(EntityId) });
}

impl<T: Field> Field for Option<T> {
    type Stored = Option<T::Stored>;

    fn write(self, writer: SaveWriter<'_>) -> Self::Stored {
        self.map(|value| value.write(writer))
    }

    fn read(stored: &Self::Stored, reader: &SaveReader) -> Loaded<Self> {
        stored.as_ref().map(|value| T::read(value, reader)).transpose()
    }
}
