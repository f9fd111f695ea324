//! Requests and replies as Hex or JSON.

#[cfg(feature = "json")]
use cardscript::formats::json;
use cardscript::formats::{self, FILE_LIMIT, Value, hex};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::call::{Address, Call, Handled};
use super::reply::Replies;
use super::{Code, Failure, Id, Reply, Request, Server};

/// How requests and replies are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// As Hex messages.
    Hex,
    /// As JSON.
    #[cfg(feature = "json")]
    Json,
}

/// Replies as text, for a host that must know how a request went without reading them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Response {
    /// Each reply as a line, with its line end.
    pub text: String,
    /// Why the request was refused, if it was.
    pub code: Option<Code>,
}

impl Server {
    /// [`Server::handle`] for one request as UTF-8. Each reply is a line with its line end, and a blank text or a Hex
    /// comment gets none.
    pub fn handle_text(&mut self, dialect: Dialect, request: &(impl AsRef<[u8]> + ?Sized)) -> String {
        self.respond(dialect, request.as_ref()).text
    }

    /// The same, with the code of any refusal.
    pub fn respond(&mut self, dialect: Dialect, request: &[u8]) -> Response {
        let Some(message) = dialect.parse(request).transpose() else { return Response::default() };
        let id = message.as_ref().ok().and_then(id_of);
        let replies = match message.and_then(|message| request_of(&message, id.is_some())) {
            Ok(request) => Replies { id, ..self.replies(request) },
            Err(failure) => Replies::refusal(id, failure),
        };
        self.write(dialect, replies)
    }

    /// Replies as to a request of the host's, for one that has no form as text.
    pub(super) fn respond_with(&mut self, dialect: Dialect, act: impl FnOnce(&mut Call<'_>) -> Handled) -> Response {
        let replies = Call::make(self, Address::default(), None, act);
        self.write(dialect, replies)
    }

    fn write(&self, dialect: Dialect, Replies { id, updates, asked_for, ending }: Replies) -> Response {
        let line = |reply| {
            let reply = match reply {
                Reply::Failed(failure) if !self.codes => Reply::Error(failure.message),
                reply => reply,
            };
            dialect.write(&reply.with_id(id.as_ref()))
        };
        // An update that is left out is no refusal: the request has been carried out.
        let or_warning = |reply| line(reply).or_else(|why| line(Reply::Warning(why.message))).unwrap_or_default();
        let (asked_for, ending) = match asked_for.into_iter().map(line).collect::<Result<String, _>>() {
            Ok(asked_for) => (asked_for, ending),
            Err(too_large) => (String::new(), vec![Reply::Failed(Box::new(too_large))]),
        };
        let code = if let Some(Reply::Failed(failure)) = ending.last() { Some(failure.code) } else { None };
        let lines = updates.into_iter().map(or_warning).chain([asked_for]).chain(ending.into_iter().map(or_warning));
        Response { text: lines.collect(), code }
    }
}

pub(super) fn codes(call: &mut Call<'_>, on: bool) -> Handled {
    call.server.codes = on;
    Ok(())
}

impl Dialect {
    /// The message of a text, unless that is blank or a comment.
    fn parse(self, bytes: &[u8]) -> Result<Option<Value>, Failure> {
        if bytes.len() > FILE_LIMIT {
            let why = format!("the line is longer than the limit of {} MiB", FILE_LIMIT >> 20);
            return Err(Failure::new(Code::TooLarge, why));
        }
        let text = formats::decode_line(bytes).map_err(bad)?;
        let messages: Result<Vec<_>, _> = match self {
            Self::Hex => hex::messages(text).take(2).collect(),
            #[cfg(feature = "json")]
            Self::Json if text.trim_matches(formats::is_blank).trim().is_empty() => return Ok(None),
            #[cfg(feature = "json")]
            Self::Json => json::parse(text).map(|message| vec![message]),
        };
        match messages.map_err(bad)? {
            messages if messages.len() > 1 => Err(bad("a line holds only one request")),
            mut messages => Ok(messages.pop()),
        }
    }

    /// A message that is no request.
    pub(super) fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, Failure> {
        let message = self.parse(bytes)?.ok_or_else(|| bad("the text is empty"))?;
        check_keys(&message)?;
        formats::from_value(&message).map_err(bad)
    }

    pub(super) fn write(self, reply: &impl Serialize) -> Result<String, Failure> {
        let too_large = |error| Failure::new(Code::TooLarge, format!("a reply is too large to send: {error}"));
        let value = formats::to_value(reply).map_err(too_large)?;
        let line = match self {
            Self::Hex => hex::to_line(&value),
            #[cfg(feature = "json")]
            Self::Json => json::to_line(&value),
        };
        Ok(line + "\n")
    }
}

fn bad(why: impl std::fmt::Display) -> Failure {
    Failure::new(Code::BadRequest, why)
}

/// The id is read by itself, so that even the error for a faulty request repeats it.
fn id_of(message: &Value) -> Option<Id> {
    id_as(message).map(Id::Number).or_else(|| id_as(message).map(Id::Text))
}

fn id_as<'a, I: Deserialize<'a>>(message: &'a Value) -> Option<I> {
    #[derive(Deserialize)]
    enum Numbered<I> {
        Id(I, #[serde(default)] IgnoredAny),
    }
    formats::from_value(message).map(|Numbered::Id(id, _)| id).ok()
}

/// The request, without its id.
fn request_of(message: &Value, has_id: bool) -> Result<Request, Failure> {
    #[derive(Deserialize)]
    enum Numbered {
        Id(IgnoredAny, Request),
    }
    check_keys(message)?;
    if has_id {
        formats::from_value(message).map(|Numbered::Id(_, request)| request).map_err(bad)
    } else if id_as::<IgnoredAny>(message).is_some() {
        Err(bad("an id is a whole number or a text"))
    } else {
        formats::from_value(message).map_err(bad)
    }
}

fn check_keys(message: &Value) -> Result<(), Failure> {
    let twice = |key: &str| bad(format!("a map has the key `{}` twice", key.chars().take(200).collect::<String>()));
    message.repeated_key().map_or(Ok(()), |key| Err(twice(key)))
}
