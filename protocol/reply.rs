//! Every reply.

use cardscript::Game;
use cardscript::save::{Replay, Save, SavedEntity};
use cardscript::view::{Action, Delta, Events, Offer, Place, Preview, Question, Token, View};
use serde::Serialize;

#[cfg(feature = "editor")]
use super::editor;
use super::{Advice, Description, Diagnostic, Failure, Id, OpenGame, OpenPack, Told, Tree, Verdict};

/// What a [`Server`](super::Server) sends. The replies to a request end with one `Done`, `Failed` or `Error`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Reply {
    /// A reply to the request with that id.
    #[cfg_attr(feature = "schema", schemars(title = "Id(id, reply)"))]
    Id(Id, Box<Reply>),

    /// The game, in place of all earlier updates.
    View(View),
    /// The statement that a step has fired.
    Token(Token),
    /// What has changed.
    Delta(Delta),
    /// What has happened, with the changes among it, for a viewer that has asked for that.
    Events(Events),
    /// The open question, if the sender can answer it.
    Question(Box<Question>),

    /// The actions that can be taken.
    Legal(Vec<Offer>),
    /// Those that cannot.
    Refused(Vec<Offer>),
    /// Each player with its score, such as `3.5` or `1/3`.
    Scores(Vec<(u32, String)>),
    /// What an action would change.
    Preview(Preview),
    /// The game, for `Load`.
    Saved(Box<Save>),
    /// The action that was under way in a save that has opened just before it, to take again.
    Dropped(Action),
    /// An entity, for the `saved` of a setup.
    Exported(Box<SavedEntity>),
    /// Each card's place in the host's view, with its key.
    Keys(Vec<(Place, String)>),
    /// The place of a card, unless it is in no zone or there is none.
    Found(Option<Place>),
    /// What is wrong or doubtful in a pack.
    Diagnostics(Vec<Diagnostic>),
    /// The packs, by name.
    Packs(Vec<OpenPack>),
    /// The games, by name.
    Games(Vec<OpenGame>),
    /// The state, or a part of it.
    Inspected(Tree),
    /// The value of an expression, such as `3.5` or `1/3`. What is true is 1.
    Evaluated(String),
    /// A pack's definitions.
    Description(Box<Description>),
    /// What a bot would do.
    Advice(Advice),
    /// The game's recording, for `Watch` and `Verify`.
    Recorded(Box<Replay>),
    /// Each action and edit of a replay.
    Watched(Vec<Told>),
    /// Whether a replay still goes the same way.
    Verified(Verdict),

    /// Each stretch to highlight, in order, as its line, its column, its length in characters and its colour.
    #[cfg(feature = "editor")]
    #[cfg_attr(feature = "schema", schemars(extend("feature" = "editor")))]
    Colours(Vec<(usize, usize, usize, editor::Colour)>),
    /// What the word before the cursor may become.
    #[cfg(feature = "editor")]
    #[cfg_attr(feature = "schema", schemars(extend("feature" = "editor")))]
    Completions(editor::Completions),
    /// What a word or a definition means, if it is known.
    #[cfg(feature = "editor")]
    #[cfg_attr(feature = "schema", schemars(extend("feature" = "editor")))]
    Help(Option<Box<editor::Help>>),
    /// Where a definition's id is, if the draft has it.
    #[cfg(feature = "editor")]
    #[cfg_attr(feature = "schema", schemars(extend("feature" = "editor")))]
    Located(Option<editor::Region>),
    /// A text for a file.
    #[cfg(feature = "editor")]
    #[cfg_attr(feature = "schema", schemars(extend("feature" = "editor")))]
    Written(String),
    /// A pack's cards.
    #[cfg(feature = "editor")]
    #[cfg_attr(feature = "schema", schemars(extend("feature" = "editor")))]
    CardSet(Box<editor::CardSet>),
    /// Each card test.
    #[cfg(feature = "editor")]
    #[cfg_attr(feature = "schema", schemars(extend("feature" = "editor")))]
    Tested(Vec<editor::Tested>),
    /// An action, as a player would tell it.
    #[cfg(feature = "editor")]
    #[cfg_attr(feature = "schema", schemars(extend("feature" = "editor")))]
    Story(editor::Story),
    /// An action, token by token.
    #[cfg(feature = "editor")]
    #[cfg_attr(feature = "schema", schemars(extend("feature" = "editor")))]
    Explained(Vec<editor::Moment>),
    /// What a plan can name.
    #[cfg(feature = "editor")]
    #[cfg_attr(feature = "schema", schemars(extend("feature" = "editor")))]
    PlanNames(editor::PlanNames),
    /// How far an experiment has got.
    #[cfg(feature = "editor")]
    #[cfg_attr(feature = "schema", schemars(extend("feature" = "editor")))]
    Progress(Box<editor::Progress>),
    /// The results of some games, for `Merge`.
    #[cfg(feature = "editor")]
    #[cfg_attr(feature = "schema", schemars(extend("feature" = "editor")))]
    Simulated(String),

    /// The request was carried out, but not as it might have been.
    Warning(String),
    /// The request was carried out, and the game waits for this.
    Done(Waiting),
    /// Why the request was refused.
    Failed(Box<Failure>),
    /// The message alone, which text has in place of `Failed` until `Codes` is sent.
    Error(String),
}

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Waiting {
    /// The action `Start`.
    Start,
    /// An action of that player's.
    #[cfg_attr(feature = "schema", schemars(title = "Turn(player)"))]
    Turn(u32),
    /// That player's answer.
    #[cfg_attr(feature = "schema", schemars(title = "Answer(player)"))]
    Answer(u32),
    /// `Step` or `Resolve`.
    Step,
    /// Nothing: it has its outcome.
    Over,
    /// The action `Run`: it is between fights, with a hero who is no player.
    Run,
    /// There is no game, and the request needed none.
    NoGame,
}

impl Waiting {
    pub(super) fn of(game: &Game) -> Self {
        match (game.question(), game.player()) {
            (Some(question), _) => Self::Answer(question.asked().number() as u32),
            _ if game.is_busy() => Self::Step,
            _ if game.outcome().is_some() => Self::Over,
            (_, Some(player)) => Self::Turn(player.number() as u32),
            _ if game.state().is_between_fights() => Self::Run,
            _ => Self::Start,
        }
    }
}

/// The replies to one request, in the order in which they are sent.
pub(super) struct Replies {
    pub id: Option<Id>,
    /// What the sender has yet to hear.
    pub updates: Vec<Reply>,
    pub asked_for: Vec<Reply>,
    /// Any question, and last `Done` or `Failed`.
    pub ending: Vec<Reply>,
}

impl Replies {
    pub fn refusal(id: Option<Id>, failure: Failure) -> Self {
        Self { id, updates: Vec::new(), asked_for: Vec::new(), ending: vec![Reply::Failed(Box::new(failure))] }
    }
}

impl Reply {
    pub(super) fn with_id(self, id: Option<&Id>) -> Self {
        match id {
            Some(id) => Self::Id(id.clone(), Box::new(self)),
            None => self,
        }
    }
}
