//! A change of a game's own data as bits.

use super::coded::{Coded, Decoded, Decoder, Encoder};
use crate::engine::save::data::{Plain, data_change};
use crate::engine::state::DataChange;

impl Coded for Plain {
    fn put(&self, to: &mut Encoder) {
        self.0.to_string().put(to);
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        from.get::<String>()?.parse().map(Self).map_err(|_| from.bits.damaged("a game's data cannot be read"))
    }
}

impl Coded for DataChange {
    fn put(&self, to: &mut Encoder) {
        Plain::of_change(self).iter().for_each(|part| part.put(to));
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        let (path, (old, new)) = from.get()?;
        from.checked(data_change([&path, &old, &new]))
    }
}
