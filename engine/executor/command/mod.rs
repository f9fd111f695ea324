//! A game's own Rust: the handlers of its commands, and its values, selectors and requirements.

mod cx;
mod error;
mod op;
mod reading;
#[cfg(feature = "proptest")]
pub(crate) mod watch;
mod words;

use std::sync::Arc;

pub use cx::Cx;
pub use error::CommandError;
pub(super) use error::guarded;
#[cfg(feature = "proptest")]
pub(crate) use error::panic_message;
pub use op::Op;
pub(super) use op::Operation;
pub use reading::Reading;
pub(super) use reading::{Worked, sound_members};
pub use words::Words;
pub(crate) use words::{Posed, Slot};

use super::machine::{Machine, Pausable, Run};
use crate::engine::base::Fraction;
use crate::engine::language::{BoundCommand, Handler, Meaning, Spec};
use crate::engine::model::{Content, Invocation};
use crate::engine::state::{Audience, Thing};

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
///         let spec = Spec::new("LIFESTEAL").param(Param::amount("n")).acts_on(ActsOn::Target);
///         spec.help("Deals damage, and heals as much.")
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

impl<C: Command> From<C> for BoundCommand {
    fn from(command: C) -> Self {
        Self { spec: command.spec(), meaning: Meaning::Handler(Arc::new(Box::new(command) as Box<dyn Command>)) }
    }
}

/// What a handler does next for its recipient. Its result becomes `RESULT` only if the command
/// [says so](crate::command::Spec::result).
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub enum Next {
    /// It has finished, with this result.
    Done(i32),
    /// It finishes with this operation, whose result is its own.
    Last(Op),
    /// It runs again after this operation, at the next [stage](crate::command::Cx::stage).
    Call(Op),
    /// The whole action is rolled back, and the host gets this as [`PlayError::Failed`](crate::PlayError::Failed).
    Fail(CommandError),
}

/// How far a handler has got with one recipient.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Handling {
    stage: u32,
    last: i32,
    memory: [i32; 4],
    /// Whether the operation that is running is the last.
    is_last: bool,
    /// Whether the latest operation was a question that could be put.
    has_asked: bool,
}

/// Runs a handler for one recipient, and each operation that it returns.
pub(super) fn handle(
    m: &mut Machine,
    content: &Content,
    run: &mut Run,
    invocation: &Invocation,
    handler: &Handler,
    who: Thing,
    index: u32,
) -> Pausable<i32> {
    let Some(command) = handler.downcast_ref::<Box<dyn Command>>() else { return Ok(0) };
    let name = || content.pack.registry.commands[invocation.call.command].spec.name();
    let go_on = |m: &mut Machine, run: &mut Run, handling: &mut Handling| loop {
        let result = if m.is_resuming() {
            m.resume_operation(content, run)?
        } else {
            let (known_to, failure) = Default::default();
            let cx = Cx { content, machine: m, run, invocation, handling, who, index, known_to, failure };
            let (next, known_to) = call(&**command, name, cx);
            if known_to != Audience::Everyone {
                m.ledger.note_read(known_to);
            }
            handling.is_last = !matches!(next, Next::Call(_));
            match next {
                Next::Done(result) => result,
                Next::Last(operation) | Next::Call(operation) => {
                    let operation = operation.in_statement(&content.pack, m.state(), m.loan(run, &invocation.call));
                    handling.has_asked = operation.asks(&content.pack, m.state());
                    m.operate(content, run, operation)?
                }
                Next::Fail(error) => return Err(m.fail(error)),
            }
        };
        if handling.is_last {
            return Ok(result);
        }
        // Each further call is a step, so a handler that never ends passes the limit.
        m.step()?;
        m.ledger.note_seen(&content.pack, who);
        (handling.stage, handling.last) = (handling.stage + 1, result);
    };
    m.perform(
        |_| Ok(Handling::default()),
        |m, handling| {
            go_on(m, run, handling).inspect_err(|_pause| {
                let _has_failed = m.blame(name());
                #[cfg(feature = "proptest")]
                if let (super::Pause::OverLimit(_), false) = (_pause, _has_failed) {
                    watch::passed_limit(name(), handling.stage, amounts(m, run, invocation, index), &m.ledger);
                }
            })
        },
    )
}

/// Calls a handler once, and gives who may know what it has read.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn call<'a>(command: &dyn Command, name: impl Fn() -> &'a str, mut cx: Cx<'_>) -> (Next, Audience) {
    let (Cx { machine, run, invocation, index, .. }, stage) = (&cx, cx.stage());
    let (machine, run, invocation, index) = (*machine, *run, *invocation, *index);
    let numbers = || [vec![Fraction::saturating(stage.into())], amounts(machine, run, invocation, index)].concat();
    let next = guarded(name, numbers, || command.run(&mut cx)).unwrap_or_else(Next::Fail);
    (cx.failure.into_inner().map_or(next, Next::Fail), cx.known_to.get())
}

fn amounts(m: &Machine, run: &Run, invocation: &Invocation, index: u32) -> Vec<Fraction> {
    let varying = m.varying_amounts(run, invocation, index);
    invocation.call.arguments.iter().filter_map(|argument| argument.amount(varying)).collect()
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
