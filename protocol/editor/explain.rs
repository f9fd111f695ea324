//! The request that goes through an action token by token.

use cardscript::events::Event;
use cardscript::state::{Cause, Origin};
use cardscript::text::Narrator;
use cardscript::{Content, Decision, Location};
use serde::Serialize;

use super::Region;
use super::decisions::{before_the_last, decision};
use crate::protocol::call::{Call, Handled};
use crate::protocol::{Advice, Reply};
use crate::story::words::{self, Shown};

const MOST_MOMENTS: usize = 2_000;

/// One thing that happened in an action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Moment {
    /// What it is.
    pub kind: MomentKind,
    /// A statement with what was worked out for it, whose script runs, or what changes.
    pub text: String,
    /// What a trigger answers.
    pub window: Option<String>,
    /// The place in the list of the play, trigger or statement that it happens in.
    pub within: Option<usize>,
    /// Its statement, or else the id of the definition whose script it is.
    pub region: Option<Region>,
}

/// What a [`Moment`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum MomentKind {
    /// A card, an ability or an intent is played.
    Play,
    /// A trigger or a DELAY runs.
    Trigger,
    /// A statement fires.
    Statement,
    /// A player answers.
    Answer,
    /// The game changes.
    Change,
    /// The rest is too long to tell.
    Cut,
}

pub(in crate::protocol) fn explain(call: &mut Call<'_>, decisions: Vec<Advice>) -> Handled {
    let (mut game, _, last) = before_the_last(call, &decisions)?;
    let (language, mut account) = (&call.language(game.content()), Account::default());
    game.keep_events(true);
    for advice in last {
        let (decision, before) = (decision(&game, advice)?, Shown::to_nobody(&game, language));
        if let (Decision::Answer(picks), Some(question)) = (&decision, game.question())
            && question.accepts(picks)
        {
            let (who, what) = (words::entity(before, question.asked()), words::choices(before, picks));
            let says = if picks.is_empty() { "picks-nothing" } else { "picks" };
            account.add(MomentKind::Answer, before.say(says, &[("who", &who), ("what", &what)]), None);
        }
        game.decide(&decision)?;
        account.follow(Shown::to_nobody(&game, language));
    }
    call.say(Reply::Explained(account.moments))
}

#[derive(Default)]
struct Account {
    moments: Vec<Moment>,
    /// The plays, triggers and statements that have yet to end.
    open: Vec<usize>,
}

impl Account {
    fn follow(&mut self, game: Shown<'_>) {
        let (content, mut retelling) = (game.content(), game.text().narrator().by_name().rewind(game.changes()));
        let whose = |narrator: Narrator<'_>, cause| narrator.cause(cause).replace('`', "");
        for event in &game.events() {
            if self.moments.last().is_some_and(|last| last.kind == MomentKind::Cut) {
                return;
            }
            let narrator = retelling.narrator();
            match event {
                _ if self.moments.len() >= MOST_MOMENTS || *event == Event::Skipped => {
                    self.add(MomentKind::Cut, game.say("too-long-to-log", &[]), None);
                }
                Event::Play(it) => {
                    self.begin(MomentKind::Play, whose(narrator, &it.cause), defined(content, &it.cause))
                }
                Event::Trigger(it) => {
                    self.begin(MomentKind::Trigger, whose(narrator, &it.cause), defined(content, &it.cause));
                    self.moments.last_mut().into_iter().for_each(|moment| {
                        moment.window = Some(content.window_name(it.window).to_owned());
                    });
                }
                Event::Statement(token) => {
                    self.begin(MomentKind::Statement, narrator.token(token), content.statement_location(token.cause()));
                }
                Event::Change(change) => {
                    if let Some(line) = retelling.pass(change).change(change) {
                        self.add(MomentKind::Change, line, content.statement_location(change.cause()));
                    }
                }
                Event::End => drop(self.open.pop()),
                Event::Impact(_) | Event::Skipped => {}
            }
        }
    }

    fn begin(&mut self, kind: MomentKind, text: String, at: Option<Location>) {
        self.add(kind, text, at);
        self.open.push(self.moments.len() - 1);
    }

    fn add(&mut self, kind: MomentKind, text: String, at: Option<Location>) {
        let (within, region) = (self.open.last().copied(), at.as_ref().map(Region::from));
        self.moments.push(Moment { kind, text, window: None, within, region });
    }
}

/// Where the definition's id is, whose script that is.
fn defined(content: &Content, cause: &Cause) -> Option<Location> {
    let about = match cause.origin() {
        Origin::Card(card) => content.about(card),
        Origin::Status(status) => content.about(status),
        Origin::Rule(rule) => content.about(rule),
        Origin::Ability(ability) => content.about(ability),
        Origin::Entity(entity) | Origin::Intent(entity, _) => content.about(entity),
        Origin::Game | Origin::Host => return None,
    };
    about.location().cloned()
}
