//! What an action would do, summed up by entity.

use std::collections::BTreeMap;

use cardscript::state::{Change, ChangeKind, FieldChange};
use cardscript::text::Narrator;
use cardscript::{Action, CounterId, GameState, Stop, Thing, ZoneId};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::readers::Barred;
use super::words::{self, BAD, FAINT, Shown};

pub(super) struct Outlook {
    /// The state as far as the preview goes.
    pub after: GameState,
    pub summary: Line<'static>,
}

impl Outlook {
    pub fn of(game: Shown<'_>, action: &Action) -> Self {
        let (before, mut after) = (game.state(), game.state().clone());
        let preview = match game.preview(action) {
            Ok(preview) => preview,
            Err(why) => {
                let why = game.say("refused", &[("why", &game.refusal(&why))]);
                return Self { after, summary: Line::from(Span::styled(why, BAD)) };
            }
        };
        let _ = preview.delta().apply(&mut after);
        let (content, narrator) = (game.content(), Narrator::new(game.content(), &after).in_language(game.language));
        let played = if let Action::Play { card, .. } = action { Some(*card) } else { None };

        let (mut parts, mut arrivals) = (Vec::new(), BTreeMap::new());
        // Foes mostly enter last, and what happens to them matters most.
        for (id, entity) in before.entities().rev() {
            let changes = content.all::<CounterId>().into_iter().filter_map(|counter| {
                let (old, new) = (before.stored(id, counter), after.stored(id, counter));

                (old != new && words::is_its_own(game, id, counter) && game.sees_counter(id, counter)).then(|| {
                    let [old, new] = [old, new].map(|it| game.text().content().value_text(counter, it));
                    format!("{} {old} → {new}", game.name(counter))
                })
            });
            let dies = (entity.is_alive() && !after[id].is_alive()).then(|| game.say("dies", &[]));
            let changes: Vec<_> = changes.chain(dies).collect();
            if !changes.is_empty() {
                parts.push(vec![words::entity(game, id).bold(), format!(": {}", changes.join(", ")).into()]);
            }
        }
        for (id, card) in after.cards() {
            let is_routine = Some(id) == played && matches!(card.zone(), Some(ZoneId::DISCARD | ZoneId::PLAY));
            let has_moved = before.card(id).is_none_or(|it| (it.owner(), it.zone()) != (card.owner(), card.zone()));
            if let Some(zone) = card.zone().filter(|_| has_moved && !is_routine) {
                arrivals.entry(zone).or_insert_with(Vec::new).push(game.name(card.kind()));
            }
        }
        for (zone, cards) in arrivals {
            let cards =
                if let [only] = &cards[..] { only } else { &game.say("cards", &[("n", &cards.len().to_string())]) };
            parts.push(vec![game.say("moves-to", &[("what", cards), ("zone", &narrator.name(zone))]).into()]);
        }
        // The lines above have shown these already, or they go without saying.
        let is_news = |change: &Change| {
            !matches!(
                change.kind(),
                ChangeKind::Counter { holder: Thing::Entity(_), .. }
                    | ChangeKind::Card { old: None, .. }
                    | ChangeKind::Moved { .. }
                    | ChangeKind::Field(FieldChange::Life { .. } | FieldChange::Turn { .. })
            )
        };
        let mut retelling = narrator.rewind(preview.delta().changes());
        let others = preview.delta().changes().iter().filter_map(|change| {
            let narrator = retelling.pass(change);
            (is_news(change) && !Barred::from_change(&game, change).includes(game.viewer))
                .then(|| narrator.change(change))?
        });
        parts.extend(others.take(20).map(|line| vec![line.into()]));
        let rest = match preview.stop() {
            Stop::Finished => parts.is_empty().then_some("nothing-changes"),
            Stop::Question => Some("then-asks"),
            Stop::RandomDraw => Some("then-chance"),
            _ => Some("then-hidden"),
        };
        parts.extend(rest.map(|rest| vec![Span::styled(game.say(rest, &[]), FAINT)]));
        let summary = Line::from(parts.join(&Span::styled(" · ", FAINT)));
        Self { after, summary }
    }
}
