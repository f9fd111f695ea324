//! Looking things up: hover, definition, references and the outline.

use cardscript::command::Spec;
use cardscript::editor::{Mention, NameKind};
use cardscript::text::printable;
use lsp_types::{Position, SymbolKind};
use serde_json::{Value, json};

use super::scan::{Role, scan};
use super::workspace::{Place, View};

/// How many definitions are searched for the nearest of several.
const FURTHEST: usize = 16;

impl View<'_> {
    pub fn hover(&self, position: Position) -> Option<Value> {
        let (bytes, value) = match self.mention_at(position) {
            Some(mention) => (mention.location().range(), self.describe(mention)),
            None => {
                let (at, registry) = (self.text.offset(position), self.builder.registry());
                let token =
                    scan(self.text.as_str(), self.is_bauble).into_iter().find(|token| token.bytes.contains(&at))?;
                let word = &self.text.as_str()[token.bytes.clone()];
                let help = match token.role {
                    Role::Command => help(registry.find(word)?),
                    Role::Argument(_) => {
                        let values = registry.values().map(|it| (it.name(), it.summary()));
                        let mut words = values.chain(registry.selectors().map(|it| (it.name(), it.summary())));
                        escaped(words.find(|(name, _)| name.eq_ignore_ascii_case(word))?.1)
                    }
                    _ => return None,
                };
                (token.bytes, help)
            }
        };
        Some(json!({"contents": {"kind": "markdown", "value": value}, "range": self.text.range(bytes)}))
    }

    fn describe(&self, mention: &Mention) -> String {
        let (index, kind, id) = (&self.pack.index, mention.kind(), mention.id());
        let name = index.about(kind, id).map_or(id, |about| about.name());
        let title = format!("**{}** ({})", escaped(name), noun(kind));
        let text = match kind {
            NameKind::Number => {
                self.nearest_definition(mention).and_then(|it| Some(it.definition()?.text().to_owned()))
            }
            _ => index.rules_text(kind, id),
        };
        let text = text.unwrap_or_default();
        text.lines().fold(title, |hover, line| format!("{hover}\n\n{}", escaped(line)))
    }

    /// A tag that is never declared is defined where it is first written.
    pub fn definition(&self, position: Position) -> Option<Place<'_>> {
        let mention = self.mention_at(position)?;
        let declared = self.nearest_definition(mention).map(Mention::location);
        self.pack.locate(declared.or_else(|| self.pack.index.about(mention.kind(), mention.id())?.location())?)
    }

    /// Of several, it is the one in the same definition, or else in one that is named there, as a base is.
    fn nearest_definition<'m>(&'m self, mention: &'m Mention) -> Option<&'m Mention> {
        let all: Vec<_> = self.like(mention).filter(|it| it.definition().is_some()).collect();
        let mut reached: Vec<_> = self.mentions().filter(|it| all.len() > 1 && holds(it, mention)).take(1).collect();
        for next in 0..FURTHEST {
            let Some(&outer) = reached.get(next) else { break };
            if let Some(found) = all.iter().find(|it| holds(outer, it)) {
                return Some(found);
            }
            let named = self.pack.index.mentions().iter().filter(|it| it.id() != outer.id() && holds(outer, it));
            let kin =
                named.filter(|it| it.kind() == outer.kind() || mention.kind() == NameKind::Ability).take(FURTHEST);
            reached.extend(kin.filter_map(|it| self.like(it).find(|it| it.definition().is_some())).collect::<Vec<_>>());
        }
        all.first().copied()
    }

    pub fn references(&self, position: Position, with_definition: bool) -> Option<Vec<Place<'_>>> {
        let all = self.like(self.mention_at(position)?).filter(|it| with_definition || it.definition().is_none());
        Some(all.filter_map(|it| self.pack.locate(it.location())).collect())
    }

    pub fn outline(&self) -> Vec<Value> {
        let mut symbols: Vec<(&Mention, Value)> = Vec::new();
        for (mention, symbol) in self.mentions().filter_map(|it| Some((it, self.symbol(it)?))) {
            let is_part = matches!(mention.kind(), NameKind::Value | NameKind::Ability | NameKind::Number);
            let outer = symbols.last_mut().filter(|(outer, _)| is_part && holds(outer, mention));
            match outer.and_then(|(_, outer)| outer["children"].as_array_mut()) {
                Some(children) => children.push(symbol),
                None => symbols.push((mention, symbol)),
            }
        }
        symbols.into_iter().map(|(_, symbol)| symbol).collect()
    }

    fn symbol(&self, mention: &Mention) -> Option<Value> {
        let whole = mention.definition().filter(|_| !mention.id().trim().is_empty())?.range();
        let id = mention.location().range();
        let kind = match mention.kind() {
            NameKind::Resource | NameKind::Status | NameKind::Link => SymbolKind::VARIABLE,
            NameKind::Alias | NameKind::Rule | NameKind::Ability => SymbolKind::FUNCTION,
            NameKind::Event => SymbolKind::EVENT,
            NameKind::Test => SymbolKind::METHOD,
            NameKind::Value => SymbolKind::ENUM_MEMBER,
            NameKind::Number => SymbolKind::CONSTANT,
            _ => SymbolKind::CLASS,
        };
        Some(json!({
            "name": printable(mention.id()),
            "detail": noun(mention.kind()),
            "kind": kind,
            "range": self.text.range(whole.start.min(id.start)..whole.end.max(id.end)),
            "selectionRange": self.text.range(id),
            "children": [],
        }))
    }
}

/// Whether a mention lies in the definition of which the other is the id.
fn holds(outer: &Mention, inner: &Mention) -> bool {
    let at = inner.location();
    outer.definition().is_some_and(|whole| whole.range().contains(&at.range().start) && whole.file() == at.file())
}

pub(super) fn noun(kind: NameKind) -> String {
    format!("{kind:?}").to_lowercase()
}

fn help(spec: &Spec) -> String {
    let result = spec.result_summary().map(|what| format!("\n\nRESULT: {}", escaped(what))).unwrap_or_default();
    format!("`{}`\n\n{}{result}", spec.usage(), escaped(spec.summary()))
}

/// Markdown that shows a line of text as it is.
fn escaped(text: &str) -> String {
    let (line, mut markdown) = (printable(text.trim()), String::new());
    for (at, c) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let begins_block = "-+=.)".contains(c) && before.bytes().all(|byte| byte.is_ascii_digit());
        let begins_link = c == ':' && after.starts_with("//") || c == '.' && before.ends_with("www");
        markdown.extend((begins_block || begins_link || "\\`*_[]<>#|~&@$".contains(c)).then_some('\\'));
        markdown.push(c);
    }
    markdown
}
