//! Punctuation. Whatever a condition or a loop governs is one sentence, so a full stop or a bracket ends it.

use super::RulesText;

/// A part of a scope, with the node that it came from.
pub(super) struct Line {
    pub node: u32,
    pub form: Form,
}

pub(super) enum Form {
    /// A clause, and how many times in a row it stands.
    Do(Clause, u32),
    /// It governs the lines after it.
    Head(Head, RulesText),
    /// A scope with a head in it.
    Scope(Vec<Line>),
    /// What introduces the options of a CHOOSEONE, and each of them.
    Options(RulesText, Vec<Vec<Line>>),
}

#[derive(Clone, PartialEq)]
pub(super) struct Clause {
    pub text: RulesText,
    /// It starts with its verb, so it can follow "you may".
    pub is_order: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Head {
    /// Its text is the bare condition.
    If,
    Chance,
    Spend,
    May,
    Else,
    /// One that cannot fail, such as a loop or a trigger's moment.
    Plain,
}

/// What stands around the lines of a sentence, and could be confused with their own parts.
#[derive(Clone, Copy, Default)]
struct Around {
    /// A condition comes before them.
    condition: bool,
    /// An "otherwise" or an "or" comes after them.
    alternative: bool,
}

impl Clause {
    /// Whether it ends in a count, which another could not follow.
    pub fn is_repeated(&self) -> bool {
        [" times", " twice", " once"].iter().any(|count| self.text.as_str().ends_with(count))
    }

    pub fn statement(text: RulesText) -> Self {
        Self { text, is_order: false }
    }
}

/// Whole sentences.
pub(super) fn paragraph(lines: &[Line]) -> RulesText {
    let mut text = RulesText::default();
    add_sentences(&mut text, lines, Around::default());
    text
}

fn add_sentences(text: &mut RulesText, lines: &[Line], around: Around) {
    for (at, line) in lines.iter().enumerate() {
        let governed = match &line.form {
            Form::Scope(inner) => {
                add_sentences(text, inner, Around { alternative: lines.get(at + 1).is_some_and(is_else), ..around });
                continue;
            }
            Form::Head(..) => &lines[at..],
            _ => &lines[at..=at],
        };
        let mut sentence = Sentence::default();
        sentence.lines(governed, around);
        text.add_sentence(&sentence.text);
        if governed.len() > 1 {
            return;
        }
    }
}

fn is_else(line: &Line) -> bool {
    let Form::Scope(inner) = &line.form else { return false };
    matches!(inner.first(), Some(Line { form: Form::Head(Head::Else, _), .. }))
}

#[derive(Default)]
struct Sentence {
    text: RulesText,
    last: Last,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    Nothing,
    Clause,
    Head(Head),
}

impl Sentence {
    fn lines(&mut self, lines: &[Line], mut around: Around) {
        let mut rest = lines;
        while let [line, after @ ..] = rest {
            let mut taken = 1;
            match &line.form {
                Form::Do(clause, times) => self.clause(clause, *times),
                Form::Head(head, text) => {
                    around.condition |= *head != Head::Plain;
                    self.head(*head, text);
                }
                Form::Scope(_) => {
                    taken += after.iter().take_while(|line| is_else(line)).count();
                    let is_clear = taken == rest.len() && !around.alternative && (taken == 1 || !around.condition);
                    self.bracketed(!is_clear, around, |it, around| it.branches(&rest[..taken], around));
                }
                Form::Options(intro, options) => {
                    self.bracketed(around.alternative, around, |it, around| it.options(intro, options, around));
                }
            }
            rest = &rest[taken..];
        }
        if self.last != Last::Clause {
            self.clause(&Clause { text: RulesText::plain("do nothing"), is_order: true }, 1);
        }
    }

    fn bracketed(&mut self, wanted: bool, around: Around, write: impl FnOnce(&mut Self, Around)) {
        if !wanted {
            return write(self, around);
        }
        self.clause(&Clause::statement(RulesText::plain("(")), 1);
        self.last = Last::Nothing;
        write(self, Around::default());
        self.text.put(")");
    }

    /// A scope, and the ELSE scopes after it.
    fn branches(&mut self, scopes: &[Line], around: Around) {
        for (index, scope) in scopes.iter().enumerate() {
            if let Form::Scope(lines) = &scope.form {
                self.lines(lines, Around { alternative: index + 1 < scopes.len(), ..around });
            }
        }
    }

    fn options(&mut self, intro: &RulesText, options: &[Vec<Line>], around: Around) {
        self.head(Head::Plain, intro);
        for (index, option) in options.iter().enumerate() {
            if index > 0 {
                self.text.put("; or ");
                self.last = Last::Nothing;
            }
            self.lines(option, Around { alternative: true, ..around });
        }
    }

    fn head(&mut self, head: Head, text: &RulesText) {
        let starts_clause = matches!(head, Head::Spend | Head::May);
        if starts_clause && matches!(self.last, Last::Head(last) if last != Head::May && last != Head::Spend) {
            self.text.put(": ").add_capitalised(text);
            self.last = Last::Head(head);
            return;
        }
        self.text.put(match (self.last, head) {
            (Last::Nothing, _) => "",
            (Last::Clause, Head::Else) => "; ",
            (Last::Clause, _) => ", then ",
            (Last::Head(Head::If), Head::If) | (Last::Head(Head::Spend), Head::Spend) => " and ",
            (Last::Head(Head::May), Head::Spend) => " ",
            (Last::Head(Head::May), _) => " do this: ",
            (Last::Head(_), _) => ", ",
        });
        self.text.put(if head == Head::If && self.last != Last::Head(Head::If) { "if " } else { "" }).add(text);
        self.last = Last::Head(head);
    }

    fn clause(&mut self, clause: &Clause, times: u32) {
        match (self.last, clause.is_order) {
            (Last::Nothing, _) => self.text.add(&clause.text),
            (Last::Clause, _) => self.text.put(", then ").add(&clause.text),
            (Last::Head(Head::May), true) => self.text.put(" ").add(&clause.text),
            (Last::Head(Head::Spend), true) => self.text.put(" to ").add(&clause.text),
            (Last::Head(Head::May), false) => self.text.put(" have this happen: ").add_capitalised(&clause.text),
            (Last::Head(_), _) => self.text.put(": ").add_capitalised(&clause.text),
        };
        if times == 2 {
            self.text.put(" twice");
        } else if times > 2 {
            self.text
                .put(" ")
                .mark(&times.to_string(), super::PieceKind::Amount(std::cmp::Ordering::Equal))
                .put(" times");
        }
        self.last = Last::Clause;
    }
}
