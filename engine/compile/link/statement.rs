//! One statement to its node.

use super::argument::{Arguments, terms_for};
use super::matching::Roles;
use super::setting::Target;
use super::{Linker, Setting};
use crate::engine::base::name::quoted;
use crate::engine::base::{CommandId, Problem};
use crate::engine::compile::link::Expected;
use crate::engine::language::{
    ActsOn, Base, Basic, BoundCommand, Expr, Keyword, Meaning, Needs, Selector, Sets, Sort, Spec, Window, words,
};
use crate::engine::model::{Act, Arg, Call, Place, Recipients, Until};
use crate::engine::syntax::{Form, Name, Operator, Statement, Term};

impl Linker<'_> {
    /// With the statement as it reads with its `Numbers`, if there are any.
    pub(super) fn statement(
        &mut self,
        statement: &Statement,
        command: CommandId,
    ) -> Option<(Act, Roles, Option<Statement>)> {
        let BoundCommand { spec, meaning } = &self.pack.registry.commands[command];
        self.check_place(spec, &statement.command);
        self.check_not_in(statement)?;
        let roles = self.roles(spec, statement)?;
        let numbered = self.with_numbers(spec, statement, &roles);
        let statement = numbered.as_ref().unwrap_or(statement);
        self.check_for_whom(spec, statement, &roles)?;
        let counted = self.check_count(spec, statement, &roles);
        let act = match meaning {
            Meaning::Basic(_) | Meaning::Handler(_) => {
                self.call(command, statement, &roles).map(|call| Act::Call(call.into()))
            }
            Meaning::Requirement(_) => {
                counted.and_then(|()| self.game_requirement(command, statement, &roles)).map(Act::Require)
            }
            Meaning::Keyword(keyword) => {
                let arguments = self.arguments(spec.params(), statement, &roles);
                counted.and(arguments).and_then(|arguments| self.flow(*keyword, arguments, statement, &roles))
            }
        };
        counted.and(act).map(|act| (act, roles, numbered))
    }

    /// `a NOT IN b` reads as three arguments, none of which would make sense.
    fn check_not_in(&mut self, statement: &Statement) -> Option<()> {
        let is_in = |term: &Term| term.bare_name().is_some_and(|name| name.text.eq_ignore_ascii_case("in"));
        let is_not_in = |term: &&Term| matches!(&term.form, Form::Not(inner) if is_in(inner));
        let Some(term) = statement.arguments.iter().skip(1).find(is_not_in) else { return Some(()) };
        self.report(Problem::new(term.span, "NOT goes before the cards").hint("write it as in `NOT THIS IN hand`"));
        None
    }

    fn check_place(&mut self, spec: &Spec, command: &Name) {
        let place = match spec.needs {
            Some(Needs::Status) if !self.setting.in_status => "in a status's trigger".to_owned(),
            Some(Needs::BeforeWindow) if !self.setting.before_window => {
                "in a before-window, such as IncomingDamage".to_owned()
            }
            Some(Needs::Windows(windows)) if !self.setting.is_only_in(windows) => {
                format!("in {}", windows.iter().filter_map(|it| it.name()).collect::<Vec<_>>().join(", "))
            }
            Some(Needs::Target) => return drop(self.target(command.span)),
            _ => return,
        };
        self.misplaced(Problem::new(
            command.span,
            format!("{} means something only {place}", command.text.to_uppercase()),
        ));
    }

    fn call(&mut self, command: CommandId, statement: &Statement, roles: &Roles) -> Option<Call> {
        let binding @ BoundCommand { spec, meaning } = &self.pack.registry.commands[command];
        let (params, who) = spec.params().split_at(spec.params().len() - usize::from(spec.takes_who()));
        let written = who.first().zip(terms_for(params.len(), roles, statement).first());
        let selector = match written {
            Some((who, term)) => self.selector_argument(who.kind(), term).map(Some),
            None => self.unwritten_recipients(spec, statement),
        };
        // However many are named, a shared resource is the table's, and changes once.
        let counter = terms_for(1, roles, statement)
            .first()
            .and_then(|it| self.find(Expected::Counter, &it.bare_name()?.text)?.counter());
        let is_shared = matches!(meaning, Meaning::Basic(Basic::Gain | Basic::Set | Basic::Remove))
            && counter.is_some_and(|counter| self.pack.counters[counter].shared);
        let selector = if is_shared { selector.map(|_| Some(Selector::entities(Base::TABLE))) } else { selector };
        let sort = selector.as_ref().map_or(Some(Sort::Entities), |found| found.as_ref().map(|it| it.sort));
        self.setting.it = sort.filter(|_| !is_shared);
        let arguments = self.arguments(params, statement, roles);
        self.setting.it = None;
        if spec.aims_cards {
            self.use_target();
        }
        match spec.sets {
            Some(Sets::Selection | Sets::NewCards) => self.setting.selected = true,
            Some(Sets::Drawn) => self.setting.drawn = true,
            Some(Sets::Summoned) => self.setting.summoned = true,
            Some(Sets::Target) => (self.setting.target, self.setting.original) = (Target::Set, true),
            None => {}
        }
        self.setting.picked |= spec.narrows;
        if spec.is_random && self.setting.in_pay {
            self.random(statement.span);
        }
        let Arguments { each, amounts, things } = arguments?;
        if written.is_none() || spec.sets == Some(Sets::Summoned) {
            self.check_taken_from_me(binding, &each, statement.span);
        }
        self.check_link(&each, things.as_ref(), statement);
        if sort == Some(Sort::Cards)
            && each.iter().any(|arg| matches!(arg, Arg::Counter(counter) if counter.is_health()))
        {
            self.report(Problem::new(statement.span, "cards have no health"));
        }
        let recipients = match selector? {
            None => Recipients::None,
            Some(selector) if spec.acts_on == ActsOn::Chooser => Recipients::Chooser(selector),
            Some(selector) => Recipients::Each(selector),
        };
        let has_result = spec.result_summary().is_some();
        let (arguments, amounts) = (each.into(), amounts.into());
        let (sets, dead_too, until) = (spec.sets, spec.dead_too, self.setting.until);
        Some(Call { command, recipients, arguments, amounts, things, sets, has_result, dead_too, until })
    }

    fn check_link(&mut self, arguments: &[Arg], members: Option<&Selector>, statement: &Statement) {
        let link =
            arguments.iter().find_map(|it| if let Arg::Link(link) = it { Some(&self.pack.links[*link]) } else { None });
        if let Some((link, _)) = link.zip(members).filter(|(link, members)| link.holds != members.sort) {
            let id = link.about.id();
            let (holds, other, properties) =
                if link.holds == Sort::Cards { ("cards", "entities", "") } else { ("entities", "cards", ", {Cards}") };
            let problem = Problem::new(statement.span, format!("the link {} holds {holds}, not {other}", quoted(id)));
            self.report(problem.hint(format!("for {other}, write {}", quoted(&format!("Link({id}{properties})")))));
        }
    }

    /// `Some(None)` is a command that has no recipients.
    fn unwritten_recipients(&mut self, spec: &Spec, statement: &Statement) -> Option<Option<Selector>> {
        let defaults = self.setting.has_defaults();
        Some(Some(match spec.acts_on {
            ActsOn::Nothing => return Some(None),
            ActsOn::Selection if spec.steers_moves && self.setting.is_only_in(&[Window::IncomingMove]) => {
                Selector::cards(Base::CARD)
            }
            ActsOn::Selection => Selector::cards(Base::SELECTION),
            ActsOn::Me | ActsOn::Chooser => Selector::entities(Base::ME),
            _ if self.setting.target == Target::Set => {
                self.use_target();
                Selector::entities(Base::TARGET)
            }
            ActsOn::TargetOrFoe if defaults => self.unwritten_foe(),
            ActsOn::TargetOrMe if defaults => Selector::entities(Base::ME),
            _ => {
                let example = if defaults {
                    "FOE"
                } else if spec.acts_on == ActsOn::TargetOrFoe {
                    "ALLFOES"
                } else {
                    "SELF"
                };
                let named = statement.with_word(example).to_string();
                let message = format!("{} has no target", statement.command.text.to_uppercase());
                let hint =
                    format!("put `[SETTARGET: {example}]` before it, or say whom it acts on: {}", quoted(&named));
                self.unprepared(Problem::new(statement.span, message).hint(hint));
                return None;
            }
        }))
    }

    fn flow(&mut self, keyword: Keyword, arguments: Arguments, statement: &Statement, roles: &Roles) -> Option<Act> {
        let Arguments { each, mut amounts, things } = arguments;
        let constant = each.iter().find_map(|arg| if let Arg::Constant(number) = arg { Some(*number) } else { None });
        let amount = amounts.pop().or(constant.map(Expr::Number));
        Some(match (keyword, &each[..]) {
            (Keyword::SetTarget, _) => Act::SetTarget(self.aim(things?)),
            (Keyword::Let, _) => {
                let name = terms_for(0, roles, statement).first()?.bare_name()?;
                let slot = self.declare(name, things.as_ref().map(|it| it.sort));
                if let Some(members) = things { Act::Name(slot, members) } else { Act::Let(slot, amount?) }
            }
            (Keyword::Until, [Arg::Window(window)]) => {
                self.check_awaited(*window, statement);
                let [slot, _] = [(); 2].map(|()| self.add_slot("", None));
                Act::Until(*self.setting.until.insert(Until { window: *window, slot }))
            }
            (Keyword::ForTheRun, _) => Act::ForTheRun,
            (Keyword::Prompt, [Arg::Word(text)]) => Act::Prompt(text.clone()),
            (Keyword::As, [Arg::Tags(tags)]) => Act::As(tags.clone()),
            (Keyword::Modify, _) => Act::Modify(amount?),
            (Keyword::Reduce, _) => Act::Modify(Expr::binary(Expr::Intensity, Operator::Subtract, amount?)),
            (Keyword::Cancel, _) => Act::Cancel,
            (Keyword::Requires | Keyword::IfTarget, _) => Act::Require(amount?),
            (Keyword::RequiresAtLeast, [_, Arg::Counter(counter)]) => {
                Act::Require(Expr::binary(self.bare_counter(*counter, statement.span), Operator::AtLeast, amount?))
            }
            (Keyword::Chance, _) => {
                self.random(statement.span);
                Act::Require(Expr::Chance(Box::new(amount?)))
            }
            (Keyword::Spend, [_, Arg::Counter(counter)]) => {
                self.check_bare_counter(*counter, statement.span);
                Act::Spend(amount?, *counter)
            }
            (Keyword::May, _) => Act::May { requirements: 0 },
            (Keyword::Else, _) => Act::Else,
            (Keyword::Repeat, _) => Act::Repeat(amount?),
            (Keyword::ForEach, _) => Act::ForEach(self.aim(things?)),
            (Keyword::While, _) => Act::While(amount?),
            (Keyword::By, _) => {
                let who = things?;
                self.setting.is_table = who.base == Base::TABLE || self.setting.is_table && who.base == Base::ME;
                Act::By(who)
            }
            (Keyword::ChooseOne, [Arg::Missing]) => Act::ChooseOne,
            (Keyword::ChooseOne, _) => {
                let first = self.script.lets.len();
                self.script.lets.resize(first + self.items_left, String::new());
                Act::ChooseSome(amount?, first as u32)
            }
            (Keyword::Delay, [Arg::Window(window)]) => self.delay(*window, statement),
            (Keyword::Grant, _) => {
                self.setting = Setting { first_let: self.lets.len(), ..Setting::of(Place::Card, self.pack) };
                Act::Grant
            }
            (Keyword::Reset, _) => Act::Reset,
            (Keyword::Finish, _) => Act::Finish,
            _ => return None,
        })
    }

    /// Notes that the selector becomes the target or the selection.
    fn aim(&mut self, selector: Selector) -> Selector {
        match selector.sort {
            Sort::Entities => {
                let aim = Some(self.script.nodes.len() as u32);
                self.setting = Setting { target: Target::Set, aim, original: true, ..self.setting };
            }
            Sort::Cards => self.setting.selected = true,
        }
        selector
    }

    fn declare(&mut self, name: &Name, sort: Option<Sort>) -> u32 {
        let taken = if words::is_reserved(&name.text) {
            Some("a word of the language")
        } else if self.pack.counters.find(&name.text).is_some() {
            Some("a counter")
        } else if self.number_named(&name.text).is_some() {
            Some("one of `Numbers`")
        } else {
            let others = [(Expected::Zone, "a zone"), (Expected::Link, "a link"), (Expected::Value, "a named value")];
            others.into_iter().find_map(|(kind, what)| kind.find(self.pack, &name.text).map(|_| what))
        };
        let slot = self.add_slot(&name.text, sort);
        match taken {
            Some(what) => {
                self.report(Problem::new(name.span, format!("{} is {what}, so LET cannot use it", quoted(&name.text))))
            }
            None => self.lets.push(&name.text, slot),
        }
        slot
    }

    fn check_awaited(&mut self, window: Window, statement: &Statement) {
        if window == Window::Activated {
            let command = statement.command.text.to_uppercase();
            let message = format!("{command} cannot wait for Activated, which only its own status hears");
            self.report(Problem::new(statement.span, message));
        }
    }

    fn delay(&mut self, window: Window, statement: &Statement) -> Act {
        self.check_awaited(window, statement);
        let now = self.setting;
        self.setting = now.in_window(window, self.pack);
        let keeps_selection = now.selected || now.in_card || now.window.is_some();
        Act::Delay { window, keeps_target: now.target != Target::None, keeps_selection }
    }
}
