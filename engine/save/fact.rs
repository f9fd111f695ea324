//! Facts, as they are stored.

use serde::{Deserialize, Serialize};

use super::error::{At, Loaded, ensure};
use super::field::Field;
use super::header::LARGEST_EXACT;
use super::reader::SaveReader;
use super::writer::SaveWriter;
use crate::engine::base::{CardKind, CounterId, LinkId, ZoneId};
use crate::engine::language::{Sort, Window};
use crate::engine::state::{self, CardId, EntityId, Facts, Limited, Thing, with_facts};

macro_rules! stored_facts {
    ($($(#[$doc:meta])* $number:literal $name:ident $({ $($field:ident: $type:ty),* })?;)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all_fields = "PascalCase")]
        pub(super) enum Fact {
            $($name $({ $($field: <$type as Field>::Stored),* })?,)*
        }

        impl Field for state::Fact {
            type Stored = Fact;

            fn write(self, writer: SaveWriter<'_>) -> Fact {
                match self {
                    $(Self::$name $({ $($field),* })? => Fact::$name $({ $($field: $field.write(writer)),* })?,)*
                }
            }

            fn read(stored: &Fact, reader: &SaveReader) -> Loaded<Self> {
                Ok(match stored {
                    $(Fact::$name $({ $($field),* })? => {
                        Self::$name $({ $($field: Field::read($field, reader)?),* })?
                    })*
                })
            }
        }
    };
}

with_facts!(stored_facts);

impl SaveReader {
    /// Changed content may have no use for a fact, which is then forgotten. The entities and cards that they name are
    /// not checked here.
    pub fn facts(&self, stored: &[(Fact, i64)]) -> Loaded<Facts> {
        let mut facts = Facts::default();
        for (index, (fact, value)) in stored.iter().enumerate() {
            let is_exact = value.unsigned_abs() <= LARGEST_EXACT;
            ensure(is_exact, format_args!("a fact is at most {LARGEST_EXACT} from 0")).at(index)?;
            match self.fact(fact) {
                Err(_) if !self.same_content => {}
                fact => facts.set(fact.at(index)?, *value),
            }
        }
        Ok(facts)
    }

    fn fact(&self, stored: &Fact) -> Loaded<state::Fact> {
        let (pack, fact) = (&self.content.pack, Field::read(stored, self)?);
        let fits = match fact {
            state::Fact::Linked { link, member, .. } => {
                member.card().is_some() == (pack.links[link].holds == Sort::Cards)
            }
            state::Fact::Share { .. } => pack.modifies_max_health,
            _ => true,
        };
        ensure(fits, "this content has no use for such a fact").map(|()| fact)
    }
}
