//! What a strategy would do.

use std::cmp::Reverse;

use indexmap::IndexSet;
use smallvec::SmallVec;

use super::{Action, Decision, Game};
use crate::engine::base::{Fraction, StrategyId, ZoneId};
use crate::engine::executor::{
    Choice, Consideration, Eval, Opening, Playing, Question, QuestionKind, Use, Way, each_use,
};
use crate::engine::model::{Move, Origin, Tactic};
use crate::engine::state::{EntityId, Generator, Thing};

/// What [`Game::suggest`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// It is `None` where the tactics leave the decision open.
    pub decision: Option<Decision>,
    /// Whether it may hang on what is hidden from the player. A bot then asks an [imagined](Game::imagine) game
    /// instead.
    pub has_peeked: bool,
}

impl Game {
    /// What a strategy's tactics would have the [decider](Game::decider) do, other than the actions that are `barred`.
    /// The seed picks among options that tie.
    pub fn suggest(&self, strategy: StrategyId, barred: &[Action], seed: u64) -> Suggestion {
        let pack = &self.content.pack;
        let (Some(strategy), Some(player)) = (pack.strategies.get(strategy), self.decider()) else {
            return Suggestion { decision: None, has_peeked: false };
        };
        let (eval, ties) = (self.machine.query(&self.content), Generator::new(seed));
        let (tactics, has_peeked) = (&strategy.tactics[..], pack.ambushes().modify());
        let mut adviser = Adviser { game: self, tactics, player, eval, ties, has_peeked };
        let decision = match self.question() {
            Some(question) => adviser.answer(question).map(Decision::Answer),
            None if self.is_busy() || self.outcome().is_some() => None,
            None => adviser.action(barred).map(Decision::Act),
        };
        Suggestion { decision, has_peeked: adviser.has_peeked }
    }

    /// A strategy's `Judge` with that entity as SELF, and with all that is hidden counted. There is none in a strategy
    /// without one, or past a limit.
    pub fn judge(&self, strategy: StrategyId, entity: EntityId) -> Option<Fraction> {
        self.formula_for(entity, self.content.pack.strategies.get(strategy)?.judge.as_ref()?)
    }
}

/// One decision by a strategy's tactics, which share the work that an action may take.
struct Adviser<'a> {
    game: &'a Game,
    tactics: &'a [Tactic],
    player: EntityId,
    eval: Eval<'a>,
    ties: Generator,
    has_peeked: bool,
}

/// A card to play or an ability to use.
struct Means {
    opening: Opening,
    /// With no target.
    action: Action,
    /// The targets that it can start with, once a tactic has wanted them.
    targets: Option<Targets>,
}

type Targets = SmallVec<[Option<EntityId>; 4]>;

impl Means {
    fn at(&self, aim: Option<EntityId>) -> Action {
        let mut action = self.action.clone();
        if let Action::Play { target, .. } | Action::Activate { target, .. } | Action::Use { target, .. } = &mut action
        {
            *target = aim;
        }
        action
    }
}

