//! A script's nodes to lines, with its scopes and flow commands.

use std::borrow::Cow;
use std::ops::Range;

use super::layout::{Clause, Form, Head, Line, Subject};
use super::noun::Noun;
use super::quantity::Amount;
use super::result::Counts;
use super::value::Named;
use super::writer::Writer;
use crate::engine::language::{Base, Basic, Expr, Meaning, Selector, Sort, Window};
use crate::engine::model::{Act, Call, Node, Script};
use crate::engine::phrase::{Phrase, say};

/// A target of more phrases than this is spelled out only once.
const SHORT: usize = 12;

impl<'a> Writer<'a> {
    pub fn script_text(&mut self, script: &'a Script) -> Option<Phrase> {
        let lines = self.script(script);
        self.paragraph(&lines)
    }

    pub fn script(&mut self, script: &'a Script) -> Vec<Line> {
        let (opening, lines) = self.opened(script);
        opening.into_iter().chain(lines).collect()
    }

    /// The opening conditions of a card or an ability are said apart, since it cannot be played without them.
    pub fn opened(&mut self, script: &'a Script) -> (Option<Line>, Vec<Line>) {
        (self.has_implied_foe, self.result) = Default::default();
        self.said.iter_mut().for_each(|said| said.arguments.clear());
        let mut lines = self.scope(script, 0..script.nodes.len() as u32);
        let Some(id) = script.place.only_if() else { return (None, lines) };
        let opening = lines.iter().map_while(|line| match line.form {
            Form::Head(Head::If(condition)) if line.node < script.opening_requirements => Some(condition),
            _ => None,
        });
        let opening: Vec<_> = opening.collect();
        lines.drain(..opening.len());
        let statement = self.phrases.joined("and", opening).map(|condition| say!(self, id, condition));
        (statement.map(|it| Line { node: 0, form: Form::Do(Clause::statement(it), 1) }), lines)
    }

    /// The lines of one scope. A flow command governs all the rest, so only scopes recurse.
    pub fn scope(&mut self, script: &'a Script, nodes: Range<u32>) -> Vec<Line> {
        let (outside, mut lines) = (Box::new(self.scene), Vec::new());
        self.lets = &script.lets;
        self.stretch(script, nodes.clone(), &mut lines);
        self.introduce(&mut lines, nodes.end);
        self.scene = *outside;
        lines
    }

    pub fn stretch(&mut self, script: &'a Script, nodes: Range<u32>, lines: &mut Vec<Line>) {
        let mut at = nodes.start;
        while at < nodes.end {
            let node = &script.nodes[at as usize];
            if let Some(used) = self.keyword_at(script, at, lines) {
                at = self.keyword(script, used, lines);
            } else if let Act::Open { .. } = node.act {
                self.introduce(lines, at);
                let (result, inner) = (self.result, self.scope(script, at + 1..node.end));
                let may_be_skipped = inner.iter().any(|line| !matches!(line.form, Form::Do(..)));
                if may_be_skipped && result != Counts::Unknown && result != self.result {
                    self.result = Counts::Unknown;
                }
                self.keep_apart(&script.nodes[at as usize..node.end as usize]);
                self.nest(lines, at, inner);
                at = node.end + 1;
            } else {
                self.node(script, at, lines);
                at += 1;
            }
        }
    }

    /// Adds an inner scope's lines.
    fn nest(&mut self, lines: &mut Vec<Line>, node: u32, mut inner: Vec<Line>) {
        // "Spend 2 Gold to … Otherwise" would read as a choice.
        if let Some(Line { form: Form::Head(Head::Else(id)), .. }) = inner.first_mut()
            && lines.last().is_some_and(fails_only_to_pay)
        {
            *id = "if-unpaid";
        }
        match lines.last_mut() {
            Some(Line { form: Form::Options(_, options), .. }) => options.push(inner),
            _ if inner.iter().all(|line| matches!(line.form, Form::Do(..))) => {
                inner.into_iter().for_each(|line| self.push(lines, line));
            }
            _ => lines.push(Line { node, form: Form::Scope(inner) }),
        }
    }

