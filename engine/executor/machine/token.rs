//! Shows the host one token at a time.

use std::fmt;

use smallvec::SmallVec;

use super::{Agent, Group, Machine, Pausable, Pause, Run, apart};
use crate::engine::base::Fraction;
use crate::engine::model::{Arg, Origin, Pack, Script};
use crate::engine::state::{Audience, Cause, ChangeKind, Thing};

/// One statement with its recipients and amounts worked out. It prints as the statement's token text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExecutableToken {
    command: String,
    text: String,
    cause: Cause,
    recipients: Vec<Thing>,
    /// The same number for each recipient.
    amounts: Vec<Fraction>,
    /// Who knows that its script has come this way.
    pub(crate) way_seen_by: Audience,
    /// Who knows all that its script has read, rolled and been answered.
    pub(crate) values_seen_by: Audience,
}

impl ExecutableToken {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn blank() -> Self {
        let (command, text, recipients, amounts, way_seen_by, values_seen_by) = Default::default();
        Self { command, text, cause: Cause::of(Origin::Game), recipients, amounts, way_seen_by, values_seen_by }
    }

    /// The memory that it owns.
    pub(crate) fn bytes(&self) -> usize {
        self.command.len() + self.text.len() + size_of_val(&self.recipients[..]) + size_of_val(&self.amounts[..])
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

/// The latest token. It keeps its memory from one statement to the next.
#[derive(Clone, Debug)]
pub(super) struct LatestToken {
    token: ExecutableToken,
    /// A statement has fired, and its run has yet to say which.
    needs_describing: bool,
}

impl Default for LatestToken {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn default() -> Self {
        Self { token: ExecutableToken::blank(), needs_describing: false }
    }
}

impl Machine {
    pub fn token(&self) -> &ExecutableToken {
        &self.token.token
    }

    /// Notes that a statement of the executor's own has fired. A command's firing does that itself.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn note_token(&mut self, pack: &Pack, run: &mut Run, recipients: Group, amount: Option<Fraction>) {
        if self.is_watched() {
            self.keep_token(pack, run, apart(recipients), apart(amount));
        }
    }

    #[cold]
    fn keep_token(&mut self, pack: &Pack, run: &mut Run, recipients: Group, amount: Option<Fraction>) {
        (run.recipients, run.agent.unreported) = (recipients, self.is_stepping());
        self.stacks.numbers.truncate(run.marks.amounts as usize);
        self.stacks.numbers.extend(amount);
        self.record_statement(pack, run);
    }

    /// Pauses for the agent's statement, unless it has been shown.
    pub(super) fn show_token(&mut self, agent: &mut Agent) -> Pausable {
        self.token.needs_describing = std::mem::take(&mut agent.unreported) && self.is_stepping();
        if self.token.needs_describing { Err(Pause::Fired) } else { Ok(()) }
    }

    /// Pauses for changes that the host has not seen, so that they are not taken for those of what runs next.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn show_changes(&mut self, agent: &mut Agent) -> Pausable {
        if self.is_stepping() { self.show_any_changes(agent) } else { Ok(()) }
    }

    #[cold]
    fn show_any_changes(&mut self, agent: &mut Agent) -> Pausable {
        let unseen = &self.ledger.journal()[self.shown..];
        if unseen.iter().all(|change| matches!(change.kind, ChangeKind::Generator { .. } | ChangeKind::Kept { .. })) {
            return Ok(());
        }
        // A statement that is still running is shown with its first changes.
        self.show_token(agent)?;
        Err(Pause::Changed)
    }

    /// Fills in the token from the innermost run, which is the first to be asked.
    pub(super) fn describe_token(&mut self, pack: &Pack, script: &Script, run: &Run) {
        if std::mem::take(&mut self.token.needs_describing) {
            let blank = std::mem::take(&mut self.token).token;
            self.token.token = self.describe(pack, script, run, blank);
        }
    }

    /// The run's statement, in the memory of that token.
    pub(crate) fn describe(
        &self,
        pack: &Pack,
        script: &Script,
        run: &Run,
        mut token: ExecutableToken,
    ) -> ExecutableToken {
        let written = &script.statements[run.agent.cause.statement as usize];
        pack.registry.commands[written.command].spec.name().clone_into(&mut token.command);
        script.text[written.text.range()].clone_into(&mut token.text);
        (token.cause, token.way_seen_by) = (run.agent.cause, self.ledger.secrets.course.way);
        token.values_seen_by = self.ledger.secrets.course.values;
        token.recipients.clear();
        token.amounts.clear();

        let members = self.members(&run.recipients);
        if let Some(invocation) = script.code[written.node as usize].instruction.invocation() {
            let call = &invocation.call;
            token.recipients.extend(members.iter().filter(|_| call.recipients.selector().is_some()));
            for (index, &recipient) in (0..).zip(members) {
                // Nobody dies while a statement fires, so whoever is dead now was passed over.
                let is_passed_over = recipient.entity().is_some() && !self.reaches(call, recipient);
                let varying: SmallVec<[_; 4]> = self
                    .varying_amounts(run, invocation, index)
                    .iter()
                    .map(|&it| if is_passed_over { Fraction::ZERO } else { it })
                    .collect();
                for argument in &call.arguments {
                    token.amounts.extend(argument.amount(&varying));
                    if let Arg::Signal(_, first) = argument {
                        token.amounts.extend(varying.iter().skip(*first as usize));
                    }
                }
            }
        } else {
            token.recipients.extend(members);
            token.amounts.extend(self.stacks.numbers.get(run.marks.amounts as usize));
        }
        token
    }
}
