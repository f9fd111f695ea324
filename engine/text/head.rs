//! What governs the rest of a scope: a requirement, a loop, a choice, a DELAY or a GRANT.

use super::amount::is_condition;
use super::layout::{Clause, Form, Head, Line, Subject};
use super::noun::Noun;
use super::quantity::{Counted, per_member};
use super::result::Counts;
use super::writer::{Scene, Writer};
use crate::engine::base::Fraction;
use crate::engine::language::template::Bound;
use crate::engine::language::{Base, Expr, Found, Selector, Sort, Window};
use crate::engine::model::{Act, Script};
use crate::engine::phrase::{Phrase, say};
use crate::engine::syntax::Operator;

impl Writer<'_> {
    #[inline(never)]
    pub fn choose_some(&mut self, count: &Expr, at: u32) -> Clause {
        let count = self.noted_amount((at, 0), count);
        let noun = say!(self, "adjective-different", noun = say!(self, "noun-option"));
        let options = self.quantity(&count, noun, Counted::Things, Bound::None);
        let deed =
            if count.is_one() { say!(self, "choose-one") } else { say!(self, "choose", who = self.whole(options)) };
        self.order(deed)
    }

    #[inline(never)]
    pub fn while_head(&mut self, script: &Script, condition: &Expr, at: u32) -> Phrase {
        // From the second pass on, RESULT is that of the pass before.
        self.result = Counts::Unknown;
        let head = match condition {
            Expr::Number(Fraction::ONE) => say!(self, "repeat"),
            _ => say!(self, "repeat-while", condition = self.condition(condition)),
        };
        let next =
            |at: &u32| Some(&script.nodes[*at as usize]).map(|it| if it.act.opens() { it.end + 1 } else { at + 1 });
        let pass = std::iter::successors(Some(at + 1), next).take_while(|it| *it < script.nodes[at as usize].end);
        let mut acts = pass.map(|it| &script.nodes[it as usize].act);
        let may_fail = acts.any(|act| matches!(act, Act::Require(_) | Act::Spend(..) | Act::May { .. }));
        if may_fail { say!(self, "until-it-fails", head) } else { head }
    }

    pub fn requirement(&mut self, condition: &Expr, at: u32) -> Head {
        let Some(percent) = chance(condition) else {
            // Requirements in a row are joined by "and", which an "or" must not run into.
            let is_either = matches!(condition, Expr::Chain(_, rest) if rest[0].0 == Operator::Or);
            return Head::If(if is_either { self.conjunct(condition) } else { self.condition(condition) });
        };
        let percent = self.noted_amount((at, 0), percent);
        let inside = self.by_itself(&percent);
        let percent = if percent.expr.constant().is_some() || is_condition(&percent.expr) {
            inside
        } else {
            say!(self, "bracketed", inside)
        };
        Head::Unsure(say!(self, "chance", percent))
    }

    /// "3 times", "once for each foe".
    pub fn times(&mut self, count: &Expr) -> Phrase {
        let (count, each) = per_member(count).map_or((count, None), |(count, each)| (count, Some(each)));
        let times = match count {
            Expr::Number(number) => self.so_many_times(*number),
            Expr::Own(counter) if self.scene.me.is_you => say!(self, "times-per", counter = self.counter(*counter)),
            _ if self.is_terse(count) => say!(self, "times", n = self.amount(count)),
            _ => say!(self, "times-equal-to", amount = self.amount(count)),
        };
        each.map_or(times, |each| say!(self, "times-for-each", times, each = self.each(each)))
    }

    pub fn so_many_times(&mut self, times: Fraction) -> Phrase {
        say!(self, "times", n = self.phrases.number(times))
    }

    /// A loop around one clause reads better without its head: "Deal 1 damage 3 times".
    pub fn end_loop(&mut self, start: u32, lines: &mut Vec<Line>) {
        self.introduce(lines, start + 1);
        self.result = self.result.of_last_time();
        let [.., Line { node, form: Form::Head(head) }, Line { form: Form::Do(clause, 1), .. }] = &mut lines[..] else {
            return;
        };
        match (*head, clause.subject) {
            _ if *node != start => return,
            (Head::Repeat(times), _) if !clause.is_repeated => *clause = self.repeated(*clause, times),
            (Head::By(who), Subject::Acting(_)) => clause.subject = Subject::Other(self.subject(Noun::one(who))),
            _ => return,
        }
        lines.remove(lines.len() - 2);
    }

    pub fn for_each(&mut self, selector: &Selector) -> Phrase {
        let all = self.noun(selector);
        let is_mine = all.is_mine || matches!(selector.base, Base::Known(_) if selector.base != Base::SELECTION);
        let each = self.each_of(all, selector.sort);
        match (selector.sort, &selector.base) {
            (Sort::Cards, _) => {
                self.scene.selection = Noun { is_mine, is_shared: all.is_shared, ..self.pronoun(each, false) }
            }
            (_, Base::All(team) | Base::Random(team) | Base::Chosen(team, _)) => {
                self.scene.target = self.that(self.team(*team).member())
            }
            (_, Base::Found(Found::AllPlayers)) => self.scene.target = self.that("noun-player"),
            (_, Base::Known(_) | Base::Found(_) | Base::Zone(..))
            | (_, Base::Related(..) | Base::Function(..) | Base::Game(..)) => self.scene.target = self.that("noun-one"),
        }
        self.scene.is_aimed |= selector.sort == Sort::Entities;
        self.scene.is_selected |= selector.sort == Sort::Cards;
        say!(self, "for", each)
    }

    pub fn by(&mut self, selector: &Selector) -> Phrase {
        let each = self.each(selector);
        let is_target = selector.is_just(&Base::TARGET) && !self.scene.target.is_plural;
        self.scene.me = Noun { is_me: true, ..self.pronoun(each, false) };
        self.scene.is_table = selector.base == Base::TABLE || self.scene.is_table && selector.base == Base::ME;
        let Scene { target, source, by_another, chosen, .. } = &mut self.scene;
        (target.is_me, target.is_implied, source.is_me, *by_another, *chosen) = (is_target, false, false, true, None);
        each
    }

    pub fn delay(&mut self, window: Window, keeps_target: bool, keeps_selection: bool) -> Phrase {
        let Scene { me, target, selection, is_aimed, .. } = self.scene;
        let moment = self.plain_moment(window, me, true);
        self.enter_window(window, me);
        // By then, "this turn" is another.
        self.scene.until.into_iter().for_each(|(window, _)| self.until(window));
        self.result = Counts::Nothing;
        if keeps_target {
            (self.scene.target, self.scene.is_aimed) = (target, is_aimed);
        }
        self.scene.selection = if keeps_selection { selection } else { self.event_card() };
        moment
    }

    /// It has no clause of its own: each gain says it.
    pub fn until(&mut self, window: Window) {
        self.scene.until = Some((window, self.plain_moment(window, self.scene.me, true)));
    }

    pub fn grant(&mut self) -> Phrase {
        let (cards, you) = (self.scene.selection.mention(), Noun::you(&mut self.phrases));
        (self.scene, self.result) = (Scene::of(&mut self.phrases, you), Counts::Nothing);
        say!(self, "told", subject = self.subject(cards), deed = say!(self, "gain-this-effect"))
    }
}

/// The p of a CHANCE, or of `1~100 <= p`.
fn chance(condition: &Expr) -> Option<&Expr> {
    if let Expr::Chance(percent) = condition {
        return Some(percent);
    }
    let Expr::Chain(roll, rest) = condition else { return None };
    let [(Operator::AtMost, percent)] = &rest[..] else { return None };
    (**roll == Expr::binary(Expr::Number(Fraction::ONE), Operator::Range, Expr::Number(100.into()))).then_some(percent)
}
