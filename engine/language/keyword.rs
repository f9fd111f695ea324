//! The commands that the executor itself knows, because they direct a run.

use crate::engine::language::{Needs, Param, ParamKind, Spec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    SetTarget,
    Let,
    As,
    Until,
    ForTheRun,
    Prompt,
    Modify,
    Reduce,
    Cancel,
    Requires,
    RequiresAtLeast,
    IfTarget,
    Chance,
    Spend,
    May,
    Else,
    Repeat,
    While,
    ForEach,
    By,
    ChooseOne,
    Delay,
    Grant,
    Reset,
    Finish,
}

impl Keyword {
    /// Whether it governs the rest of its scope.
    pub fn is_flow(self) -> bool {
        !matches!(
            self,
            Self::SetTarget
                | Self::Let
                | Self::As
                | Self::Until
                | Self::ForTheRun
                | Self::Prompt
                | Self::Modify
                | Self::Reduce
                | Self::Cancel
        )
    }
}

#[rustfmt::skip]
pub(super) fn specs() -> Vec<(Keyword, Spec)> {
    use ParamKind::{Counter, CounterOrHealth, AmountOrThings, Entities, Tags, Test, Text, Things, Window, Word};
    let (spec, param, amount) = (Spec::new, Param::new, Param::amount);
    vec![
        (Keyword::SetTarget, spec("SETTARGET").also("TARGET").param(param("entities", Entities))
            .help("Sets the target for the rest of the scope.")),
        (Keyword::Let, spec("LET").param(param("name", Word)).param(param("value", AmountOrThings))
            .help("Names a value, unrounded, or the members that a selector has now, for the rest of the scope.")),
        (Keyword::Until, spec("UNTIL").param(param("window", Window))
            .help("What GAIN and APPLY change in the rest of the scope is taken back after SELF's next such window.")),
        (Keyword::ForTheRun, spec("FORTHERUN")
            .help("What the rest of the scope does to cards, such as making or upgrading them, lasts in later fights.")),
        (Keyword::Prompt, spec("PROMPT").param(param("text", Text))
            .help("Words the next question of its scope. First in an option of CHOOSEONE, it is that option's label.")),
        (Keyword::As, spec("AS").param(param("tag", Tags))
            .help("Gives these tags, and no others, to the events that the rest of the scope causes.")),
        (Keyword::Modify, spec("MODIFY").param(amount("value")).needs(Needs::BeforeWindow)
            .help("In a before-window, sets INTENSITY. Only a gain can go below 0.")),
        (Keyword::Reduce, spec("REDUCE").param(amount("n")).needs(Needs::BeforeWindow)
            .help("Short for `[MODIFY: INTENSITY-n]`.")),
        (Keyword::Cancel, spec("CANCEL").needs(Needs::BeforeWindow)
            .help("In a before-window, stops the event. The script goes on, but no later trigger runs.")),
        (Keyword::Requires, spec("REQUIRES").also("REQUIRESCOMPARISON").param(amount("condition"))
            .help("The rest of the scope runs only if the condition holds now.")),
        (Keyword::RequiresAtLeast, spec("REQUIRESATLEASTELEMENT").param(amount("n"))
            .param(param("counter", CounterOrHealth))
            .help("Short for `[REQUIRES: counter >= n]`.")),
        (Keyword::IfTarget, spec("IFTARGET").param(param("what", Test))
            .help("Short for `[REQUIRES: TARGET IS what]`.")),
        (Keyword::Chance, spec("CHANCE").param(amount("percent"))
            .help("A requirement that holds that many times in a hundred. The percentage may have a fraction.")),
        (Keyword::Spend, spec("SPEND").also("DRAINSELEMENT").param(amount("n")).param(param("counter", Counter))
            .help("Requires that SELF is alive and has n stored, and pays them.")),
        (Keyword::May, spec("MAY")
            .help("Asks SELF whether to run the rest of the scope. It fails on a no, or unasked if what follows would.")),
        (Keyword::Else, spec("ELSE")
            .help("First in a scope: it runs only if a requirement failed in the scope just before.")),
        (Keyword::Repeat, spec("REPEAT").param(amount("n"))
            .help("Runs the rest of the scope n times.")),
        (Keyword::While, spec("WHILE").param(amount("condition"))
            .help("Runs the rest of the scope again and again while the condition holds, or until a pass fails.")),
        (Keyword::ForEach, spec("FOREACH").param(param("selector", Things))
            .help("Runs the rest of the scope for each member, as the target or as the selection.")),
        (Keyword::By, spec("BY").param(param("entities", Entities))
            .help("Runs the rest of the scope with each member as SELF, even a dead one.")),
        (Keyword::ChooseOne, spec("CHOOSEONE").param(amount("n").optional())
            .help("SELF picks one, or n, of the scopes that follow. One whose leading requirement fails is not offered.")),
        (Keyword::Delay, spec("DELAY").param(param("window", Window))
            .help("Runs the rest of the scope once, in SELF's next such window.")),
        (Keyword::Grant, spec("GRANT")
            .help("Adds the rest of the scope to the selected cards, to run after their own script.")),
        (Keyword::Reset, spec("RESET")
            .help("Makes what came before in this scope a scope of its own.")),
        (Keyword::Finish, spec("FINISH")
            .help("Ends the script.")),
    ]
}
