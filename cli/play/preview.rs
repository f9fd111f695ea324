//! What an action would do, summed up by entity.

use std::collections::BTreeMap;

use cardscript::state::{Change, ChangeKind, FieldChange};
use cardscript::{Action, CounterId, EntityId, Preview, Stop, Thing, Untold, ZoneId};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::readers::Barred;
use super::words::{self, BAD, FAINT, Shown};

pub(super) struct Outlook {
    /// Unless the action is refused.
    preview: Option<Preview>,
    pub summary: Line<'static>,
}

impl Outlook {
    pub fn of(game: Shown<'_>, action: &Action) -> Self {
        match game.preview(action) {
            Ok(preview) => Self { summary: summary(game, action, &preview), preview: Some(preview) },
            Err(why) => {
                let why = game.say("refused", &[("why", &game.refusal(&why))]);
                Self { preview: None, summary: Line::from(Span::styled(why, BAD)) }
            }
        }
    }

    /// The least and the most that an entity would be left with.
    pub fn health(&self, entity: EntityId) -> Option<[i32; 2]> {
        self.preview.as_ref().map(|preview| range(preview, entity, CounterId::HEALTH))
    }
}

/// One value, or else both ends.
pub(super) fn range_text(game: Shown<'_>, counter: CounterId, range: [i32; 2]) -> String {
    let [least, most] = range.map(|it| game.text().content().value_text(counter, it).to_string());
    if least == most { least } else { game.say("range", &[("least", &least), ("most", &most)]) }
}

fn range(preview: &Preview, of: EntityId, wanted: CounterId) -> [i32; 2] {
    let untold = preview.untold().iter().find_map(|untold| match *untold {
        Untold::Counter { entity, counter, least, most, .. } if (entity, counter) == (of, wanted) => {
            Some([least, most])
        }
        _ => None,
    });
    untold.unwrap_or([preview.state().stored(of, wanted); 2])
}

fn summary(game: Shown<'_>, action: &Action, preview: &Preview) -> Line<'static> {
    let (before, after, untold) = (game.state(), preview.state(), preview.untold());
    let (content, narrator) = (game.content(), preview.narrator().in_language(game.language));
    let played = if let Action::Play { card, .. } = action { Some(*card) } else { None };

    let (mut parts, mut arrivals) = (Vec::new(), BTreeMap::new());
    // Foes mostly enter last, and what happens to them matters most.
    for (id, entity) in before.entities().rev() {
        let changes = content.all::<CounterId>().into_iter().filter_map(|counter| {
            let (old, new) = (before.stored(id, counter), range(preview, id, counter));
            (new != [old; 2] && words::is_its_own(game, id, counter) && game.sees_counter(id, counter)).then(|| {
                let [old, new] = [[old; 2], new].map(|it| range_text(game, counter, it));
                format!("{} {old} → {new}", game.name(counter))
            })
        });
        let dies = (entity.is_alive() && !after[id].is_alive()).then(|| game.say("dies", &[]));
        let may_die = (entity.is_alive() && untold.contains(&Untold::Life(id))).then(|| game.say("may-die", &[]));
        let changes: Vec<_> = changes.chain(may_die.or(dies)).collect();
        if !changes.is_empty() {
            parts.push(vec![words::entity(game, id).bold(), format!(": {}", changes.join(", ")).into()]);
        }
    }
    for (id, card) in after.cards() {
        let is_routine = Some(id) == played && matches!(card.zone(), Some(ZoneId::DISCARD | ZoneId::PLAY));
        let has_moved = before.card(id).is_none_or(|it| (it.owner(), it.zone()) != (card.owner(), card.zone()));
        // A deck that is refilled is drawn from at once.
        let refills =
            before.card(id).is_some() && card.zone() == Some(ZoneId::DECK) && has_fewer(preview, card.owner());
        if let Some(zone) = card.zone().filter(|_| has_moved && !is_routine && !refills) {
            arrivals.entry(zone).or_insert_with(Vec::new).push(game.name(card.kind()));
        }
    }
    for (zone, cards) in arrivals {
        let cards = if let [only] = &cards[..] { only } else { &game.say("cards", &[("n", &cards.len().to_string())]) };
        parts.push(vec![game.say("moves-to", &[("what", cards), ("zone", &narrator.name(zone))]).into()]);
    }
    for &untold in untold {
        let Untold::Zone { owner, zone, least, most, .. } = untold else { continue };
        let [least, most] = [least, most].map(|it| (it - after.zone(owner, zone).len() as i32).max(0));
        let ids = if least == most { ["a-card", "cards"] } else { ["maybe-a-card", "up-to-cards"] };
        let (id, n) = (ids[usize::from(most > 1)], most.to_string());
        let moves = || game.say("moves-to", &[("what", &game.say(id, &[("n", &n)])), ("zone", &narrator.name(zone))]);
        parts.extend((most > 0).then(|| vec![moves().into()]));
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
    let is_all_said = !preview.stops_short() && !untold.contains(&Untold::Other) && !parts.is_empty();
    let rest = match preview.stop() {
        _ if is_all_said => None,
        Stop::Finished => Some("nothing-changes"),
        Stop::Question => Some("then-asks"),
        Stop::RandomDraw => Some("then-chance"),
        _ => Some("then-hidden"),
    };
    parts.extend(rest.map(|rest| vec![Span::styled(game.say(rest, &[]), FAINT)]));
    Line::from(parts.join(&Span::styled(" · ", FAINT)))
}

/// Whether cards leave an entity's deck untold.
fn has_fewer(preview: &Preview, of: EntityId) -> bool {
    let told = |owner| preview.state().zone(owner, ZoneId::DECK);
    preview.untold().iter().any(|untold| {
        matches!(*untold, Untold::Zone { owner, zone: ZoneId::DECK, least, .. }
            if told(owner) == told(of) && least < told(of).len() as i32)
    })
}
