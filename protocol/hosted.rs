//! One game, and what each of its viewers has yet to hear of it.

use std::collections::BTreeMap;

use cardscript::state::{Change, ChangeKind};
use cardscript::text::Language;
use cardscript::view::{Action, Viewer};
use cardscript::{Game, PlayError, Step};

use super::Reply;
use super::bot::{Adviser, Seat};
use super::news::{self, News, can_show, too_large};
use super::replay::Recording;

/// How many actions can be undone.
const HISTORY: usize = 1000;

/// The bytes that wait for all viewers together.
const BACKLOG: usize = 64 << 20;

/// How many players have their signals kept from the start, before their first request.
const PLAYERS_AWAITED: usize = 64;

/// How many entities one `Step` may copy, in working out what each viewer sees of its steps.
const WORK_OF_A_STEP: usize = 4_000_000;

pub(super) struct HostedGame {
    pub game: Game,
    /// The name of the pack that it was set up with.
    pub pack: String,
    /// Whether the action under way waits for `Step` or `Resolve`, also after an answer.
    pub stepping: bool,
    news: BTreeMap<Viewer, News>,
    pub advisers: BTreeMap<Seat, Adviser>,
    pub recording: Option<Recording>,
}

/// What a copy has of a game: not its updates, its bots or its recording.
pub(super) struct Copied {
    game: Game,
    pack: String,
    stepping: bool,
}

impl Copied {
    pub fn host(self, language: &Language, before: Option<HostedGame>) -> HostedGame {
        HostedGame { stepping: self.stepping, ..HostedGame::new(self.game, self.pack, language, before) }
    }
}

impl HostedGame {
    /// The signals and events of the game `before` that have yet to be heard are still sent.
    pub fn new(mut game: Game, pack: String, language: &Language, before: Option<Self>) -> Self {
        game.keep_history(HISTORY);
        let mut news = before.map(|before| before.news).unwrap_or_default();
        let players: Vec<Viewer> =
            game.state().entities().filter(|it| it.1.is_player()).map(|it| it.0.into()).collect();
        news.retain(|viewer, _| *viewer == Viewer::Host || players.binary_search(viewer).is_ok());
        game.keep_events(false);
        news.values_mut().for_each(|news| news.move_to(&mut game));
        for player in players.into_iter().take(PLAYERS_AWAITED) {
            news.entry(player).or_insert_with(|| News::new(player, language.clone()));
        }
        Self { stepping: game.is_stepping(), game, pack, news, advisers: BTreeMap::new(), recording: None }
    }

    pub fn copy(&self) -> Copied {
        Copied { game: self.game.clone(), pack: self.pack.clone(), stepping: self.stepping }
    }

    /// Keeps updates for a viewer from now on, starting with its view.
    pub fn seat(&mut self, viewer: Viewer, language: &Language) {
        let news = self.news.entry(viewer).or_insert_with(|| News::new(viewer, language.clone()));
        news.speak(language.clone());
        news.catch_up(&mut self.game);
    }

    /// The open question, if this viewer may answer it.
    pub fn question(&self, viewer: Viewer, language: &Language) -> Option<Reply> {
        let asked = self.game.question()?.asked();
        // Its candidates may be any cards.
        if can_show(&self.game, Viewer::Host) {
            self.game.in_language(language).view_question(viewer).map(Box::new).map(Reply::Question)
        } else {
            [Viewer::Host, asked.into()].contains(&viewer).then(too_large)
        }
    }

    pub fn want_view(&mut self, viewer: Viewer) {
        self.news.entry(viewer).and_modify(News::want_view);
    }

    pub fn want_events(&mut self, viewer: Viewer, wants: bool) -> Result<(), PlayError> {
        if news::is_between_steps(&self.game, viewer) {
            return Err(PlayError::Busy);
        }
        self.news.entry(viewer).and_modify(|news| news.want_events(wants));
        self.game.keep_events(self.news.values().any(News::wants_events));
        Ok(())
    }

    /// Hands over a viewer's updates.
    pub fn news(&mut self, viewer: Viewer, language: &Language) -> Vec<Reply> {
        self.seat(viewer, language);
        self.news.get_mut(&viewer).map(|news| news.take(&self.game)).unwrap_or_default()
    }

    pub fn begin(&mut self, viewer: Viewer, action: &Action, stepping: bool) -> Result<(), PlayError> {
        self.game.begin_as(viewer, action)?;
        self.stepping = stepping;
        self.go_on()
    }

    pub fn answer(&mut self, viewer: Viewer, picks: &[u32]) -> Result<(), PlayError> {
        self.game.answer_as(viewer, picks)?;
        self.go_on()
    }

    pub fn resolve(&mut self, viewer: Viewer) -> Result<(), PlayError> {
        self.check_driver(viewer)?;
        self.stepping = false;
        self.go_on()
    }

    /// The host goes on to the next token or change. A player goes on until it has seen something and its next token
    /// is due, so that where it stops does not tell of hidden triggers.
    pub fn step(&mut self, viewer: Viewer) -> Result<(), PlayError> {
        self.check_driver(viewer)?;
        self.stepping = true;
        let (mut ahead, mut has_seen) = ((viewer != Viewer::Host).then(|| self.game.without_history()), false);
        let most = WORK_OF_A_STEP / (self.game.state().entities().len() * self.news.len());
        for _ in 0..=most {
            let is_token_next = |game: &mut Game| game.step() == Ok(Step::Fired) && game.view_token(viewer).is_some();
            if ahead.as_mut().is_none_or(is_token_next) && has_seen {
                break;
            }
            let step = self.advance(Game::step)?;
            if !matches!(step, Step::Fired | Step::Changed) {
                break;
            }
            has_seen = has_seen
                || step == Step::Fired && self.game.view_token(viewer).is_some()
                || !self.game.view_changes(viewer).effects.is_empty();
        }
        Ok(())
    }

    /// Edits, cancels, undoes or redoes.
    pub fn change(&mut self, change: impl FnOnce(&mut Game) -> Result<(), PlayError>) -> Result<(), PlayError> {
        change(&mut self.game).map(|()| self.publish(false))
    }

    fn check_driver(&self, viewer: Viewer) -> Result<(), PlayError> {
        match viewer {
            _ if !self.game.is_busy() => Err(PlayError::NothingToCancel),
            Viewer::Player(player) if self.game.actor() != Some(player) => Err(PlayError::NotYours),
            _ => Ok(()),
        }
    }

    fn go_on(&mut self) -> Result<(), PlayError> {
        if self.stepping { Ok(()) } else { self.advance(Game::resolve).map(drop) }
    }

    /// An action that fails is rolled back, and that is news too.
    fn advance(&mut self, advance: fn(&mut Game) -> Result<Step, PlayError>) -> Result<Step, PlayError> {
        let step = advance(&mut self.game);
        self.publish(step == Ok(Step::Fired));
        step
    }

    fn publish(&mut self, fired: bool) {
        self.recording.iter_mut().for_each(|recording| recording.follow(&self.game));
        let share = BACKLOG / self.news.len().max(1);
        let is_kept = |change: &Change| matches!(change.kind(), ChangeKind::Signal(_) | ChangeKind::Revealed { .. });
        let has_signal = self.game.changes().iter().any(is_kept);
        let has_token = fired && can_show_token(&self.game);
        for news in self.news.values_mut().filter(|news| has_signal || !news.wants_only_signals()) {
            news.follow(&self.game, has_token, share);
        }
    }
}

fn can_show_token(game: &Game) -> bool {
    const FEW: usize = 64;
    game.token().recipients().len() <= FEW || can_show(game, Viewer::Host)
}
