//! Makes sentences of lines. Whatever a condition or a loop governs is one sentence, so a full stop or a bracket ends
//! it.

use super::writer::Writer;
use crate::engine::phrase::{Phrase, say};

/// A part of a scope, with the node that it came from.
pub(super) struct Line {
    pub node: u32,
    pub form: Form,
}

pub(super) enum Form {
    /// A clause, and how many times in a row it stands.
    Do(Clause, i32),
    /// It governs the lines after it.
    Head(Head),
    /// A scope with a head in it.
    Scope(Vec<Line>),
    /// What introduces the options of a CHOOSEONE, and each of them.
    Options(Clause, Vec<Vec<Line>>),
}

#[derive(Clone, Copy)]
pub(super) struct Clause {
    /// A verb with its objects, or a whole statement if there is no subject.
    pub deed: Phrase,
    pub subject: Subject,
    /// It ends in a count, which another could not follow.
    pub is_repeated: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
    /// SELF, whom the text speaks to, so that the clause is an order.
    Unsaid(Phrase),
    /// SELF, whom a BY has made another.
    Acting(Phrase),
    Other(Phrase),
    None,
    /// It stands where an order can, but has no verb to inflect.
    Keyword,
}

#[derive(Clone, Copy)]
pub(super) enum Head {
    /// With the bare condition.
    If(Phrase),
    Spend(Clause),
    /// With who may.
    May(Phrase),
    /// With its message.
    Else(&'static str),
    /// With how many times.
    Repeat(Phrase),
    /// With who acts.
    By(Phrase),
    /// Any other that may fail, such as a chance.
    Unsure(Phrase),
    /// Any other that cannot, such as a trigger's moment.
    Plain(Phrase),
}

/// What stands around the lines of a sentence, and could be confused with their own parts.
#[derive(Clone, Copy, Default)]
struct Around {
    /// A condition comes before them.
    condition: bool,
    /// An "otherwise" or an "or" comes after them.
    alternative: bool,
}

/// The end of a sentence, or all of it.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub phrase: Phrase,
    start: Start,
    /// It is nothing but orders, so that a language can put all of it in the infinitive.
    pub only_orders: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Start {
    Order,
    Statement,
    May,
    /// A head such as a chance.
    Unsure,
    Head,
}

enum Part {
    Body(Body),
    Spend(Body),
    Head(Head),
}

impl Clause {
    pub fn statement(deed: Phrase) -> Self {
        Self { deed, subject: Subject::None, is_repeated: false }
    }
}

impl Writer<'_> {
    /// Whole sentences.
    pub fn paragraph(&mut self, lines: &[Line]) -> Option<Phrase> {
        let mut sentences = Vec::new();
        self.add_sentences(&mut sentences, lines, Around::default());
        self.phrases.joined("sentences", sentences)
    }

    pub fn paragraphs(&mut self, all: impl IntoIterator<Item = Option<Phrase>>) -> Option<Phrase> {
        self.phrases.joined("sentences", all.into_iter().flatten())
    }

    /// All the lines as one sentence, with no full stop.
    pub fn one_sentence(&mut self, lines: &[Line]) -> Body {
        self.body(lines, Around::default())
    }

    fn add_sentences(&mut self, sentences: &mut Vec<Phrase>, lines: &[Line], around: Around) {
        for (at, line) in lines.iter().enumerate() {
            let governed = match &line.form {
                Form::Scope(inner) => {
                    let alternative = lines.get(at + 1).is_some_and(is_else);
                    self.add_sentences(sentences, inner, Around { alternative, ..around });
                    continue;
                }
                Form::Head(..) => &lines[at..],
                Form::Do(..) | Form::Options(..) => &lines[at..=at],
            };
            sentences.push(say!(self, "sentence", body = self.body(governed, around).phrase));
            if governed.len() > 1 {
                return;
            }
        }
    }

