//! Deltas as a few bytes each, for a network. Definitions go by their numbers, so both ends need the same content.

mod coded;
mod data;
mod kept;
mod layout;

use self::coded::{Coded, Decoder, Encoder};
use crate::engine::base::limits;
use crate::engine::model::{Content, Origin};
use crate::engine::state::{Cause, Change, GameStateDelta};
use crate::formats::{Error, bits};

impl GameStateDelta {
    /// The delta in as few bytes as will do, for whoever has content with the same [fingerprint](Content::fingerprint).
    ///
    /// ```
    /// # use cardscript::*;
    /// # let pack = "Entity(hero, {Player, Health: 9}); Encounter(camp, {Sides: hero})";
    /// # let content = Content::builder().load_text(pack)?;
    /// # let mut game = Game::new(&content, Setup::encounter("camp"), 0)?;
    /// let mut mirror = game.state().clone();
    /// game.act(Action::Start)?;
    /// let bytes = game.delta().to_bits(&content);
    ///
    /// GameStateDelta::from_bits(&content, &bytes)?.apply(&mut mirror)?;
    /// assert_eq!(&mirror, game.state());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_bits(&self, content: &Content) -> Vec<u8> {
        let mut to = Encoder { bits: bits::Writer::new(), pack: &content.pack };
        to.bits.var_uint(self.0.len() as u64);
        let mut latest = (Cause::of(Origin::Game), false);
        for Change { kind, cause, undoes } in &self.0 {
            // Most changes have the cause of the one before, or another statement of the same run.
            let is_same = (*cause, *undoes) == latest;
            is_same.put(&mut to);
            if !is_same {
                let is_same_run = (Cause { statement: latest.0.statement, ..*cause }, *undoes) == latest;
                (!is_same_run).then_some((*cause, *undoes)).put(&mut to);
                cause.statement.wrapping_add(1).put(&mut to);
            }
            kind.put(&mut to);
            latest = (*cause, *undoes);
        }
        to.bits.into_bytes()
    }

    /// Reads what [`GameStateDelta::to_bits`] wrote.
    ///
    /// # Errors
    /// If the bytes are cut or damaged, or name something that the content does not have.
    /// Whether the delta fits a state shows when it is [applied](GameStateDelta::apply).
    pub fn from_bits(content: &Content, bytes: &[u8]) -> Result<Self, Error> {
        let mut from = Decoder { bits: bits::Reader::new(bytes), content, parser: super::scripts::Parser::new(true) };
        let count = from.bits.count()?;
        if count > 2 * limits::CHANGES {
            return Err(from.bits.damaged("there are more changes than an action can make"));
        }
        let (mut changes, mut cause, mut undoes) = (Vec::new(), Cause::of(Origin::Game), false);
        for _ in 0..count {
            if !from.get::<bool>()? {
                (cause, undoes) = from.get::<Option<_>>()?.unwrap_or((cause, undoes));
                cause.statement = from.get::<u32>()?.wrapping_sub(1);
            }
            changes.push(Change { kind: from.get()?, cause, undoes });
        }
        from.bits.finish().map(|()| Self(changes))
    }
}
