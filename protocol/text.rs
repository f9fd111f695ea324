//! Requests and replies as Hex or JSON.

#[cfg(feature = "json")]
use cardscript::formats::json;
use cardscript::formats::{self, FILE_LIMIT, Value, hex};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::call::{Call, Handled};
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

impl Server {
    /// [`Server::handle`] for one request as UTF-8. Each reply is a line with its line end, and a blank text or a Hex
    /// comment gets none.
    pub fn handle_text(&mut self, dialect: Dialect, request: &(impl AsRef<[u8]> + ?Sized)) -> String {
        let Some(message) = dialect.parse(request.as_ref()).transpose() else { return String::new() };
        let id = message.as_ref().ok().and_then(id_of);
        let replies = match message.and_then(|message| request_of(&message, id.is_some())) {
            Ok(request) => Replies { id, ..self.replies(request) },
            Err(failure) => Replies::refusal(id, failure),
        };
        self.write(dialect, replies)
    }

    fn write(&self, dialect: Dialect, Replies { id, updates, asked_for, ending }: Replies) -> String {
        let line = |reply| {
            let reply = match reply {
                Reply::Failed(failure) if !self.codes => Reply::Error(failure.message),
                reply => reply,
            };
            dialect.write(&reply.with_id(id.as_ref())).map_err(|error| format!("a reply is too large to send: {error}"))
        };
        // An update that is left out is no refusal: the request has been carried out.
        let or_warning = |reply| line(reply).or_else(|why| line(Reply::Warning(why))).unwrap_or_default();
        let mut text: String = updates.into_iter().map(or_warning).collect();
        match asked_for.into_iter().map(line).collect::<Result<String, _>>() {
            Ok(asked_for) => text.extend([asked_for].into_iter().chain(ending.into_iter().map(or_warning))),
            Err(why) => text += &or_warning(Reply::Failed(Box::new(Failure::new(Code::TooLarge, why)))),
        }
        text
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

    fn write(self, reply: &Reply) -> Result<String, formats::Error> {
        let value = formats::to_value(reply)?;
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
    if let Some(key) = message.repeated_key() {
        Err(bad(format!("a map has the key `{}` twice", key.chars().take(200).collect::<String>())))
    } else if has_id {
        formats::from_value(message).map(|Numbered::Id(_, request)| request).map_err(bad)
    } else if id_as::<IgnoredAny>(message).is_some() {
        Err(bad("an id is a whole number or a text"))
    } else {
        formats::from_value(message).map_err(bad)
    }
}
