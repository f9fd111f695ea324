//! Finds good answers where there are too many to try: it changes one pick at a time, and keeps what does better.

use cardscript::{Choice, Question, QuestionKind};

use super::Random;

/// It starts again from another answer so many times, unless it has taken so many steps by then.
const STARTS: usize = 16;
const STEPS_TO_START_AGAIN: usize = 400;
const MOST_STEPS: usize = 4000;

/// `rank` remembers the answers that it is shown, and gives `None` once it can try no more.
pub(super) fn climb<R: PartialOrd>(
    question: &Question,
    random: &mut Random,
    mut rank: impl FnMut(&[Choice]) -> Option<R>,
) -> Option<()> {
    let (changes, mut steps) = (count_changes(question), 0);
    let fewest = question.first_answer().into_iter().take(*question.picks().start()).collect();
    let starts =
        [question.first_answer(), fewest].into_iter().chain(std::iter::repeat_with(|| random.answer(question)));
    for mut answer in starts.take(STARTS) {
        let (mut best, mut in_vain) = (rank(&answer)?, 0);
        while in_vain < changes && steps < MOST_STEPS {
            if let Some(near) = changed(question, &answer, steps % changes).filter(|it| question.accepts(it)) {
                let its = rank(&near)?;
                if its > best {
                    (answer, best, in_vain) = (near, its, 0);
                }
            }
            (in_vain, steps) = (in_vain + 1, steps + 1);
        }
        if steps > STEPS_TO_START_AGAIN {
            break;
        }
    }
    Some(())
}

fn count_changes(question: &Question) -> usize {
    match question.numbers() {
        Some(numbers) => 2 * (numbers.start().abs_diff(*numbers.end()).max(1).ilog2() as usize + 2),
        None => question.candidates().len().saturating_mul(question.picks().end() + 1),
    }
}

/// The answer with the change of that number, which may make it impossible.
fn changed(question: &Question, answer: &[Choice], change: usize) -> Option<Vec<Choice>> {
    if let (Some(numbers), [Choice::Number(number)]) = (question.numbers(), answer) {
        // Up and down by each power of two, the largest first.
        let stride = 1i64 << ((count_changes(question) - 1 - change) / 2);
        let moved = i64::from(*number) + if change.is_multiple_of(2) { stride } else { -stride };
        return Some(vec![Choice::Number(moved.clamp((*numbers.start()).into(), (*numbers.end()).into()) as i32)]);
    }
    let candidates = question.candidates();
    let (pick, round) = (candidates[change % candidates.len()], change / candidates.len());
    let (mut answer, was_at) = (answer.to_vec(), answer.iter().position(|it| *it == pick));
    match (was_at, round.checked_sub(1)) {
        (Some(from), Some(to)) if question.kind() == QuestionKind::Order => {
            answer.remove(from);
            answer.insert(to, pick);
        }
        (Some(at), None) => drop(answer.remove(at)),
        (None, None) => answer.push(pick),
        (None, Some(at)) => *answer.get_mut(at)? = pick,
        (Some(_), Some(_)) => return None,
    }
    Some(answer)
}
