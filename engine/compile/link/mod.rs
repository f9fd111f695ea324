//! A syntax tree to a checked script: every name resolved, every argument checked for its place.

mod aims;
mod alias;
mod argument;
mod expression;
mod former;
mod keywords;
mod lasting;
mod layout;
mod lets;
mod lint;
mod lookup;
mod matching;
mod numbers;
mod own;
mod path;
mod scope;
mod selector;
mod setting;
mod statement;
mod table;
mod test;

pub(crate) use aims::IdleQuestion;
pub(crate) use former::{renamed, with_present_ids};
pub(crate) use lookup::{Expected, listed, resolve, resolve_base};
#[cfg(feature = "proptest")]
pub(crate) use setting::Target;
pub(crate) use setting::{Formula, Setting};

use super::lower::lower;
use crate::engine::base::name::quoted;
use crate::engine::base::{AliasId, Problem, Severity, limits};
use crate::engine::language::{Expr, Selector, Sort};
use crate::engine::model::{Act, Node, Numbers, Pack, Place, Script, Standalone, Symbol};
use crate::engine::syntax;
use crate::formats::Span;

/// What linking found out besides the script.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    /// Each with the alias, if any, in whose expansion it arose.
    pub problems: Vec<(Problem, Option<AliasId>)>,
    /// Each name that was resolved. One inside an alias has the span of the whole statement that used the alias.
    pub mentions: Vec<(Span, Symbol)>,
    /// Likewise each that stood for one of `Numbers`.
    pub numbers: Vec<syntax::Name>,
    pub nodes: usize,
    pub idle_question: Option<IdleQuestion>,
    /// How often a trigger reads what a card was played at.
    pub answers_read: usize,
    /// How often anything reads a TARGET that it was given.
    pub targets_read: usize,
    pub names_table: bool,
    /// The folded names of the intents that it names.
    pub set_intents: Vec<String>,
    /// If there is a list, a card or an entity that the pack lacks is noted here with its node, and is no error.
    pub deleted: Option<Vec<(u32, String)>>,
    /// Whether a former id stands for its definition.
    pub takes_former_ids: bool,
}

impl Notes {
    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|(problem, _)| problem.severity == Severity::Error)
    }
}

/// The script is fit to run only if `notes` gains no error.
pub(crate) fn script(pack: &Pack, text: &str, place: Place, notes: &mut Notes) -> Script {
    script_in(pack, text, place, Setting::of(place, pack), None, notes)
}

/// The same with a definition's `Numbers`, and a setting that may be narrower than its place's.
pub(crate) fn script_in(
    pack: &Pack,
    text: &str,
    place: Place,
    setting: Setting,
    numbers: Option<&Numbers>,
    notes: &mut Notes,
) -> Script {
    let mut linker = Linker { numbers, ..Linker::new(pack, place, setting, notes) };
    linker.take_names_of_pay();
    let mut problems = Vec::new();
    let items = syntax::read_script(text, &mut problems);
    problems.into_iter().for_each(|problem| linker.report(problem));
    linker.link(items);
    if linker.notes.has_errors() {
        linker.notes.problems.retain(|(problem, _)| problem.severity == Severity::Error);
    } else {
        linker.script.deleted = linker.notes.deleted.take().unwrap_or_default().into();
        linker.lay_out();
        linker.script.keywords = std::mem::take(&mut linker.keywords).linked();
        linker.lint(setting.holder_is_dead);
        linker.script.code = lower(&pack.registry, &linker.script);
    }
    linker.script
}

/// An expression that stands by itself.
pub(crate) fn formula(
    pack: &Pack,
    text: &str,
    setting: Setting,
    numbers: Option<&Numbers>,
    notes: &mut Notes,
) -> Standalone {
    let (mut linker, invalid) = (
        Linker { numbers, ..Linker::new(pack, Place::Host, setting, notes) },
        Standalone { expr: Expr::INVALID, depth: 1 },
    );
    let Ok(mut term) = syntax::read_formula(text).map_err(|problem| linker.report(problem)) else { return invalid };
    if let Some(problem) = linker.stray_parameter(&term) {
        linker.report(problem);
        return invalid;
    }
    let (nodes, depth) = term.size();
    linker.put_numbers(&mut term);
    if linker.spend(nodes, term.span) {
        Standalone { expr: linker.expression(&term), depth: depth as u32 + 1 }
    } else {
        invalid
    }
}

/// How many nodes a script comes to with its aliases expanded, whether or not it is right.
pub(crate) fn expanded_nodes(pack: &Pack, text: &str) -> usize {
    let mut notes = Notes::default();
    let mut linker = Linker::new(pack, Place::Host, Setting::of(Place::Host, pack), &mut notes);
    linker.only_counts = true;
    linker.expand(syntax::read_script(text, &mut Vec::new()), 0, &mut Vec::new());
    notes.nodes
}

/// Finds the mistakes that an alias has wherever it is used. Its caller might have made any of `let_names`.
pub(crate) fn check_alias(pack: &Pack, alias: AliasId, let_names: &dyn Fn(&str) -> bool, notes: &mut Notes) {
    let mut linker = Linker::new(pack, Place::Card, Setting::of(Place::Card, pack), notes);
    linker.callers_names = Some(let_names);
    linker.expanding.push(alias);
    linker.link(pack.aliases[alias].body.clone());
    linker.notes.problems.retain(|(problem, _)| problem.severity == Severity::Error);
}