impl Adviser<'_> {
    /// The best of the first tactic that has any, or else the end of the turn.
    fn action(&mut self, barred: &[Action]) -> Option<Action> {
        let (game, mut means, mut options, mut latest) = (self.game, Vec::with_capacity(8), Vec::new(), None);
        let end_turn = || game.can_end_turn().ok().map(|()| Action::EndTurn);
        for tactic in self.tactics.iter().filter(|it| !matches!(it.does, Move::Respond | Move::Answer)) {
            if self.eval.work_left() < 0 {
                break;
            }
            // Tactics that name the same often follow one another, and then share the work.
            if latest.replace((tactic.does, &tactic.named)) != Some((tactic.does, &tactic.named)) {
                self.list_means(tactic, &mut means);
            }
            self.legal(tactic, &mut means, &mut options);
            if tactic.does == Move::EndTurn {
                options.extend(end_turn().map(|it| (it, Consideration::of(self.player))));
            }
            options.retain(|(action, _)| !barred.contains(action));
            if !options.is_empty()
                && let Some(best) = self.ranked(tactic, options.drain(..)).next()
            {
                return Some(best);
            }
        }
        latest.and_then(|_| end_turn())
    }

    /// Lists what a tactic names. Only that is checked for whether it is legal, which makes a strategy quick.
    fn list_means(&mut self, tactic: &Tactic, means: &mut Vec<Means>) {
        let (game, player, pack, state) = (self.game, self.player, self.eval.pack(), self.game.state());
        let names = |origin| tactic.named.includes(pack, origin);
        means.clear();
        let mut add = |opening, action| means.push(Means { opening, action, targets: None });
        let mut looked_at = 0;
        if tactic.does == Move::Play {
            let hand = state.zone(player, ZoneId::HAND);
            for &card in hand.iter().filter(|card| names(Origin::Card(state[**card].kind()))) {
                let opening = Opening { what: Playing::Card(card, Way::FromHand), me: player, target: None };
                add(opening, Action::Play { card, target: None });
            }
            (looked_at, self.has_peeked) = (hand.len(), self.has_peeked || game.hides_own_hand());
        } else if tactic.does == Move::Use {
            let activations = game.may_activate().then(|| game.activations(player)).into_iter().flatten();
            for (status, opening) in activations.filter(|(status, _)| names(Origin::Status(*status))) {
                add(opening, Action::Activate { holder: opening.me, status, target: None });
            }
            let visit = |what: Use| add(what.opening(state, player, None), Action::Use { what, target: None });
            looked_at = each_use(pack, state, player, |it| names(Origin::Ability(it)), visit);
        }
        self.eval.add_work(looked_at.saturating_mul(1 + tactic.named.len()));
        self.has_peeked |=
            means.iter().any(|it| it.opening.this().is_some_and(|card| !state.shows(pack, card, player)));
    }

    /// Adds the legal actions among those means that a tactic's `Card` allows.
    fn legal(&mut self, tactic: &Tactic, means: &mut [Means], options: &mut Vec<(Action, Consideration)>) {
        let eval = &mut self.eval;
        for means in means {
            let (opening, this) = (means.opening, means.opening.this());
            if !eval.fits_card(tactic, this) {
                continue;
            }
            means.targets.get_or_insert_with(|| {
                let mut targets = Targets::new();
                let is_sound = opening.each_target(eval, |target| targets.push(target));
                eval.start_afresh();
                if is_sound { targets } else { Targets::new() }
            });
            let plain = Consideration { this, source: opening.me, ..Consideration::of(self.player) };
            let targets = means.targets.iter().flatten();
            options.extend(targets.map(|&target| (means.at(target), Consideration { target, ..plain })));
        }
    }

    /// The options that a tactic takes, best first.
    fn ranked<T>(
        &mut self,
        tactic: &Tactic,
        options: impl Iterator<Item = (T, Consideration)>,
    ) -> impl Iterator<Item = T> {
        let mut ranked = SmallVec::<[_; 2]>::new();
        for (option, considered) in options {
            ranked.extend(self.eval.preference(tactic, considered).map(|preference| (preference, option)));
            self.settle();
        }
        self.ties.shuffle(&mut ranked);
        ranked.sort_by_key(|(preference, _)| Reverse(*preference));
        ranked.into_iter().map(|(_, option)| option)
    }

    /// Ends one expression's reading of the game.
    fn settle(&mut self) {
        self.has_peeked |= self.eval.has_peeked(self.player);
        self.eval.start_afresh();
    }

    /// Each tactic for the question adds its picks, until there are as many as may be.
    fn answer(&mut self, question: &Question) -> Option<Vec<Choice>> {
        let (game, player, asker) = (self.game, self.player, question.cause());
        // The order in which hidden cards are offered would tell where they lie.
        let mut candidates = question.candidates().to_vec();
        candidates.sort_by_key(|it| (it.thing().and_then(Thing::card).map(|card| game.state()[card].kind()), *it));
        let is_plain = question.choice(0).is_some_and(|it| it.thing().is_none());
        // What asks is a secret, if it is a hidden card or status.
        let is_in_sight =
            |card| game.can_see(player, card) && asker.origin() == Origin::Card(game.state()[card].kind());
        let is_asker_known = asker.seen_by.includes(game.state(), player) || asker.card().is_some_and(is_in_sight);
        let (wanted, mut picks, mut has_any) = (question.picks(), IndexSet::new(), false);
        for tactic in self.tactics {
            let mut options = candidates.clone();
            match (tactic.does, question.kind()) {
                _ if picks.len() >= *wanted.end() || self.eval.exceeded_limit().is_some() => break,
                (Move::Respond, QuestionKind::Response) => options.retain(|&it| {
                    origin_of(game, question, it).is_some_and(|origin| names(&mut self.eval, tactic, origin))
                }),
                (Move::Answer, kind)
                    if kind != QuestionKind::Response
                        && tactic.with.is_some() == is_plain
                        && (is_asker_known || tactic.named.is_any)
                        && names(&mut self.eval, tactic, asker.origin()) => {}
                (Move::Play | Move::Use | Move::EndTurn | Move::Respond | Move::Answer, _) => continue,
            }
            has_any = true;
            self.eval.add_work(candidates.len());
            if tactic.with.is_some() {
                picks.extend(self.plain_pick(tactic, question));
            } else {
                let options = options.into_iter().map(|it| (it, consider(question, it)));
                let options: Vec<_> = options.filter(|(_, it)| self.eval.fits_card(tactic, it.this)).collect();
                picks.extend(self.ranked(tactic, options.into_iter()));
            }
        }
        if !has_any || picks.is_empty() && *wanted.start() > 0 {
            return None;
        }
        let count = picks.len().clamp(*wanted.start(), *wanted.end());
        if question.kind() != QuestionKind::Order {
            self.ties.shuffle(&mut candidates);
        }
        picks.extend(candidates);
        Some(picks.into_iter().take(count).collect())
    }

    /// What a tactic's `With` picks, if its `If` holds. A number that is out of range gives the nearest.
    fn plain_pick(&mut self, tactic: &Tactic, question: &Question) -> Option<Choice> {
        let (option, with) = (Consideration::of(self.player), tactic.with.as_ref()?);
        let value = self.eval.preference(tactic, option).map(|_| self.eval.standalone(&option.scene(), with));
        let value = value.filter(|_| self.eval.exceeded_limit().is_none());
        self.settle();
        let (value, number) = value.map(|it| (it, self.game.content.pack.whole(it)))?;
        if let Some(numbers) = question.numbers() {
            return Some(Choice::Number(number.clamp(*numbers.start(), *numbers.end())));
        }
        let yes_or_no = if value.is_true() { Choice::Yes } else { Choice::No };
        let readings = [yes_or_no, Choice::Number(number), Choice::Option(number.max(0).unsigned_abs())];
        readings.into_iter().find(|it| question.candidates().contains(it))
    }
}

fn names(eval: &mut Eval<'_>, tactic: &Tactic, origin: Origin) -> bool {
    eval.add_work(1 + tactic.named.len());
    eval.work_left() >= 0 && tactic.named.includes(eval.pack(), origin)
}

fn consider(question: &Question, pick: Choice) -> Consideration {
    let (thing, occasion) = (pick.thing(), question.occasion().copied());
    let this = thing.and_then(Thing::card).or_else(|| ability_of(question, pick)?.card);
    Consideration { this, target: thing.and_then(Thing::entity), occasion, ..Consideration::of(question.asked()) }
}

/// The definition of a response.
fn origin_of(game: &Game, question: &Question, pick: Choice) -> Option<Origin> {
    let card = pick.thing().and_then(Thing::card).map(|card| Origin::Card(game.state()[card].kind()));
    card.or_else(|| Some(Origin::Ability(ability_of(question, pick)?.ability)))
}

fn ability_of(question: &Question, pick: Choice) -> Option<Use> {
    let Choice::Ability(number) = pick else { return None };
    question.abilities().get((number as usize).checked_sub(1)?).copied()
}
