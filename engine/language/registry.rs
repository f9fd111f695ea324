//! Binds the names in scripts to Rust: commands, and values for expressions.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Basic, GameValue, Keyword, Spec, keyword};
use crate::engine::base::{CommandId, Diagnostic, Namespace, ValueId};

/// The commands and values that scripts may name.
#[derive(Clone)]
#[must_use]
pub struct Registry {
    pub(crate) commands: Namespace<CommandId, Binding>,
    pub(crate) values: Namespace<ValueId, GameValue>,
}

/// A [`Spec`] with what its statements do. [`Spec::does`] makes one, and so does any
/// [`Command`](crate::command::Command).
#[derive(Clone, Debug)]
#[must_use]
pub struct Binding {
    pub(crate) spec: Spec,
    pub(crate) meaning: Meaning,
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    Keyword(Keyword),
    Basic(Basic),
    Handler(Handler),
}

/// Rust that reads a game. Games are built on the language, so only the executor knows what is inside.
pub(crate) type Handler = Arc<dyn Any + Send + Sync>;

impl Registry {
    /// Only the flow commands, SETTARGET, LET, AS, UNTIL, PROMPT, MODIFY and CANCEL. [`Registry::standard`] has the
    /// rest.
    pub fn bare() -> Self {
        let mut registry = Self { commands: Namespace::default(), values: Namespace::default() };
        for (keyword, spec) in keyword::specs() {
            registry.add(Binding { spec, meaning: Meaning::Keyword(keyword) });
        }
        registry
    }

    /// Adds a command. It takes its names from any command that had them.
    pub fn command(mut self, command: impl Into<Binding>) -> Self {
        let Binding { spec, meaning } = command.into();
        self.add(Binding { spec: spec.with_who(), meaning });
        self
    }

    /// Adds a value for expressions. A counter of the same name hides it.
    pub fn value(mut self, value: GameValue) -> Self {
        let name = value.name().to_owned();
        self.values.add(&name, value);
        self
    }

    fn add(&mut self, binding: Binding) {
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

    /// What is wrong with the game's own commands and values.
    pub(crate) fn mistakes(&self) -> impl Iterator<Item = Diagnostic> {
        let commands = self.commands.iter().filter_map(|(_, Binding { spec, meaning })| {
            let basic = if let Meaning::Basic(basic) = meaning { Some(basic) } else { None };
            Some((spec.name(), spec.mistake().or_else(|| basic?.mistake(spec))?))
        });
        let values = self.values().filter_map(|value| Some((value.name(), value.mistake()?)));
        commands
            .chain(values)
            .map(|(name, mistake)| Diagnostic::nowhere(format!("`{name}` cannot be registered: {mistake}")))
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.commands().map(Spec::name)).entries(self.values().map(GameValue::name)).finish()
    }
}
