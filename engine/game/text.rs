//! Rules text that follows a game: live numbers, and its questions.

use std::cell::LazyCell;

use super::{Action, Game, Narrator};
use crate::engine::base::{CounterId, EntityKind, HookId, IntoMap, limits};
use crate::engine::executor::{
    Choice, DryRuns, LiveAmounts, Opening, Paused, Playing, QuestionKind, Reaches, Use, Viewpoint, Way, Words,
};
use crate::engine::language::Visible;
use crate::engine::model::{Content, Origin};
use crate::engine::phrase::RulesText;
use crate::engine::state::{Audience, CardId, EntityId, Thing};
use crate::engine::text::in_game::{Asked, LiveHooks};
use crate::engine::text::{InLanguage, Language};

impl Game {
    /// Gives its texts, offers, questions and log in a language.
    pub fn in_language<'a>(&'a self, language: &'a Language) -> InLanguage<'a, Self> {
        InLanguage { of: self, catalogue: &language.0 }
    }

    pub(crate) fn in_english(&self) -> InLanguage<'_, Self> {
        self.content.in_english(self)
    }

    /// What one card says now: its own script, grants and counters, with the numbers that playing it would give.
    ///
    /// A number leaves out only what a trigger cancels, or takes away at the expense of its own stacks, as block does.
    /// Where recipients would get different amounts, it is what is sent to them. An amount that hangs on a random
    /// draw or an answer stays as it is written, and so does all that follows the reading of a hidden card. Hidden
    /// cards' triggers and modifiers do not count.
    pub fn card_text(&self, card: CardId, target: Option<EntityId>) -> RulesText {
        self.in_english().card_text(card, target)
    }

    /// A status's tooltip: what its triggers would do now on that holder, and its ability at that target. See
    /// [`Game::card_text`]. It reads as printed if the holder has none of it, or nobody may see it.
    pub fn status_text(&self, holder: impl Into<Thing>, status: CounterId, target: Option<EntityId>) -> RulesText {
        self.in_english().status_text(holder, status, target)
    }

    /// What an ability would do now at that target, without its cost. See [`Game::card_text`].
    pub fn ability_text(&self, what: Use, target: Option<EntityId>) -> RulesText {
        self.in_english().ability_text(what, target)
    }

    /// What an entity's own triggers and modifiers would do now. See [`Game::card_text`].
    pub fn entity_text(&self, entity: EntityId) -> RulesText {
        self.in_english().entity_text(entity)
    }

    /// What a living entity will do next, with the numbers that it would deal now. See [`Game::card_text`].
    pub fn intent_text(&self, entity: EntityId) -> Option<RulesText> {
        self.in_english().intent_text(entity)
    }

    /// The open question, as a prompt with live numbers: "Choose a foe.", "Discard 2 cards.", "Deal 12 damage?"
    pub fn question_text(&self) -> Option<RulesText> {
        self.in_english().question_text()
    }

    /// What [the open question interrupts](Game::interrupted), as who is asked may know it: "You would take 7 damage
    /// (source: Ogre)."
    pub fn interrupted_text(&self) -> Option<RulesText> {
        self.in_english().interrupted_text()
    }

    /// A candidate of the open question: the name of an entity, a card, an ability or a value, an option's label or
    /// its text with live numbers, a number, "Yes" or "No".
    pub fn choice_text(&self, choice: Choice) -> RulesText {
        self.choice_texts()(choice)
    }

    /// [`Game::choice_text`] for many candidates, which reads the asking script only once.
    pub fn choice_texts(&self) -> impl Fn(Choice) -> RulesText {
        self.in_english().choice_texts()
    }

    /// The open question. Its text may need what who is asked may know of its numbers, which takes dry runs.
    fn asked(&self, has_numbers: bool) -> Option<Asked<'_>> {
        let (question, script) = (self.question()?, self.machine.asking_script()?.get(&self.content.pack));
        let node = script.statements.get(question.cause().statement as usize).map_or(u32::MAX, |written| written.node);
        let Some(asking) = script.nodes.get(node as usize).filter(|_| has_numbers) else {
            return Some(Asked { question, script, node, live: Default::default(), lets: Default::default() });
        };
        let host = if let Some(Action::Run(ready)) = &self.transcript.action { Some(&ready.script) } else { None };
        let paused = Paused { machine: &self.machine, task: &self.task, host, nodes: node..asking.end, script };
        let viewpoint = Viewpoint { player: question.asked(), sees_as: Some(question.asked()), shown: None };
        let (live, lets) = (self.dry_runs(viewpoint).after_question(&paused), paused.known_lets(&self.content.pack));
        Some(Asked { question, script, node, live, lets })
    }

    fn dry_runs(&self, viewpoint: Viewpoint) -> DryRuns<'_> {
        DryRuns::new(&self.content, &self.machine, viewpoint)
    }
}

