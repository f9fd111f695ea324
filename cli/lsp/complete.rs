//! Completion: the words that may stand at the cursor.

use cardscript::command::{ParamKind, Spec};
use cardscript::editor::{NameKind as Kind, Vocabulary};
use lsp_types::{CompletionItem, CompletionItemKind as Icon, CompletionTextEdit, Position, TextEdit};

use super::look::noun;
use super::scan::{Role, is_letter, scan};
use super::slot::{COUNTERS, Slot};
use super::workspace::View;

struct Offers<'a> {
    view: &'a View<'a>,
    items: indexmap::IndexMap<String, (Icon, String)>,
}

impl View<'_> {
    pub fn complete(&self, position: Position) -> Vec<CompletionItem> {
        let (text, end) = (self.text.as_str(), self.text.offset(position));
        // With a letter at the cursor, the last token is the word being typed.
        let typed = format!("{}x", &text[..end]);
        let tokens = scan(&typed, self.is_bauble);
        let Some(last) = tokens.last().filter(|last| last.bytes.end == typed.len()) else { return Vec::new() };
        let (mut start, mut offers) = (last.bytes.start, Offers { view: self, items: indexmap::IndexMap::new() });
        match last.role {
            Role::Word(Slot::Words(words)) => offers.words(words, Icon::KEYWORD),
            Role::Word(Slot::Names(kinds) | Slot::Keys(kinds, _)) => offers.ids(kinds),
            Role::Word(Slot::Modified) => {
                offers.ids(&[Kind::Resource]);
                offers.words(Vocabulary::Modified.words(), Icon::KEYWORD);
            }
            Role::Word(Slot::Properties(Some(own))) => offers.properties(own),
            Role::Word(Slot::Properties(None)) => {
                let all = Vocabulary::Messages.words().iter().filter_map(|owner| Vocabulary::properties(owner));
                all.for_each(|properties| offers.properties(properties));
            }
            Role::Command => {
                for spec in self.builder.registry().commands() {
                    spec.names().iter().for_each(|name| offers.add(name, Icon::FUNCTION, spec.usage()));
                }
                offers.ids(&[Kind::Alias]);
            }
            Role::Argument(_) if let Some((prefix, _)) = Vocabulary::counting(&text[start..end]) => {
                start += prefix.len();
                offers.ids(COUNTERS);
            }
            Role::Argument(command) => {
                let command = command.map(|index| tokens[index].bytes.clone());
                let spec = command.clone().and_then(|name| self.builder.registry().find(&typed[name]));
                offers.arguments(spec, &text[command.map_or(0, |name| name.end).min(start)..start]);
            }
            _ => {}
        }
        let range = self.text.range(start..end);
        let items = offers.items.into_iter().enumerate().map(|(rank, (label, (icon, detail)))| CompletionItem {
            text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, label.clone()))),
            label,
            kind: Some(icon),
            detail: (!detail.is_empty()).then_some(detail),
            sort_text: Some(format!("{rank:06}")),
            ..CompletionItem::default()
        });
        items.collect()
    }
}

impl Offers<'_> {
    fn add(&mut self, label: &str, icon: Icon, detail: String) {
        self.items.entry(label.to_owned()).or_insert((icon, detail));
    }

    fn words(&mut self, words: &[&str], icon: Icon) {
        words.iter().for_each(|word| self.add(word, icon, String::new()));
    }

    fn ids(&mut self, kinds: &[Kind]) {
        for &kind in kinds {
            self.view.pack.index.ids(kind).into_iter().for_each(|id| self.add(id, Icon::VALUE, noun(kind)));
        }
    }

    /// Bauble writes `MaxHealth` as `max_health`.
    fn properties(&mut self, names: &[&str]) {
        for name in names {
            let snake: String =
                name.chars().flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c])).collect();
            let snake = snake.trim_start_matches('_').to_lowercase();
            self.add(if self.view.is_bauble { &snake } else { name }, Icon::PROPERTY, String::new());
        }
    }

    /// `before` is the statement so far. The parameter that is due comes first.
    fn arguments(&mut self, spec: Option<&Spec>, before: &str) {
        let previous = before.trim_end().rsplit(|c| !is_letter(c)).next().unwrap_or_default().to_uppercase();
        let params = spec.map_or(&[][..], Spec::params);
        if before.ends_with('.') {
            self.ids(&[Kind::Resource, Kind::Status, Kind::Zone, Kind::Link]);
            self.words(Vocabulary::AfterDot.words(), Icon::KEYWORD);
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
            ParamKind::Keyword(words) => return self.words(words, Icon::KEYWORD),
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
        words.iter().for_each(|set| self.words(set.words(), Icon::KEYWORD));
        for value in self.view.builder.registry().values().filter(|_| kind == ParamKind::Amount) {
            self.add(value.name(), Icon::CONSTANT, value.summary().to_owned());
        }
        for selector in self.view.builder.registry().selectors() {
            if words.contains(if selector.gives_cards() { &CardSelectors } else { &EntitySelectors }) {
                self.add(selector.name(), Icon::CONSTANT, selector.summary().to_owned());
            }
        }
    }
}
