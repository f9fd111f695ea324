//! What the person at the table can pick now: a card or an ability, a target, or an answer.

use std::collections::HashSet;

use cardscript::{Action, CardId, Choice, EntityId, Game, PlayError, Use, ZoneId};
use ratatui::style::Style;
use ratatui::text::Line;

use super::piles;
use super::session::Session;
use super::words::{self, Shown};

#[derive(Default)]
pub(super) struct Menu {
    pub title: String,
    pub rows: Vec<Row>,
}

/// The rows that a digit picks.
const DIGITS: usize = 9;

pub(super) struct Row {
    pub name: String,
    pub tint: Style,
    /// The card that it stands for, if it does.
    pub card: Option<CardId>,
    pub cost: String,
    pub text: Line<'static>,
    /// What picking it does, or why it cannot be picked.
    pub pick: Result<Pick, String>,
    /// What keeps it from being played or used, in a few words. It is empty if nothing does, or only the turn.
    pub obstacle: String,
}

/// Why a row cannot be picked: in full, and in a few words.
struct Refusal(String, String);

#[derive(Clone)]
pub(super) enum Pick {
    /// One action for each target. It is never empty.
    Act(Vec<Action>),
    /// The cards that one ability of one holder is offered for. It is never empty.
    Cards(Vec<Use>),
    Choose(Choice),
    /// Does not respond.
    Pass,
    /// Opens the prompt, for a question that lists no candidates.
    Type,
}

impl Menu {
    /// `opened` is the row among whose cards or targets the person is choosing, if any.
    pub fn new(session: &Session, opened: Option<&Pick>) -> Self {
        let (game, Some(viewer)) = (session.shown(), session.viewer()) else { return Self::default() };
        match (game.question(), opened) {
            (Some(question), _) if !session.waits_for_bot() => Self::answers(game, question),
            (_, Some(Pick::Act(aims))) => Self::targets(game, aims),
            (_, Some(Pick::Cards(uses))) => Self::cards(game, uses),
            _ if game.state().turn().round == 0 && !game.is_busy() => {
                Self { title: game.say("ready", &[]), rows: vec![Row::plain(game, Action::Start)] }
            }
            _ if game.outcome().is_some() && !game.is_busy() => Self::default(),
            _ => Self::hand(game, viewer),
        }
    }

    /// The rows that the digits stand for. Where there are too many, those that cannot be picked go without.
    pub fn numbered(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|&row| self.rows.len() <= DIGITS || self.rows[row].pick.is_ok()).take(DIGITS)
    }

    fn hand(game: Shown<'_>, viewer: EntityId) -> Self {
        let (state, legal) = (game.state(), game.legal_actions());
        let mut rows = Vec::new();
        for (card, count) in stacks_in_hand(game) {
            let pick = pick(game, &legal, Action::Play { card, target: None }, game.can_play(card));
            let row = Row::card(game, card, only_target(&pick)).with(pick);
            rows.push(Row { name: words::times(words::card(game, card), count), ..row });
        }
        let side = state.entities().filter(|(_, it)| it.side() == state[viewer].side() && it.is_alive());
        for (holder, status) in side.flat_map(|(id, it)| it.counters().map(move |(status, _)| (id, status))) {
            if game.content().is_ability(status) && game.sees_counter(holder, status) {
                let mut name = game.name(status);
                if holder != viewer {
                    name = format!("{}: {name}", words::entity(game, holder));
                }
                let action = Action::Activate { holder, status, target: None };
                let pick = pick(game, &legal, action, game.can_activate(holder, status));
                let text = words::explained(game, &game.text().status_text(holder, status, only_target(&pick)));
                rows.push(Row { cost: game.say("ability", &[]), text, ..Row::new(name, Pick::Pass) }.with(pick));
            }
        }
        let mut abilities = if game.player() == Some(viewer) { game.abilities() } else { Vec::new() };
        let usable: HashSet<_> = legal.iter().filter_map(used).collect();
        abilities.retain(|it| usable.contains(it) || game.knows_ability(viewer, *it));
        for uses in piles::by_ability(&abilities) {
            rows.push(if let [only] = uses {
                Row::ability(game, &legal, *only)
            } else {
                Row::cards(game, &usable, uses)
            });
        }
        // Where a turn ends only by playing, the row would always be refused.
        if game.player() == Some(viewer) && legal.contains(&Action::EndTurn) {
            rows.push(Row::plain(game, Action::EndTurn));
        }
        Self { title: game.say("hand-of", &[("who", &words::entity(game, viewer))]), rows }
    }

    /// Those that it can be used on come first, from the dearest down, and then the rest, from the cheapest up.
    fn cards(game: Shown<'_>, uses: &[Use]) -> Self {
        let (legal, (common, prices)) = (game.legal_actions(), piles::prices(&game, uses));
        let rows = uses.iter().zip(prices).map(|(&what, price)| {
            let (row, dearness) = (Row::ability(game, &legal, what), piles::dearness(&price));
            let place = if row.pick.is_ok() { (false, -dearness) } else { (true, dearness) };
            let Some(card) = what.card.filter(|&card| game.sees(card)) else { return (place, row) };
            let cost = words::cost(game, price);
            (place, Row { cost, pick: row.pick, obstacle: row.obstacle, ..Row::card(game, card, None) })
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|(place, _)| *place);
        let (name, common) = (game.name(uses[0].ability), words::cost(game, common));
        let name = if common.is_empty() { name } else { game.say("uses-with", &[("what", &name), ("card", &common)]) };
        Self { title: game.say("choose-card", &[("what", &name)]), rows: rows.into_iter().map(|it| it.1).collect() }
    }

    fn targets(game: Shown<'_>, aims: &[Action]) -> Self {
        let rows = aims.iter().filter_map(|action| {
            let row = Row::entity(game, target(action)?, Pick::Act(vec![action.clone()]));
            Some(match *action {
                Action::Play { card, target } => {
                    Row { text: words::explained(game, &game.text().card_text(card, target)), ..row }
                }
                Action::Activate { holder, status, target } => {
                    Row { text: words::explained(game, &game.text().status_text(holder, status, target)), ..row }
                }
                Action::Use { what, target } => {
                    Row { text: words::explained(game, &game.text().ability_text(what, target)), ..row }
                }
                _ => row,
            })
        });
        Self { title: game.say("choose-target", &[("what", &words::action(game, &aims[0]))]), rows: rows.collect() }
    }
}

