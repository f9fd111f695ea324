//! Selectors with every name resolved, and the tables of their words.

use super::words::{Prerequisite, find};
use super::{Expr, Given, Mention};
use crate::engine::base::{LinkId, SelectorId, ZoneId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Selector {
    pub base: Base,
    pub filter: Option<Box<Expr>>,
    pub sort: Sort,
    /// Whether it is random or reads IT, so that a filter around it must work it out again for each member.
    pub varies: bool,
}

/// Whether a selector gives entities or cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Entities,
    Cards,
}

/// What a selector gives before its filter.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Base {
    Known(Known),
    All(Team),
    Random(Team),
    Chosen(Team, QuestionKey),
    Found(Found),
    /// A shared zone has TABLE as its owner, whoever was written.
    Zone(Box<Selector>, ZoneId),
    Related(Box<Selector>, Relation),
    Function(SelectorFunction, Box<Operands>),
    /// One that the game registered.
    Game(SelectorId, Box<[Given]>),
}

/// Members that a run has at hand, with no search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Known {
    Me,
    Target,
    Original,
    Source,
    Leader,
    Summoned,
    It,
    This,
    Card,
    Selection,
    Drawn,
    Outer,
    Active,
    Table,
}

/// Members that have to be looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Found {
    AllPlayers,
    Fallen,
    /// A LET name, by its slot in the run.
    Named(u32),
    /// It has a slot too.
    Unpicked(u32),
}

/// What a word after a dot gives for the members before it, each only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Owner,
    /// The card that summoned it.
    Card,
    Leader,
    NextPlayer,
    PreviousPlayer,
    Owned,
    Link(LinkId),
}

/// With the sort that it follows, the sort that it gives, and whether by itself it follows SELF.
type RelationRow = (Relation, Sort, Sort, bool);

pub(crate) const RELATIONS: &[(&str, RelationRow)] = &[
    ("OWNER", (Relation::Owner, Sort::Cards, Sort::Entities, false)),
    ("CARD", (Relation::Card, Sort::Entities, Sort::Cards, false)),
    ("LEADER", (Relation::Leader, Sort::Entities, Sort::Entities, false)),
    ("NEXTPLAYER", (Relation::NextPlayer, Sort::Entities, Sort::Entities, true)),
    ("PREVIOUSPLAYER", (Relation::PreviousPlayer, Sort::Entities, Sort::Entities, true)),
    ("OWNED", (Relation::Owned, Sort::Entities, Sort::Cards, true)),
];

/// Whom a selector looks at, seen from SELF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Team {
    Foes,
    Allies,
    Everyone,
}

/// A hash of a chosen selector's text. It is the same in a card and in its grants, which share answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct QuestionKey(pub u64);

/// A word that is a selector by itself.
pub(crate) struct SelectorWord {
    /// A chosen one has no key yet, and UNPICKED no slot.
    pub base: Base,
    /// IT and OUTER have the sort of the members that they stand for.
    pub sort: Option<Sort>,
    pub needs: Option<Prerequisite>,
}

