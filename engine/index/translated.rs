//! What a rename changes in a pack's translations.

use std::collections::BTreeMap;

use super::Index;
use super::name::{self, NameKind};
use crate::engine::base::name::fold;
use crate::engine::base::{Diagnostic, Location, Severity};
use crate::engine::phrase::{message_id, syntax};
use crate::formats::Span;

impl Index {
    /// The ids of the translations' messages that are about a definition, and the slots that are named after it, each
    /// with what it becomes under a new id.
    pub fn translated(&self, kind: NameKind, id: &str, new: &str) -> Vec<(Location, String)> {
        let (renamed, mut found) = (self.message_ids(kind, id, new), Vec::new());
        for translation in &self.content.pack.languages.files {
            let (parsed, text) = (&translation.as_written, translation.as_written.source());
            let place = |start, length| Location::new(&translation.file, Span::new(start, start + length));
            let names: Vec<_> = syntax::messages(parsed).map(|(_, message)| message.id.name).collect();
            for (number, name) in names.iter().enumerate() {
                let (start, folded) = (syntax::offset(parsed, name), name.to_ascii_lowercase());
                for end in folded.match_indices('-').map(|it| it.0).chain([folded.len()]) {
                    let (own, rest) = folded.split_at(end);
                    let is_its = ["", "-text", "-any"].contains(&rest) || is_among(own, &["intent", "ability"]);
                    found.extend(
                        renamed.get(own).filter(|_| is_its).map(|it| (place(start, name.len()), it.clone() + rest)),
                    );
                }
                if let Some(slot) = self.slot(kind, &folded, new) {
                    let end = names.get(number + 1).map_or(text.len(), |next| syntax::offset(parsed, next));
                    for (at, _) in text[start..end].match_indices('$') {
                        let mut rest =
                            text[start + at + 1..end].split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
                        let written = rest.next().filter(|it| it.eq_ignore_ascii_case(id));
                        found.extend(written.map(|it| (place(start + at + 1, it.len()), slot.clone())));
                    }
                }
            }
        }
        found
    }

    /// [`Content::translation_mistakes`](crate::Content::translation_mistakes), unless the pack has errors.
    pub fn translation_mistakes(&self) -> Vec<Diagnostic> {
        let is_sound = self.is_whole && self.diagnostics.iter().all(|it| it.severity() != Severity::Error);
        if is_sound { self.content.translation_mistakes() } else { Vec::new() }
    }

    /// What the ids of its messages start with, and will.
    fn message_ids(&self, kind: NameKind, id: &str, new: &str) -> BTreeMap<String, String> {
        let pack = &self.content.pack;
        let kinds =
            if kind == NameKind::Entity { vec!["entity".into(), "intent".into()] } else { vec![format!("{kind:?}")] };
        let mut renamed: BTreeMap<_, _> =
            kinds.iter().map(|it| (message_id(&[it, id]), message_id(&[it, new]))).collect();
        for card in pack.cards.named().map(|(_, it)| it.about.id()) {
            let mut after = card.to_owned();
            let parts = name::parts_of(pack, card).into_iter().rev().filter(|part| (part.0, part.1) == (kind, id));
            parts.for_each(|(.., place)| after.replace_range(place, new));
            renamed.extend((after != card).then(|| (message_id(&["card", card]), message_id(&["card", &after]))));
        }
        renamed
    }

    /// The new name of a slot, if that message can have slots for names of that kind.
    fn slot(&self, kind: NameKind, message: &str, new: &str) -> Option<String> {
        match kind {
            NameKind::Number if is_among(message, &["card", "status", "ability"]) => Some(fold(new).into_owned()),
            NameKind::Resource | NameKind::Status if is_among(message, &["card"]) => {
                let card = &self.content.pack.cards[self.content.pack.cards.find(message.split('-').nth(1)?)?];
                let is_of_each = !card.each.is_empty() || self.is_built_in(NameKind::Card, card.about.id());
                is_of_each.then(|| new.to_owned())
            }
            _ => None,
        }
    }
}

fn is_among(message: &str, kinds: &[&str]) -> bool {
    message.split_once('-').is_some_and(|(kind, _)| kinds.contains(&kind))
}
