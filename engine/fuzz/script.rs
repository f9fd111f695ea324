//! Valid scripts: each tape becomes a statement that fits what came before it. The linker has the last word, so that
//! its rarer rules need not be known here.

use proptest::collection::vec;
use proptest::prelude::Strategy;

use super::tape::{Tape, tapes};
use crate::engine::base::AliasId;
use crate::engine::compile::link::{self, Expected, Notes, Setting, Target};
use crate::engine::language::{ActsOn, BoundCommand, Keyword, Meaning, Needs, ParamKind, Sets, Sort, Spec, Window};
use crate::engine::model::{Content, ParsedTokenSet, Place};

/// Scripts for a place, made of the content's commands, values, aliases and names. They shrink to few and plain
/// statements.
pub fn scripts(content: &Content, place: Place) -> impl Strategy<Value = ParsedTokenSet> + use<> {
    let content = content.clone();
    token_text(&content, place).prop_filter_map("it does not parse", move |text| content.parse_for(place, &text).ok())
}

/// The text of [`scripts`], before it is parsed.
pub fn token_text(content: &Content, place: Place) -> impl Strategy<Value = String> + use<> {
    let content = content.clone();
    statements().prop_map(move |statements| write(&content, place, Setting::of(place, &content.pack), statements))
}

pub(super) fn statements() -> impl Strategy<Value = Vec<Tape>> {
    vec(tapes(), 0..10)
}

/// It leaves out the statements that the linker refuses.
pub(super) fn write(content: &Content, place: Place, setting: Setting, mut statements: Vec<Tape>) -> String {
    let valid = |statements: &[Tape]| {
        let (text, mut notes) = (draft(content, place, setting, statements), Notes::default());
        link::script_in(&content.pack, &text, place, setting, None, &mut notes);
        (!notes.has_errors()).then_some(text)
    };
    let mut sound = 0;
    loop {
        if let Some(text) = valid(&statements) {
            return text;
        }
        sound += (sound + 1..statements.len()).take_while(|&count| valid(&statements[..count]).is_some()).count();
        statements.remove(sound);
    }
}

fn draft(content: &Content, place: Place, setting: Setting, statements: &[Tape]) -> String {
    let mut writer = ArgumentWriter::new(content, setting, Tape::default());
    if let Place::Script(origin) = place
        && let Some(pay) = content.pack.usage_of(origin).and_then(|usage| usage.pay)
    {
        let pay = &content.pack.scripts[pay];
        let names = pay.lets.iter().zip(0..).filter(|(name, _)| !name.is_empty());
        writer.lets.extend(names.map(|(name, slot)| (name.clone(), pay.group_in(slot))));
    }
    let mut draft = Draft { scope: OpenScope::at(&writer), outer: Vec::new(), text: String::new(), writer };
    for tape in statements {
        draft.writer.tape = tape.clone();
        draft.item();
    }
    while draft.close() {}
    draft.finish_options();
    draft.text
}

/// Writes arguments with the words that mean something at one point of a script.
pub(super) struct ArgumentWriter<'a> {
    pub content: &'a Content,
    pub setting: Setting,
    /// Each with its sort, if it names a selector.
    pub lets: Vec<(String, Option<Sort>)>,
    pub tape: Tape,
}

struct Draft<'a> {
    writer: ArgumentWriter<'a>,
    text: String,
    scope: OpenScope,
    outer: Vec<OpenScope>,
}

struct OpenScope {
    outside: Setting,
    lets: usize,
    /// The setting at its first DELAY or GRANT, since nothing after that outlasts the scope.
    deferred: Option<Setting>,
    /// How many options have followed its CHOOSEONE.
    options: Option<usize>,
}

impl OpenScope {
    fn at(writer: &ArgumentWriter<'_>) -> Self {
        Self { outside: writer.setting, lets: writer.lets.len(), deferred: None, options: None }
    }
}

