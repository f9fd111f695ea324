//! What a word means, and where it is defined.

use std::ops::Range;

use cardscript::editor::{Mention, NameKind};

use super::scan::{Role, scan};
use super::{Document, like};

/// How many definitions are searched for the nearest of several.
const FURTHEST: usize = 16;

/// What is said of a word that is pointed at.
pub(crate) struct Help<'a> {
    pub bytes: Range<usize>,
    pub heading: Option<Heading<'a>>,
    pub lines: Vec<String>,
}

pub(crate) enum Heading<'a> {
    /// What players call a definition.
    Name(&'a str, NameKind),
    /// How a command is written.
    Usage(String),
}

impl<'a> Document<'a> {
    pub fn help(self, at: usize) -> Option<Help<'a>> {
        if let Some(mention) = self.mention_at(at) {
            return Some(self.describe(mention));
        }
        let token = scan(self.text, self.is_bauble).into_iter().find(|token| token.bytes.contains(&at))?;
        let (word, bytes) = (&self.text[token.bytes.clone()], token.bytes);
        match token.role {
            Role::Command => {
                let spec = self.registry.find(word)?;
                let result = spec.result_summary().map(|what| format!("RESULT: {what}"));
                let lines = [spec.summary().to_owned()].into_iter().chain(result).collect();
                Some(Help { bytes, heading: Some(Heading::Usage(spec.usage())), lines })
            }
            Role::Argument(_) => {
                let values = self.registry.values().map(|it| (it.name(), it.summary()));
                let mut words = values.chain(self.registry.selectors().map(|it| (it.name(), it.summary())));
                let (_, summary) = words.find(|(name, _)| name.eq_ignore_ascii_case(word))?;
                Some(Help { bytes, heading: None, lines: vec![summary.to_owned()] })
            }
            _ => None,
        }
    }

    pub fn describe(self, mention: &'a Mention) -> Help<'a> {
        let (kind, id) = (mention.kind(), mention.id());
        let name = self.index.about(kind, id).map_or(id, |about| about.name());
        let text = match kind {
            NameKind::Number => {
                self.nearest_definition(mention).and_then(|it| Some(it.definition()?.text().to_owned()))
            }
            _ => self.index.rules_text(kind, id),
        };
        let lines = text.unwrap_or_default().lines().map(str::to_owned).collect();
        Help { bytes: mention.location().range(), heading: Some(Heading::Name(name, kind)), lines }
    }

    /// Of several, it is the one in the same definition, or else in one that is named there, as a base is.
    pub fn nearest_definition(self, mention: &'a Mention) -> Option<&'a Mention> {
        let defining = |it| like(self.index, it).filter(|it| it.definition().is_some());
        let all: Vec<_> = defining(mention).collect();
        let mut reached: Vec<_> = self.mentions().filter(|it| all.len() > 1 && holds(it, mention)).take(1).collect();
        for next in 0..FURTHEST {
            let Some(&outer) = reached.get(next) else { break };
            if let Some(found) = all.iter().find(|it| holds(outer, it)) {
                return Some(found);
            }
            let named = self.index.mentions().iter().filter(|it| it.id() != outer.id() && holds(outer, it));
            let kin =
                named.filter(|it| it.kind() == outer.kind() || mention.kind() == NameKind::Ability).take(FURTHEST);
            reached.extend(kin.filter_map(|it| defining(it).next()));
        }
        all.first().copied()
    }
}

/// Whether a mention lies in the definition of which the other is the id.
pub(crate) fn holds(outer: &Mention, inner: &Mention) -> bool {
    let at = inner.location();
    outer.definition().is_some_and(|whole| whole.range().contains(&at.range().start) && whole.file() == at.file())
}
