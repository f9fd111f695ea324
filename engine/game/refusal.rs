//! Checks an opening, and turns what stands in its way into an error.

use super::PlayError;
use super::error::Requirement;
use crate::engine::base::{Fraction, HookId};
use crate::engine::executor::{Machine, Obstacle, Opening, Payment, Playing, Terms};
use crate::engine::model::{BorrowedScript, Content, ParsedTokenSet};
use crate::engine::state::Audience;

/// Checks an opening of a game that is idle, and works out what it will pay. Gives who can see the cards that
/// it read for that.
#[inline(always)]
pub(super) fn check(
    content: &Content,
    machine: &Machine,
    opening: Opening,
    host: Option<&ParsedTokenSet>,
    payment: &mut Payment,
) -> Result<Audience, PlayError> {
    let terms =
        if let Some(host) = host { Terms::from(host.script()) } else { opening.terms(&content.pack, machine.state()) };
    let mut eval = machine.query(content);
    match opening.check(&mut eval, terms, payment) {
        Ok(()) => Ok(eval.read()),
        Err(obstacle) => Err(refusal(content, machine, opening, host, obstacle)),
    }
}

/// It is inlined, so that the checks before it can keep the opening in registers.
#[inline(always)]
pub(super) fn refusal(
    content: &Content,
    machine: &Machine,
    opening: Opening,
    host: Option<&ParsedTokenSet>,
    obstacle: Obstacle,
) -> PlayError {
    let (state, is_a_card) = (machine.state(), matches!(opening.what, Playing::Card(..)));
    let own = if let Playing::Card(card, _) = opening.what { state[card].own_script() } else { host };
    refusal_of_script(content, opening.script(&content.pack, state, own), is_a_card, obstacle)
}

#[cold]
fn refusal_of_script(content: &Content, script: BorrowedScript<'_>, is_a_card: bool, obstacle: Obstacle) -> PlayError {
    let requirement = |script: BorrowedScript<'_>, statement: u32| {
        let text = Requirement::new(content, script.hold(), statement);
        PlayError::Requirement { statement: statement as usize, text }
    };
    match obstacle {
        Obstacle::Forbidden(why) if is_a_card => forbidden(content, why, PlayError::Forbidden),
        Obstacle::Forbidden(why) => forbidden(content, why, PlayError::Unusable),
        Obstacle::OnlyResponds => PlayError::OnlyResponds,
        Obstacle::UsedUp => PlayError::UsedUp,
        Obstacle::NoRoom => PlayError::NoRoom,
        Obstacle::CannotAfford { counter, needed, has } => {
            let needed = Fraction::saturating(needed).narrowed();
            PlayError::CannotAfford { counter, name: content.about(counter).name().to_owned(), needed, has }
        }
        Obstacle::Requirement(statement) => requirement(script, statement),
        Obstacle::RequirementOfPay(pay, statement) => {
            requirement(BorrowedScript::of_content(&content.pack, pay), statement)
        }
        Obstacle::NoCandidate => PlayError::NoTarget,
        Obstacle::NotACandidate => PlayError::WrongTarget,
        Obstacle::TakesNoTarget => PlayError::TakesNoTarget,
        Obstacle::OverLimit(limit) => PlayError::limit(limit),
    }
}

/// The refusal of a modifier: its `Why`, if it has one.
pub(super) fn forbidden(content: &Content, why: Option<HookId>, otherwise: PlayError) -> PlayError {
    why.map_or(otherwise, |modifier| PlayError::Why { text: Requirement::of_modifier(content, modifier) })
}
