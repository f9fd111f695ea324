//! What a command is told of a statement, to pick its template by.

use super::quantity::Amount;
use super::writer::Writer;
use crate::engine::base::Fraction;
use crate::engine::language::{Base, Expr, Selector, Sort, WordedArgument, Wording};
use crate::engine::model::{Arg, Call, Content};

pub(super) fn is_shared(content: &Content, argument: &Arg) -> bool {
    argument.zone().is_some_and(|it| content.is_shared_zone(it))
        || argument.counter().is_some_and(|it| content.is_shared_resource(it))
}

pub(super) fn wording(w: &Writer<'_>, call: &Call, amounts: &[Option<Amount<'_>>], on_me: bool) -> Wording {
    let selection = &w.scene.selection;
    let worded = |(arg, amount): (&Arg, &Option<Amount<'_>>)| {
        let amount = amount.as_ref().map(|amount| &*amount.expr);
        let number = amount.and_then(Expr::constant);
        let is_negative = amount.is_some_and(|it| w.has_minus(it)) || number.is_some_and(|it| it < Fraction::ZERO);
        let is_me = matches!((arg, &call.things), (Arg::Things, Some(it)) if it.is_just(&Base::ME));
        let plain = WordedArgument {
            number,
            is_negative,
            is_shared: is_shared(w.content, arg),
            is_me,
            ..WordedArgument::default()
        };
        Some(match (arg, &call.things) {
            (Arg::Missing, _) => return None,
            (Arg::Counter(counter), _) => WordedArgument { counter: Some(*counter), ..plain },
            (Arg::Zone(zone), _) | (Arg::Things, Some(Selector { base: Base::Zone(_, zone), .. })) => {
                WordedArgument { zone: Some(*zone), ..plain }
            }
            (Arg::Keyword(place), _) => WordedArgument { keyword: Some(*place), ..plain },
            _ => plain,
        })
    };
    Wording {
        arguments: call.arguments.iter().zip(amounts).map(worded).collect(),
        on_me,
        on_cards: call.recipients.selector().is_some_and(|selector| selector.sort == Sort::Cards),
        new_cards: selection.is_new || selection.is_shared,
        from: selection.zone.filter(|_| selection.is_mine),
        window: w.scene.only_window(),
    }
}