    #[inline(never)]
    fn node(&mut self, script: &'a Script, at: u32, lines: &mut Vec<Line>) {
        let act = &script.nodes[at as usize].act;
        let takes_up_selection = matches!(act, Act::ForEach(it) | Act::Name(_, it) if it.base == Base::SELECTION);
        let is_wordless = act.ends() || matches!(act, Act::Open { .. } | Act::Reset | Act::Until(_) | Act::Prompt(_));
        if !takes_up_selection && !is_wordless && !matches!(act, Act::Call(_) | Act::SetTarget(_)) {
            self.introduce(lines, at);
        }
        let form = match act {
            Act::Call(call) => return self.statement(script, call, at, lines),
            Act::SetTarget(selector) => return self.set_target(selector, lines),
            Act::Again(start) => return self.end_loop(*start, lines),
            Act::Open { .. } | Act::Close | Act::Return | Act::Reset => return,
            Act::Prompt(words) => return self.want_prompt(words),
            Act::Until(until) => return self.until(until.window),
            Act::Name(slot, members) => return self.name_members(&script.lets[*slot as usize], members, at, lines),
            Act::Let(slot, value) => {
                self.noted_amount((at, 1), value);
                let name = self.word(&script.lets[*slot as usize]);
                let deed = say!(self, "let", name, amount = self.amount(value));
                self.named.insert(&script.lets[*slot as usize], Named::Number(self.values_of(value)));
                self.told_to_reader(deed)
            }
            Act::Modify(amount) => {
                self.stacks = self.live.get(&(at, 0)).map(|live| live.0);
                let (value, mut step) = (self.intensity(), None);
                let deed = self.change(value, &Expr::Intensity, amount, &mut step);
                self.said.iter_mut().zip(step).for_each(|(said, step)| said.add((at, 0), true, step));
                self.stacks = None;
                self.told_to_reader(deed)
            }
            Act::Cancel if self.scene.only_window() == Some(Window::IncomingPlay) => {
                let deed = say!(self, "cancel-card");
                self.told_to_reader(deed)
            }
            Act::Cancel | Act::Finish => {
                let deed = say!(self, if let Act::Cancel = act { "prevent-it" } else { "skip-the-rest" });
                self.told_to_reader(deed)
            }
            Act::ChooseOne => {
                let deed = say!(self, "choose-one");
                Form::Options(self.order(deed), Vec::new())
            }
            Act::ChooseSome(count, _) => Form::Options(self.choose_some(count, at), Vec::new()),
            Act::While(condition) => Form::Head(Head::Plain(self.while_head(script, condition, at))),
            Act::Require(condition) => Form::Head(self.requirement(condition, at)),
            Act::Spend(amount, counter) => {
                let amount = self.noted_amount((at, 0), amount);
                let deed = say!(self, "spend", cost = self.of_counter(&amount, *counter));
                Form::Head(Head::Spend(self.order(deed)))
            }
            Act::May { .. } => Form::Head(Head::May(self.subject(self.scene.me))),
            Act::Else => Form::Head(Head::Else("otherwise")),
            Act::As(tags) => Form::Head(Head::Plain(say!(self, "as", tags = self.tags(tags)))),
            Act::ForTheRun => Form::Head(Head::Plain(say!(self, "for-the-run"))),
            Act::Repeat(count) => {
                let count = self.noted_amount((at, 0), count);
                Form::Head(Head::Repeat(self.times(&count.expr)))
            }
            Act::ForEach(selector) => Form::Head(Head::Plain(self.for_each(selector))),
            Act::By(selector) => Form::Head(Head::By(self.by(selector))),
            Act::Delay { window, keeps_target, keeps_selection } => {
                Form::Head(Head::Plain(self.delay(*window, *keeps_target, *keeps_selection)))
            }
            Act::Grant => Form::Head(Head::Plain(self.grant())),
        };
        self.introduce(lines, at);
        self.push(lines, Line { node: at, form });
    }

    /// A selection that has yet to be introduced is so first: "Choose a card from your hand. Call it Spent."
    #[inline(never)]
    fn name_members(&mut self, name: &'a str, members: &Selector, node: u32, lines: &mut Vec<Line>) {
        self.introduce(lines, node);
        let (noun, word) = (self.noun(members), self.word(name));
        self.named.insert(name, Named::Members(noun));
        let deed =
            say!(self, if noun.is_pronoun { "call" } else { "let-stand-for" }, name = word, members = noun.phrase);
        let form = self.told_to_reader(deed);
        self.keep_apart_from(members);
        self.push(lines, Line { node, form });
    }

    /// Once other members have been named, "it" would be taken for those.
    fn keep_apart_from(&mut self, members: &Selector) {
        let (selection, target) = (self.scene.selection, self.scene.target);
        match members.sort {
            Sort::Cards if selection.points_back && !members.is_just(&Base::SELECTION) => {
                self.scene.selection = self.set_apart(selection, Sort::Cards);
            }
            Sort::Entities if target.points_back && !members.is_just(&Base::TARGET) => {
                self.scene.target = self.set_apart(target, Sort::Entities);
            }
            Sort::Cards | Sort::Entities => {}
        }
    }

