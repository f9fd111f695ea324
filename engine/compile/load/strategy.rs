//! Checks strategies.

use super::futile;
use super::loader::Loader;
use crate::engine::base::name::{called_now, did_you_mean, fold, quoted};
use crate::engine::base::{Hint, Problem, StrategyId, limits};
use crate::engine::compile::link::{Expected, Formula, Setting, renamed};
use crate::engine::language::schema::{self, Word};
use crate::engine::model::{About, Move, Named, Origin, Pack, Strategy, Symbol, Tactic};
use crate::formats::names::worth_searching;
use crate::formats::{Span, Spanned};

/// The bots that need no strategy.
const BOTS: [&str; 3] = ["random", "greedy", "search"];

impl Loader {
    pub(super) fn declare_strategy(&mut self, id: &Word, strategy: &schema::Strategy) -> Option<usize> {
        self.check_name(id);
        if BOTS.contains(&&*fold(id)) {
            self.error(id.span, format!("{} is a bot already, so a strategy cannot have that id", quoted(id)));
        }
        let strategy = Strategy { about: self.about(id, &strategy.name, &[]), ..Strategy::default() };
        self.add(id, strategy, |pack| &mut pack.strategies, |strategy| &strategy.about)
    }

    pub(super) fn define_playouts(&mut self, id: &Word) {
        let strategies = &self.pack.strategies;
        self.pack.settings.playouts = strategies.find(id);
        if self.pack.settings.playouts.is_none() {
            let renamed = strategies.find_former(id).map(|it| called_now(strategies[it].about.id()));
            let hint = renamed.or_else(|| did_you_mean(id, strategies.named().map(|(_, it)| it.about.id())));
            self.problem(Problem::missing(id.span, "strategy", id).maybe_hint(hint));
        }
    }

    pub(super) fn define_strategy(&mut self, id: StrategyId, strategy: &schema::Strategy) {
        self.pack.strategies[id].about.numbers = self.use_numbers(&strategy.numbers.0);
        let (mut tactics, mut always_ends, names_table) = (Vec::new(), false, self.notes.names_table);
        for written in &strategy.tactics {
            let Some(tactic) = self.tactic(written).filter(|_| !self.report.is_full()) else { continue };
            if always_ends && matches!(tactic.does, Move::Play | Move::Use) {
                let problem = Problem::warning(written.span, "this is never reached");
                self.problem(problem.hint("an `EndTurn` before it has no `If`"));
            }
            always_ends |= tactic.does == Move::EndTurn && tactic.condition.is_none();
            tactics.push(tactic);
        }
        let of_a_player = Setting::default().for_formula(Formula::Strategy);
        let judge = strategy.judge.as_ref().map(|judge| self.formula(judge, of_a_player));
        (self.pack.strategies[id].tactics, self.pack.strategies[id].judge) = (tactics, judge);
        // A strategy must not change the game, as it would by giving it a table.
        self.notes.names_table = names_table;
    }

    fn tactic(&mut self, tactic: &Spanned<schema::Tactic>) -> Option<Tactic> {
        let schema::Tactic { play, uses, respond, answer, end_turn, card, with, condition, prefer } = &**tactic;
        let moves = [(Move::Play, play), (Move::Use, uses), (Move::Respond, respond), (Move::Answer, answer)];
        let moves = moves.into_iter().filter(|(_, names)| !names.is_empty()).map(|(does, names)| (does, &names[..]));
        let [(does, names)] = moves.chain(end_turn.then_some((Move::EndTurn, &[][..]))).collect::<Vec<_>>()[..] else {
            return self.required(&None, tactic.span, ONE_MOVE).cloned();
        };
        if !self.has_room_for(names.len() + card.len(), tactic.span) {
            return None;
        }
        let targets_read = self.notes.targets_read;
        let has_options = does != Move::EndTurn && with.is_none();
        let misplaced = [
            (with.as_ref().filter(|_| does != Move::Answer), "`With` is only for `Answer`"),
            (card.first().filter(|_| does == Move::Play), "`Play` itself names the cards"),
            (card.first().filter(|_| !has_options), "`Card` is for a tactic that picks among cards"),
            (prefer.as_ref().filter(|_| !has_options), "`Prefer` is for a tactic that picks among cards or entities"),
        ];
        misplaced.into_iter().for_each(|(given, message)| given.iter().for_each(|it| self.error(it.span, message)));

        let setting = Setting::tactic(does, has_options);
        let [condition, prefer] = [condition, prefer].map(|it| it.as_ref().map(|it| self.formula(it, setting)));
        let with = with.as_ref().map(|with| {
            let number = [("yes", "1"), ("no", "0")].into_iter().find(|(word, _)| *word == fold(with.trim()));
            let number = number.filter(|_| self.pack.values.find(with.trim()).is_none());
            self.formula(&Spanned { value: number.map_or(&***with, |it| it.1).to_owned(), span: with.span }, setting)
        });
        let card = (!card.is_empty()).then(|| self.named(Move::Play, card));
        let checked = Tactic { does, named: self.named(does, names), card, condition, prefer, with };
        // What a faulty definition would have asked is not known.
        if self.report.errors == 0 {
            let reads_target = self.notes.targets_read > targets_read;
            futile::warning(&self.pack, &checked, reads_target, tactic.span)
                .into_iter()
                .for_each(|it| self.problem(it));
        }
        Some(checked)
    }

