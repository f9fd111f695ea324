//! All that is on the screen besides the game, and what the person at the table can do.

use std::cell::RefCell;
use std::ops::Range;

use cardscript::formats::{self, Value};
use cardscript::text::Language;
use cardscript::{Action, Choice, Content, Decision, EntityId, Game, QuestionKind, Setup};

use super::bots::{Bots, Thought};
use super::files::Home;
use super::inspector::Inspector;
use super::menu::{Menu, Pick, Row};
use super::pages::{Page, Topic};
use super::prompt::{Prompt, Purpose, Recall};
use super::session::{How, Session};
use super::words::Shown;

/// What to tell the person: that something went well, which may be nothing, or why it did not.
pub(super) type Told = Result<String, String>;

pub(super) struct App<'a> {
    pub session: Session,
    pub home: Home<'a>,
    pub bots: Bots,
    /// The bot's next move or a hint, while it is being worked out.
    pub thought: Option<Thought>,
    /// The pack as it last loaded. The game keeps an older one if it does not fit this.
    pub latest: Content,
    /// Why the game is not running on the files as they are now.
    pub fault: Option<String>,
    pub notice: Told,
    /// The menu's row.
    pub cursor: usize,
    /// The rows in each of the menu's columns, as it was last drawn.
    pub columns: RefCell<Vec<Range<usize>>>,
    /// The rows among whose cards or targets the person is choosing, each with its place in its own menu.
    pub opened: Vec<(Pick, usize)>,
    /// The picks so far, for a question that takes several.
    pub marked: Vec<Choice>,
    /// Who is at the keyboard. The cards stay covered until that is whose turn it is.
    pub seated: Option<EntityId>,
    /// These cover the table, and the first that is open gets the keys.
    pub page: Option<Page>,
    pub prompt: Option<Prompt>,
    pub inspector: Option<Inspector>,
    pub recall: Recall,
    pub quit: bool,
}

pub(super) fn quietly(done: Result<(), impl ToString>) -> Told {
    done.map(|()| String::new()).map_err(|why| why.to_string())
}

impl<'a> App<'a> {
    pub fn new(game: Game, bots: Bots, language: Language, home: Home<'a>) -> Self {
        let session = Session::new(game, bots.has_one(), language);
        let (latest, seated) = (session.game().content().clone(), session.viewer());
        let (fault, cursor, columns, opened, marked, page, prompt, inspector, recall, quit) = Default::default();
        let notice = Ok(String::new());
        let mut app = Self {
            session,
            home,
            bots,
            thought: None,
            latest,
            fault,
            notice,
            cursor,
            columns,
            opened,
            marked,
            seated,
            page,
            prompt,
            inspector,
            recall,
            quit,
        };
        app.notice = app.start().map(|_| app.loaded(""));
        app
    }

    pub fn game(&self) -> &Game {
        self.session.game()
    }