struct Linker<'a> {
    pack: &'a Pack,
    notes: &'a mut Notes,
    script: Script,
    setting: Setting,
    numbers: Option<&'a Numbers>,
    lets: lets::Lets,
    aims: aims::Aims,
    keywords: keywords::Keywords,
    /// What the statement being linked has shown of itself.
    traits: Traits,
    /// Whether the filter being linked has used IT, and whether OUTER.
    reads_it: bool,
    reads_outer: bool,
    /// How many items follow the statement being linked in its scope.
    items_left: usize,
    /// For each statement.
    is_random: Vec<bool>,
    /// The first chosen selector of the outermost scope: its node, and itself if it can be asked beforehand.
    first_choice: Option<(usize, Option<Selector>)>,
    scopes: usize,
    loops: usize,
    nodes: usize,
    expanding: Vec<AliasId>,
    alias: Option<AliasId>,
    /// The words of statements that failed. One of them may have been meant to set a target or make a name.
    doubtful: Option<Vec<String>>,
    /// Set while an alias is checked by itself, with no caller to give it a place.
    callers_names: Option<&'a dyn Fn(&str) -> bool>,
    /// Nobody will read the problems, so none is worth a search for a near name.
    only_counts: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Traits {
    random: bool,
    /// It reads something that only the run sets, such as TARGET.
    needs_run: bool,
}

impl<'a> Linker<'a> {
    fn new(pack: &'a Pack, place: Place, setting: Setting, notes: &'a mut Notes) -> Self {
        Self {
            pack,
            notes,
            script: Script::blank(place),
            setting,
            lets: lets::Lets::default(),
            aims: aims::Aims::default(),
            keywords: keywords::Keywords::default(),
            traits: Traits::default(),
            numbers: None,
            reads_it: false,
            reads_outer: false,
            items_left: 0,
            is_random: Vec::new(),
            first_choice: None,
            scopes: 0,
            loops: 0,
            nodes: 0,
            expanding: Vec::new(),
            alias: None,
            doubtful: None,
            callers_names: None,
            only_counts: false,
        }
    }

    fn link(&mut self, items: Vec<syntax::Item>) {
        let mut expanded = Vec::with_capacity(items.len());
        self.expand(items, 0, &mut expanded);
        if self.nodes <= limits::SCRIPT_NODES {
            self.script.nodes.reserve_exact(expanded.len() + 1);
            self.script.statements.reserve_exact(expanded.len());
            self.script.text.reserve(16 * expanded.len());
            self.is_random.reserve(expanded.len());
            self.scope_body(&expanded, false);
        }
        self.push(Act::Return);
        if self.setting.in_pay {
            self.script.hands_on = self.lets.slots(0).collect();
        }
    }

    /// A slot of the run, for a number or for members of that sort.
    fn add_slot(&mut self, name: &str, sort: Option<Sort>) -> u32 {
        let slot = self.script.lets.len() as u32;
        self.script.lets.push(name.to_owned());
        self.script.groups.extend(sort.map(|sort| (slot, sort)));
        slot
    }

    fn take_names_of_pay(&mut self) {
        let Place::Script(origin) = self.script.place else { return };
        let Some(pay) = self.pack.usage_of(origin).and_then(|usage| usage.pay) else { return };
        let pay = &self.pack.scripts[pay];
        for &theirs in &pay.hands_on {
            let name = &pay.lets[theirs as usize];
            let slot = self.add_slot(name, pay.group_in(theirs));
            self.lets.push(name, slot);
        }
    }

    fn push(&mut self, act: Act) {
        let statement = self.script.statements.len() as u32;
        self.script.nodes.push(Node { act, statement, end: 0 });
    }

    /// Counts nodes, and says whether the script is still small enough.
    fn spend(&mut self, nodes: usize, at: Span) -> bool {
        if self.nodes <= limits::SCRIPT_NODES && self.nodes + nodes > limits::SCRIPT_NODES {
            let message = format!("a script has at most {} nodes, with its aliases expanded", limits::SCRIPT_NODES);
            self.notes.problems.push((Problem::new(at, message), self.expanding.last().copied()));
        }
        self.nodes += nodes;
        self.notes.nodes += nodes;
        self.nodes <= limits::SCRIPT_NODES
    }

    fn has_too_many_problems(&self) -> bool {
        self.notes.problems.len() > limits::DIAGNOSTICS
    }

    fn report(&mut self, mut problem: Problem) {
        if let Some(alias) = self.alias {
            problem.message += &format!(", in the alias {}", quoted(&self.pack.aliases[alias].about.id));
        }
        let repeats = |(last, _): &(Problem, _)| last.span == problem.span && last.message == problem.message;
        if !self.has_too_many_problems() && !self.notes.problems.last().is_some_and(repeats) {
            self.notes.problems.push((problem, self.alias));
        }
    }

    /// Reports something that would be right in another place.
    fn misplaced(&mut self, problem: Problem) {
        if self.callers_names.is_none() {
            self.report(problem);
        }
    }

    /// Reports something that an earlier statement should have set up, unless one that failed might have.
    fn unprepared(&mut self, problem: Problem) {
        if self.doubtful.is_none() {
            self.misplaced(problem);
        }
    }
}

impl Expr {
    /// Stands in for an expression whose mistake has been reported.
    const INVALID: Self = Self::Result;
}

impl Script {
    fn blank(place: Place) -> Self {
        let (nodes, code, text, statements, lets, keywords, deleted) = Default::default();
        let (opening_requirements, opening_question, groups, unpicked, hands_on, depth) = Default::default();
        Self {
            place,
            nodes,
            code,
            text,
            statements,
            source: None,
            lets,
            groups,
            unpicked,
            hands_on,
            depth,
            opening_requirements,
            opening_question,
            keywords,
            deleted,
        }
    }
}