    /// Each name is held against every definition, so there is a limit to them.
    fn has_room_for(&mut self, names: usize, at: Span) -> bool {
        let (before, most) = (self.tactic_names, limits::TACTIC_NAMES);
        self.tactic_names = before.saturating_add(names);
        if before <= most && self.tactic_names > most {
            self.error(at, format!("a pack's tactics have at most {most} names: name a tag in place of its cards"));
        }
        self.tactic_names <= most
    }

    /// What the names after a tactic's move stand for.
    fn named(&mut self, does: Move, names: &[Word]) -> Named {
        let mut named = Named::default();
        for name in names {
            let (origins, tag) = (origins(&self.pack, name), self.pack.tags.find(name));
            let fitting: Vec<_> = origins.iter().copied().filter(|&it| does.takes(&self.pack, it)).collect();
            match (fold(name) == "any", fitting.is_empty() && tag.is_none()) {
                (true, true) => named.is_any = true,
                (true, false) => {
                    self.error(name.span, "in a tactic ANY stands for everything, so it cannot be an id too")
                }
                (false, true) if !self.report.is_full() => {
                    self.problem(does.refusal(&self.pack, name, origins.first()))
                }
                (false, _) => {}
            }
            for symbol in fitting.iter().filter_map(|&it| symbol(it)).chain(tag.map(Symbol::Tag)) {
                self.note_found(name, Ok(symbol));
            }
            named.origins.extend(fitting);
            named.tags.extend(tag);
        }
        named
    }
}

const ONE_MOVE: &str = "a tactic has just one of `Play`, `Use`, `Respond`, `Answer` and `EndTurn`";

/// All that has that id, and can have a script.
fn origins(pack: &Pack, id: &str) -> Vec<Origin> {
    let status = pack.counters.find(id).filter(|&it| pack.counters[it].is_status);
    let all = [
        pack.cards.find(id).map(Origin::Card),
        pack.abilities.find(id).map(Origin::Ability),
        status.map(Origin::Status),
        pack.rules.find(id).map(Origin::Rule),
        pack.entities.find(id).map(Origin::Entity),
    ];
    all.into_iter().flatten().collect()
}

fn symbol(origin: Origin) -> Option<Symbol> {
    match origin {
        Origin::Card(card) => Some(Symbol::Card(card)),
        Origin::Status(status) => Some(Symbol::Counter(status)),
        Origin::Entity(entity) => Some(Symbol::Entity(entity)),
        Origin::Game | Origin::Host | Origin::Rule(_) | Origin::Intent(..) | Origin::Ability(_) => None,
    }
}

impl Move {
    /// Whether it can name that. A base, or an ability's id, stands for others too, which may have what it lacks.
    fn takes(self, pack: &Pack, origin: Origin) -> bool {
        let named = Named { origins: vec![origin], ..Named::default() };
        let mut all = futile::definitions(pack, &named);
        match (self, origin) {
            (Self::Answer, _) | (Self::Play, Origin::Card(_)) | (Self::Use, Origin::Ability(_)) => true,
            (Self::Use, _) => all.any(|it| matches!(it, Origin::Status(it) if pack.counters[it].activated.is_some())),
            (Self::Respond, _) => all.any(|it| pack.usage_of(it).is_some_and(|it| !it.response.is_empty())),
            (Self::Play | Self::EndTurn, _) => false,
        }
    }

    /// For a name that it does not take, with what that is, if anything.
    fn refusal(self, pack: &Pack, name: &Word, found: Option<&Origin>) -> Problem {
        let (wanted, kinds): (_, &[_]) = match self {
            Self::Play | Self::EndTurn => ("card or tag", &[Expected::Card]),
            Self::Use => ("ability or tag", &[Expected::Status]),
            Self::Respond => ("response or tag", &[Expected::Card]),
            Self::Answer => ("card, ability, status, rule, entity or tag", &[Expected::Card, Expected::Status]),
        };
        if let Some(&origin) = found {
            let (what, hint) = match (self, origin) {
                (Self::Respond, _) => ("has no `Response`", None),
                (Self::Use, Origin::Card(_)) => {
                    ("is no ability", Some("write the ability's `Id`, and `Card:` for the card"))
                }
                (Self::Use, _) => ("is no ability", None),
                (Self::Play | Self::Answer | Self::EndTurn, _) => ("is no card", None),
            };
            return Problem::new(name.span, format!("{} {what}", pack.origin_name(origin))).maybe_hint(hint);
        }
        let abilities = pack.abilities.named().map(|(_, it)| &it.about).filter(|_| self != Self::Play);
        let rules = pack.rules.named().map(|(_, it)| &it.about).filter(|_| self == Self::Answer);
        let known = kinds.iter().chain([&Expected::Tag]).flat_map(|kind| kind.names(pack));
        let known = known.chain(worth_searching(abilities.chain(rules).map(About::id))).chain(["ANY"]);
        let former = pack.abilities.find_former(name).map(|it| called_now(pack.abilities[it].about.id()));
        let hint: Option<Hint> = former.or_else(|| renamed(pack, &[kinds, &[Expected::Tag]].concat(), name));
        Problem::missing(name.span, wanted, name).maybe_hint(hint.or_else(|| did_you_mean(name, known)))
    }
}