impl Draft<'_> {
    fn item(&mut self) {
        const CLOSES: usize = 7;
        const BRACKETS: usize = CLOSES + 5;
        let content = self.writer.content;
        let (commands, aliases) = (&content.pack.registry.commands, content.all::<AliasId>());
        let choice = self.writer.tape.below(BRACKETS + commands.len() + aliases.len());
        if choice < CLOSES {
            self.close();
            return;
        } else if choice < BRACKETS || self.scope.options.is_some() {
            self.open();
        }
        let Some(choice) = choice.checked_sub(BRACKETS) else { return };
        let Some((id, entry)) = commands.iter().nth(choice) else {
            return self.alias(aliases[choice - commands.len()]);
        };
        let is_free = |name: &&String| commands.find(name) == Some(id) && content.find::<AliasId>(name).is_none();
        if let Some(name) = self.writer.tape.pick(entry.spec.names().iter().filter(is_free)) {
            self.statement(name, entry);
        }
    }

    fn open(&mut self) {
        self.scope.options = self.scope.options.map(|options| options + 1);
        self.outer.push(std::mem::replace(&mut self.scope, OpenScope::at(&self.writer)));
        self.text.push('<');
    }

    fn close(&mut self) -> bool {
        let Some(outer) = self.outer.pop() else { return false };
        self.finish_options();
        self.restore();
        self.scope = outer;
        self.text.push('>');
        true
    }

    /// With fewer than two options, CHOOSEONE would not ask.
    fn finish_options(&mut self) {
        self.text += &"<>".repeat(self.scope.options.map_or(0, |options| 2_usize.saturating_sub(options)));
    }

    fn restore(&mut self) {
        self.writer.setting = self.scope.outside.after(self.scope.deferred.unwrap_or(self.writer.setting));
        self.writer.lets.truncate(self.scope.lets);
    }

    /// Only the linker knows what an alias's parameters take, and a scope of its own keeps what it sets from leaking.
    fn alias(&mut self, alias: AliasId) {
        let content = self.writer.content;
        let mut argument = |_| {
            let kinds = [ParamKind::Amount, ParamKind::Amount, ParamKind::Things, ParamKind::Status];
            let kind = self.writer.tape.among(kinds);
            self.writer.argument(kind, true).unwrap_or_else(|| "1".to_owned())
        };
        let arguments: Vec<_> = content.pack.aliases[alias].parameters.iter().map(&mut argument).collect();
        self.text += &format!("<{}>", written(content.about(alias).id(), &arguments));
    }

    /// It writes nothing if the command means nothing here, or the content lacks what it takes.
    fn statement(&mut self, name: &str, BoundCommand { spec, meaning }: &BoundCommand) -> Option<()> {
        let setting = self.writer.setting;
        let arguments = match (spec.needs, meaning) {
            (Some(Needs::Status), _) if !setting.in_status => return None,
            (Some(Needs::BeforeWindow), _) if !setting.before_window => return None,
            (Some(Needs::Windows(windows)), _) if !setting.is_only_in(windows) => return None,
            (Some(Needs::Target), _) if setting.target == Target::None => return None,
            (_, Meaning::Keyword(keyword)) => self.keyword(*keyword, spec)?,
            (_, Meaning::Basic(_) | Meaning::Handler(_)) => self.writer.call(spec)?,
            (_, Meaning::Requirement(_)) => self.writer.requirement(spec)?,
        };
        self.text += &written(name, &arguments);
        Some(())
    }

    fn keyword(&mut self, keyword: Keyword, spec: &Spec) -> Option<Vec<String>> {
        let (pack, before) = (&*self.writer.content.pack, self.writer.setting);
        let writer = &mut self.writer;
        match keyword {
            Keyword::SetTarget | Keyword::ForEach => {
                let sort = if keyword == Keyword::ForEach { writer.sort() } else { Sort::Entities };
                let selector = writer.whole_selector(sort);
                if sort == Sort::Entities {
                    (writer.setting.target, writer.setting.original) = (Target::Set, true);
                }
                return Some(vec![selector]);
            }
            Keyword::Let => {
                let is_free = |name: &String| pack.counters.find(name).is_none() && pack.zones.find(name).is_none();
                let name = (writer.lets.len()..).map(|number| format!("v{number}")).find(is_free)?;
                let sort = writer.tape.one_in(3).then(|| writer.sort());
                let value = if let Some(sort) = sort { writer.whole_selector(sort) } else { writer.amount() };
                writer.lets.push((name.clone(), sort));
                return Some(vec![name, value]);
            }
            Keyword::Delay => {
                let window = writer.window();
                writer.setting = before.in_window(window, pack);
                self.scope.deferred.get_or_insert(before);
                return Some(vec![writer.content.window_name(window).to_owned()]);
            }
            Keyword::Until => {
                let window = writer.window();
                return Some(vec![writer.content.window_name(window).to_owned()]);
            }
            Keyword::Grant => {
                writer.setting = Setting { first_let: writer.lets.len(), ..Setting::of(Place::Card, pack) };
                self.scope.deferred.get_or_insert(before);
            }
            Keyword::Else => {
                if !self.text.ends_with('>') && !self.close() || self.scope.options.is_some() {
                    return None;
                }
                self.open();
            }
            Keyword::ChooseOne => self.scope.options = Some(0),
            Keyword::Reset => {
                self.restore();
                self.scope = OpenScope::at(&self.writer);
            }
            Keyword::As
            | Keyword::Modify
            | Keyword::Reduce
            | Keyword::Cancel
            | Keyword::Requires
            | Keyword::RequiresAtLeast
            | Keyword::IfTarget
            | Keyword::Chance
            | Keyword::Spend
            | Keyword::May
            | Keyword::Repeat
            | Keyword::By
            | Keyword::Prompt
            | Keyword::ForTheRun
            | Keyword::While
            | Keyword::Finish => {}
        }
        self.writer.arguments(spec)
    }
}

