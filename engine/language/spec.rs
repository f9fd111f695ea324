//! How a command describes itself, for checking, rules text, the reference and fuzzing.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use crate::engine::base::name::{is_name, title};
use crate::engine::language::template::has_stray_name;
use crate::engine::language::{Param, ParamKind, Window, Wording};

/// A command's names, parameters, recipients and help.
///
/// ```
/// use cardscript::command::{ActsOn, Next, Op, Param, Spec};
/// use cardscript::Content;
///
/// let smite = Spec::new("SMITE")
///     .param(Param::amount("n"))
///     .acts_on(ActsOn::Target)
///     .help("Takes twice n health.")
///     .handler(|cx| Next::Last(Op::lose_health(cx.who(), cx.amount(0) + cx.amount(0))));
/// let content = Content::builder().command(smite).load_text("")?;
/// assert!(content.parse("[SMITE: FOE]").is_err());
/// # Ok::<(), cardscript::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Spec {
    names: Vec<String>,
    params: Vec<Param>,
    pub(crate) acts_on: ActsOn,
    pub(crate) cards_too: bool,
    pub(crate) dead_too: bool,
    pub(crate) narrows: bool,
    pub(crate) is_random: bool,
    pub(crate) steers_moves: bool,
    pub(crate) places_cards: bool,
    pub(crate) aims_cards: bool,
    pub(crate) sets: Option<Sets>,
    pub(crate) needs: Option<Needs>,
    result: Option<String>,
    help: String,
    text: Option<Text>,
    cases: Vec<Case>,
    pub(crate) sayings: Vec<String>,
    pub(crate) windows: &'static [Window],
}

#[derive(Clone)]
enum Text {
    Template(String),
    Chosen(Arc<dyn Fn(&Wording) -> String + Send + Sync>),
}

/// A template for only some statements.
#[derive(Clone, Debug)]
struct Case {
    name: &'static str,
    applies: fn(&Wording) -> bool,
    template: String,
}

/// A template, and what tells it from the command's others in the id of its message.
pub(crate) struct Template<'a> {
    pub case: Cow<'a, str>,
    pub text: Cow<'a, str>,
}

fn trimmed(template: &str) -> &str {
    template.trim().trim_end_matches('.')
}

/// Whom a command acts on. All but `Nothing` and `Selection` add a last, optional parameter `who`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ActsOn {
    /// It runs once.
    Nothing,
    /// On `who`, or else on SELF.
    Me,
    /// On `who`, or else on the target, which the script must have set.
    Target,
    /// Like `Target`, but with no target set it acts on FOE, except in a trigger.
    TargetOrFoe,
    /// Like `Target`, but with no target set it acts on SELF, except in a trigger.
    TargetOrMe,
    /// On the first of `who` that is alive, or else on SELF. With nobody, it does not run and gathers nothing.
    Chooser,
    /// On each selected card.
    Selection,
}

/// The selector that a statement leaves holding what its operations made, drew or picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sets {
    /// `CARDS`.
    Selection,
    /// `CARDS`, as cards that are in no zone yet. `check` warns if nothing then [places](Spec::places_cards) them.
    NewCards,
    /// `DRAWN`.
    Drawn,
    /// `SUMMONED`.
    Summoned,
    /// `TARGET`.
    Target,
}

impl Sets {
    pub(crate) fn is_entities(self) -> bool {
        matches!(self, Self::Summoned | Self::Target)
    }

    pub(crate) fn is_selection(self) -> bool {
        matches!(self, Self::Selection | Self::NewCards)
    }
}

/// The only place where a command means something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needs {
    /// A status's trigger.
    Status,
    /// A trigger on a before-window.
    BeforeWindow,
    /// A trigger or a response on one of these windows.
    Windows(&'static [Window]),
    /// Where there is a TARGET.
    Target,
}

impl Spec {
    /// A command with no parameters, which runs once.
    pub fn new(name: &str) -> Self {
        Self {
            names: vec![name.to_uppercase()],
            params: Vec::new(),
            acts_on: ActsOn::Nothing,
            cards_too: false,
            dead_too: false,
            narrows: false,
            is_random: false,
            steers_moves: false,
            places_cards: false,
            aims_cards: false,
            sets: None,
            needs: None,
            result: None,
            help: String::new(),
            text: None,
            cases: Vec::new(),
            sayings: Vec::new(),
            windows: &[],
        }
    }