    fn body(&mut self, mut lines: &[Line], mut around: Around) -> Body {
        // After a clause about others, an order would read as theirs.
        let (mut parts, mut follows_others, mut follows_may) = (Vec::new(), false, false);
        while let [line, after @ ..] = lines {
            let (mut taken, names_me) = (1, std::mem::take(&mut follows_others));
            // "It may" has named who acts.
            let has_subject = std::mem::replace(&mut follows_may, matches!(line.form, Form::Head(Head::May(_))));
            let mut without_subject = |clause: &Clause| match clause.subject {
                Subject::Acting(me) if has_subject => {
                    follows_may = true;
                    Clause { subject: Subject::Unsaid(me), ..*clause }
                }
                _ => *clause,
            };
            let part = match &line.form {
                Form::Do(clause, times) => {
                    follows_others = matches!(clause.subject, Subject::Other(_));
                    Part::Body(self.clause(without_subject(clause), *times, names_me))
                }
                Form::Head(head) => {
                    around.condition |= !matches!(head, Head::Plain(_) | Head::Repeat(_) | Head::By(_));
                    if let Head::Spend(it) = head {
                        Part::Spend(self.clause(without_subject(it), 1, names_me))
                    } else {
                        Part::Head(*head)
                    }
                }
                Form::Scope(inner) => {
                    taken += after.iter().take_while(|line| is_else(line)).count();
                    let is_clear = taken == lines.len() && !around.alternative && (taken == 1 || !around.condition);
                    if is_clear && taken == 1 {
                        (lines, follows_others) = (inner, names_me);
                        continue;
                    }
                    let body = self.branches(&lines[..taken], if is_clear { around } else { Around::default() });
                    Part::Body(if is_clear { body } else { self.bracketed(body) })
                }
                Form::Options(intro, options) => {
                    let body =
                        self.options(*intro, options, if around.alternative { Around::default() } else { around });
                    Part::Body(if around.alternative { self.bracketed(body) } else { body })
                }
            };
            self.add_part(&mut parts, part);
            lines = &lines[taken..];
        }
        let whole = parts.into_iter().rev().fold(None, |rest, part| Some(self.before(part, rest)));
        whole.unwrap_or_else(|| self.do_nothing())
    }

    fn add_part(&mut self, parts: &mut Vec<Part>, part: Part) {
        match (parts.last_mut(), part) {
            (Some(Part::Body(first)), Part::Body(next)) => *first = self.both("then", *first, next),
            (Some(Part::Spend(first)), Part::Spend(next)) => *first = self.both("and", *first, next),
            (Some(Part::Head(Head::If(first))), Part::Head(Head::If(next))) => {
                *first = say!(self, "and", first = *first, next)
            }
            (_, part) => parts.push(part),
        }
    }

    fn both(&mut self, id: &'static str, first: Body, next: Body) -> Body {
        let phrase = say!(self, id, first = first.phrase, next = next.phrase);
        Body { phrase, start: first.start, only_orders: first.only_orders && next.only_orders }
    }

    /// Puts a part before the rest of its sentence.
    #[inline(never)]
    fn before(&mut self, part: Part, rest: Option<Body>) -> Body {
        let (head, rest) = match (part, rest) {
            (Part::Body(last) | Part::Spend(last), None) => return last,
            (Part::Body(first), Some(rest)) => return self.both("then", first, rest),
            (Part::Spend(cost), Some(rest)) => {
                let id = match (cost.start, rest.start) {
                    (Start::Order, Start::Order) if rest.only_orders => "spend-to",
                    (Start::Order, Start::Order) => "spend-to-mixed",
                    _ => "spend-for",
                };
                return self.both(id, cost, rest);
            }
            (Part::Head(head), rest) => (head, rest.unwrap_or_else(|| self.do_nothing())),
        };
        let head = match head {
            Head::May(subject) => {
                let id = match rest.start {
                    Start::Order if rest.only_orders => "may",
                    Start::Order => "may-mixed",
                    Start::Statement | Start::May => "may-let-happen",
                    Start::Unsure | Start::Head => "may-do-this",
                };
                return Body {
                    phrase: say!(self, id, subject, body = rest.phrase),
                    start: Start::May,
                    only_orders: false,
                };
            }
            Head::Spend(clause) => self.clause(clause, 1, false).phrase,
            Head::If(condition) => say!(self, "if", condition),
            Head::Else(id) => say!(self, id),
            // After a comma, it would read as one chance for all the times.
            Head::Repeat(times) if rest.start == Start::Unsure => {
                let head = say!(self, "do-this", times);
                return self.govern(head, Body { start: Start::Statement, ..rest });
            }
            Head::Repeat(times) => say!(self, "do-this", times),
            Head::By(who) => say!(self, "have-act", who),
            Head::Unsure(head) => return Body { start: Start::Unsure, ..self.govern(head, rest) },
            Head::Plain(head) => head,
        };
        self.govern(head, rest)
    }