    pub fn shown(&self) -> Shown<'_> {
        self.session.shown()
    }

    pub fn menu(&self) -> Menu {
        Menu::new(&self.session, self.opened.last().map(|(pick, _)| pick))
    }

    pub fn is_covered(&self) -> bool {
        self.seated != self.session.viewer()
    }

    /// Whether the open question takes a list that is made by marking rows.
    pub fn marks(&self) -> bool {
        let takes_a_list = self.game().question().is_some_and(|question| question.picks() != (1..=1));
        !self.session.waits_for_bot() && takes_a_list && !self.is_asked(QuestionKind::Response)
    }

    /// Whether a person has to answer a question of that kind.
    pub fn is_asked(&self, kind: QuestionKind) -> bool {
        !self.session.waits_for_bot() && self.game().question().is_some_and(|question| question.kind() == kind)
    }

    /// Whether a person has to answer a question that lists no candidates.
    pub fn takes_typing(&self) -> bool {
        self.is_asked(QuestionKind::Number) && self.game().question().is_some_and(|it| it.candidates().is_empty())
    }

    /// Whether too few rows are marked for an answer.
    pub fn lacks_marks(&self) -> bool {
        self.game().question().is_some_and(|question| self.answer().len() < *question.picks().start())
    }

    /// What is marked. In an order, the rest follow as they are.
    pub fn answer(&self) -> Vec<Choice> {
        let all =
            self.game().question().filter(|it| it.kind() == QuestionKind::Order).map_or(&[][..], |it| it.candidates());
        self.marked.iter().chain(all.iter().filter(|it| !self.marked.contains(it))).copied().collect()
    }

    /// Changes the game, and forgets what was half picked in it.
    pub fn change<E: ToString>(&mut self, change: impl FnOnce(&mut Session) -> Result<(), E>) -> Told {
        let place = |app: &Self| (app.game().state().turn(), app.game().question().cloned());
        let position = |app: &Self| (app.game().state().clone(), app.game().content().clone(), place(app));
        let (before, thought_of) = (place(self), self.thought.is_some().then(|| position(self)));
        let done = quietly(change(&mut self.session)).and_then(|_| quietly(self.session.pass_formalities(self.seated)));
        self.cursor = self.opened.drain(..).next().map_or(self.cursor, |(_, cursor)| cursor);
        if thought_of.is_some_and(|it| it != position(self)) {
            self.thought = None;
        }
        let rows = self.menu().rows;
        if place(self) != before {
            (self.marked, self.cursor) = (Vec::new(), 0);
        }
        // One `enter` too many must not end the turn while there is more to do.
        if rows.get(self.cursor).is_none_or(|row| !row.is_open() || row.action() == Some(&Action::EndTurn)) {
            self.cursor = rows.iter().position(Row::is_open).unwrap_or(0);
        }
        if let Some(inspector) = &mut self.inspector {
            inspector.show(self.session.game());
        }
        done
    }

    pub fn decide(&mut self, decision: Decision) -> Told {
        let decide = |session: &mut Session| session.decide(decision).map_err(|why| session.shown().refusal(&why));
        self.change(decide).inspect(|_| self.marked.clear())
    }

    /// Starts a new game, or begins again the action that a loaded one has dropped.
    pub fn start(&mut self) -> Told {
        let (game, dropped) = (self.game(), self.game().dropped_action());
        let first = dropped.or_else(|| game.legal_actions().into_iter().find(|action| *action == Action::Start));
        first.map_or(Ok(String::new()), |action| self.decide(Decision::Act(action)))
    }

    /// Picks the cursor's row, or marks it.
    pub fn pick(&mut self) -> Told {
        let Some(row) = self.menu().rows.into_iter().nth(self.cursor) else { return Ok(String::new()) };
        match row.pick.map_err(|why| format!("{}: {why}.", row.name))? {
            Pick::Act(mut actions) if actions.len() == 1 => return self.decide(Decision::Act(actions.remove(0))),
            pick @ (Pick::Act(_) | Pick::Cards(_)) => self.opened.push((pick, std::mem::take(&mut self.cursor))),
            Pick::Pass => return self.decide(Decision::Answer(Vec::new())),
            Pick::Choose(choice) if !self.marks() => return self.decide(Decision::Answer(vec![choice])),
            Pick::Choose(choice) if self.marked.contains(&choice) => self.marked.retain(|other| *other != choice),
            Pick::Choose(choice) => self.marked.push(choice),
            Pick::Type => self.ask(Purpose::Answer, ""),
        }
        Ok(String::new())
    }

    /// Goes back to the menu that this one was opened from.
    pub fn close(&mut self) {
        self.cursor = self.opened.pop().map_or(self.cursor, |(_, cursor)| cursor);
    }

    /// Sets the bot thinking, if it is to move.
    pub fn wake_bot(&mut self) {
        if self.thought.is_none() && self.session.waits_for_bot() {
            self.thought = self.bots.think(self.session.game()).map_err(|why| self.notice = Err(why.to_string())).ok();
        }
    }

    /// Waits for the bot's move and makes it, or for the hint and shows it, unless something is being typed or edited.
    pub fn conclude(&mut self) -> bool {
        let is_free = self.prompt.is_none() && self.inspector.is_none();
        let Some(thought) = self.thought.take_if(|_| is_free) else { return false };
        match (thought.is_hint, self.bots.conclude(thought)) {
            (true, Some((decision, _))) => self.show_hint(&decision),
            (false, Some((decision, is_cut_short))) => {
                if let Err(why) = self.change(|session| session.decide_for_bot(decision, is_cut_short)) {
                    self.notice = Err(format!("The bot's move was taken back: {why}"));
                }
            }
            (_, None) => self.notice = Err("The bot has come to no decision.".to_owned()),
        }
        true
    }

    /// Puts another game on the table.
    pub fn lay_out(&mut self, game: Game, how: How, headline: &str) -> Told {
        self.change(|session| {
            session.replace(game, how, headline);
            Ok::<_, String>(())
        })
    }

    pub fn restart(&mut self, seed: u64) -> Told {
        let game =
            Game::new(&self.latest, Setup::encounter(&self.home.encounter), seed).map_err(|it| it.to_string())?;
        self.bots.check(&self.latest)?;
        self.thought = None;
        self.bots.forget();
        self.lay_out(game, How::Anew, &format!("a new game, with seed {seed}"))?;
        let started = self.start();
        // A fault of the files themselves is still there.
        self.reload();
        started
    }

    /// Reads the pack again, and carries the game over to it.
    pub fn reload(&mut self) {
        let had_fault = self.fault.take().is_some();
        self.page.take_if(|page| page.topic == Topic::Diagnostics);
        let carried = self.home.load().map_err(|mistakes| mistakes.to_string()).and_then(|content| {
            self.latest = content.clone();
            self.session.language =
                content.language(&self.session.language.tag()).unwrap_or_else(|_| content.english());
            if rules_and_words(&content) == rules_and_words(self.game().content()) {
                return Ok(had_fault.then_some("The pack is mended."));
            }
            self.bots.check(&content)?;
            let was_busy = self.game().is_busy();
            self.change(|session| session.carry_over(&content)).map_err(|why| {
                format!(
                    "The pack loads, but the running game does not fit it:\n\n{why}\n\nMend it, or start again with n."
                )
            })?;
            let is_taken_back = was_busy && !self.game().is_busy();
            Ok(Some(if is_taken_back { "Reloaded. The unfinished action was taken back." } else { "Reloaded." }))
        });
        match carried {
            Ok(Some(news)) => self.notice = Ok(self.loaded(news)),
            Ok(None) => {}
            Err(fault) => {
                (self.fault, self.page) = (Some(fault), Some(Page::new(Topic::Diagnostics)));
                self.notice = Ok(String::new());
            }
        }
    }

    fn loaded(&self, news: &str) -> String {
        let warnings = if self.latest.warnings().is_empty() { "" } else { "The pack has warnings: d shows them." };
        format!("{news} {warnings}").trim().to_owned()
    }
}

/// A pack's definitions, without its card tests.
fn rules_and_words(content: &Content) -> Vec<Value> {
    let all = formats::to_value(&content.definitions());
    let is_test = |message: &&Value| message.as_term().is_some_and(|(name, _)| name == "Test");
    all.iter().filter_map(Value::as_list).flatten().filter(|it| !is_test(it)).cloned().collect()
}
