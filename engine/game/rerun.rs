//! Imagines an action that waits at a question.
//!
//! Its scripts may hold what they have read of hidden cards, rolled or been answered: in a LET name, in RESULT, in a
//! selection, or in where they have got to. So the action is run again with those secrets drawn anew, as far as that
//! still leads to what the viewer sees.

use std::collections::{BTreeMap, BTreeSet};

use super::{Game, Step};
use crate::engine::base::{IntoMap, ZoneId, limits};
use crate::engine::executor::{Choice, Question, QuestionKind};
use crate::engine::state::{CardId, Entity, EntityId, Fact, Generator, Thing};

/// How often a secret is drawn anew before the real one is kept, and for how many of the latest draws and answers.
const TRIES: usize = 3;
const MOST_PIECES: usize = 8;

/// What is drawn anew in one run. Each number is a seed.
#[derive(Clone, Default)]
struct Plan {
    deal: Option<(Deal, u64)>,
    /// For every piece of luck, or else for some.
    all_luck: Option<u64>,
    luck: BTreeMap<Luck, u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Deal {
    Anywhere,
    /// The cards that the viewer is offered stay among their places, as the top three of a deck would.
    AroundOffer,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Luck {
    /// Those of the step that begins with so many numbers drawn.
    Draws(u64),
    /// Another player's, by its place among the action's.
    Answer(usize),
}

struct Rerun<'a> {
    real: &'a Game,
    start: Game,
    viewer: EntityId,
    /// Of the cards that were hidden at the start: those that the viewer sees now or has got in sight, and those that
    /// it is offered.
    shown: BTreeSet<CardId>,
    offered: BTreeSet<CardId>,
    work_left: i64,
}

impl Game {
    /// A game at the same question, if there is any need and a way. It also says whether all was drawn anew.
    pub(super) fn run_again(
        &self,
        viewer: EntityId,
        offered: &BTreeSet<CardId>,
        generator: &mut Generator,
    ) -> Option<(Self, bool)> {
        let secrets = &self.machine.ledger.secrets;
        let is_all_known =
            secrets.viewer? == viewer && secrets.first.is_none() && !secrets.overheard && !secrets.has_followed_link;
        self.question().filter(|_| !is_all_known)?;
        let mut start = self.without_history();
        start.roll_back();
        let hidden = || start.machine.ledger.hidden_from(&self.content.pack, Some(viewer));
        let earlier = start.machine.ledger.sightings(viewer).map(|it| (it.card, &it.look)).into_map();
        let sighted = self.machine.ledger.sightings(viewer).filter(|it| earlier.get(&it.card) != Some(&&it.look));
        let sighted: BTreeSet<_> = sighted.map(|it| it.card).collect();
        let shown: BTreeSet<_> =
            hidden().filter(|card| self.can_see(viewer, *card) || sighted.contains(card)).collect();
        let offered = hidden().filter(|it| offered.contains(it) && !shown.contains(it)).collect();
        Rerun { real: self, start, viewer, shown, offered, work_left: limits::WORK }.search(generator)
    }
}

impl Rerun<'_> {
    /// If drawing all anew does not fit, it starts from what really happened and changes one thing at a time. What
    /// made no difference to the viewer is then sure to be new.
    fn search(mut self, generator: &mut Generator) -> Option<(Game, bool)> {
        let mut seed = || generator.between(0, i64::MAX) as u64;
        let deals = [Deal::Anywhere, Deal::AroundOffer];
        let deals = &deals[..1 + usize::from(!self.offered.is_empty())];
        for &deal in deals {
            let plan = Plan { deal: Some((deal, seed())), all_luck: Some(seed()), ..Plan::default() };
            if let Some((game, _)) = self.run(&plan) {
                return Some((game, true));
            }
        }
        let mut plan = Plan::default();
        let (mut game, luck) = self.run(&plan)?;
        let mut dealt = deals.iter().flat_map(|&deal| [deal; TRIES]).map(|deal| Some((deal, seed())));
        if let Some(better) = dealt.find_map(|deal| self.fits(Plan { deal, ..Plan::default() })) {
            (plan, game) = better;
        }
        for &piece in luck.iter().rev().take(MOST_PIECES) {
            let anew = |seed| Plan { luck: plan.luck.clone().into_iter().chain([(piece, seed)]).into_map(), ..plan };
            if let Some(better) = (0..TRIES).find_map(|_| self.fits(anew(seed()))) {
                (plan, game) = better;
            }
        }
        Some((game, false))
    }

