//! Carries out requests.

use std::hash::{BuildHasher, RandomState};

use cardscript::content::EncounterId;
use cardscript::save::Opened;
use cardscript::text::Language;
use cardscript::view::Viewer;
use cardscript::{Content, Game, PlayError, Setup};

use super::hosted::HostedGame;
use super::protocol::{Reply, Request};

pub(super) struct Session {
    content: Content,
    /// For a request that names none.
    language: Language,
    hosted: Option<HostedGame>,
}

impl Session {
    pub fn new(language: Language, content: Content) -> Self {
        Self { content, language, hosted: None }
    }

    /// The replies: what this viewer has yet to hear, what it asked for, and last `Done` or `Error`.
    pub fn handle(&mut self, request: Request) -> Vec<Reply> {
        let (language, request) = match request {
            Request::In(tag, request) => match self.content.language(&tag) {
                Ok(language) => (language, *request),
                Err(unknown) => return vec![Reply::Error(unknown.to_string())],
            },
            request => (self.language.clone(), request),
        };
        let mut replies = Vec::new();
        let last = self.address(request).and_then(|(viewer, request)| {
            let asked_for = self.carry_out(viewer, &language, request).map_err(|error| viewer.redact(error));
            replies.extend(self.hosted.iter_mut().flat_map(|hosted| hosted.news(viewer)));
            replies.extend(asked_for?);
            let hosted = self.hosted()?;
            replies.extend(hosted.question(viewer, &language));
            Ok(Reply::Done(hosted.status()))
        });
        replies.push(last.unwrap_or_else(|error| Reply::Error(self.content.in_language(&language).refusal(&error))));
        replies
    }

    fn host(&mut self, game: Game) {
        self.hosted = Some(HostedGame::new(game, self.hosted.take()));
    }

    fn hosted(&mut self) -> Result<&mut HostedGame, PlayError> {
        self.hosted.as_mut().ok_or_else(|| invalid("there is no game yet: send `New` or `Load`"))
    }

    fn address(&mut self, request: Request) -> Result<(Viewer, Request), PlayError> {
        let Request::As(number, request) = request else { return Ok((Viewer::Host, request)) };
        let player = self.hosted()?.game.state().entities().nth(number as usize).filter(|(_, it)| it.is_player());
        let (player, _) = player.ok_or_else(|| invalid(format!("there is no player {number}")))?;
        Ok((player.into(), *request))
    }

    fn carry_out(&mut self, viewer: Viewer, language: &Language, request: Request) -> Result<Option<Reply>, PlayError> {
        self.hosted.iter_mut().for_each(|hosted| hosted.seat(viewer));
        match request {
            Request::Id(..) | Request::In(..) | Request::As(..) => {
                return Err(invalid("`Id` goes outside `In`, and `In` outside `As`, and each only once"));
            }
            Request::New(..) | Request::Load(_) | Request::Save if viewer != Viewer::Host => {
                return Err(PlayError::NotYours);
            }
            Request::New(encounter, seed) => self.host(self.new_game(encounter, seed)?),
            Request::Load(save) => {
                let (game, opened) = Game::load(&self.content, &save).map_err(|error| invalid(error.to_string()))?;
                self.host(game);
                return Ok((opened != Opened::Exactly).then(|| Reply::Warning(opened.to_string())));
            }
            Request::Save => return Ok(Some(Reply::Saved(Box::new(self.hosted()?.game.save())))),
            Request::View => self.hosted()?.start_over(viewer),
            Request::Poll => {}
            Request::Legal => return Ok(Some(Reply::Legal(self.hosted()?.game.in_language(language).offers(viewer)))),
            Request::Refused => {
                return Ok(Some(Reply::Refused(self.hosted()?.game.in_language(language).refused(viewer))));
            }
            Request::Scores => {
                let scores = self.hosted()?.game.scores(viewer).into_iter();
                return Ok(Some(Reply::Scores(scores.map(|(of, score)| (of.number(), score.to_string())).collect())));
            }
            Request::Preview(action) => {
                return Ok(Some(Reply::Preview(self.hosted()?.game.preview_as(viewer, &action)?)));
            }
            Request::Act(action) => self.hosted()?.begin(viewer, &action, false)?,
            Request::Begin(action) => self.hosted()?.begin(viewer, &action, true)?,
            Request::Step => self.hosted()?.step(viewer)?,
            Request::Resolve => self.hosted()?.resolve(viewer)?,
            Request::Answer(picks) => self.hosted()?.answer(viewer, &picks)?,
            Request::Cancel => self.hosted()?.change(|game| game.cancel_as(viewer))?,
            Request::Undo => self.hosted()?.change(|game| game.undo_as(viewer))?,
            Request::Redo => self.hosted()?.change(|game| game.redo_as(viewer))?,
        }
        Ok(None)
    }

    /// A fixed default seed would let a player work out every shuffle.
    fn new_game(&self, encounter: Option<String>, seed: Option<u64>) -> Result<Game, PlayError> {
        let first = || Some(self.content.about(*self.content.all::<EncounterId>().first()?).id().to_owned());
        let encounter = encounter.or_else(first).ok_or_else(|| invalid("the pack has no encounter"))?;
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        Game::new(&self.content, Setup::encounter(&encounter), seed)
    }
}

fn invalid(why: impl Into<String>) -> PlayError {
    PlayError::Invalid(why.into())
}