    fn govern(&mut self, head: Phrase, rest: Body) -> Body {
        let phrase = say!(
            self,
            if matches!(rest.start, Start::Unsure | Start::Head) { "heads" } else { "head" },
            head,
            body = rest.phrase
        );
        Body { phrase, start: Start::Head, only_orders: false }
    }

    fn bracketed(&mut self, body: Body) -> Body {
        Body { phrase: say!(self, "bracketed", inside = body.phrase), start: Start::Statement, only_orders: false }
    }

    /// A scope, and the ELSE scopes after it.
    fn branches(&mut self, scopes: &[Line], around: Around) -> Body {
        let mut all = None;
        for (index, scope) in scopes.iter().enumerate() {
            let Form::Scope(lines) = &scope.form else { continue };
            let next = self.body(lines, Around { alternative: index + 1 < scopes.len(), ..around });
            all = Some(all.map_or(next, |first| self.both("branches", first, next)));
        }
        all.unwrap_or_else(|| self.do_nothing())
    }

    fn options(&mut self, intro: Clause, options: &[Vec<Line>], around: Around) -> Body {
        let mut all = None;
        for (index, option) in options.iter().enumerate() {
            let mut next = self.body(option, Around { alternative: true, ..around });
            // Its head would seem to govern the options after it too.
            if matches!(next.start, Start::May | Start::Unsure | Start::Head)
                && (index == 0 || index + 1 < options.len())
            {
                next = self.bracketed(next);
            }
            all = Some(all.map_or(next, |first| self.both("options", first, next)));
        }
        let (intro, all) = (self.clause(intro, 1, false), all.unwrap_or_else(|| self.do_nothing()));
        self.govern(intro.phrase, all)
    }

    pub fn do_nothing(&mut self) -> Body {
        let phrase = say!(self, "order", deed = say!(self, "do-nothing"));
        Body { phrase, start: Start::Order, only_orders: true }
    }

    #[inline(never)]
    pub fn clause(&mut self, mut clause: Clause, times: i32, names_me: bool) -> Body {
        if times > 1 {
            let times = self.so_many_times(times.into());
            clause = self.repeated(clause, times);
        }
        let (phrase, start) = match (clause.subject, clause.deed) {
            (Subject::Unsaid(_), deed) if !names_me => (say!(self, "order", deed), Start::Order),
            (Subject::Unsaid(subject) | Subject::Acting(subject) | Subject::Other(subject), deed) => {
                (say!(self, "told", subject, deed), Start::Statement)
            }
            (Subject::None, statement) => (statement, Start::Statement),
            (Subject::Keyword, keyword) => return Body { phrase: keyword, start: Start::Order, only_orders: false },
        };
        Body { phrase, start, only_orders: start == Start::Order }
    }

    pub fn repeated(&mut self, clause: Clause, times: Phrase) -> Clause {
        let id =
            if matches!(clause.subject, Subject::None | Subject::Keyword) { "statement-times" } else { "deed-times" };
        Clause { deed: say!(self, id, deed = clause.deed, times), is_repeated: true, ..clause }
    }

    /// Adds a line, or counts a clause that repeats the one before it.
    pub fn push(&mut self, lines: &mut Vec<Line>, line: Line) {
        match (lines.last_mut(), &line.form) {
            (Some(Line { form: Form::Do(last, times), .. }), Form::Do(clause, more)) if self.repeats(last, clause) => {
                *times += more;
                self.result = self.result.of_last_time();
            }
            _ => lines.push(line),
        }
    }

    fn repeats(&self, last: &Clause, next: &Clause) -> bool {
        let is_same_subject = match (last.subject, next.subject) {
            (Subject::Other(one), Subject::Other(other)) => self.phrases.are_same(one, other),
            (one, other) => std::mem::discriminant(&one) == std::mem::discriminant(&other),
        };
        !next.is_repeated && is_same_subject && self.phrases.are_same(last.deed, next.deed)
    }
}

fn is_else(line: &Line) -> bool {
    let Form::Scope(inner) = &line.form else { return false };
    matches!(inner.first(), Some(Line { form: Form::Head(Head::Else(_)), .. }))
}
