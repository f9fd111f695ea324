//! Gathers the names in card tests, which the loader leaves until they run.

use super::collect::Collector;
use super::name::NameKind;
use crate::engine::base::limits;
use crate::engine::base::name::fold;
use crate::engine::compile::link::{self, Expected, Notes, Setting};
use crate::engine::compile::load::bare;
use crate::engine::language::schema::{Listed, Step, Word};
use crate::engine::model::Place;
use crate::formats::Spanned;

impl Collector<'_> {
    pub(super) fn step(&mut self, step: &Spanned<Step>, labels: &mut Vec<String>) {
        let (pack, mut notes) = (self.pack, Notes { nodes: self.nodes, ..Notes::default() });
        let is_no_label = |labels: &[String], word: &Word| !labels.iter().any(|label| *label == fold(word));
        let (script, who, more): (_, _, &[Word]) = match &step.value {
            _ if self.nodes > limits::PACK_NODES => return,
            Step::Refused(inner, _) => return self.step(inner, labels),
            Step::Player(label, entity) | Step::Foe(label, entity) => {
                labels.push(fold(label).into_owned());
                return self.entity(entity);
            }
            Step::Run(who, text, target) => {
                link::script(pack, text, Place::Host, &mut notes);
                (Some(text), Some(who), target.as_slice())
            }
            Step::Rejects(text, _) => {
                link::script(pack, text, Place::Card, &mut notes);
                (Some(text), None, &[])
            }
            Step::Expect(who, text) => {
                link::formula(pack, text, Setting::condition(), None, &mut notes);
                (Some(text), Some(who), &[])
            }
            Step::Play(card, target) => {
                self.named(Expected::Card, [card]);
                (None, None, target.as_slice())
            }
            Step::ExpectText(card, _) => return self.named(Expected::Card, [card]),
            Step::Activate(who, status, target) => {
                self.named(Expected::Status, [status]);
                (None, Some(who), target.as_slice())
            }
            Step::Use(ability, holder, target) => {
                self.mention(NameKind::Ability, ability);
                self.named(Expected::Card, holder.iter().filter(|it| is_no_label(labels, it)));
                (None, holder.as_ref(), target.as_slice())
            }
            Step::ExpectZone(who, zone, cards) => {
                self.named(Expected::Zone, [zone]);
                self.listed(cards);
                (None, Some(who), &[])
            }
            Step::ExpectPlayable(cards) => return self.listed(cards),
            Step::ExpectRevealed(who, cards) | Step::ExpectKept(who, cards) => {
                self.listed(cards);
                (None, Some(who), &[])
            }
            Step::ExpectTurn(who) => (None, Some(who), &[]),
            Step::Answer(picks) | Step::ExpectQuestion(_, picks) => {
                for pick in picks.iter().filter(|it| is_no_label(labels, it)) {
                    self.named(Expected::Card, [pick]);
                    self.named(Expected::Value, [pick]);
                    self.mention(NameKind::Ability, pick);
                }
                (None, if let Step::ExpectQuestion(who, _) = &step.value { Some(who) } else { None }, picks)
            }
            // The loader checks a `Table`, and the rest name nothing.
            Step::Table(_)
            | Step::Seed(_)
            | Step::Start
            | Step::EndTurn
            | Step::Cancel
            | Step::ExpectOutcome(_)
            | Step::ExpectSignals(_) => return,
        };
        self.nodes = notes.nodes;
        script.into_iter().for_each(|text| self.places.mentions(&pack.sources, text, &notes.mentions));
        // A summoned entity has no label, and goes by `id` or `id#2`.
        for who in who.into_iter().chain(more).filter(|who| is_no_label(labels, who)) {
            let id = who.split('#').next().unwrap_or_default();
            let symbol = Expected::Entity.find(pack, id);
            self.places.uses.extend(symbol.map(|symbol| (bare(&self.pack.sources, who, id.len()), symbol)));
        }
    }

    fn listed(&mut self, list: &[Spanned<Listed>]) {
        for part in list {
            match &part.value {
                Listed::One(id) => self.named(Expected::Card, [&Spanned { value: id.clone(), span: part.span }]),
                Listed::Counted(counts) => self.named(Expected::Card, counts.0.iter().map(|(id, _)| id)),
            }
        }
    }
}
