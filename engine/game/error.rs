//! Why a game refused something.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::Culprit;
use crate::engine::base::name::printable;
use crate::engine::base::{CounterId, HookId};
use crate::engine::executor::{CommandError, Limit, Question, wanted_answer};
use crate::engine::model::{Content, Place, ScriptRef};
use crate::engine::phrase::{self, Catalogue};
use crate::engine::state::EntityId;
use crate::engine::text::{self, InLanguage};

/// Why a game refused an action, an answer or an edit. The game is as it was before it.
///
/// It prints in English, and [`InLanguage::refusal`] words it in another language.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.words(phrase::english(), None))]
#[non_exhaustive]
pub enum PlayError {
    /// Step, answer or cancel it first.
    Busy,
    /// The encounter has its outcome.
    Over,
    /// [`Action::Start`](crate::Action::Start) has been taken.
    AlreadyStarted,
    /// As before [`Action::Start`](crate::Action::Start).
    NoTurn,
    /// A game [between fights](crate::Setup::between_fights) does not start, and has no turn to end.
    BetweenFights,
    /// Only the current player's cards can be played, and only from the hand.
    NotInHand,
    /// The player has no such ability, or no living member of its side holds such an `Activated` status.
    NoAbility,
    /// A modifier made it not `Playable`.
    #[non_exhaustive]
    Forbidden {
        /// Whose modifier.
        by: Culprit,
        /// The modifier's `Why`, if it has one.
        why: Option<Reason>,
    },
    /// A modifier made the ability not `Usable`, or the `If` of an `Activated` trigger fails.
    #[non_exhaustive]
    Unusable {
        /// Whose modifier or trigger.
        by: Culprit,
        /// The modifier's `Why`, if it has one.
        why: Option<Reason>,
    },
    /// A modifier of `CanEndTurn` forbids it, and another action is legal.
    #[non_exhaustive]
    CannotEndTurn {
        /// Whose modifier.
        by: Culprit,
        /// The modifier's `Why`, if it has one.
        why: Option<Reason>,
    },
    /// It has a `Response`, and no `AnyTime`.
    OnlyResponds,
    /// Its `PerTurn` or its `PerGame` has been reached.
    UsedUp,
    /// The zone `play` is at its `Limit`.
    NoRoom,
    /// The cost, with any opening SPEND, is more than the player has.
    #[non_exhaustive]
    CannotAfford {
        /// The resource.
        counter: CounterId,
        /// Its name.
        name: String,
        /// What it takes.
        needed: i32,
        /// What is stored.
        has: i32,
        /// Whose modifier has made it too dear, if it could be paid otherwise.
        by: Option<Culprit>,
    },
    /// An opening requirement fails.
    #[non_exhaustive]
    Requirement {
        /// Its index in the script, or in `Pay`.
        statement: usize,
        /// What it requires.
        text: Reason,
    },
    /// All that a player is told of a refusal that hangs on a card which it cannot see.
    Hidden,
    /// The opening question has no candidate.
    NoTarget,
    /// The target is no candidate of the opening question.
    WrongTarget,
    /// Either of those two, where only a modifier of `Targetable` stands in the way.
    #[non_exhaustive]
    Untargetable {
        /// The target, if one was given.
        target: Option<EntityId>,
        /// Whose modifier.
        by: Culprit,
    },
    /// A target was given to a script that has no opening question.
    TakesNoTarget,
    /// There is nothing to answer.
    NoQuestion,
    /// The question stays open.
    #[non_exhaustive]
    WrongAnswer {
        /// The fewest picks that it takes.
        fewest: usize,
        /// The most.
        most: usize,
        /// The lowest and the highest, if it asks for a number.
        numbers: Option<(i32, i32)>,
        /// See [`Question::wanted`].
        wanted: String,
    },
    /// The game is idle.
    NothingToCancel,
    /// See [`Game::keep_history`](crate::Game::keep_history).
    #[non_exhaustive]
    NoHistory(&'static str),
    /// A player asked for what only another player or the host may do.
    NotYours,
    /// A player may not take back an action that has told it something new, as that no trap answered it.
    Revealed,
    /// That kind of thing came from another game, or from other content, as a second load of the same files is.
    #[non_exhaustive]
    Foreign(&'static str),
    /// A script that was checked for that place cannot be used here.
    WrongPlace(Place),
    /// A setup or an edit cannot be carried out.
    Invalid(String),
    /// A game's own Rust has [failed](crate::command::Next::Fail) or panicked, and the action has been rolled back.
    Failed(CommandError),
    /// The action has been rolled back.
    #[non_exhaustive]
    Limit {
        /// Which limit.
        limit: Limit,
        /// The cards, statuses and rules that were looping, each with its statement if it was running one.
        scripts: Vec<String>,
    },
}

impl PlayError {
    /// The status, rule, card or entity behind it, if one is.
    pub fn culprit(&self) -> Option<&Culprit> {
        match self {
            Self::Forbidden { by, .. }
            | Self::Unusable { by, .. }
            | Self::CannotEndTurn { by, .. }
            | Self::Untargetable { by, .. } => Some(by),
            Self::CannotAfford { by, .. } => by.as_ref(),
            _ => None,
        }
    }

    /// One that names no script.
    pub(crate) fn limit(limit: Limit) -> Self {
        Self::Limit { limit, scripts: Vec::new() }
    }

    pub(crate) fn wrong_answer(question: &Question) -> Self {
        let (fewest, most) = question.picks().into_inner();
        let numbers = question.numbers().map(RangeInclusive::into_inner);
        Self::WrongAnswer { fewest, most, numbers, wanted: question.wanted() }
    }

    /// With no content, it has the names in English.
    fn words(&self, catalogue: &Catalogue, content: Option<InLanguage<'_, Content>>) -> String {
        let say = |id, slots: &[(&str, &str)]| printable(&catalogue.line(id, slots)).into_owned();
        let by = self.culprit().map(|it| it.name(content)).unwrap_or_default();
        let id = match self {
            Self::Busy => "refusal-busy",
            Self::Over => "refusal-over",
            Self::AlreadyStarted => "refusal-already-started",
            Self::NoTurn => "refusal-no-turn",
            Self::BetweenFights => "refusal-between-fights",
            Self::NotInHand => "refusal-not-in-hand",
            Self::NoAbility => "refusal-no-ability",
            Self::Forbidden { why: Some(why), .. }
            | Self::Unusable { why: Some(why), .. }
            | Self::CannotEndTurn { why: Some(why), .. } => {
                return if content.is_some() { why.words(catalogue) } else { why.to_string() };
            }
            Self::Forbidden { .. } => "refusal-forbidden",
            Self::Unusable { by, .. } if by.is_own_condition() => "refusal-own-condition",
            Self::Unusable { .. } => "refusal-unusable",
            Self::CannotEndTurn { .. } => "refusal-cannot-end-turn",
            Self::Untargetable { target: Some(_), .. } => "refusal-untargetable",
            Self::Untargetable { target: None, .. } => "refusal-none-targetable",
            Self::OnlyResponds => "refusal-only-responds",
            Self::UsedUp => "refusal-used-up",
            Self::NoRoom => "refusal-no-room",
            Self::Hidden => "refusal-hidden",
            Self::NoTarget => "refusal-no-target",
            Self::WrongTarget => "refusal-wrong-target",
            Self::TakesNoTarget => "refusal-takes-no-target",
            Self::NoQuestion => "refusal-no-question",
            Self::NothingToCancel => "refusal-nothing-to-cancel",
            Self::NoHistory(way) => {
                if *way == "undo" {
                    "refusal-nothing-to-undo"
                } else {
                    "refusal-nothing-to-redo"
                }
            }
            Self::NotYours => "refusal-not-yours",
            Self::Revealed => "refusal-revealed",
            Self::CannotAfford { counter, name, needed, has, by: culprit } => {
                let cost = content.map_or_else(|| format!("{needed} {name}"), |it| it.count_text(*needed, *counter));
                let id = if culprit.is_some() { "refusal-too-dear" } else { "refusal-cannot-afford" };
                return say(id, &[("cost", &cost), ("has", &has.to_string()), ("by", &by)]);
            }
            Self::Requirement { text, .. } => {
                let condition = if content.is_some() { &text.words(catalogue) } else { text.as_str() };
                return say("refusal-requirement", &[("condition", condition)]);
            }
            Self::WrongAnswer { fewest, most, numbers, .. } => {
                return say(
                    "refusal-wrong-answer",
                    &[("wanted", &wanted_answer(catalogue, *fewest..=*most, *numbers))],
                );
            }
            Self::Foreign(kind) => return say("refusal-foreign", &[("kind", kind)]),
            Self::WrongPlace(place) => return say("refusal-wrong-place", &[("place", &format!("{place:?}"))]),
            Self::Invalid(reason) => return reason.clone(),
            Self::Failed(error) if error.message().is_empty() => "refusal-failed",
            Self::Failed(error) => {
                let words = content.map_or_else(|| error.to_string(), |it| it.saying(error.message()));
                return printable(&words).into_owned();
            }
            Self::Limit { limit, scripts } => {
                let both = |first: String, next: String| say("limit-scripts", &[("first", &first), ("next", &next)]);
                let (limit, scripts) = (limit.words(catalogue), scripts.iter().cloned().reduce(both));
                return scripts.map_or(limit.clone(), |it| say("limit-in", &[("limit", &limit), ("scripts", &it)]));
            }
        };
        say(id, &[("by", &by)])
    }
}

impl InLanguage<'_, Content> {
    /// Why a game refused something. What only a host can get wrong, as in [`PlayError::Invalid`], stays English.
    pub fn refusal(self, error: &PlayError) -> String {
        error.words(self.catalogue, Some(self))
    }
}

/// What an opening requirement asks for, such as "Gold ≥ 10", or a modifier's `Why`. It is worded when it is first
/// read.
#[derive(Clone)]
pub struct Reason(Arc<(Content, Required, OnceLock<String>)>);

enum Required {
    Statement(ScriptRef, u32),
    Modifier(HookId),
}

impl Reason {
    pub(super) fn new(content: &Content, script: ScriptRef, statement: u32) -> Self {
        Self(Arc::new((content.clone(), Required::Statement(script, statement), OnceLock::new())))
    }

    pub(super) fn of_modifier(content: &Content, modifier: HookId) -> Self {
        Self(Arc::new((content.clone(), Required::Modifier(modifier), OnceLock::new())))
    }

    /// Its English.
    pub fn as_str(&self) -> &str {
        let (content, .., english) = &*self.0;
        english.get_or_init(|| self.words(content.pack.languages.english()))
    }

    fn words(&self, catalogue: &Catalogue) -> String {
        let (content, required, _) = &*self.0;
        match required {
            Required::Statement(script, statement) => {
                text::requirement(content, catalogue, script.get(&content.pack), *statement).into_string()
            }
            Required::Modifier(modifier) => {
                let why = content.pack.hooks[*modifier].modifier().and_then(|it| it.why.as_deref());
                printable(&InLanguage { of: content, catalogue }.why(why.unwrap_or_default())).into_owned()
            }
        }
    }
}

impl PartialEq for Reason {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Reason {}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
