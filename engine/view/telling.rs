//! What a viewer may be told of each event.

use super::sight::Sight;
use super::{Card, Event, Impact, Operation, Place, Play, Recipient, Trigger};
use crate::engine::executor::record;
use crate::engine::language::Topic;
use crate::engine::state::{CardId, Secrets, Thing};

impl Sight<'_> {
    /// A play that is public is told even if its card is not.
    pub fn play(self, play: &record::Play) -> Option<Event> {
        let is_known = self.knows_script(&play.cause) && play.ability.is_none_or(|it| self.sees_ability(it));
        let known = Some(play).filter(|_| is_known);
        let card = known.filter(|it| it.ability.is_none()).and_then(|it| it.cause.card());
        (is_known || play.is_public).then(|| {
            Event::Play(Play {
                by: self.cause(&play.cause),
                name: known.map(|it| self.name(&it.cause)).unwrap_or_default(),
                card: if play.is_public { card.map(|it| (self.place(it), self.shown(it))) } else { self.placed(card) },
                ability: known.and_then(|it| it.ability).map(|it| self.ability(it, |card| self.place(card))),
                target: known.and_then(|it| it.target).map(|it| it.0),
                way: play.way,
            })
        })
    }

    pub fn trigger(self, record::Trigger { cause, window, .. }: &record::Trigger) -> Option<Event> {
        self.knows_script(cause).then(|| {
            let window = self.content.window_name(*window).to_owned();
            Event::Trigger(Trigger {
                by: self.cause(cause),
                name: self.name(cause),
                window,
                card: self.placed(cause.card()),
            })
        })
    }

    fn placed(self, card: Option<CardId>) -> Option<(Option<Place>, Card)> {
        card.and_then(|card| self.card(card).map(|it| (self.place(card), it)))
    }

    /// Given that the viewer has been told of the play or the statement `within`, and sees the recipient like that.
    pub fn impact(self, it: &record::Impact, within: &record::Event, recipient: Recipient) -> Option<Impact> {
        let knows_stop = it.stopped_by.is_none_or(|cause| self.knows(&cause));
        let is_open = match within {
            record::Event::Statement(token) => {
                self.knows_amounts(token, it.values_seen_by)
                    && (knows_stop || it.operation != record::Operation::Other || !token.recipients().is_empty())
            }
            _ => knows_stop,
        };
        let is_ambushed = self.might_be_ambushed(it.operation);
        if !is_open || it.operation.counter().is_some_and(|counter| !self.sees_counter(it.receiver, counter)) {
            return None;
        }
        let operation = match it.operation {
            record::Operation::Damage => Operation::Damage,
            record::Operation::HealthLoss => Operation::HealthLoss,
            record::Operation::Heal => Operation::Heal,
            record::Operation::Gain(counter) => Operation::Gain(self.id(counter)),
            record::Operation::Set(counter) => Operation::Set(self.id(counter)),
            record::Operation::Remove(counter) => Operation::Remove(self.id(counter)),
            record::Operation::Draw => Operation::Draw,
            record::Operation::Move => Operation::Move,
            // No change shows what has become of its amount.
            record::Operation::Emit(_) if is_ambushed => return None,
            record::Operation::Emit(event) => Operation::Emit(self.id(event)),
            record::Operation::Play => Operation::Play,
            record::Operation::Other => Operation::Other,
        };
        // A handler may have made its result of anything.
        let result = Some(it.result).filter(|_| operation != Operation::Other || self.player().is_none());
        let amount = if is_ambushed {
            it.result.into()
        } else if knows_stop {
            it.amount
        } else {
            it.meant
        };
        let redirected = Some(it.receiver).filter(|&to| to != it.recipient && (knows_stop || it.result != 0));
        Some(Impact {
            operation,
            recipient,
            redirected: redirected.and_then(Thing::entity).map(|it| it.0),
            meant: it.meant.to_string(),
            amount: amount.to_string(),
            result,
            cancelled: it.cancelled && knows_stop,
        })
    }

    /// Whether something hidden from the viewer might hear the operation's before-windows, whether or not any does.
    fn might_be_ambushed(self, operation: record::Operation) -> bool {
        let (pack, viewer) = (&*self.content.pack, self.player());
        let opened = operation.before_windows().into_iter().fold(0, |bits, it| bits | Topic::Window(it).bit());
        pack.ambushes().windows() & opened != 0
            && self.state.might_answer_unseen(pack, &Secrets { viewer, opened, ..Secrets::default() })
    }
}
