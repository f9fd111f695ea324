//! Completion: the words that may stand at the cursor.

use cardscript::command::{ParamKind, Spec};
use cardscript::editor::{NameKind as Kind, Vocabulary};
use serde::Serialize;

use super::scan::{Role, is_letter, scan};
use super::slot::{COUNTERS, Slot};
use super::{Document, noun};

/// A word that may stand at the cursor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Completion {
    /// The word.
    pub label: String,
    /// What kind of word it is.
    pub kind: CompletionKind,
    /// A command's usage, a value's summary or the kind of an id. It may be empty.
    pub detail: String,
}

/// What a [`Completion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum CompletionKind {
    /// One of the language's own words.
    Keyword,
    /// A command.
    Command,
    /// A property of a definition.
    Property,
    /// The id of one of the pack's definitions.
    Defined,
    /// A game's own value or selector.
    Value,
}

struct Offers<'a> {
    document: Document<'a>,
    items: indexmap::IndexMap<String, (CompletionKind, String)>,
}

impl Document<'_> {
    /// Where the word that ends at the cursor starts, and what it may become, the likeliest first.
    pub fn complete(self, end: usize) -> (usize, Vec<Completion>) {
        let text = self.text;
        // With a letter at the cursor, the last token is the word being typed.
        let typed = format!("{}x", &text[..end]);
        let tokens = scan(&typed, self.is_bauble);
        let Some(last) = tokens.last().filter(|last| last.bytes.end == typed.len()) else { return (end, Vec::new()) };
        let (mut start, mut offers) = (last.bytes.start, Offers { document: self, items: indexmap::IndexMap::new() });
        match last.role {
            Role::Word(Slot::Words(words)) => offers.words(words, CompletionKind::Keyword),
            Role::Word(Slot::Names(kinds) | Slot::Keys(kinds, _)) => offers.ids(kinds),
            Role::Word(Slot::Modified) => {
                offers.ids(&[Kind::Resource]);
                offers.words(Vocabulary::Modified.words(), CompletionKind::Keyword);
            }
            Role::Word(Slot::Properties(Some(own))) => offers.properties(own),
            Role::Word(Slot::Properties(None)) => {
                let all = Vocabulary::Messages.words().iter().filter_map(|owner| Vocabulary::properties(owner));
                all.for_each(|properties| offers.properties(properties));
            }
            Role::Command => {
                for spec in self.registry.commands() {
                    spec.names().iter().for_each(|name| offers.add(name, CompletionKind::Command, spec.usage()));
                }
                offers.ids(&[Kind::Alias]);
            }
            Role::Argument(_) if let Some((prefix, _)) = Vocabulary::counting(&text[start..end]) => {
                start += prefix.len();
                offers.ids(COUNTERS);
            }
            Role::Argument(command) => {
                let command = command.map(|index| tokens[index].bytes.clone());
                let spec = command.clone().and_then(|name| self.registry.find(&typed[name]));
                offers.arguments(spec, &text[command.map_or(0, |name| name.end).min(start)..start]);
            }
            _ => {}
        }
        (start, offers.items.into_iter().map(|(label, (kind, detail))| Completion { label, kind, detail }).collect())
    }
}

impl Offers<'_> {
    fn add(&mut self, label: &str, kind: CompletionKind, detail: String) {
        self.items.entry(label.to_owned()).or_insert((kind, detail));
    }

    fn words(&mut self, words: &[&str], kind: CompletionKind) {
        words.iter().for_each(|word| self.add(word, kind, String::new()));
    }

    fn ids(&mut self, kinds: &[Kind]) {
        for &kind in kinds {
            self.document.index.ids(kind).into_iter().for_each(|id| self.add(id, CompletionKind::Defined, noun(kind)));
        }
    }

    /// Bauble writes `MaxHealth` as `max_health`.
    fn properties(&mut self, names: &[&str]) {
        for name in names {
            let snake: String =
                name.chars().flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c])).collect();
            let snake = snake.trim_start_matches('_').to_lowercase();
            self.add(if self.document.is_bauble { &snake } else { name }, CompletionKind::Property, String::new());
        }
    }

    /// `before` is the statement so far. The parameter that is due comes first.
    fn arguments(&mut self, spec: Option<&Spec>, before: &str) {
        let previous = before.trim_end().rsplit(|c| !is_letter(c)).next().unwrap_or_default().to_uppercase();
        let params = spec.map_or(&[][..], Spec::params);
        if before.ends_with('.') {
            self.ids(&[Kind::Resource, Kind::Status, Kind::Zone, Kind::Link]);
            self.words(Vocabulary::AfterDot.words(), CompletionKind::Keyword);
        } else if previous == "IS" || previous == "NOT" && before.to_uppercase().contains("IS NOT") {
            self.parameter(ParamKind::Test);
        } else if params.is_empty() || before.matches('(').count() > before.matches(')').count() {
            self.parameter(ParamKind::Amount);
        } else {
            let given = before.trim_start_matches([':', ' ']).split_whitespace().count();
            let (past, due) = params.split_at(given.min(params.len()));
            due.iter().chain(past).for_each(|param| self.parameter(param.kind()));
        }
    }

    fn parameter(&mut self, kind: ParamKind) {
        use Vocabulary::{CardSelectors, EntitySelectors, Functions, Operators, Tests, Values};
        let (ids, words): (&[Kind], &[Vocabulary]) = match kind {
            ParamKind::Keyword(words) => return self.words(words, CompletionKind::Keyword),
            ParamKind::Counter | ParamKind::CounterOrHealth | ParamKind::CounterOrIntensity => (COUNTERS, &[]),
            ParamKind::Status => (&[Kind::Status], &[]),
            ParamKind::Zone => (&[Kind::Zone], &[]),
            ParamKind::Card => (&[Kind::Card], &[]),
            ParamKind::Entity => (&[Kind::Entity], &[]),
            ParamKind::Event => (&[Kind::Event], &[]),
            ParamKind::Window => (&[Kind::Window, Kind::Event], &[]),
            ParamKind::Tags => (&[Kind::Tag], &[]),
            ParamKind::Values => (&[Kind::Resource], &[]),
            ParamKind::Link => (&[Kind::Link], &[]),
            ParamKind::Entities => (&[Kind::Link], &[EntitySelectors]),
            ParamKind::Cards => (&[Kind::Zone, Kind::Link], &[CardSelectors]),
            ParamKind::Things => (&[Kind::Zone, Kind::Link], &[EntitySelectors, CardSelectors]),
            ParamKind::Test => (&[Kind::Tag, Kind::Card, Kind::Entity, Kind::Link], &[Tests]),
            ParamKind::AmountOrThings => return self.parameter(ParamKind::Amount),
            ParamKind::Amount => (
                &[Kind::Resource, Kind::Status, Kind::Number, Kind::Value, Kind::Zone, Kind::Link],
                &[Values, Functions, EntitySelectors, CardSelectors, Operators],
            ),
            _ => return,
        };
        self.ids(ids);
        words.iter().for_each(|set| self.words(set.words(), CompletionKind::Keyword));
        for value in self.document.registry.values().filter(|_| kind == ParamKind::Amount) {
            self.add(value.name(), CompletionKind::Value, value.summary().to_owned());
        }
        for selector in self.document.registry.selectors() {
            if words.contains(if selector.gives_cards() { &CardSelectors } else { &EntitySelectors }) {
                self.add(selector.name(), CompletionKind::Value, selector.summary().to_owned());
            }
        }
    }
}
