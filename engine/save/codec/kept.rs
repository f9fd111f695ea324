//! What a card or an entity is to be in its next fight, as bits.

use std::sync::Arc;

use super::coded::{Coded, Decoded, Decoder, Encoder};
use crate::engine::save::kept::{key, keys_used};
use crate::engine::state::{Granted, Kept, KeptCard, KeptEntity, Record};

impl Coded for Kept {
    fn put(&self, to: &mut Encoder) {
        matches!(*self.0, Record::Card(_)).put(to);
        match &*self.0 {
            Record::Entity(KeptEntity { counters, keys }) => (counters.clone(), *keys).put(to),
            Record::Card(KeptCard { owner, zone, key, kind, counters, script, grants, is_set_aside }) => {
                ((*owner, *zone), (key.as_deref().map(str::to_owned), *kind)).put(to);
                counters.put(to);
                script.put(to);
                grants.iter().cloned().map(Granted).collect::<Vec<_>>().put(to);
                is_set_aside.put(to);
            }
        }
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        if !from.get::<bool>()? {
            let (counters, keys) = from.get()?;
            return Ok(Self(Arc::new(Record::Entity(KeptEntity { counters, keys: from.checked(keys_used(keys))? }))));
        }
        let ((owner, zone), (given, kind)) = from.get()?;
        Ok(Self(Arc::new(Record::Card(KeptCard {
            owner,
            zone,
            key: from.checked(key(&given))?,
            kind,
            counters: from.get()?,
            script: from.get()?,
            grants: from.get::<Vec<Granted>>()?.into_iter().map(|it| it.0).collect(),
            is_set_aside: from.get()?,
        }))))
    }
}
