//! Shows the host one token at a time.

use std::fmt;

use super::group::Group;
use super::{Flow, Machine, Pause};
use crate::engine::base::Fraction;
use crate::engine::model::{Act, Arg, Origin, Pack};
use crate::engine::state::{Cause, ChangeKind, Thing};

/// One statement with its recipients and amounts worked out. It prints as the statement's token text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExecutableToken {
    command: String,
    text: String,
    cause: Cause,
    recipients: Vec<Thing>,
    /// The same number for each recipient.
    amounts: Vec<Fraction>,
}

impl ExecutableToken {
    pub(super) fn blank() -> Self {
        let (command, text, recipients, amounts) = Default::default();
        Self { command, text, cause: Cause::of(Origin::Game), recipients, amounts }
    }

    /// The command's main name, whichever of its names was written.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// The script that it is part of, and who runs that.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// Whom it acts on. For SETTARGET, FOREACH and BY, whom it selected; for a SPEND that failed, nobody.
    pub fn recipients(&self) -> &[Thing] {
        &self.recipients
    }

    /// The amounts for the recipient of that index, before any window changed them. With no recipients, ask for 0.
    /// A requirement's is 1 if it held, and otherwise 0.
    pub fn amounts(&self, recipient: usize) -> &[Fraction] {
        let each = self.amounts.len() / self.recipients.len().max(1);
        self.amounts.chunks(each.max(1)).nth(recipient).unwrap_or_default()
    }
}

impl fmt::Display for ExecutableToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Machine {
    /// Notes that a statement of the executor's own has fired.
    #[inline(always)]
    pub(super) fn fired(&mut self, recipients: Group, amount: Option<Fraction>) {
        self.run.token.unreported = self.stepping;
        if self.stepping {
            self.numbers.truncate(self.run.floors.amounts as usize);
            self.numbers.extend(amount);
            self.run.token.recipients = recipients;
        }
    }

    /// Pauses for a statement that has ended, unless it has been shown.
    #[inline]
    pub(super) fn show_token(&mut self) -> Flow {
        if std::mem::take(&mut self.run.token.unreported) && self.stepping { Err(Pause::Fired) } else { Ok(()) }
    }

    /// Pauses for changes that the host has not seen, so that they are not taken for those of what runs next.
    #[inline]
    pub(super) fn show_news(&mut self) -> Flow {
        if !self.stepping
            || self.journal[self.shown..].iter().all(|change| matches!(change.kind, ChangeKind::Generator { .. }))
        {
            return Ok(());
        }
        // A statement that is still running is shown with its first changes.
        self.show_token()?;
        Err(Pause::Changed)
    }

    /// Fills in [`Machine::token`], after a pause for one.
    pub fn describe_token(&mut self, pack: &Pack) {
        let mut token = std::mem::replace(&mut self.token, ExecutableToken::blank());
        let (run, script) = (&self.run, self.run.script.get(pack));
        let written = &script.statements[run.cause.statement as usize];
        pack.registry.commands[written.command].spec.name().clone_into(&mut token.command);
        script.text[written.text.range()].clone_into(&mut token.text);
        token.cause = run.cause;
        token.recipients.clear();
        token.amounts.clear();
        let (members, numbers) = (self.members(&run.token.recipients), &self.numbers[run.floors.amounts as usize..]);
        match &script.nodes[written.node as usize].act {
            Act::Call(call) => {
                token.recipients.extend(members.iter().filter(|_| call.recipients.selector().is_some()));
                for recipient in 0..members.len() {
                    let varying = &numbers[recipient * call.amounts.len()..][..call.amounts.len()];
                    for argument in &call.arguments {
                        match argument {
                            Arg::Constant(amount) => token.amounts.push(*amount),
                            Arg::Amount(place) => token.amounts.push(varying[*place as usize]),
                            Arg::Signal(_, first) => token.amounts.extend(&varying[*first as usize..]),
                            _ => {}
                        }
                    }
                }
            }
            _ => {
                token.recipients.extend(members);
                token.amounts.extend(numbers.first());
            }
        }
        self.token = token;
    }
}