    fn fits(&mut self, plan: Plan) -> Option<(Plan, Game)> {
        self.run(&plan).map(|(game, _)| (plan, game))
    }

    /// The game that a plan leads to, if it looks like the real one, and the luck that had a part in it.
    fn run(&mut self, plan: &Plan) -> Option<(Game, Vec<Luck>)> {
        let mut game = (self.work_left > 0).then(|| self.start.clone())?;
        if let Some((deal, seed)) = plan.deal {
            let (ledger, mut generator) = (&mut game.machine.ledger, Generator::new(seed));
            let placed: BTreeSet<_> =
                ledger.sightings(self.viewer).filter(|it| it.is_placed).map(|it| it.card).collect();
            let is_hidden =
                |card| !self.shown.contains(&card) && !placed.contains(&card) && !self.start.can_see(self.viewer, card);
            ledger.scatter(&self.offered, |card| deal == Deal::Anywhere && is_hidden(card), &mut generator);
            let (seen, in_place) = (&self.shown | &self.offered, self.real.hides_own_hand());
            ledger.deal_afresh(&self.real.content.pack, self.viewer, &seen, in_place, &mut generator);
        }
        let luck = self.repeat(&mut game, plan);
        let size = game.state().cards.len() + game.state().entities.len();
        self.work_left -= game.machine.work_done() + 16 * size as i64;
        luck.filter(|_| game.looks_like(self.real, self.viewer)).map(|luck| (game, luck))
    }

    /// Whether the viewer can tell that another has responded with that.
    fn was_seen(&self, response: Choice) -> bool {
        response.thing().and_then(Thing::card).is_none_or(|card| self.shown.contains(&card))
    }

    /// Takes the real game's action as far as its open question, with the viewer's own answers.
    fn repeat(&self, game: &mut Game, plan: &Plan) -> Option<Vec<Luck>> {
        let (real, mut luck, mut answered) = (&self.real.transcript, Vec::new(), 0);
        let seed_for = |piece| plan.all_luck.or(plan.luck.get(&piece).copied());
        game.begin(real.action.as_ref()?).ok()?;
        loop {
            let drawn = game.state().generator.drawn();
            let seed = seed_for(Luck::Draws(drawn)).unwrap_or(self.real.seed());
            if seed != game.seed() {
                game.machine.ledger.swap_seed(seed);
            }
            let step = game.run(plan.all_luck.is_none()).ok()?;
            luck.extend((game.state().generator.drawn() != drawn).then_some(Luck::Draws(drawn)));
            let (Some(question), Some((_, picks))) = (game.question(), real.answers.get(answered)) else {
                match step {
                    Step::Fired | Step::Changed => continue,
                    Step::Asks | Step::Idle => return Some(luck),
                }
            };
            let picks = &real.picks[picks.clone()];
            let is_open = question.kind() == QuestionKind::Response && picks.iter().all(|&it| self.was_seen(it));
            let piece = Some(Luck::Answer(answered)).filter(|_| question.asked() != self.viewer && !is_open);
            let guess = piece.and_then(seed_for).map(|seed| {
                let mut generator = Generator::new(seed.wrapping_add(answered as u64));
                question.sample(|count| generator.below(count))
            });
            game.answer(guess.as_deref().unwrap_or(picks)).ok()?;
            luck.extend(piece);
            answered += 1;
        }
    }
}