#[rustfmt::skip]
const SELECTORS: &[(&str, SelectorWord)] = {
    use Base::{All, Chosen, Random};
    use Prerequisite as Needs;
    const ENTITIES: Option<Sort> = Some(Sort::Entities);
    const CARDS: Option<Sort> = Some(Sort::Cards);
    const NO_KEY: QuestionKey = QuestionKey(0);
    const fn word(base: Base, sort: Option<Sort>, needs: Option<Needs>) -> SelectorWord {
        SelectorWord { base, sort, needs }
    }
    &[
        ("SELF",       word(Base::Known(Known::Me),         ENTITIES, None)),
        ("TARGET",     word(Base::Known(Known::Target),     ENTITIES, Some(Needs::Target))),
        ("ORIGINAL",   word(Base::Known(Known::Original),   ENTITIES, Some(Needs::EarlierTarget))),
        ("SOURCE",     word(Base::Known(Known::Source),     ENTITIES, Some(Needs::Source))),
        ("FOE",        word(Chosen(Team::Foes, NO_KEY),     ENTITIES, None)),
        ("ALLY",       word(Chosen(Team::Allies, NO_KEY),   ENTITIES, None)),
        ("ANYONE",     word(Chosen(Team::Everyone, NO_KEY), ENTITIES, None)),
        ("ALLFOES",    word(All(Team::Foes),                ENTITIES, None)),
        ("ALLALLIES",  word(All(Team::Allies),              ENTITIES, None)),
        ("EVERYONE",   word(All(Team::Everyone),            ENTITIES, None)),
        ("RANDOMFOE",  word(Random(Team::Foes),             ENTITIES, Some(Needs::Chance))),
        ("RANDOMALLY", word(Random(Team::Allies),           ENTITIES, Some(Needs::Chance))),
        ("LEADER",     word(Base::Known(Known::Leader),     ENTITIES, None)),
        ("SUMMONED",   word(Base::Known(Known::Summoned),   ENTITIES, Some(Needs::EarlierSummon))),
        ("THIS",       word(Base::Known(Known::This),       CARDS,    Some(Needs::CardOrStatus))),
        ("CARD",       word(Base::Known(Known::Card),       CARDS,    Some(Needs::TriggerOrModifier))),
        ("CARDS",      word(Base::Known(Known::Selection),  CARDS,    None)),
        ("DRAWN",      word(Base::Known(Known::Drawn),      CARDS,    Some(Needs::EarlierDraw))),
        ("IT",         word(Base::Known(Known::It),         None,     Some(Needs::Member))),
        ("OUTER",      word(Base::Known(Known::Outer),      None,     Some(Needs::OuterMember))),
        ("ACTIVE",     word(Base::Known(Known::Active),     ENTITIES, None)),
        ("TABLE",      word(Base::Known(Known::Table),      ENTITIES, None)),
        ("ALLPLAYERS", word(Base::Found(Found::AllPlayers), ENTITIES, None)),
        ("FALLEN",     word(Base::Found(Found::Fallen),     ENTITIES, None)),
        ("UNPICKED",   word(Base::Found(Found::Unpicked(0)), CARDS,   Some(Needs::EarlierPick))),
    ]
};

/// A selector that is made from others, and gives members of their sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SelectorFunction {
    Highest,
    Lowest,
    Sorted,
    First,
    Last,
    Random,
    Distinct,
    All,
    Adjacent,
}

impl SelectorFunction {
    pub fn is_random(self) -> bool {
        match self {
            Self::Random => true,
            Self::Highest
            | Self::Lowest
            | Self::Sorted
            | Self::First
            | Self::Last
            | Self::Distinct
            | Self::All
            | Self::Adjacent => false,
        }
    }
}

impl Base {
    /// Whether it draws its members itself.
    pub fn is_random(&self) -> bool {
        matches!(self, Self::Random(_)) || matches!(self, Self::Function(function, _) if function.is_random())
    }
}

/// What a function of a selector takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signature {
    /// What follows its first selector.
    pub second: Option<Operand>,
    /// How many arguments there may be. Any after the second are like that one.
    pub fewest: usize,
    pub most: usize,
}

impl Signature {
    pub const PER_MEMBER: Self = Self { second: Some(Operand::Value), fewest: 2, most: 2 };
    const SOME: Self = Self { second: Some(Operand::Amount), fewest: 1, most: 2 };

    /// What each argument must be, for as many as there may be.
    pub fn operands(self) -> impl Iterator<Item = Operand> {
        [Operand::Selector].into_iter().chain(self.second.into_iter().cycle()).take(self.most)
    }
}

/// None is reserved: a pack's own name comes first.
pub(crate) const SELECTOR_FUNCTIONS: &[(&str, (SelectorFunction, Signature))] = &[
    ("HIGHEST", (SelectorFunction::Highest, Signature::PER_MEMBER)),
    ("LOWEST", (SelectorFunction::Lowest, Signature::PER_MEMBER)),
    ("SORTED", (SelectorFunction::Sorted, Signature::PER_MEMBER)),
    ("FIRST", (SelectorFunction::First, Signature::SOME)),
    ("LAST", (SelectorFunction::Last, Signature::SOME)),
    ("RANDOM", (SelectorFunction::Random, Signature::SOME)),
    ("DISTINCT", (SelectorFunction::Distinct, Signature { fewest: 1, ..Signature::PER_MEMBER })),
    ("ALL", (SelectorFunction::All, Signature { second: Some(Operand::Selector), fewest: 2, most: usize::MAX })),
    ("ADJACENT", (SelectorFunction::Adjacent, Signature { second: None, fewest: 1, most: 1 })),
];

