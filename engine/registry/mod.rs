//! Binds the names in scripts to Rust: commands, and values for expressions.

mod basic;
mod flow;
mod param;
mod spec;
mod value;

use std::fmt;
use std::sync::Arc;

pub use basic::Basic;
pub(crate) use flow::Keyword;
pub use param::{Param, ParamKind};
pub use spec::{ActsOn, Needs, Sets, Spec};
pub use value::{GameValue, Reading};

use super::content::{CommandId, Table, ValueId};
use super::diagnostic::Diagnostic;
use super::executor::{Cx, Next};

/// What a statement does.
///
/// A handler never changes the game itself: a trigger may ask a question, and the game must be able to wait for the
/// answer as plain data. So it reads the game through [`Cx`] and returns operations, which the engine runs.
///
/// ```
/// use cardscript::command::{ActsOn, Command, Cx, Next, Op, Param, Spec};
/// use cardscript::Content;
///
/// struct Lifesteal;
///
/// impl Command for Lifesteal {
///     fn spec(&self) -> Spec {
///         Spec::new("LIFESTEAL").param(Param::amount("n")).acts_on(ActsOn::Target).help("Deals damage, and heals as much.")
///     }
///
///     fn run(&self, cx: &mut Cx<'_>) -> Next {
///         match cx.stage() {
///             0 => Next::Call(Op::damage(cx.who(), cx.amount(0))),
///             _ => Next::Last(Op::heal(cx.me(), cx.last())),
///         }
///     }
/// }
///
/// let content = Content::builder().command(Lifesteal).load_text("")?;
/// content.parse("[LIFESTEAL: 4 FOE]")?;
/// # Ok::<(), cardscript::Diagnostics>(())
/// ```
pub trait Command: Send + Sync + 'static {
    /// Its names, parameters, recipients, help and rules text.
    fn spec(&self) -> Spec;

    /// Runs once for each recipient, and again after each [`Next::Call`].
    fn run(&self, cx: &mut Cx<'_>) -> Next;

    /// Promises that `run` does this and nothing else, so that the engine need not call it. See [`Spec::does`].
    fn basic(&self) -> Option<Basic> {
        None
    }
}

/// The commands and values that scripts may name.
#[derive(Clone)]
#[must_use]
pub struct Registry {
    pub(crate) commands: Table<CommandId, Entry>,
    pub(crate) values: Table<ValueId, GameValue>,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub spec: Spec,
    pub meaning: Meaning,
}

#[derive(Clone)]
pub(crate) enum Meaning {
    /// The executor knows it.
    Keyword(Keyword),
    Handler(Arc<dyn Command>),
}

impl Registry {
    /// Only the flow commands, SETTARGET, LET, AS, MODIFY and CANCEL. [`Registry::standard`] has the rest.
    pub fn bare() -> Self {
        let mut registry = Self { commands: Table::default(), values: Table::default() };
        for (keyword, spec) in flow::specs() {
            registry.add(Entry { spec, meaning: Meaning::Keyword(keyword) });
        }
        registry
    }

    /// Adds a command. It takes its names from any command that had them.
    pub fn command(mut self, command: impl Command) -> Self {
        self.add(Entry { spec: command.spec().with_who(), meaning: Meaning::Handler(Arc::new(command)) });
        self
    }

    /// Adds a value for expressions. A counter of the same name hides it.
    pub fn value(mut self, value: GameValue) -> Self {
        let name = value.name().to_owned();
        self.values.add(&name, value);
        self
    }

    fn add(&mut self, entry: Entry) {
        let names = entry.spec.names().to_vec();
        let id = self.commands.push(entry);
        for name in names {
            self.commands.name(&name, id);
        }
    }

    /// Every command that some name still finds, in the order they were added.
    pub fn commands(&self) -> impl Iterator<Item = &Spec> {
        let found = |id, spec: &Spec| spec.names().iter().any(|name| self.commands.find(name) == Some(id));
        self.commands.iter().filter(move |(id, entry)| found(*id, &entry.spec)).map(|(_, entry)| &entry.spec)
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
        let commands = self.commands.iter().filter_map(|(_, Entry { spec, meaning })| {
            let basic = if let Meaning::Handler(command) = meaning { command.basic() } else { None };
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
