//! The facts that a reader of a log wants to hear of.

use super::Narrator;
use crate::engine::state::Fact;

impl Narrator<'_> {
    pub(super) fn fact(&self, fact: Fact, old: i64, new: i64) -> Option<String> {
        let has_risen = new > old;
        Some(match fact {
            Fact::Linked { holder, link, member } if (old == 0) != (new == 0) => {
                let (who, link, member) = (self.thing(holder), self.name(link), self.thing(member));
                let id = if has_risen { "log-linked" } else { "log-unlinked" };
                self.say(id, &[("who", &who), ("link", &link), ("what", &member)])
            }
            Fact::Row { entity } => self.of_entity("log-row", entity, ""),
            Fact::Silenced { holder } if has_risen => self.say("log-silenced", &[("who", &self.thing(holder))]),
            Fact::Reversed => self.say("log-reversed", &[]),
            Fact::Skips { entity } => self.of_entity(if has_risen { "log-will-skip" } else { "log-skips" }, entity, ""),
            Fact::ExtraTurn { entity, .. } if has_risen => self.of_entity("log-extra-turn", entity, ""),
            Fact::TurnEnds if has_risen => self.say("log-turn-ends", &[]),
            Fact::GoesNext { entity, .. } if has_risen => self.of_entity("log-goes-next", entity, ""),
            Fact::Won { side } if has_risen => self.say("log-will-win", &[("what", &side.to_string())]),
            Fact::Lost { side } if has_risen => self.say("log-out", &[("what", &side.to_string())]),
            Fact::GameEnds if has_risen => self.say("log-game-ends", &[]),
            // Their end follows from something that has a line of its own.
            Fact::Linked { .. }
            | Fact::Silenced { .. }
            | Fact::ExtraTurn { .. }
            | Fact::TurnEnds
            | Fact::GoesNext { .. }
            | Fact::Won { .. }
            | Fact::Lost { .. }
            | Fact::GameEnds => return None,
            // Bookkeeping.
            Fact::Share { .. }
            | Fact::Struck { .. }
            | Fact::InARow { .. }
            | Fact::IntentSet { .. }
            | Fact::UsesInTurn { .. }
            | Fact::UsesInGame { .. }
            | Fact::Untils
            | Fact::Lent { .. }
            | Fact::Touched { .. }
            | Fact::Stocked { .. }
            | Fact::ExtraTurns
            | Fact::BetweenFights
            | Fact::Interrupted { .. } => return None,
        })
    }
}