    pub fn noted_amount<'e>(&mut self, place: (u32, usize), written: &'e Expr) -> Amount<'e> {
        let amount = self.shown(place, Cow::Borrowed(written));
        self.note_argument(place, true, |w| w.by_itself(&amount));
        amount
    }

    /// Says what the target and the selection are, if no clause has.
    pub fn introduce(&mut self, lines: &mut Vec<Line>, node: u32) {
        self.introduce_target(lines);
        if let Some(clause) = introduction(&mut self.scene.selection) {
            self.push(lines, Line { node, form: Form::Do(clause, 1) });
        }
    }

    /// Its line is put down to the script's start, so that no later question takes it for its prompt.
    fn introduce_target(&mut self, lines: &mut Vec<Line>) {
        if let Some(clause) = introduction(&mut self.scene.target) {
            self.push(lines, Line { node: 0, form: Form::Do(clause, 1) });
        }
    }

    fn statement(&mut self, script: &Script, call: &Call, node: u32, lines: &mut Vec<Line>) {
        let command = &self.pack.registry.commands[call.command];
        // "Add a Wound to your hand" says that the card is new, and "Play a Wound" does not.
        let hides_creation = self.scene.selection.is_new && !matches!(command.meaning, Meaning::Basic(Basic::Move));
        if call.recipients.selector().is_some_and(|who| who.base == Base::SELECTION)
            && (command.spec.takes_who() || hides_creation)
        {
            self.introduce(lines, node);
        }
        let roles = &script.statements[script.nodes[node as usize].statement as usize].roles;
        let (clause, selection) = self.call(call, node, roles);
        self.introduce(lines, node);
        self.keep_apart(std::slice::from_ref(&script.nodes[node as usize]));
        if let Some(selection) = selection {
            (self.scene.selection, self.scene.is_selected) = (selection, true);
        }
        clause.into_iter().for_each(|clause| self.push(lines, Line { node, form: Form::Do(clause, 1) }));
    }

    /// Names the selection and the target anew, if those nodes have brought in others that they could be taken for.
    #[inline(never)]
    fn keep_apart(&mut self, nodes: &[Node]) {
        let (selection, target) = (self.scene.selection, self.scene.target);
        let brings_more = |node: &Node| matches!(&node.act, Act::Call(call) if call.sets.is_some());
        if selection.points_back && nodes.iter().any(brings_more) {
            self.scene.selection = self.set_apart(selection, Sort::Cards);
        }
        let is_a_pick = |it: &Selector| {
            let is_random =
                matches!(it.base, Base::Function(function, _) if function.is_random()) && it.sort == Sort::Entities;
            is_random || matches!(it.base, Base::Random(_) | Base::Chosen(..))
        };
        let picks = |node: &Node| node.act.selectors().any(is_a_pick);
        if target.points_back && nodes.iter().any(picks) {
            self.scene.target = self.set_apart(target, Sort::Entities);
        }
    }

    fn set_target(&mut self, selector: &Selector, lines: &mut Vec<Line>) {
        let (size, chosen) = (self.phrases.size(), self.scene.chosen);
        let mut target = self.noun(selector);
        let is_long = target.is_long || self.phrases.size() > size + SHORT;
        self.introduce_target(lines);
        let later = match &selector.base {
            Base::Chosen(_, key) if target.is_implied || chosen == Some(*key) => None,
            Base::Random(team) | Base::Chosen(team, _) => Some(self.that(self.team(*team).member())),
            Base::Known(_)
            | Base::All(_)
            | Base::Found(_)
            | Base::Zone(..)
            | Base::Related(..)
            | Base::Function(..)
            | Base::Game(..) => is_long.then(|| self.pronoun(target.phrase, target.is_plural)),
        };
        // A filter is not lost even if nothing uses the target.
        if later.is_some() || selector.filter.is_some() {
            let deed =
                say!(self, if let Base::Chosen(..) = selector.base { "choose" } else { "target" }, who = target.phrase);
            target = target.introduced_by(self.order(deed), later);
        }
        (self.scene.target, self.scene.is_aimed) = (target, true);
    }

    /// What SELF does. It gets a subject where SELF is not who the text speaks to.
    pub fn order(&mut self, deed: Phrase) -> Clause {
        let me = self.subject(self.scene.me);
        let subject = if self.scene.by_another { Subject::Acting(me) } else { Subject::Unsaid(me) };
        Clause { subject, ..Clause::statement(deed) }
    }

    /// An order that is the same whoever is SELF.
    fn told_to_reader(&mut self, deed: Phrase) -> Form {
        Form::Do(Clause { subject: Subject::Unsaid(say!(self, "you")), ..Clause::statement(deed) }, 1)
    }
}

/// The clause that introduces a noun, unless it has been mentioned.
fn introduction(noun: &mut Noun) -> Option<Clause> {
    noun.unsaid.map(|unsaid| {
        noun.mention();
        unsaid.clause
    })
}

fn fails_only_to_pay(line: &Line) -> bool {
    let Form::Scope(lines) = &line.form else { return false };
    lines.iter().all(|line| matches!(line.form, Form::Do(..) | Form::Head(Head::Spend(_))))
}