impl Row {
    pub fn new(name: String, pick: Pick) -> Self {
        let (tint, card, cost, text, obstacle) = Default::default();
        Self { name, tint, card, cost, text, pick: Ok(pick), obstacle }
    }

    fn with(self, pick: Result<Pick, Refusal>) -> Self {
        match pick {
            Ok(pick) => Self { pick: Ok(pick), ..self },
            Err(Refusal(why, obstacle)) => Self { pick: Err(why), obstacle, ..self },
        }
    }

    fn plain(game: Shown<'_>, action: Action) -> Self {
        Self::new(words::action(game, &action), Pick::Act(vec![action]))
    }

    /// It picks the card as an answer.
    pub fn card(game: Shown<'_>, card: CardId, target: Option<EntityId>) -> Self {
        let row = Self::new(piles::with_pile(game, card), Pick::Choose(Choice::Card(card)));
        // A pack may hide a hand even from its owner.
        if !game.sees(card) && game.question().is_none_or(|it| Some(it.asked()) != game.viewer) {
            return row;
        }
        let text = words::explained(game, &game.text().card_text(card, target));
        Self { tint: words::tint(game, card), card: Some(card), cost: words::cost(game, game.cost(card)), text, ..row }
    }

    fn ability(game: Shown<'_>, legal: &[Action], what: Use) -> Self {
        let pick = pick(game, legal, Action::Use { what, target: None }, game.can_use(what));
        let row = Self::new(words::ability(game, what), Pick::Pass);
        if !what.card.is_none_or(|card| game.sees(card)) {
            return row.with(pick);
        }
        let text = words::explained(game, &game.text().ability_text(what, only_target(&pick)));
        let cost = Some(words::cost(game, game.ability_cost(what))).filter(|it| !it.is_empty());
        Self { cost: cost.unwrap_or_else(|| game.say("ability", &[])), text, ..row }.with(pick)
    }

    /// It opens even if none can be used, so that the cards can be read.
    fn cards(game: Shown<'_>, usable: &HashSet<Use>, uses: &[Use]) -> Self {
        let (some, all) = (uses.iter().filter(|it| usable.contains(it)).count(), uses.len().to_string());
        let name = format!("{}…", words::ability(game, Use { card: None, ..uses[0] }));
        let cheapest = uses.iter().filter(|_| some == 0).min_by_key(|&&it| piles::dearness(&game.ability_cost(it)));
        Self {
            cost: game.say("some-of", &[("n", &some.to_string()), ("all", &all)]),
            text: words::explained(game, &game.text().content().ability_text(uses[0].ability)),
            obstacle: cheapest.map(|&it| Self::ability(game, &[], it).obstacle).unwrap_or_default(),
            ..Self::new(name, Pick::Cards(uses.to_vec()))
        }
    }