impl<'a> InLanguage<'a, Game> {
    /// Its content, in the same language.
    pub fn content(self) -> InLanguage<'a, Content> {
        InLanguage { of: &self.of.content, catalogue: self.catalogue }
    }

    /// See [`Game::card_text`].
    pub fn card_text(self, card: CardId, target: Option<EntityId>) -> RulesText {
        self.live_texts().card(card, target)
    }

    /// See [`Game::status_text`].
    pub fn status_text(self, holder: impl Into<Thing>, status: CounterId, target: Option<EntityId>) -> RulesText {
        self.live_texts().status(holder.into(), status, target)
    }

    /// See [`Game::ability_text`].
    pub fn ability_text(self, what: Use, target: Option<EntityId>) -> RulesText {
        self.live_texts().ability(what, target)
    }

    /// See [`Game::entity_text`].
    pub fn entity_text(self, entity: EntityId) -> RulesText {
        self.live_texts().entity(entity)
    }

    /// See [`Game::intent_text`].
    pub fn intent_text(self, entity: EntityId) -> Option<RulesText> {
        self.live_texts().intent(entity, None).map(|it| it.text)
    }

    /// See [`Game::question_text`].
    pub fn question_text(self) -> Option<RulesText> {
        let question = self.of.question()?;
        if let Some(occasion) = question.occasion() {
            let occasion = self.of.as_seen_by(question.asked(), occasion);
            return Some(self.content().response_prompt(self.of.state(), question.asked(), &occasion));
        }
        if let Some(words) = question.posed().and_then(|it| it.prompt.as_ref()) {
            return Some(self.handlers_words(words));
        }
        // A CHOOSEONE has its numbers in its options.
        let has_numbers = question.kind() != QuestionKind::Option;
        self.of.asked(has_numbers).map(|asked| self.content().prompt(asked))
    }

    /// Of the open question. They name only those cards that who is asked can see, or is offered.
    fn handlers_words(self, words: &Words) -> RulesText {
        let sees = |thing: Thing| {
            let (Some(question), Thing::Card(card)) = (self.of.question(), thing) else { return false };
            self.of.can_see(question.asked(), card) || question.candidates().contains(&thing.into())
        };
        self.content().handlers_words(self.of.state(), words, sees)
    }

    /// See [`Game::interrupted_text`].
    pub fn interrupted_text(self) -> Option<RulesText> {
        let (game, asked) = (self.of, self.of.question()?.asked());
        let occasion = game.as_seen_by(asked, &game.interrupted()?);
        Some(self.content().occasion(game.state(), asked, &occasion, game.is_interrupted_amount_known()))
    }

    /// See [`Question::wanted`](crate::Question::wanted), of the open question.
    pub fn wanted(self) -> Option<String> {
        self.of.question().map(|question| question.wanted_in(self.catalogue))
    }

    /// See [`Game::choice_text`].
    pub fn choice_text(self, choice: Choice) -> RulesText {
        self.choice_texts()(choice)
    }

    /// See [`Game::choice_texts`].
    pub fn choice_texts(self) -> impl Fn(Choice) -> RulesText + 'a {
        let options =
            LazyCell::new(move || self.of.asked(true).map(|it| self.content().options(it)).unwrap_or_default());
        move |choice| {
            let place = if let Choice::Option(number) = choice { number.checked_sub(1) } else { None };
            let option = place.and_then(|place| match self.of.question()?.posed() {
                Some(posed) => posed.options.get(place as usize).map(|words| self.handlers_words(words)),
                None => options.get(place as usize).cloned(),
            });
            option.unwrap_or_else(|| self.content().choice(self.of.state(), self.of.question(), choice))
        }
    }

    /// See [`Game::narrator`] and [`Narrator::in_language`].
    pub fn narrator(self) -> Narrator<'a> {
        self.of.narrator().speaking(self.catalogue)
    }

    pub(crate) fn live_texts(self) -> LiveTexts<'a> {
        LiveTexts { game: self, copies: [None, None], work_left: limits::WORK }
    }
}

