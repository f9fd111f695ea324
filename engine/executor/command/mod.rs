//! A game's own Rust: the handlers of its commands, and its values.

mod reading;

use std::sync::Arc;

pub use reading::Reading;

use super::{Cx, Next};
use crate::engine::language::{Binding, Handler, Meaning, Spec};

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
}

impl<C: Command> From<C> for Binding {
    fn from(command: C) -> Self {
        Self { spec: command.spec(), meaning: Meaning::Handler(Arc::new(Box::new(command) as Box<dyn Command>)) }
    }
}

/// What the registry keeps for a command.
pub(super) fn run(handler: &Handler, cx: &mut Cx<'_>) -> Next {
    handler.downcast_ref::<Box<dyn Command>>().map_or(Next::Done(0), |command| command.run(cx))
}

impl Spec {
    /// Makes a command of this and a closure, which is its [`Command::run`].
    pub fn handler(self, run: impl Fn(&mut Cx<'_>) -> Next + Send + Sync + 'static) -> impl Command {
        Closure { spec: self, run }
    }
}

struct Closure<F> {
    spec: Spec,
    run: F,
}

impl<F: Fn(&mut Cx<'_>) -> Next + Send + Sync + 'static> Command for Closure<F> {
    fn spec(&self) -> Spec {
        self.spec.clone()
    }

    fn run(&self, cx: &mut Cx<'_>) -> Next {
        (self.run)(cx)
    }
}