fn written(command: &str, arguments: &[String]) -> String {
    format!("[{command}{}{}]", if arguments.is_empty() { "" } else { ": " }, arguments.join(" "))
}

impl<'a> ArgumentWriter<'a> {
    pub fn new(content: &'a Content, setting: Setting, tape: Tape) -> Self {
        Self { content, setting, lets: Vec::new(), tape }
    }

    pub fn name(&mut self, expected: Expected) -> Option<&'a str> {
        self.tape.pick(expected.names(&self.content.pack))
    }

    /// Any that a trigger or a DELAY can wait for.
    pub fn window(&mut self) -> Window {
        let built_in = Window::BUILT_IN.iter().map(|(window, _)| *window).filter(|&it| it != Window::Activated);
        self.tape.pick(built_in.chain(self.content.all().into_iter().map(Window::Event))).unwrap_or(Window::Hit)
    }

    fn call(&mut self, spec: &Spec) -> Option<Vec<String>> {
        let aimed = self.setting.target == Target::Set;
        let needs_who = match spec.acts_on {
            ActsOn::Target => !aimed,
            ActsOn::TargetOrFoe | ActsOn::TargetOrMe => !aimed && !self.setting.has_defaults(),
            _ => false,
        };
        let has_who = spec.takes_who() && (needs_who || self.tape.one_in(2));
        let on_cards = spec.acts_on == ActsOn::Selection || has_who && spec.cards_too && self.tape.one_in(4);
        let sort = if on_cards { Sort::Cards } else { Sort::Entities };
        let who = has_who.then(|| self.whole_selector(sort));
        self.setting.it = (spec.acts_on != ActsOn::Nothing).then_some(sort);
        let arguments = self.arguments(spec);
        self.setting.it = None;
        let arguments = arguments?.into_iter().chain(who).collect();
        self.setting.drawn |= spec.sets == Some(Sets::Drawn);
        self.setting.summoned |= spec.sets == Some(Sets::Summoned);
        self.setting.picked |= spec.narrows;
        Some(arguments)
    }

    /// All but `who`.
    fn arguments(&mut self, spec: &Spec) -> Option<Vec<String>> {
        let params = &spec.params()[..spec.params().len() - usize::from(spec.takes_who())];
        let mut arguments = Vec::new();
        for (place, param) in params.iter().enumerate() {
            // Left out, it could take the argument of a later parameter.
            let is_last = params[place..].iter().all(|later| later.is_optional());
            if is_last && !self.tape.one_in(2) {
                break;
            }
            let link = arguments.first().and_then(|it: &String| self.content.pack.links.find(it));
            arguments.push(match link.filter(|_| param.kind() == ParamKind::Things) {
                Some(link) => self.whole_selector(self.content.pack.links[link].holds),
                None => self.argument(param.kind(), params.len() > 1)?,
            });
        }
        Some(arguments)
    }

    /// Among others, an amount that is a bare name could be taken for the name.
    pub fn argument(&mut self, kind: ParamKind, among_others: bool) -> Option<String> {
        Some(match kind {
            ParamKind::Amount => match self.amount() {
                name if among_others && crate::engine::base::name::is_name(&name) => format!("({name})"),
                amount => amount,
            },
            ParamKind::CounterOrIntensity if self.setting.before_window && self.tape.one_in(2) => "INTENSITY".into(),
            ParamKind::Counter | ParamKind::CounterOrHealth | ParamKind::CounterOrIntensity => {
                self.counter(self.setting.it.unwrap_or(Sort::Entities), kind != ParamKind::Counter)?.into()
            }
            ParamKind::Keyword(words) => self.tape.pick(words)?.to_string(),
            ParamKind::Word => "shop".into(),
            ParamKind::Text => "\"Which?\"".into(),
            ParamKind::Intent => format!("{:?}", self.tape.pick(&self.content.pack.intents)?),
            ParamKind::Values => {
                let content = self.content;
                content
                    .about(self.tape.pick(content.all().into_iter().filter(|&it| !content.values(it).is_empty()))?)
                    .id()
                    .into()
            }
            ParamKind::Tags if self.tape.one_in(4) => [self.name(Expected::Tag)?, self.name(Expected::Tag)?].join(" "),
            ParamKind::Signal if self.tape.one_in(2) => format!("ping \"a text\" {}", self.amount()),
            ParamKind::Signal => "ping".into(),
            ParamKind::Test if self.setting.target == Target::None => return None,
            ParamKind::Test => format!("{}{}", self.tape.among(["", "NOT "]), self.quality(Sort::Entities)),
            ParamKind::Entities => self.whole_selector(Sort::Entities),
            ParamKind::Cards => self.whole_selector(Sort::Cards),
            ParamKind::Things => {
                let sort = self.sort();
                self.whole_selector(sort)
            }
            named => self.name(named.expected()?)?.into(),
        })
    }
}
