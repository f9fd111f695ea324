//! Looking things up: definition, references and the outline.

use cardscript::editor::{Mention, NameKind};
use cardscript::text::printable;
use lsp_types::{Position, SymbolKind};
use serde_json::{Value, json};

use super::workspace::{Place, View};
use crate::assist::help::holds;
use crate::assist::noun;

impl View<'_> {
    /// A tag that is never declared is defined where it is first written.
    pub fn definition(&self, position: Position) -> Option<Place<'_>> {
        let mention = self.mention_at(position)?;
        let declared = self.document().nearest_definition(mention).map(Mention::location);
        self.pack.locate(declared.or_else(|| self.pack.index.about(mention.kind(), mention.id())?.location())?)
    }

    pub fn references(&self, position: Position, with_definition: bool) -> Option<Vec<Place<'_>>> {
        let all = self.like(self.mention_at(position)?).filter(|it| with_definition || it.definition().is_none());
        Some(all.filter_map(|it| self.pack.locate(it.location())).collect())
    }

    pub fn outline(&self) -> Vec<Value> {
        let mut symbols: Vec<(&Mention, Value)> = Vec::new();
        for (mention, symbol) in self.document().mentions().filter_map(|it| Some((it, self.symbol(it)?))) {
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