    /// Gives it another name.
    pub fn also(mut self, name: &str) -> Self {
        self.names.push(name.to_uppercase());
        self
    }

    /// Adds a parameter. Where the first two are an amount and a name, scripts may write either first.
    pub fn param(mut self, param: Param) -> Self {
        self.params.push(param);
        self
    }

    /// Says whom it acts on.
    pub fn acts_on(self, acts_on: ActsOn) -> Self {
        Self { acts_on, ..self }
    }

    /// Lets `who` be cards as well as entities.
    pub fn cards_too(self) -> Self {
        Self { cards_too: true, ..self }
    }

    /// Runs it for dead recipients too, which are otherwise passed over.
    pub fn dead_too(self) -> Self {
        Self { dead_too: true, ..self }
    }

    /// Says that it sets the selection to some of the cards that it had. The rest become `UNPICKED`.
    pub fn narrows(self) -> Self {
        Self { narrows: true, ..self.sets(Sets::Selection) }
    }

    /// Says that chance decides what it does, so that it cannot be part of a `Pay`.
    pub fn at_random(self) -> Self {
        Self { is_random: true, ..self }
    }

    /// In IncomingMove, makes it act on the card that is about to move, in place of the selection.
    pub fn steers_moves(self) -> Self {
        Self { steers_moves: true, ..self }
    }

    /// Says that it puts the selected cards in a zone, or to some other use.
    pub fn places_cards(self) -> Self {
        Self { places_cards: true, ..self }
    }

    /// Says that it aims cards at the target, as [`Op::play`](crate::command::Op::play) does, so that `check` does not
    /// take that target for unused.
    pub fn aims_cards(self) -> Self {
        Self { aims_cards: true, ..self }
    }

    /// Says which selector it sets.
    pub fn sets(self, sets: Sets) -> Self {
        Self { sets: Some(sets), ..self }
    }

    /// Makes it an error anywhere else.
    pub fn needs(self, needs: Needs) -> Self {
        Self { needs: Some(needs), ..self }
    }

    /// Makes it set `RESULT`, and says what that counts.
    pub fn result(self, what: &str) -> Self {
        Self { result: Some(what.to_owned()), ..self }
    }

    /// Says what it does, for the reference.
    pub fn help(self, help: &str) -> Self {
        Self { help: help.to_owned(), ..self }
    }

    /// Gives its rules text: a clause that starts with its verb, such as `"Deal {n damage} {to who}"`.
    ///
    /// `{name}` stands for that parameter's argument, and `{selected}` for the selected cards. The manual's page on
    /// rules text lists the other forms. With no text, it reads as its name and its arguments.
    pub fn text(self, template: &str) -> Self {
        Self { text: Some(Text::Template(trimmed(template).to_owned())), ..self }
    }

    /// Gives another template for the statements that it applies to. The first that does is used, and else that of
    /// [`Spec::text`]. Translators know it by its name.
    pub fn text_if(mut self, name: &'static str, applies: fn(&Wording) -> bool, template: &str) -> Self {
        self.cases.push(Case { name, applies, template: trimmed(template).to_owned() });
        self
    }

    /// Like [`Spec::text`], with a template that is made for each statement. Translators are given only those that
    /// the pack's scripts come to, so prefer [`Spec::text_if`] where the templates are few.
    pub fn text_with<T: Into<String>>(self, template: impl Fn(&Wording) -> T + Send + Sync + 'static) -> Self {
        Self { text: Some(Text::Chosen(Arc::new(move |wording| template(wording).into()))), ..self }
    }

    /// Lists for translators the English of a prompt, an option or an error that its handler may give.
    pub fn says(mut self, words: &str) -> Self {
        self.sayings.push(words.to_owned());
        self
    }

    /// Names the before-windows that its first amount goes through, so that live rules text shows what they make of it.
    pub fn passes_through(self, windows: &'static [Window]) -> Self {
        Self { windows, ..self }
    }

