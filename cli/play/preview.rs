//! What an action or an answer would do, summed up by entity.

use std::collections::BTreeMap;

use cardscript::state::{Change, ChangeKind, Fact, FieldChange};
use cardscript::{Action, Choice, CounterId, Decision, EntityId, Game, Preview, Stop, Thing, Untold, ZoneId};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::guesses;
use super::words::{self, BAD, FAINT, Shown};
use crate::story::readers::Barred;

#[derive(Default)]
pub(super) struct Outlook {
    /// The least and the most that each entity would be left with.
    health: BTreeMap<EntityId, [i32; 2]>,
    pub summary: Line<'static>,
}

type Part = Vec<Span<'static>>;

impl Outlook {
    pub fn of(game: Shown<'_>, action: &Action) -> Self {
        match game.preview(action) {
            Ok(preview) => {
                Self::new(game, summary(game, action, &preview), |id| range(&preview, id, CounterId::HEALTH))
            }
            Err(why) => {
                let why = game.say("refused", &[("why", &game.refusal(&why))]);
                Self { summary: Line::from(Span::styled(why, BAD)), ..Self::default() }
            }
        }
    }

    /// What it does to entities in the games that the viewer imagines, since an answer has no preview.
    pub fn of_answer(game: Shown<'_>, picks: Vec<Choice>) -> Option<Self> {
        let (mut games, answer) = (guesses::games(game), Decision::Answer(picks));
        games.iter_mut().try_for_each(|it| it.decide(&answer).map(drop)).ok()?;
        let range = |id, counter| {
            let values = games.iter().map(|it| it.state().stored(id, counter));
            [values.clone().min(), values.max()].map(Option::unwrap_or_default)
        };
        let lives = |id| guesses::agreed(&games, |it: &Game| it.state().entity(id).is_some_and(|it| it.is_alive()));
        let parts = entities(game, range, lives);
        let lead = Span::styled(format!("{} ", game.say("likely", &[])), FAINT);
        (!parts.is_empty()).then(|| {
            Self::new(game, [lead].into_iter().chain(joined(&parts)).collect(), |id| range(id, CounterId::HEALTH))
        })
    }

    fn new(game: Shown<'_>, summary: Line<'static>, health: impl Fn(EntityId) -> [i32; 2]) -> Self {
        Self { health: game.state().entities().map(|(id, _)| (id, health(id))).collect(), summary }
    }

    pub fn health(&self, entity: EntityId) -> Option<[i32; 2]> {
        self.health.get(&entity).copied()
    }
}

fn joined(parts: &[Part]) -> Line<'static> {
    Line::from(parts.join(&Span::styled(" · ", FAINT)))
}