/// Words many cards and statuses, with few copies of the game and one bound on their work.
pub(crate) struct LiveTexts<'a> {
    game: InLanguage<'a, Game>,
    /// The one that everyone sees, and the latest other.
    copies: [Option<(Viewpoint, DryRuns<'a>)>; 2],
    work_left: i64,
}

/// An entity's next intent, with all that its dry runs have found.
pub(crate) struct LiveIntent {
    pub kind: EntityKind,
    pub place: usize,
    pub text: RulesText,
    pub amounts: LiveAmounts,
    pub reaches: Reaches,
}

impl<'a> LiveTexts<'a> {
    pub fn within(self, work_left: i64) -> Self {
        Self { work_left, ..self }
    }

    pub fn content(&self) -> InLanguage<'a, Content> {
        self.game.content()
    }

    pub fn entity(&mut self, entity: EntityId) -> RulesText {
        let game = self.game.of;
        let Some(kind) = game.state().entity(entity).map(|it| it.kind()) else { return RulesText::default() };
        let hooks =
            self.triggers(self.viewpoint(entity.into()), entity.into(), &game.content.pack.entities[kind].hooks);
        self.content().live_entity(kind, hooks)
    }

    /// With no reader, it is for the current player.
    pub fn intent(&mut self, entity: EntityId, reader: Option<EntityId>) -> Option<LiveIntent> {
        let (game, it) = (self.game.of, self.game.of.state().entity(entity).filter(|it| it.is_alive())?);
        let (kind, intents) = (it.kind(), &game.content.pack.entities[it.kind()].intents);
        let place = it.intent().filter(|&at| at < intents.len())?;
        let living = || game.state().entities().find(|(_, it)| it.is_player() && it.is_alive()).map(|(id, _)| id);
        let player = reader.or(game.player()).or_else(living).unwrap_or(entity);
        // A reader that is no entity of this game sees what everyone does.
        let sees_as = Some(player).filter(|&it| game.state().has(it.into()));
        let script = &game.content.pack.scripts[intents[place].script];
        let (amounts, reaches) = self.run(Viewpoint { player, sees_as, shown: None }, |it| it.intent(entity, script));
        let text = self.content().live_intent(kind, place, amounts.clone());
        Some(LiveIntent { kind, place, text, amounts, reaches })
    }

    pub fn card(&mut self, card: CardId, target: Option<EntityId>) -> RulesText {
        let (game, pack) = (self.game.of, &*self.game.of.content.pack);
        let Some(it) = game.state().card(card) else { return RulesText::default() };
        let target = target.filter(|&target| game.state().has(target.into()));
        let opening = Opening { what: Playing::Card(card, Way::FromHand), me: it.owner, target };
        // Nobody would play a card of the table's as the table.
        let viewpoint = self.viewpoint(card.into());
        let live = if game.state()[it.owner].is_table() { Vec::new() } else { self.amounts(viewpoint, opening) };
        // Any other trigger would find the card in another zone than it is in now.
        let listens_here = |hook: &HookId| it.zone().is_some_and(|zone| pack.hooks[*hook].within.contains(&zone));
        let hooks: Vec<_> = pack.cards[it.kind()].hooks.iter().copied().filter(listens_here).collect();
        let hooks = self.triggers(viewpoint, card.into(), &hooks);
        let may_show = |counter: CounterId| match pack.counters[counter].visible {
            Visible::Everyone => true,
            Visible::Owner => viewpoint.sees_as.is_some(),
            Visible::Nobody => false,
        };
        self.game.content().live_card(it, live, hooks, may_show)
    }

    pub fn ability(&mut self, what: Use, target: Option<EntityId>) -> RulesText {
        let (game, state) = (self.game.of, self.game.of.state());
        let exists = game.content.pack.abilities.get(what.ability).is_some()
            && [Some(what.holder), what.card.map(Thing::Card)].into_iter().flatten().all(|it| state.has(it));
        let player = game.question().filter(|it| it.abilities().contains(&what)).map(|it| it.asked()).or(game.player());
        let user = exists.then(|| Some(state.owner(what.holder)).filter(|&it| !state[it].is_table()).or(player));
        let Some(user) = user.flatten() else { return self.game.content().ability_text(what.ability) };
        let opening = what.opening(state, user, target.filter(|&target| state.has(target.into())));
        let is_private = |&card: &CardId| state.audience(&game.content.pack, card) != Audience::Everyone;
        let is_secret = matches!(game.content.pack.abilities[what.ability].origin,
            Origin::Status(it) if game.content.pack.counters[it].visible != Visible::Everyone);
        let sees_as = (is_secret || what.card.as_ref().is_some_and(is_private)).then_some(user);
        let viewpoint = Viewpoint { player: user, sees_as, shown: None };
        let live = self.amounts(viewpoint, opening).into_iter().next().unwrap_or_default();
        self.game.content().live_ability(what.ability, live)
    }

    pub fn status(&mut self, holder: Thing, status: CounterId, target: Option<EntityId>) -> RulesText {
        let (state, content) = (self.game.of.state(), self.game.content());
        let definition =
            content.of.pack.counters.get(status).filter(|it| state.has(holder) && it.visible != Visible::Nobody);
        let Some((definition, stacks)) = definition.map(|it| (it, state.stored(holder, status))).filter(|it| it.1 != 0)
        else {
            return content.status_text(status);
        };
        let mut viewpoint = self.viewpoint(holder);
        if definition.visible == Visible::Owner {
            viewpoint.sees_as = Some(viewpoint.player);
        }
        let mut hooks = self.triggers(viewpoint, holder, &definition.hooks);
        if let (Some(ability), Thing::Entity(me)) = (definition.activated, holder) {
            let target = target.filter(|&target| state.has(target.into()));
            let live = self.amounts(viewpoint, Opening { what: Playing::Ability(status, ability), me, target });
            hooks.extend(live.into_iter().next().map(|live| (ability, live)));
        }
        content.live_status(status, stacks, hooks)
    }

    fn triggers(&mut self, viewpoint: Viewpoint, holder: Thing, hooks: &[HookId]) -> LiveHooks {
        let pack = &*self.game.of.content.pack;
        let triggers = hooks.iter().filter(|&&hook| pack.hooks[hook].trigger().is_some());
        triggers.map(|&hook| (hook, self.run(viewpoint, |runs| runs.of_trigger(holder, hook)))).into_map()
    }

    /// The text of what everyone sees must not tell what only its owner knows.
    fn viewpoint(&self, holder: Thing) -> Viewpoint {
        let (game, card) = (self.game.of, holder.card());
        let player = game.state().owner(holder);
        let is_hidden = |&card: &CardId| game.state().audience(&game.content.pack, card) != Audience::Everyone;
        Viewpoint {
            player,
            sees_as: card.filter(is_hidden).map(|_| player),
            shown: card.filter(|&card| !game.can_see(player, card)),
        }
    }

    fn amounts(&mut self, viewpoint: Viewpoint, opening: Opening) -> Vec<LiveAmounts> {
        self.run(viewpoint, |runs| runs.amounts(opening))
    }

    /// Once the work is used up, no number is live.
    fn run<T: Default>(&mut self, viewpoint: Viewpoint, run: impl FnOnce(&mut DryRuns<'a>) -> T) -> T {
        if self.work_left <= 0 {
            return T::default();
        }
        let (game, sees) = (self.game.of, |it: Viewpoint| (it.sees_as, it.shown));
        let copy = &mut self.copies[usize::from(sees(viewpoint) != (None, None))];
        copy.take_if(|(other, _)| sees(*other) != sees(viewpoint));
        let (_, runs) = copy.get_or_insert_with(|| {
            self.work_left -= (game.state().entities.len() + game.state().cards.len()) as i64;
            (viewpoint, game.dry_runs(viewpoint))
        });
        runs.go_on_for(viewpoint.player, self.work_left);
        let found = run(runs);
        self.work_left = runs.all_work_left();
        found
    }
}
