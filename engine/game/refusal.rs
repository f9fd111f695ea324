//! Checks an opening, and turns what stands in its way into an error.

use std::mem::ManuallyDrop;

use super::error::Reason;
use super::{Culprit, PlayError};
use crate::engine::base::Fraction;
use crate::engine::executor::{Machine, Obstacle, Opening, Payment, Playing, Terms, apart};
use crate::engine::model::{BorrowedScript, Content, ParsedTokenSet};
use crate::engine::state::Audience;

/// Checks an opening of a game that is idle, and works out what it will pay. Gives who can see the cards that
/// it read for that.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn check(
    content: &Content,
    machine: &Machine,
    opening: Opening,
    host: Option<&ParsedTokenSet>,
    payment: &mut Payment,
) -> Result<Audience, PlayError> {
    let terms = terms(content, machine, opening, host);
    // Starting afresh frees all that it holds, and unlike a drop takes no call to see that most hold nothing.
    let mut eval = ManuallyDrop::new(machine.query(content));
    let checked = opening.check(&mut eval, terms, payment).map(|()| eval.read());
    eval.start_afresh();
    match checked {
        Ok(read) => Ok(read),
        Err(obstacle) => Err(refusal(content, machine, opening, host, obstacle)),
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn terms<'a>(content: &'a Content, m: &'a Machine, opening: Opening, host: Option<&'a ParsedTokenSet>) -> Terms<'a> {
    if let Some(host) = host { Terms::from(host.script()) } else { opening.terms(&content.pack, m.state()) }
}

/// It is inlined, so that the checks before it can keep the opening in registers.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn refusal(
    content: &Content,
    machine: &Machine,
    opening: Opening,
    host: Option<&ParsedTokenSet>,
    obstacle: Obstacle,
) -> PlayError {
    refusal_of(content, machine, apart(opening), host, obstacle)
}

#[cold]
fn refusal_of(
    content: &Content,
    machine: &Machine,
    opening: Opening,
    host: Option<&ParsedTokenSet>,
    obstacle: Obstacle,
) -> PlayError {
    let (state, is_a_card) = (machine.state(), matches!(opening.what, Playing::Card(..)));
    let own = if let Playing::Card(card, _) = opening.what { state[card].own_script() } else { host };
    let script = opening.script(&content.pack, state, own);
    let by = opening.culprit(&mut machine.query(content), terms(content, machine, opening, host), obstacle);
    let by = by.map(|(hook, holder)| Culprit::new(content, state, hook, holder));
    let requirement = |script: BorrowedScript<'_>, statement: u32| {
        let text = Reason::new(content, script.hold(), statement);
        PlayError::Requirement { statement: statement as usize, text }
    };
    match obstacle {
        Obstacle::Forbidden => by.map_or(PlayError::Hidden, |by| {
            let why = by.why();
            if is_a_card { PlayError::Forbidden { by, why } } else { PlayError::Unusable { by, why } }
        }),
        Obstacle::OnlyResponds => PlayError::OnlyResponds,
        Obstacle::UsedUp => PlayError::UsedUp,
        Obstacle::NoRoom => PlayError::NoRoom,
        Obstacle::CannotAfford { counter, needed, has } => {
            let needed = Fraction::saturating(needed).narrowed();
            PlayError::CannotAfford { counter, name: content.about(counter).name().to_owned(), needed, has, by }
        }
        Obstacle::Requirement(statement) => requirement(script, statement),
        Obstacle::RequirementOfPay(pay, statement) => {
            requirement(BorrowedScript::of_content(&content.pack, pay), statement)
        }
        Obstacle::NoCandidate | Obstacle::NotACandidate if let Some(by) = by => {
            PlayError::Untargetable { target: opening.target, by }
        }
        Obstacle::NoCandidate => PlayError::NoTarget,
        Obstacle::NotACandidate => PlayError::WrongTarget,
        Obstacle::TakesNoTarget => PlayError::TakesNoTarget,
        // An obstacle is kept small, so the check is made again to learn what it has failed with.
        Obstacle::OverLimit(limit) => {
            let eval = &mut machine.query(content);
            _ = opening.check(eval, terms(content, machine, opening, host), &mut Payment::default());
            eval.failure().map_or(PlayError::limit(limit), PlayError::Failed)
        }
    }
}
