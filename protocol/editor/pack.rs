//! The requests that print a pack's cards, and run its tests.

use cardscript::content::TestFailure;
use cardscript::view::{Glossary, Printed};
use serde::Serialize;

use super::Region;
use crate::protocol::call::{Call, Handled};
use crate::protocol::{Diagnostic, Reply};

/// A pack's cards, as they are printed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CardSet {
    /// In the pack's order.
    pub cards: Vec<Printed>,
    /// What their counters are called.
    pub glossary: Glossary,
}

/// A card test that has been run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Tested {
    /// Its name.
    pub name: String,
    /// Where that is written.
    pub region: Region,
    /// The step that failed, or else its mistakes. It has passed if there is none.
    pub diagnostics: Vec<Diagnostic>,
    /// If it failed, the last lines of what had happened by then.
    pub log: Vec<String>,
}

pub(in crate::protocol) fn print(call: &mut Call<'_>) -> Handled {
    let content = call.pack()?;
    let language = call.language(&content);
    let words = content.in_language(&language);
    let cards = content.all().into_iter().map(|kind| words.printed(kind)).collect();
    call.say(Reply::CardSet(Box::new(CardSet { cards, glossary: words.glossary() })))
}

pub(in crate::protocol) fn test(call: &mut Call<'_>) -> Handled {
    let content = call.pack()?;
    let tested = content.tests().map(|test| {
        let failure = test.run().err();
        Tested {
            name: test.name().to_owned(),
            region: (&test.location()).into(),
            diagnostics: Diagnostic::list(failure.as_ref().map_or(&[], TestFailure::diagnostics)),
            log: failure.as_ref().map_or(&[][..], TestFailure::log).to_vec(),
        }
    });
    call.say(Reply::Tested(tested.collect()))
}