    pub(crate) fn template(&self, wording: &Wording) -> Template<'_> {
        let (case, text) = match (self.cases.iter().find(|case| (case.applies)(wording)), &self.text) {
            (Some(case), _) => (case.name.into(), case.template.as_str().into()),
            (None, Some(Text::Template(template))) => ("".into(), template.into()),
            (None, Some(Text::Chosen(choose))) => {
                let template = trimmed(&choose(wording)).to_owned();
                (format!("{:08x}", crc32fast::hash(template.as_bytes())).into(), template.into())
            }
            (None, None) => Default::default(),
        };
        self.or_made_up(Template { case, text })
    }

    /// All but those of [`Spec::text_with`].
    pub(crate) fn templates(&self) -> impl Iterator<Item = Template<'_>> {
        let usual = match &self.text {
            Some(Text::Template(template)) => Some(("", template.as_str())),
            Some(Text::Chosen(_)) => None,
            None => Some(("", "")),
        };
        let all = usual.into_iter().chain(self.cases.iter().map(|case| (case.name, case.template.as_str())));
        all.map(|(case, text)| self.or_made_up(Template { case: case.into(), text: text.into() }))
    }

    /// A command with no text reads as its name, then its arguments.
    fn or_made_up<'a>(&self, template: Template<'a>) -> Template<'a> {
        if !template.text.is_empty() {
            return template;
        }
        let mut text = title(&self.name().to_lowercase());
        if self.acts_on == ActsOn::Selection {
            text += " {selected}";
        }
        for param in &self.params {
            text += &format!(" {{{}{}}}", if param.name() == "who" { "on " } else { "" }, param.name());
        }
        Template { text: text.into(), ..template }
    }

    /// Its main name.
    pub fn name(&self) -> &str {
        &self.names[0]
    }

    /// All its names, the main one first.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Its parameters. Once it is registered, `who` is among them.
    pub fn params(&self) -> &[Param] {
        &self.params
    }

    /// Whom it acts on.
    pub fn recipients(&self) -> ActsOn {
        self.acts_on
    }

    /// What it does.
    pub fn summary(&self) -> &str {
        &self.help
    }

    /// What `RESULT` counts after it, if it sets that.
    pub fn result_summary(&self) -> Option<&str> {
        self.result.as_deref()
    }

    /// How it is written, such as `[DAMAGE: n [who]]`.
    pub fn usage(&self) -> String {
        self.usage_as(self.name())
    }

    pub(crate) fn usage_as(&self, name: &str) -> String {
        let params: Vec<_> = self.params.iter().map(Param::to_string).collect();
        format!("[{}{}{}]", name.to_uppercase(), if params.is_empty() { "" } else { ": " }, params.join(" "))
    }

    pub(crate) fn takes_who(&self) -> bool {
        !matches!(self.acts_on, ActsOn::Nothing | ActsOn::Selection)
    }

    pub(super) fn has_text(&self) -> bool {
        self.text.is_some() || !self.cases.is_empty()
    }

    pub(super) fn with_who(self) -> Self {
        let kind = if self.cards_too { ParamKind::Things } else { ParamKind::Entities };
        if self.takes_who() { self.param(Param::new("who", kind).optional()) } else { self }
    }

    pub(super) fn mistake(&self) -> Option<&'static str> {
        let selectors = self.params.iter().filter(|param| param.kind().is_selector()).count();
        let signal = self.params.iter().position(|param| param.kind() == ParamKind::Signal);
        if !self.names.iter().all(|name| is_name(name)) {
            Some("a name is letters, digits and `_`, and does not start with a digit")
        } else if selectors > 1 + usize::from(self.takes_who()) {
            Some("a command takes at most one selector besides `who`")
        } else if signal.is_some_and(|at| at + 1 < self.params.len()) {
            Some("nothing can follow a signal's values")
        } else if self.params.iter().any(|param| param.kind() == ParamKind::AmountOrThings) && self.name() != "LET" {
            Some("only LET takes an amount or a selector")
        } else if self.params.len() > 16 {
            Some("a command has at most 16 parameters")
        } else if (1..self.params.len())
            .any(|at| self.params[..at].iter().any(|it| it.name() == self.params[at].name()))
        {
            Some("two of its parameters have one name")
        } else if self.has_text() && self.templates().any(|template| has_stray_name(&template.text, &self.params)) {
            Some("its text has a brace that is unmatched, or that names none of its parameters")
        } else {
            None
        }
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if let Self::Template(template) = self { template } else { "…" })
    }
}