impl Game {
    /// Whether the viewer would be shown the same of both games, which are at a question.
    fn looks_like(&self, other: &Self, viewer: EntityId) -> bool {
        let (one, two) = (self.state(), other.state());
        let pack = &*self.content.pack;
        let has_same_counters = |holder: Thing| {
            let [one, two] = [one, two].map(|state| {
                let is_seen = move |counter| state.counter_audience(pack, holder, counter).includes(state, viewer);
                state.counters(holder).held().map(|it| (it.counter, it.value)).filter(move |it| is_seen(it.0))
            });
            one.eq(two)
        };
        let is_same_card = |card: CardId| {
            let both = one.card(card).zip(two.card(card));
            both.is_some_and(|(one, two)| one.kind() == two.kind() && has_same_counters(card.into()))
        };
        let is_same_pile = |(one, two): ((_, &[CardId]), (_, &[CardId]))| {
            let looks_the_same = |(&one, &two)| match (self.can_see(viewer, one), other.can_see(viewer, two)) {
                (true, true) => one == two && is_same_card(one) && self.state()[one].owner == other.state()[two].owner,
                (one, two) => one == two,
            };
            (one.0, one.1.len()) == (two.0, two.1.len()) && one.1.iter().zip(two.1).all(looks_the_same)
        };
        let is_same_entity = |id: EntityId| {
            let shown = |it: &Entity| (it.kind(), it.side(), it.health(), it.max_health(), it.is_alive(), it.intent());
            shown(&one[id]) == shown(&two[id])
                && has_same_counters(id.into())
                && one.zones(id).count() == two.zones(id).count()
                && one.zones(id).zip(two.zones(id)).all(is_same_pile)
        };
        let is_same_question = |(one, two): (&Question, &Question)| {
            let form = |it: &Question| {
                let is_shown =
                    it.kind() == QuestionKind::Option || it.cause().card().is_none_or(|it| other.can_see(viewer, it));
                let candidates: BTreeSet<Choice> = it.candidates().iter().copied().collect();
                let event = it
                    .occasion()
                    .map(|it| (it.window, it.source, it.target, it.counter.is_none().then_some(it.amount)));
                (
                    it.kind(),
                    it.picks(),
                    it.numbers(),
                    candidates,
                    it.abilities().to_vec(),
                    it.posed().map(|it| (it.prompt.clone(), it.options.clone())),
                    event,
                    is_shown.then(|| *it.cause()),
                )
            };
            let cards = || one.candidates().iter().filter_map(|it| it.thing()?.card());
            one.asked() == two.asked() && (one.asked() != viewer || form(one) == form(two) && cards().all(is_same_card))
        };
        let unseen = other.machine.ledger.memory().iter().flat_map(|memory| memory.cards.iter());
        (one.turn, one.entities.len()) == (two.turn, two.entities.len())
            && unseen.filter(|(_, it)| it.seen_by.includes(two, viewer)).all(|(card, _)| is_same_card(card))
            && one.entities().all(|(id, _)| is_same_entity(id))
            && one.data.known_to_players(&pack.registry, false) == two.data.known_to_players(&pack.registry, false)
            && self.facts_seen(viewer).eq(other.facts_seen(viewer))
            && self.cards_in_sight(viewer) == other.cards_in_sight(viewer)
            && self.question().zip(other.question()).is_some_and(is_same_question)
    }

    /// Those that its view shows.
    fn facts_seen(&self, viewer: EntityId) -> impl Iterator<Item = (Fact, i64)> {
        self.state().facts.iter().filter(move |(fact, _)| {
            let mut cards = fact.things().into_iter().flatten().filter_map(Thing::card);
            let of_turns =
                matches!(fact, Fact::Skips { .. } | Fact::Reversed | Fact::ExtraTurn { .. } | Fact::GoesNext { .. });
            let of_things =
                matches!(fact, Fact::Linked { .. } | Fact::Row { .. } | Fact::Silenced { .. } | Fact::Share { .. });
            of_turns || of_things && cards.all(|card| self.can_see(viewer, card))
        })
    }

    /// Each with its owner and its zone.
    fn cards_in_sight(&self, viewer: EntityId) -> BTreeMap<CardId, (EntityId, Option<ZoneId>)> {
        let place = |card: CardId| (self.state()[card].owner, self.state()[card].zone());
        self.machine.ledger.sightings(viewer).map(|it| (it.card, place(it.card))).into_map()
    }
}