/// What an argument of a selector function must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    /// All of one call have the same sort.
    Selector,
    /// An amount that is worked out for each member, with IT standing for it.
    Value,
    /// One that is worked out once.
    Amount,
}

/// The arguments of a selector function, each kind in the order written.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Operands {
    pub selectors: Vec<Selector>,
    /// Its value or its amount, if it has one.
    pub value: Option<Expr>,
}

impl Base {
    pub const ME: Self = Self::Known(Known::Me);
    pub const TARGET: Self = Self::Known(Known::Target);
    pub const TABLE: Self = Self::Known(Known::Table);
    pub const IT: Self = Self::Known(Known::It);
    pub const THIS: Self = Self::Known(Known::This);
    pub const CARD: Self = Self::Known(Known::Card);
    pub const SELECTION: Self = Self::Known(Known::Selection);
    pub const DRAWN: Self = Self::Known(Known::Drawn);
}

impl Selector {
    /// Like [`Expr::mentions`].
    pub fn mentions(&self, is_one: &dyn Fn(Mention<'_>) -> bool) -> bool {
        is_one(Mention::Base(&self.base))
            || self.filter.as_ref().is_some_and(|filter| filter.mentions(is_one))
            || match &self.base {
                Base::Zone(owners, _) | Base::Related(owners, _) => owners.mentions(is_one),
                Base::Function(_, operands) => {
                    operands.selectors.iter().any(|it| it.mentions(is_one))
                        || operands.value.iter().any(|it| it.mentions(is_one))
                }
                Base::Game(_, arguments) => arguments.iter().any(|it| it.mentions(is_one)),
                Base::Known(_) | Base::Found(_) | Base::All(_) | Base::Random(_) | Base::Chosen(..) => false,
            }
    }

    pub fn new(base: Base, sort: Sort) -> Self {
        let varies = match &base {
            Base::Known(known) => *known == Known::It,
            // Whether the arguments of a game's own vary is found as they are linked.
            Base::All(_) | Base::Chosen(..) | Base::Found(_) | Base::Game(..) => false,
            Base::Random(_) => true,
            Base::Zone(owners, _) | Base::Related(owners, _) => owners.varies,
            Base::Function(function, operands) => function.is_random() || operands.selectors.iter().any(|it| it.varies),
        };
        Self { base, filter: None, sort, varies }
    }

    /// Whether it is that, with no filter.
    pub fn is_just(&self, base: &Base) -> bool {
        self.base == *base && self.filter.is_none()
    }

    pub fn entities(base: Base) -> Self {
        Self::new(base, Sort::Entities)
    }

    pub fn cards(base: Base) -> Self {
        Self::new(base, Sort::Cards)
    }

    /// The team to choose from and the key of the answer, if it asks a question.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn question(&self) -> Option<(Team, QuestionKey)> {
        if let Base::Chosen(team, key) = self.base { Some((team, key)) } else { None }
    }
}

impl SelectorWord {
    pub fn named(name: &str) -> Option<&'static Self> {
        find(SELECTORS, name)
    }
}

/// The words that can start a selector of that sort.
pub(crate) fn selector_names<'a>(sort: Sort) -> impl Iterator<Item = &'a str> {
    let words = SELECTORS.iter().filter(move |(_, word)| word.sort == Some(sort)).map(|(name, _)| *name);
    let relations = RELATIONS.iter().filter(move |(_, (.., gives, stands_alone))| *stands_alone && *gives == sort);
    words.chain(relations.map(|(name, _)| *name)).chain(SELECTOR_FUNCTIONS.iter().map(|(name, _)| *name))
}