    pub fn entity(game: Shown<'_>, entity: EntityId, pick: Pick) -> Self {
        let cost = words::health(game, entity).map(|(now, most)| format!("{now}/{most}")).unwrap_or_default();
        Self { cost, text: words::counters(game, entity), ..Self::new(words::entity(game, entity), pick) }
    }

    /// Whether picking it can lead to a decision.
    pub fn is_open(&self) -> bool {
        self.pick.is_ok() && self.obstacle.is_empty()
    }

    /// The action that a preview of this row shows.
    pub fn action(&self) -> Option<&Action> {
        if let Ok(Pick::Act(actions)) = &self.pick { actions.first() } else { None }
    }

    /// The entity that it points at.
    pub fn target(&self) -> Option<EntityId> {
        if let Ok(Pick::Choose(Choice::Entity(entity))) = self.pick { Some(entity) } else { target(self.action()?) }
    }
}

/// The first of each stack of like cards in the viewer's hand, with its count.
fn stacks_in_hand(game: Shown<'_>) -> Vec<(CardId, usize)> {
    let mut stacks: Vec<(CardId, usize)> = Vec::new();
    for &card in game.viewer.iter().flat_map(|&viewer| game.state().zone(viewer, ZoneId::HAND)) {
        match stacks.iter_mut().find(|(first, _)| game.sees(card) && game.state().cards_are_alike(*first, card)) {
            Some((_, count)) => *count += 1,
            None => stacks.push((card, 1)),
        }
    }
    if piles::is_sorted(game, stacks.iter().map(|(card, _)| *card)) {
        stacks.sort_by_key(|(card, _)| game.state()[*card].kind());
    }
    stacks
}

/// The legal actions that are `aimless` but for their target, or why there is none.
fn pick(game: Shown<'_>, legal: &[Action], aimless: Action, allowed: Result<(), PlayError>) -> Result<Pick, Refusal> {
    let actions: Vec<_> = legal.iter().filter(|it| without_target(it) == aimless).cloned().collect();
    let why = match allowed {
        _ if game.player() != game.viewer => return Err(Refusal(game.say("not-your-turn", &[]), String::new())),
        Err(why) if game.is_busy() => return Err(Refusal(game.refusal(&why), String::new())),
        Err(why) => why,
        Ok(()) if actions.is_empty() => PlayError::NoTarget,
        Ok(()) => return Ok(Pick::Act(actions)),
    };
    let obstacle = match why {
        PlayError::CannotAfford { counter, has, by: None, .. } if has > 0 => {
            game.say("only", &[("what", &game.text().content().count_text(has, counter))])
        }
        PlayError::CannotAfford { counter, by: None, .. } => {
            game.say("none-left", &[("what", &words::label(game, counter))])
        }
        _ => game.refusal(&why),
    };
    Err(Refusal(game.refusal(&why), obstacle))
}

fn without_target(action: &Action) -> Action {
    let mut action = action.clone();
    if let Action::Play { target, .. } | Action::Activate { target, .. } | Action::Use { target, .. } = &mut action {
        *target = None;
    }
    action
}

fn only_target(pick: &Result<Pick, Refusal>) -> Option<EntityId> {
    match pick {
        Ok(Pick::Act(actions)) if actions.len() == 1 => target(&actions[0]),
        _ => None,
    }
}

pub(super) fn target(action: &Action) -> Option<EntityId> {
    match *action {
        Action::Play { target, .. } | Action::Activate { target, .. } | Action::Use { target, .. } => target,
        _ => None,
    }
}

fn used(action: &Action) -> Option<Use> {
    if let Action::Use { what, .. } = *action { Some(what) } else { None }
}

/// A play is of the first card in the hand that neither its player nor any script could tell from this one.
pub(super) fn as_listed(game: &Game, mut action: Action) -> Action {
    if let (Action::Play { card, .. }, Some(player)) = (&mut action, game.player()) {
        let hand = game.state().zone(player, ZoneId::HAND).iter().copied();
        let mut alike = hand.filter(|&other| game.can_see(player, other) && game.state().cards_are_alike(other, *card));
        *card = alike.next().unwrap_or(*card);
    }
    action
}
