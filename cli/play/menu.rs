//! What the person at the table can pick now: a card or an ability, a target, or an answer.

use cardscript::{Action, CardId, Choice, CounterId, EntityId, Game, PlayError, Question, ZoneId};
use ratatui::text::Line;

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
    Choose(Choice),
    /// Opens the prompt, for a question that lists no candidates.
    Type,
}

impl Menu {
    /// `aims` are the actions among whose targets the person is choosing, if any.
    pub fn new(session: &Session, aims: &[Action]) -> Self {
        let (game, Some(viewer)) = (session.shown(), session.viewer()) else { return Self::default() };
        match game.question() {
            Some(question) if !session.waits_for_bot() => Self::answers(game, question),
            _ if !aims.is_empty() => Self::targets(game, aims),
            _ if game.state().turn().round == 0 && !game.is_busy() => {
                Self { title: game.say("ready", &[]), rows: vec![Row::plain(game, Action::Start)] }
            }
            _ => Self::hand(game, viewer),
        }
    }

    fn hand(game: Shown<'_>, viewer: EntityId) -> Self {
        let (state, legal) = (game.state(), game.legal_actions());
        let pick = |allowed: Result<(), PlayError>, is_it: &dyn Fn(&Action) -> bool| {
            let actions: Vec<_> = legal.iter().filter(|action| is_it(action)).cloned().collect();
            match allowed {
                _ if game.outcome().is_none() && game.player() != Some(viewer) => Err(game.say("not-your-turn", &[])),
                Err(why) => Err(game.refusal(&why)),
                Ok(()) if actions.is_empty() => Err(game.refusal(&PlayError::NoTarget)),
                Ok(()) => Ok(Pick::Act(actions)),
            }
        };
        let (hand, mut rows) = (state.zone(viewer, ZoneId::HAND), Vec::new());
        let mut stacks: Vec<(CardId, usize)> = Vec::new();
        for &card in hand {
            match stacks.iter_mut().find(|(first, _)| game.state().cards_are_alike(*first, card)) {
                Some((_, count)) => *count += 1,
                None => stacks.push((card, 1)),
            }
        }
        for (card, count) in stacks {
            let pick = pick(game.can_play(card), &|it| matches!(it, Action::Play { card: it, .. } if *it == card));
            let row = Row::card(game, card, only_target(&pick), pick);
            rows.push(Row { name: words::times(row.name, count), ..row });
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
        if game.outcome().is_none() {
            let allowed = if game.is_busy() { Err(PlayError::Busy) } else { Ok(()) };
            let pick = pick(allowed, &|it| *it == Action::EndTurn);
            rows.push(Row { pick, ..Row::plain(game, Action::EndTurn) });
        }
        Self { title: game.say("hand-of", &[("who", &words::entity(game, viewer))]), rows }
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
                _ => row,
            })
        });
        Self { title: game.say("choose-target", &[("what", &words::action(game, &aims[0]))]), rows: rows.collect() }
    }

    fn answers(game: Shown<'_>, question: &Question) -> Self {
        let text_of = game.text().choice_texts();
        let rows = question.candidates().iter().map(|&choice| {
            let pick = Pick::Choose(choice);
            let text = text_of(choice);
            let (name, text) = match choice {
                Choice::Card(card) => return Row::card(game, card, None, Ok(pick)),
                Choice::Entity(entity) => return Row::entity(game, entity, pick),
                Choice::Option(number) => (
                    game.language.message("answer-option", &[("n", &number.to_string())]),
                    words::explained(game, &text),
                ),
                _ => (text.to_string(), Line::default()),
            };
            Row { name, cost: String::new(), text, pick: Ok(pick) }
        });
        let typed = question.candidates().is_empty().then(|| Row {
            name: game.say("type-answer", &[]),
            cost: String::new(),
            text: game.text().wanted().unwrap_or_default().into(),
            pick: Ok(Pick::Type),
        });
        let wanted = game.text().question_text().unwrap_or_default();
        let is_hidden = question.cause().card().is_some_and(|card| !game.can_see(question.asked(), card));
        let asker =
            if is_hidden { game.say("hidden-asker", &[]) } else { words::origin(game, question.cause().origin()) };
        let title = game.language.message("explained", &[("term", &asker), ("text", wanted.as_str())]);
        Self { title, rows: rows.chain(typed).collect() }
    }
}

impl Row {
    fn plain(game: Shown<'_>, action: Action) -> Self {
        let name = words::action(game, &action);
        Self { name, cost: String::new(), text: Line::default(), pick: Ok(Pick::Act(vec![action])) }
    }

    fn card(game: Shown<'_>, card: CardId, target: Option<EntityId>, pick: Result<Pick, String>) -> Self {
        let text = words::explained(game, &game.text().card_text(card, target));
        Self { name: words::card(game, card), cost: words::cost(game, card), text, pick }
    }

    fn entity(game: Shown<'_>, entity: EntityId, pick: Pick) -> Self {
        let cost = format!("{}/{}", game.state()[entity].health(), game.state()[entity].max_health());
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

fn only_target(pick: &Result<Pick, String>) -> Option<EntityId> {
    match pick {
        Ok(Pick::Act(actions)) if actions.len() == 1 => target(&actions[0]),
        _ => None,
    }
}

fn target(action: &Action) -> Option<EntityId> {
    if let Action::Play { target, .. } | Action::Activate { target, .. } = *action { target } else { None }
}

fn ability(action: &Action) -> Option<(EntityId, CounterId)> {
    if let Action::Activate { holder, status, .. } = *action { Some((holder, status)) } else { None }
}

/// The first card in the current player's hand that no script could tell from this one.
pub(super) fn first_alike(game: &Game, card: CardId) -> CardId {
    let hand = game.player().map_or(&[][..], |player| game.state().zone(player, ZoneId::HAND));
    hand.iter().copied().find(|&other| game.state().cards_are_alike(other, card)).unwrap_or(card)
}
