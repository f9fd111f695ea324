//! Binds the names in scripts to Rust: commands, and values and selectors for expressions.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Basic, GameData, GameSelector, GameValue, Keyword, Spec, keyword};
use crate::engine::base::{CommandId, Data, Diagnostic, Namespace, SelectorId, ValueId};

/// The commands, values and selectors that scripts may name, and the data that those work on.
#[derive(Clone)]
#[must_use]
pub struct Registry {
    pub(crate) commands: Namespace<CommandId, BoundCommand>,
    pub(crate) values: Namespace<ValueId, GameValue>,
    pub(crate) selectors: Namespace<SelectorId, GameSelector>,
    pub(crate) data: Vec<GameData>,
}

/// A [`Spec`] with what its statements do. [`Spec::does`] makes one, and so does any
/// [`Command`](crate::command::Command).
#[derive(Clone, Debug)]
#[must_use]
pub struct BoundCommand {
    pub(crate) spec: Spec,
    pub(crate) meaning: Meaning,
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    Keyword(Keyword),
    Basic(Basic),
    Handler(Handler),
    Requirement(Handler),
}

/// Rust that reads a game. Games are built on the language, so only the executor knows what is inside.
pub(crate) type Handler = Arc<dyn Any + Send + Sync>;

impl Registry {
    /// Only the flow commands, SETTARGET, LET, AS, UNTIL, PROMPT, MODIFY and CANCEL. [`Registry::standard`] has the
    /// rest.
    pub fn bare() -> Self {
        let (commands, values, selectors, data) = Default::default();
        let mut registry = Self { commands, values, selectors, data };
        for (keyword, spec) in keyword::specs() {
            registry.add(BoundCommand { spec, meaning: Meaning::Keyword(keyword) });
        }
        registry
    }

    /// Adds a command. It takes its names from any command that had them.
    pub fn command(mut self, command: impl Into<BoundCommand>) -> Self {
        let BoundCommand { spec, meaning } = command.into();
        self.add(BoundCommand { spec: spec.with_who(), meaning });
        self
    }

    /// Adds a value for expressions. A counter of the same name hides it.
    pub fn value(mut self, value: GameValue) -> Self {
        let name = value.name().to_owned();
        self.values.add(&name, value);
        self
    }

    /// Adds a selector. A zone, a link or a LET name of the same name hides it.
    pub fn selector(mut self, selector: GameSelector) -> Self {
        let name = selector.name().to_owned();
        self.selectors.add(&name, selector);
        self
    }

    /// Declares a part of the game's own state, in place of any of that name.
    pub fn data(mut self, part: GameData) -> Self {
        self.data.retain(|other| other.name != part.name);
        self.data.push(part);
        self
    }

    /// The map of the parts that a new game has.
    pub(crate) fn first_data(&self) -> Data {
        Data::map(self.data.iter().map(|part| (part.name.clone(), part.start.0.clone())))
    }

    /// Whether every player may know the part that a path starts with.
    pub(crate) fn is_open(&self, path: &[Data]) -> bool {
        self.data.iter().any(|part| part.is_open && path.first() == Some(&part.name))
    }

    fn add(&mut self, binding: BoundCommand) {
        let names = binding.spec.names().to_vec();
        let id = self.commands.push(binding);
        for name in names {
            self.commands.name(&name, id);
        }
    }

    /// Every command that some name still finds, in the order they were added.
    pub fn commands(&self) -> impl Iterator<Item = &Spec> {
        let found = |id, spec: &Spec| spec.names().iter().any(|name| self.commands.find(name) == Some(id));
        self.commands.iter().filter(move |(id, binding)| found(*id, &binding.spec)).map(|(_, binding)| &binding.spec)
    }

    /// The command of that name, in any letter case.
    pub fn find(&self, name: &str) -> Option<&Spec> {
        self.commands.find(name).map(|id| &self.commands[id].spec)
    }

    /// Every value that the game added.
    pub fn values(&self) -> impl Iterator<Item = &GameValue> {
        self.values.named().map(|(_, value)| value)
    }

    /// Every selector that the game added.
    pub fn selectors(&self) -> impl Iterator<Item = &GameSelector> {
        self.selectors.named().map(|(_, selector)| selector)
    }

    /// What is wrong with the game's own commands, values, selectors and data.
    pub(crate) fn mistakes(&self) -> impl Iterator<Item = Diagnostic> {
        let commands = self.commands.iter().filter_map(|(_, BoundCommand { spec, meaning })| {
            let of_meaning = || match meaning {
                Meaning::Basic(basic) => basic.mistake(spec),
                Meaning::Requirement(_) => spec.mistake_as_requirement(),
                Meaning::Keyword(_) | Meaning::Handler(_) => None,
            };
            Some((spec.name(), spec.mistake().or_else(of_meaning)?))
        });
        let values = self.values().filter_map(|value| Some((value.name(), value.word.mistake()?)));
        let selectors = self.selectors().filter_map(|it| {
            let is_taken = self.values.find(it.name()).map(|_| "a value has that name");
            Some((it.name(), it.word.mistake().or(is_taken)?))
        });
        let guess = |part: &GameData| (part.name.clone(), part.guess.as_ref().unwrap_or(&part.start).0.clone());
        let fits = [self.first_data(), Data::map(self.data.iter().map(guess))].iter().all(|it| it.size_at(0).is_some());
        let last = self.data.last().filter(|_| !fits).and_then(|part| part.name.text());
        let data = last.map(|name| (name, "the game's data is too large, or nests too deep"));
        (commands.chain(values).chain(selectors).chain(data))
            .map(|(name, mistake)| Diagnostic::nowhere(format!("`{name}` cannot be registered: {mistake}")))
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.values().map(GameValue::name).chain(self.selectors().map(GameSelector::name));
        f.debug_list().entries(self.commands().map(Spec::name)).entries(words).finish()
    }
}
