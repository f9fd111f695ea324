//! A checked script: the nodes that rules text reads, and that are lowered for the executor.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Lowered, Origin, Pack, ParsedTokenSet};
use crate::engine::base::{AliasId, CommandId, CounterId, ScriptId, TagId};
use crate::engine::language::{Arg, Base, Expr, Mention, Selector, Sets, Sort, Window};
use crate::formats::Span;

/// The tree of scopes, laid flat: each thing that opens is followed by its body, then by the node that ends it.
#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub place: Place,
    /// Always ends with [`Act::Return`].
    pub nodes: Vec<Node>,
    /// Empty, if the script has errors.
    pub code: Box<[Lowered]>,
    /// Token text that parses back to this script, with aliases expanded.
    pub text: String,
    pub statements: Vec<Written>,
    /// The string of the pack that it was read from, if it is one of the content's.
    pub source: Option<Span>,
    /// The LET names, by slot. UNTIL, UNPICKED and the options of a CHOOSEONE with a count have slots with no name.
    pub lets: Vec<String>,
    /// The slots that hold the members of a selector, in order.
    pub groups: Vec<(u32, Sort)>,
    /// That of UNPICKED, if it is read.
    pub unpicked: Option<u32>,
    /// For a `Pay`: the slots of its outermost scope, which become the first of the `Script`.
    pub hands_on: Vec<u32>,
    /// How deep its expressions nest.
    pub depth: u32,
    /// How many nodes at the start are opening requirements.
    pub opening_requirements: u32,
    pub opening_question: Option<Selector>,
    /// Where it uses an alias that has a `Text`, in order. None lies inside another.
    pub keywords: Box<[AliasUse]>,
    /// In one that was read from a save: the names that the content has lost since, each with its node, in order.
    pub deleted: Box<[(u32, String)]>,
}

/// Where a script stands, which decides the words that mean something in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A script that the host runs.
    Host,
    /// A card's script.
    Card,
    /// An entity's intent.
    Intent,
    /// A trigger of a status.
    Status(Window),
    /// A trigger of a card.
    CardTrigger(Window),
    /// A trigger of an entity or a rule.
    Trigger(Window),
    /// The script of that ability, or of that card if it has `Pay` or is played as a response.
    Script(Origin),
    /// The `Pay` of that card or ability.
    Pay(Origin),
}

impl Place {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn is_a_cards(self) -> bool {
        matches!(self, Self::Card | Self::Script(Origin::Card(_)))
    }

    /// Whether a card can have a script that was checked for it. Every word of a host's means the same in a card.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn suits_a_card(self) -> bool {
        matches!(self, Self::Host) || self.is_a_cards()
    }
}

/// The UNTIL that governs a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Until {
    pub window: Window,
    /// The first of two, which hold who was SELF and the UNTIL's number in the game.
    pub slot: u32,
}

/// How a statement was written.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub command: CommandId,
    /// Its part of [`Script::text`].
    pub text: Span,
    /// Its part of the text that the script was read from. That of an alias's statement is where the alias is used.
    pub source: Span,
    /// The parameter that each argument went to.
    pub roles: SmallVec<[u8; 8]>,
    pub node: u32,
}

/// One use of an alias, for rules text.
#[derive(Clone, Debug)]
pub(crate) struct AliasUse {
    pub alias: AliasId,
    /// What it was expanded to.
    pub nodes: Range<u32>,
    pub arguments: Vec<AliasArgument>,
}

#[derive(Clone, Debug)]
pub(crate) struct AliasArgument {
    pub value: AliasValue,
    /// Each node and parameter of which it became the whole argument.
    pub places: Vec<(u32, usize)>,
}

/// What an alias's argument means by itself.
#[derive(Clone, Debug)]
pub(crate) enum AliasValue {
    Amount(Expr),
    Things(Selector),
    Word(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub act: Act,
    /// Its place among [`Script::statements`], or that of the next statement if it is none itself.
    pub statement: u32,
    /// For a node that opens something, the node that ends it. For any other, the node that ends what it stands in.
    pub end: u32,
}

#[derive(Clone, Debug)]
pub(crate) enum Act {
    Call(Arc<Call>),
    SetTarget(Selector),
    Let(u32, Expr),
    /// LET, with a selector.
    Name(u32, Selector),
    As(Box<[TagId]>),
    Until(Until),
    ForTheRun,
    Prompt(Arc<str>),
    Modify(Expr),
    Cancel,
    Require(Expr),
    Spend(Expr, CounterId),
    /// `requirements` counts those straight after it that can be checked beforehand.
    May {
        requirements: u32,
    },
    Else,
    /// Only scopes follow, up to `end`.
    ChooseOne,
    /// CHOOSEONE with a count. From that slot on, each option has one that says whether it is picked.
    ChooseSome(Expr, u32),
    Reset,
    Finish,
    /// Ended by `Close`. One that is not `written` holds what stands before a RESET. `requirements` counts the leading
    /// ones that can be checked beforehand.
    Open {
        written: bool,
        requirements: u32,
    },
    Close,
    /// These four are ended by `Again`.
    While(Expr),
    Repeat(Expr),
    ForEach(Selector),
    By(Selector),
    /// Starts the next pass of the loop at that node.
    Again(u32),
    /// Ended by `Return`. What it does not keep comes from the window.
    Delay {
        window: Window,
        keeps_target: bool,
        keeps_selection: bool,
    },
    /// Ended by `Return`.
    Grant,
    Return,
}

/// A statement of a registered command.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub command: CommandId,
    pub recipients: Recipients,
    /// One for each parameter.
    pub arguments: Box<[Arg]>,
    /// The amounts that are not constant, to be worked out for each recipient.
    pub amounts: Box<[Expr]>,
    /// The entities or cards that a parameter names.
    pub things: Option<Selector>,
    pub sets: Option<Sets>,
    pub has_result: bool,
    pub dead_too: bool,
    pub until: Option<Until>,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Recipients {
    /// The command runs once, for nobody in particular.
    None,
    Each(Selector),
    /// The first of them that is alive.
    Chooser(Selector),
}

impl Script {
    /// Roughly what it takes, going by its text. No letter of that makes more than a node.
    pub fn bytes(&self) -> usize {
        self.text.len() * size_of::<Node>()
    }

