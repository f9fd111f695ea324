//! Which words mean something at a point of a script.

use crate::engine::language::words::Prerequisite;
use crate::engine::language::{Sort, Topic, Window};
use crate::engine::model::{Move, Origin, Pack, Place, Until};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Setting {
    /// The first of the windows that the script may run in, and the [bits](Topic::bit) of them all.
    pub(crate) window: Option<Window>,
    pub(crate) windows: u64,
    pub(crate) before_window: bool,
    pub(crate) in_status: bool,
    /// Whether it has a THIS, and whether an X.
    pub(crate) in_card: bool,
    pub(crate) has_x: bool,
    /// It is played or used, in a window too, and so opens as a card does.
    pub(crate) is_played: bool,
    pub(crate) in_pay: bool,
    /// SELF is the table, or has died.
    pub(crate) is_table: bool,
    pub(crate) holder_is_dead: bool,
    /// A modifier has a SOURCE.
    pub(crate) has_chooser: bool,
    pub(crate) until: Option<Until>,
    pub(crate) formula: Option<Formula>,
    pub(crate) target: Target,
    /// The node that set it.
    pub(crate) aim: Option<u32>,
    /// Whether the run has had a target, even in a scope that has ended.
    pub(crate) original: bool,
    pub(crate) selected: bool,
    pub(crate) drawn: bool,
    pub(crate) summoned: bool,
    pub(crate) picked: bool,
    pub(crate) it: Option<Sort>,
    pub(crate) outer: Option<Sort>,
    /// LET names before this one are out of a grant's reach.
    pub(crate) first_let: usize,
}

/// An expression outside any script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Formula {
    Cost,
    Modifier,
    /// That of a trigger, a response or an intent.
    If,
    Score,
    TieBreak,
    Strategy,
    /// What a card test expects, or a host asks.
    Condition,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Target {
    #[default]
    None,
    /// It can be read, but commands do not act on it unasked.
    FromWindow,
    Set,
}

impl Setting {
    pub(crate) fn of(place: Place, pack: &Pack) -> Self {
        let (bare, card) = (Self::default(), Self { in_card: true, has_x: true, ..Self::default() });
        match place {
            Place::Host | Place::Intent => bare,
            Place::Card => card,
            Place::Status(window) => Self { in_status: true, ..bare }.in_window(window, pack),
            Place::CardTrigger(window) => card.in_window(window, pack),
            Place::Trigger(window) => bare.in_window(window, pack),
            Place::Script(origin) | Place::Pay(origin) => {
                let ability = if let Origin::Ability(id) = origin { pack.abilities.get(id) } else { None };
                let in_status = ability.is_some_and(|it| matches!(it.origin, Origin::Status(_)));
                let in_card = ability.is_none_or(|it| !it.within.is_empty());
                let windows = pack.usage_of(origin).map_or(&[][..], |usage| &usage.windows);
                let heard = Self { in_card, in_status, ..card }.in_windows(windows, pack);
                Self { is_played: true, in_pay: matches!(place, Place::Pay(_)), ..heard }
            }
        }
    }

    /// For a script or an expression whose SELF is known.
    pub(crate) fn on_table(self, is_table: bool) -> Self {
        Self { is_table, ..self }
    }

    pub(crate) fn in_window(self, window: Window, pack: &Pack) -> Self {
        self.in_windows(&[window], pack)
    }

    /// With only the words that all of them allow.
    pub(crate) fn in_windows(self, windows: &[Window], pack: &Pack) -> Self {
        let Some(&window) = windows.first() else { return self };
        let target = match self.target {
            Target::None if window != Window::Activated => Target::FromWindow,
            target => target,
        };
        Self {
            window: Some(window),
            windows: bits(windows),
            before_window: windows.iter().all(|&window| pack.is_before(window)),
            target,
            original: target != Target::None,
            is_played: false,
            drawn: false,
            summoned: false,
            picked: false,
            ..self
        }
    }

    /// Whether it runs in a window, and in none but those.
    pub(crate) fn is_only_in(self, windows: &[Window]) -> bool {
        self.windows != 0 && self.windows & !bits(windows) == 0
    }

    pub(crate) fn is_about_a_counter(self) -> bool {
        self.is_only_in(&[Window::OutgoingGain, Window::IncomingGain, Window::Gained, Window::Lost])
    }

    /// For an expression that stands by itself in the same place.
    pub fn for_formula(self, formula: Formula) -> Self {
        Self { formula: Some(formula), ..self }
    }

    pub fn cost() -> Self {
        Self { formula: Some(Formula::Cost), in_card: true, ..Self::default() }
    }

    pub fn modifier(in_status: bool, in_card: bool) -> Self {
        Self {
            formula: Some(Formula::Modifier),
            in_status,
            in_card,
            has_x: in_card,
            target: Target::FromWindow,
            ..Self::default()
        }
    }

    /// Each option of a tactic may have a THIS and a TARGET, and an action a SOURCE.
    pub fn tactic(does: Move, has_options: bool) -> Self {
        Self {
            formula: Some(Formula::Strategy),
            in_card: has_options,
            target: if has_options { Target::FromWindow } else { Target::None },
            has_chooser: matches!(does, Move::Play | Move::Use),
            // A response may be to any window, and has the words that they all have.
            window: (does == Move::Respond).then_some(Window::IncomingPlay),
            ..Self::default()
        }
    }

    pub fn condition() -> Self {
        Self { formula: Some(Formula::Condition), ..Self::default() }
    }

    pub(crate) fn allows(self, needs: Option<Prerequisite>) -> bool {
        needs.is_none_or(|needs| match needs {
            Prerequisite::Target => self.target != Target::None,
            Prerequisite::EarlierTarget => self.original,
            Prerequisite::EarlierSummon => self.summoned,
            Prerequisite::EarlierDraw => self.drawn,
            Prerequisite::Script => self.formula.is_none(),
            Prerequisite::EarlierPick => self.picked,
            Prerequisite::Source => self.window.is_some() || self.has_chooser,
            Prerequisite::OuterMember => self.outer.is_some(),
            Prerequisite::Trigger => self.window.is_some(),
            Prerequisite::Status => self.in_status,
            Prerequisite::Modifier => self.formula == Some(Formula::Modifier),
            Prerequisite::CardOrStatus => self.in_card || self.in_status,
            Prerequisite::TriggerOrModifier => self.window.is_some() || self.formula == Some(Formula::Modifier),
            Prerequisite::PaidCard => self.has_x,
            Prerequisite::Member => self.it.is_some(),
            Prerequisite::Chance => matches!(self.formula, None | Some(Formula::Condition)) && !self.in_pay,
        })
    }

    /// Whether DAMAGE and HEAL have someone to act on without a target.
    pub(crate) fn has_defaults(self) -> bool {
        self.is_played || matches!(self.window, None | Some(Window::Activated))
    }

    /// What outlasts a scope that began as `self` and ended as `inner`.
    pub(crate) fn after(self, inner: Self) -> Self {
        Self { original: inner.original, drawn: inner.drawn, summoned: inner.summoned, picked: inner.picked, ..self }
    }
}

fn bits(windows: &[Window]) -> u64 {
    windows.iter().fold(0, |bits, &window| bits | Topic::Window(window).bit())
}
