//! A game's own values, selectors and requirements in scripts.

use super::script::ArgumentWriter;
use crate::engine::compile::link::Target;
use crate::engine::language::{ActsOn, OwnWord, Param, ParamKind, Sort, Spec};

impl ArgumentWriter<'_> {
    pub fn game_value(&mut self) -> Option<String> {
        let values = self.content.pack.registry.values().map(|it| &it.word);
        self.own_word(values.collect())
    }

    pub fn game_selector(&mut self, sort: Sort) -> Option<String> {
        let selectors = self.content.pack.registry.selectors().filter(|it| it.sort == sort).map(|it| &it.word);
        let selectors: Vec<_> = selectors.collect();
        (!selectors.is_empty() && self.tape.one_in(5)).then(|| self.own_word(selectors))?
    }

    pub fn requirement(&mut self, spec: &Spec) -> Option<Vec<String>> {
        let arguments = self.given(spec.params(), true)?;
        let lacks_who = spec.acts_on == ActsOn::Target && arguments.len() < spec.params().len();
        (!lacks_who || self.setting.target != Target::None).then_some(arguments)
    }

    fn own_word(&mut self, words: Vec<&OwnWord>) -> Option<String> {
        let pack = &self.content.pack;
        let is_hidden = |name| pack.counters.find(name).is_some() || pack.zones.find(name).is_some();
        let word = self.tape.pick(words.into_iter().filter(|word| !is_hidden(&word.name)))?;
        let arguments = self.given(&word.params, false)?;
        Some(if arguments.is_empty() { word.name.clone() } else { format!("{}({})", word.name, arguments.join(", ")) })
    }

    /// Arguments that ask nothing. In a statement, an amount that is a bare name could be taken for the name.
    fn given(&mut self, params: &[Param], in_statement: bool) -> Option<Vec<String>> {
        let mut arguments = Vec::new();
        for (place, param) in params.iter().enumerate() {
            if params[place..].iter().all(Param::is_optional) && !self.tape.one_in(2) {
                break;
            }
            arguments.push(match param.kind() {
                ParamKind::Entities => self.selector(Sort::Entities),
                ParamKind::Cards => self.selector(Sort::Cards),
                ParamKind::Things => {
                    let sort = self.sort();
                    self.selector(sort)
                }
                kind => self.argument(kind, in_statement && params.len() > 1)?,
            });
        }
        Some(arguments)
    }
}
