//! What the person at the table can pick now: a card or an ability, a target, or an answer.

use std::collections::HashSet;

use cardscript::{Action, CardId, Choice, CounterId, EntityId, Game, PlayError, Use, ZoneId};
use ratatui::text::Line;

use super::piles;
use super::session::Session;
use super::words::{self, Shown};

#[derive(Default)]
pub(super) struct Menu {
    pub title: String,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub name: String,
    pub cost: String,
    pub text: Line<'static>,
    /// What picking it does, or why it cannot be picked.
    pub pick: Result<Pick, String>,
}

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
            _ => Self::hand(game, viewer),
        }
    }

    fn hand(game: Shown<'_>, viewer: EntityId) -> Self {
        let (state, legal) = (game.state(), game.legal_actions());
        let pick = |allowed, is_it: &dyn Fn(&Action) -> bool| pick(game, &legal, allowed, is_it);
        let mut rows = Vec::new();
        for (card, count) in stacks_in_hand(game) {
            let pick = pick(game.can_play(card), &|it| matches!(it, Action::Play { card: it, .. } if *it == card));
            let row = Row::card(game, card, only_target(&pick), pick);
            rows.push(Row { name: words::times(words::card(game, card), count), ..row });
        }
        let side = state.entities().filter(|(_, it)| it.side() == state[viewer].side() && it.is_alive());
        for (holder, status) in side.flat_map(|(id, it)| it.counters().map(move |(status, _)| (id, status))) {
            if game.content().is_ability(status) {
                let is_it = |it: &Action| ability(it) == Some((holder, status));
                let mut name = game.name(status);
                if holder != viewer {
                    name = format!("{}: {name}", words::entity(game, holder));
                }
                let pick = pick(game.can_activate(holder, status), &is_it);
                let text = words::explained(game, &game.text().status_text(holder, status, only_target(&pick)));
                rows.push(Row { name, cost: game.say("ability", &[]), text, pick });
            }
        }
        let abilities = if game.player() == Some(viewer) { game.abilities() } else { Vec::new() };
        for uses in abilities.chunk_by(|one, other| (one.ability, one.holder) == (other.ability, other.holder)) {
            rows.push(if let [only] = uses {
                Row::ability(game, &legal, *only)
            } else {
                Row::cards(game, &legal, uses)
            });
        }
        if game.outcome().is_none() {
            let pick = pick(game.can_end_turn(), &|it| *it == Action::EndTurn);
            rows.push(Row { pick, ..Row::plain(game, Action::EndTurn) });
        }
        Self { title: game.say("hand-of", &[("who", &words::entity(game, viewer))]), rows }
    }

    /// Those that it can be used on come first.
    fn cards(game: Shown<'_>, uses: &[Use]) -> Self {
        let (legal, costs) = (game.legal_actions(), uses.iter().map(|&it| game.ability_cost(it)).collect::<Vec<_>>());
        let is_common = |price: &_| costs.iter().all(|cost| cost.contains(price));
        let rows = uses.iter().zip(&costs).map(|(&what, cost)| {
            let row = Row::ability(game, &legal, what);
            let Some(card) = what.card.filter(|&card| game.sees(card)) else { return row };
            let cost = words::cost(game, cost.iter().copied().filter(|price| !is_common(price)).collect());
            Row { cost, ..Row::card(game, card, None, row.pick) }
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| row.pick.is_err());
        let (name, common) =
            (game.name(uses[0].ability), words::cost(game, costs[0].iter().copied().filter(is_common).collect()));
        let name = if common.is_empty() { name } else { game.say("uses-with", &[("what", &name), ("card", &common)]) };
        Self { title: game.say("choose-card", &[("what", &name)]), rows }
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
    fn plain(game: Shown<'_>, action: Action) -> Self {
        let name = words::action(game, &action);
        Self { name, cost: String::new(), text: Line::default(), pick: Ok(Pick::Act(vec![action])) }
    }

    pub fn card(game: Shown<'_>, card: CardId, target: Option<EntityId>, pick: Result<Pick, String>) -> Self {
        let text = words::explained(game, &game.text().card_text(card, target));
        Self { name: piles::with_pile(game, card), cost: words::cost(game, game.cost(card)), text, pick }
    }

    fn ability(game: Shown<'_>, legal: &[Action], what: Use) -> Self {
        let pick =
            pick(game, legal, game.can_use(what), &|it| matches!(it, Action::Use { what: it, .. } if *it == what));
        let text = words::explained(game, &game.text().ability_text(what, only_target(&pick)));
        let cost = Some(words::cost(game, game.ability_cost(what))).filter(|it| !it.is_empty());
        Self { name: words::ability(game, what), cost: cost.unwrap_or_else(|| game.say("ability", &[])), text, pick }
    }

    /// It opens even if none can be used, so that the cards can be read.
    fn cards(game: Shown<'_>, legal: &[Action], uses: &[Use]) -> Self {
        let usable = legal.iter().filter_map(|it| if let Action::Use { what, .. } = it { Some(what) } else { None });
        let usable: HashSet<_> = usable.collect();
        let [some, all] = [uses.iter().filter(|it| usable.contains(it)).count(), uses.len()].map(|it| it.to_string());
        Self {
            name: format!("{}…", words::ability(game, Use { card: None, ..uses[0] })),
            cost: game.say("some-of", &[("n", &some), ("all", &all)]),
            text: words::explained(game, &game.text().content().ability_text(uses[0].ability)),
            pick: Ok(Pick::Cards(uses.to_vec())),
        }
    }

    pub fn entity(game: Shown<'_>, entity: EntityId, pick: Pick) -> Self {
        let cost = words::health(game, entity).map(|(now, most)| format!("{now}/{most}")).unwrap_or_default();
        Self { name: words::entity(game, entity), cost, text: words::counters(game, entity), pick: Ok(pick) }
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

/// The first of each stack of like cards in the viewer's hand, with its count. They are the first rows of its menu.
pub(super) fn stacks_in_hand(game: Shown<'_>) -> Vec<(CardId, usize)> {
    let mut stacks: Vec<(CardId, usize)> = Vec::new();
    for &card in game.viewer.iter().flat_map(|&viewer| game.state().zone(viewer, ZoneId::HAND)) {
        match stacks.iter_mut().find(|(first, _)| game.state().cards_are_alike(*first, card)) {
            Some((_, count)) => *count += 1,
            None => stacks.push((card, 1)),
        }
    }
    if piles::is_sorted(game, stacks.iter().map(|(card, _)| *card)) {
        stacks.sort_by_key(|(card, _)| game.state()[*card].kind());
    }
    stacks
}

/// The legal actions that a row stands for, or why there is none.
fn pick(
    game: Shown<'_>,
    legal: &[Action],
    allowed: Result<(), PlayError>,
    is_it: &dyn Fn(&Action) -> bool,
) -> Result<Pick, String> {
    let actions: Vec<_> = legal.iter().filter(|action| is_it(action)).cloned().collect();
    match allowed {
        _ if game.outcome().is_none() && game.player() != game.viewer => Err(game.say("not-your-turn", &[])),
        Err(why) => Err(game.refusal(&why)),
        Ok(()) if actions.is_empty() => Err(game.refusal(&PlayError::NoTarget)),
        Ok(()) => Ok(Pick::Act(actions)),
    }
}

fn only_target(pick: &Result<Pick, String>) -> Option<EntityId> {
    match pick {
        Ok(Pick::Act(actions)) if actions.len() == 1 => target(&actions[0]),
        _ => None,
    }
}

fn target(action: &Action) -> Option<EntityId> {
    match *action {
        Action::Play { target, .. } | Action::Activate { target, .. } | Action::Use { target, .. } => target,
        _ => None,
    }
}

fn ability(action: &Action) -> Option<(EntityId, CounterId)> {
    if let Action::Activate { holder, status, .. } = *action { Some((holder, status)) } else { None }
}

/// The first card in the current player's hand that no script could tell from this one.
pub(super) fn first_alike(game: &Game, card: CardId) -> CardId {
    let hand = game.player().map_or(&[][..], |player| game.state().zone(player, ZoneId::HAND));
    hand.iter().copied().find(|&other| game.state().cards_are_alike(other, card)).unwrap_or(card)
}