    /// The sort of the members in a slot, unless it holds a number.
    pub fn group_in(&self, slot: u32) -> Option<Sort> {
        self.groups.binary_search_by_key(&slot, |(slot, _)| *slot).ok().map(|place| self.groups[place].1)
    }

    pub fn statement_text(&self, statement: u32) -> Option<&str> {
        self.statements.get(statement as usize).map(|written| &self.text[written.text.range()])
    }
}

impl Recipients {
    #[inline]
    pub fn selector(&self) -> Option<&Selector> {
        match self {
            Self::None => None,
            Self::Each(selector) | Self::Chooser(selector) => Some(selector),
        }
    }
}

/// A script that a game holds on to. Those of the content go by number, so that running one touches no shared count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ScriptRef {
    Content(ScriptId),
    Host(ParsedTokenSet),
}

impl ScriptRef {
    #[inline]
    pub fn get<'a>(&'a self, pack: &'a Pack) -> &'a Script {
        self.borrowed(pack).script
    }

    #[inline]
    pub fn borrowed<'a>(&'a self, pack: &'a Pack) -> BorrowedScript<'a> {
        match self {
            Self::Content(id) => BorrowedScript::of_content(pack, *id),
            Self::Host(parsed) => BorrowedScript::of_host(parsed),
        }
    }
}

/// A script that has been looked up, and can become a [`ScriptRef`] again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BorrowedScript<'a> {
    pub script: &'a Script,
    /// What a cause says of it, which for the host's is the empty script.
    pub id: ScriptId,
    host: Option<&'a ParsedTokenSet>,
}

impl<'a> BorrowedScript<'a> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of_content(pack: &'a Pack, id: ScriptId) -> Self {
        Self { script: &pack.scripts[id], id, host: None }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of_host(parsed: &'a ParsedTokenSet) -> Self {
        Self { script: parsed.script(), id: ScriptId::EMPTY, host: Some(parsed) }
    }

    #[inline(never)]
    pub fn hold(&self) -> ScriptRef {
        self.host.map_or(ScriptRef::Content(self.id), |parsed| ScriptRef::Host(parsed.clone()))
    }
}

impl Act {
    /// Whether a body follows, up to the node's `end`.
    pub fn opens(&self) -> bool {
        matches!(
            self,
            Self::Open { .. }
                | Self::While(_)
                | Self::Repeat(_)
                | Self::ForEach(_)
                | Self::By(_)
                | Self::Delay { .. }
                | Self::Grant
        )
    }

    /// Its expressions, and the selectors that it names outside them.
    fn operands(&self) -> (&[Expr], [Option<&Selector>; 2]) {
        match self {
            Self::Call(call) => (&call.amounts, [call.things.as_ref(), call.recipients.selector()]),
            Self::SetTarget(selector) | Self::Name(_, selector) | Self::ForEach(selector) | Self::By(selector) => {
                (&[], [Some(selector), None])
            }
            Self::Let(_, it)
            | Self::Modify(it)
            | Self::Require(it)
            | Self::Spend(it, _)
            | Self::Repeat(it)
            | Self::While(it)
            | Self::ChooseSome(it, _) => (std::slice::from_ref(it), [None, None]),
            Self::As(_)
            | Self::Until(_)
            | Self::ForTheRun
            | Self::Prompt(_)
            | Self::Cancel
            | Self::May { .. }
            | Self::Else
            | Self::ChooseOne
            | Self::Reset
            | Self::Finish
            | Self::Open { .. }
            | Self::Close
            | Self::Again(_)
            | Self::Delay { .. }
            | Self::Grant
            | Self::Return => (&[], [None, None]),
        }
    }

    /// Those that it names itself, outside its expressions.
    pub fn selectors(&self) -> impl Iterator<Item = &Selector> {
        self.operands().1.into_iter().flatten()
    }

    /// Like [`Expr::mentions`].
    pub fn mentions(&self, is_one: &dyn Fn(Mention<'_>) -> bool) -> bool {
        self.operands().0.iter().any(|it| it.mentions(is_one)) || self.selectors().any(|it| it.mentions(is_one))
    }

    /// Whether a roll or an answer, now or earlier, may decide whom it names.
    pub fn may_aim_by_chance(&self) -> bool {
        let may_vary =
            |it: Mention<'_>| matches!(it, Mention::Base(Base::Random(_) | Base::Function(..) | Base::Game(..)));
        let picks_targets = matches!(self, Self::Call(call) if call.sets == Some(Sets::Target));
        picks_targets || self.mentions(&may_vary) || self.selectors().any(|it| it.filter.is_some())
    }

    /// Whether it may ask a question. Of a game's own commands, only those that say who chooses are known to.
    pub fn asks(&self) -> bool {
        let chooses =
            |call: &Call| matches!(call.recipients, Recipients::Chooser(_)) || call.sets == Some(Sets::Target);
        matches!(self, Self::May { .. } | Self::ChooseOne | Self::ChooseSome(..))
            || matches!(self, Self::Call(call) if chooses(call))
            || self.selectors().any(|selector| selector.question().is_some())
    }

    pub fn ends(&self) -> bool {
        matches!(self, Self::Close | Self::Again(_) | Self::Return)
    }
}
