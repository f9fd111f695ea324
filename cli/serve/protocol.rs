//! The messages, which docs/protocol.md describes.

use cardscript::formats::{self, Value};
use cardscript::save::Save;
use cardscript::view::{Action, Delta, Offer, Preview, Question, Token, View};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub(super) enum Request {
    /// [`id_of`] reads the id.
    Id(IgnoredAny, Box<Request>),
    /// The language of its replies.
    In(String, Box<Request>),
    As(u32, Box<Request>),
    /// An encounter and a seed.
    New(#[serde(default)] Option<String>, #[serde(default)] Option<u64>),
    Load(Box<Save>),
    Save,
    View,
    Poll,
    Legal,
    Refused,
    Scores,
    Preview(Action),
    Act(Action),
    Begin(Action),
    Step,
    Resolve,
    Answer(Vec<u32>),
    Cancel,
    Undo,
    Redo,
}

/// The replies to a request end with one `Done` or one `Error`.
#[derive(Serialize)]
pub(super) enum Reply {
    Id(Id, Box<Reply>),
    View(View),
    Token(Token),
    Delta(Delta),
    Legal(Vec<Offer>),
    Refused(Vec<Offer>),
    /// Each player with its score, such as `4` or `7/2`.
    Scores(Vec<(usize, String)>),
    Preview(Preview),
    Saved(Box<Save>),
    Warning(String),
    Question(Box<Question>),
    Done(Status),
    Error(String),
}

/// What the game waits for.
#[derive(Serialize)]
pub(super) enum Status {
    Start,
    Turn(usize),
    Answer(usize),
    Step,
    Over,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(super) enum Id {
    Number(i64),
    Text(String),
}

#[derive(Deserialize)]
enum Numbered<I> {
    Id(I, #[serde(default)] IgnoredAny),
}

/// The id is read by itself, so that even the error for a faulty request repeats it.
pub(super) fn id_of(message: &Value) -> Option<Id> {
    let number = formats::from_value(message).map(|Numbered::Id(id, _)| Id::Number(id));
    number.or_else(|_| formats::from_value(message).map(|Numbered::Id(id, _)| Id::Text(id))).ok()
}

/// The request, without its id.
pub(super) fn request_of(message: &Value) -> Result<Request, String> {
    match formats::from_value(message).map_err(|error| error.to_string())? {
        Request::Id(..) if id_of(message).is_none() => Err("an id is a whole number or a text".to_owned()),
        Request::Id(_, request) => Ok(*request),
        request => Ok(request),
    }
}

impl Reply {
    pub fn with_id(self, id: Option<Id>) -> Self {
        match id {
            Some(id) => Self::Id(id, Box::new(self)),
            None => self,
        }
    }
}