/// What changes for each entity. Those that fare alike share a part. `lives` is `None` where that is in doubt.
fn entities(
    game: Shown<'_>,
    range: impl Fn(EntityId, CounterId) -> [i32; 2],
    lives: impl Fn(EntityId) -> Option<bool>,
) -> Vec<Part> {
    let mut fates = indexmap::IndexMap::<_, Vec<_>>::new();
    // Foes mostly enter last, and what happens to them matters most.
    for (id, entity) in game.state().entities().rev() {
        let changes = game.content().all::<CounterId>().into_iter().filter_map(|counter| {
            let (old, new) = (game.state().stored(id, counter), range(id, counter));
            (new != [old; 2] && words::is_its_own(game, id, counter) && game.sees_counter(id, counter))
                .then(|| words::change(game, counter, old, new))
        });
        let death = match lives(id) {
            Some(false) if entity.is_alive() => {
                Some(game.say(if words::health(game, id).is_some() { "dies" } else { "out" }, &[]))
            }
            None if entity.is_alive() => Some(game.say("may-die", &[])),
            _ => None,
        };
        let changes: Vec<_> = changes.chain(death).collect();
        if !changes.is_empty() {
            fates.entry(changes.join(", ")).or_default().insert(0, words::entity(game, id));
        }
    }
    fates.into_iter().map(|(changes, who)| vec![who.join(", ").bold(), format!(": {changes}").into()]).collect()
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
    let narrator = preview.narrator().in_language(game.language).by_name();
    let played = if let Action::Play { card, .. } = action { Some(*card) } else { None };

    let lives = |id| (!untold.contains(&Untold::Life(id))).then(|| after[id].is_alive());
    let (mut parts, mut arrivals) = (entities(game, |id, counter| range(preview, id, counter), lives), BTreeMap::new());
    for (id, card) in after.cards() {
        let is_routine = Some(id) == played && matches!(card.zone(), Some(ZoneId::DISCARD | ZoneId::PLAY));
        let has_moved = before.card(id).is_none_or(|it| (it.owner(), it.zone()) != (card.owner(), card.zone()));
        // A deck that is refilled is drawn from at once.
        let refills =
            before.card(id).is_some() && card.zone() == Some(ZoneId::DECK) && has_fewer(preview, card.owner());
        if let Some(zone) = card.zone().filter(|_| has_moved && !is_routine && !refills) {
            arrivals.entry((card.owner(), zone)).or_insert_with(Vec::new).push(game.name(card.kind()));
        }
    }
    let moves = |what: &str, owner, zone| {
        let text = game.say("moves-to", &[("what", what), ("zone", &words::zone(game, zone))]);
        let is_plain = Some(owner) == game.viewer || game.content().is_shared_zone(zone);
        vec![if is_plain { text } else { words::about(game, &narrator.entity(owner), &text) }.into()]
    };
    for ((owner, zone), cards) in arrivals {
        let cards = if let [only] = &cards[..] { only } else { &words::cards(game, cards.len()) };
        parts.push(moves(cards, owner, zone));
    }
    for &untold in untold {
        let Untold::Zone { owner, zone, least, most, .. } = untold else { continue };
        let [least, most] = [least, most].map(|it| (it - after.zone(owner, zone).len() as i32).max(0));
        let ids = if least == most { ["a-card", "cards"] } else { ["maybe-a-card", "up-to-cards"] };
        let (id, n) = (ids[usize::from(most > 1)], most.to_string());
        parts.extend((most > 0).then(|| moves(&game.say(id, &[("n", &n)]), owner, zone)));
    }
    for (id, _) in after.entities().skip(before.entities().len()) {
        parts.push(vec![game.say("enters", &[("who", &narrator.entity(id))]).into()]);
    }
    // The lines above have shown these already, or they go without saying.
    let is_news = |change: &Change| {
        !matches!(
            change.kind(),
            ChangeKind::Counter { holder: Thing::Entity(_), .. }
                | ChangeKind::Card { old: None, .. }
                | ChangeKind::Moved { .. }
                | ChangeKind::Field(FieldChange::Life { .. } | FieldChange::Turn { .. } | FieldChange::Outcome { .. })
                | ChangeKind::Fact { fact: Fact::GameEnds | Fact::Won { .. } | Fact::Lost { .. }, .. }
                | ChangeKind::Entity { old: None, .. }
                | ChangeKind::Fact { fact: Fact::TurnEnds | Fact::GoesNext { .. } | Fact::Row { .. }, .. }
        )
    };
    let mut retelling = narrator.rewind(preview.delta().changes());
    let others = preview.delta().changes().iter().filter_map(|change| {
        let narrator = retelling.pass(change);
        (is_news(change) && !Barred::from_change(&game, change).includes(game.viewer)).then(|| {
            if let ChangeKind::Counter { holder, counter, old, new, .. } = *change.kind() {
                Some(words::about(game, &narrator.thing(holder), &words::change(game, counter, old, [new; 2])))
            } else {
                narrator.change(change)
            }
        })?
    });
    parts.extend(others.take(20).map(|line| vec![line.into()]));
    parts.extend(after.outcome().map(|outcome| vec![words::verdict(game, outcome).bold()]));
    let is_all_said = !preview.stops_short() && !untold.contains(&Untold::Other) && !parts.is_empty();
    let rest = match preview.stop() {
        _ if is_all_said => None,
        Stop::Finished => Some("nothing-changes"),
        Stop::Question => Some("then-asks"),
        Stop::RandomDraw => Some("then-chance"),
        _ => Some("then-hidden"),
    };
    parts.extend(rest.map(|rest| vec![Span::styled(game.say(rest, &[]), FAINT)]));
    joined(&parts)
}

/// Whether cards leave an entity's deck untold.
fn has_fewer(preview: &Preview, of: EntityId) -> bool {
    let told = |owner| preview.state().zone(owner, ZoneId::DECK);
    preview.untold().iter().any(|untold| {
        matches!(*untold, Untold::Zone { owner, zone: ZoneId::DECK, least, .. }
            if told(owner) == told(of) && least < told(of).len() as i32)
    })
}
