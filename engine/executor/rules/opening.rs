//! What is to be played or used, by whom, and what its script starts with.

use super::Concerns;
use crate::engine::base::{AbilityId, CounterId, Fraction, HookId, ScriptId};
use crate::engine::executor::machine::{Agent, Event, Machine, Scene, Tags, apart};
use crate::engine::language::Window;
use crate::engine::model::{BorrowedScript, Cost, Origin, Pack, ParsedTokenSet, Script, Usage};
use crate::engine::state::{CardId, EntityId, GameState, Thing};

/// What is to be played, by whom, and with what answer to its opening question.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    pub what: Playing,
    pub me: EntityId,
    pub target: Option<EntityId>,
}

/// The scripts that stand by themselves, and so have an opening.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Playing {
    Card(CardId, Way),
    /// The `Activated` trigger of that status.
    Ability(CounterId, HookId),
    /// One of some `Abilities`. If an event is being responded to, this is a response.
    Use(AbilityId, Concerns),
    Intent,
    /// With that card as THIS. The host's action owns the script, so it is passed alongside as `host`.
    Host(Option<CardId>),
}

/// How a card comes to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    FromHand,
    /// From the hand too, inside a window.
    Response,
    /// Not at all: it is only asked whether it could be, from the hand and in its owner's turn.
    Supposed,
    /// By PLAY, which has moved it already, and pays nothing.
    Free,
    /// By PLAY, when it turns out that it cannot be. It only goes to its destination.
    Unplayable,
    /// By REPLAY, which runs only its script and grants.
    Replay,
}

/// What an opening goes by, looked up once.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub script: &'a Script,
    /// Those of a card or an ability, as written.
    pub costs: &'a [(CounterId, Cost)],
    pub usage: &'a Usage,
}

impl<'a> From<&'a Script> for Terms<'a> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn from(script: &'a Script) -> Self {
        static USUAL: Usage = Usage { pay: None, response: Vec::new(), windows: Vec::new(), only_responds: false };
        Self { script, costs: &[], usage: &USUAL }
    }
}

impl Opening {
    /// Its script. `own` is the host's for one of those, and for a card its own, if it has one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn script<'a>(self, pack: &'a Pack, state: &GameState, own: Option<&'a ParsedTokenSet>) -> BorrowedScript<'a> {
        let id = match (own, self.what) {
            (Some(own), _) => return BorrowedScript::of_host(own),
            (None, Playing::Card(card, _)) => pack.cards[state[card].kind()].script,
            (None, Playing::Ability(_, hook)) if let Some(trigger) = pack.hooks[hook].trigger() => trigger.script,
            (None, Playing::Use(ability, _)) => pack.abilities[ability].script,
            (None, Playing::Intent)
                if let Some(place) = state[self.me].intent()
                    && let Some(intent) = pack.entities[state[self.me].kind()].intents.get(place) =>
            {
                intent.script
            }
            (None, Playing::Ability(..) | Playing::Intent | Playing::Host(_)) => ScriptId::EMPTY,
        };
        BorrowedScript::of_content(pack, id)
    }

    /// Those of what is not the host's, as long as the state is not written.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn terms<'a>(self, pack: &'a Pack, state: &'a GameState) -> Terms<'a> {
        let Playing::Card(card, _) = self.what else {
            let script = self.script(pack, state, None).script;
            let Playing::Use(ability, _) = self.what else { return script.into() };
            return Terms { script, costs: &pack.abilities[ability].cost, usage: &pack.abilities[ability].usage };
        };
        let card = &state[card];
        let defined = &pack.cards[card.kind()];
        let script = if let Some(own) = card.own_script() { own.script() } else { &pack.scripts[defined.script] };
        Terms { script, costs: &defined.cost, usage: &defined.usage }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn own_script(self, state: &GameState) -> Option<&ParsedTokenSet> {
        if let Playing::Card(card, _) = self.what { state[card].own_script() } else { None }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn origin(self, state: &GameState) -> Origin {
        match self.what {
            Playing::Card(card, _) => Origin::Card(state[card].kind()),
            Playing::Ability(status, _) => Origin::Status(status),
            Playing::Use(ability, _) => Origin::Ability(ability),
            Playing::Intent => Origin::Intent(state[self.me].kind(), state[self.me].intent.unwrap_or(0)),
            Playing::Host(_) => Origin::Host,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn this(self) -> Option<CardId> {
        match self.what {
            Playing::Card(card, _) | Playing::Use(_, Concerns::Card(card) | Concerns::Holder(card)) => Some(card),
            Playing::Ability(..) | Playing::Use(_, Concerns::Nothing) | Playing::Intent => None,
            Playing::Host(this) => this,
        }
    }

    /// What it counts as while it runs, if it is an ability or a response. Those nest, as triggers do.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn while_running(self, pack: &Pack, state: &GameState) -> Option<(ScriptId, Thing)> {
        match self.what {
            Playing::Card(card, Way::Response) => Some((pack.cards[state[card].kind()].script, card.into())),
            Playing::Ability(..) | Playing::Use(..) => apart(self).uses(pack, state).map(|it| (it.script, it.holder)),
            Playing::Card(..) | Playing::Intent | Playing::Host(_) => None,
        }
    }

    /// What its script starts with, given what its X costs take.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn scene(self, pack: &Pack, m: &Machine, x: i32) -> Scene {
        let scene = Scene::of(self.me, self.this());
        match self.what {
            Playing::Card(_, Way::FromHand | Way::Free | Way::Supposed) => Scene { x, is_a_play: true, ..scene },
            Playing::Card(card, Way::Replay | Way::Unplayable) => {
                Scene { x: m.state()[card].x, is_a_play: true, ..scene }
            }
            Playing::Card(_, Way::Response) | Playing::Use(..) => apart(self).scene_in_any_window(pack, m, x),
            Playing::Ability(status, _) => activated(self.me, status),
            Playing::Intent | Playing::Host(_) => scene,
        }
    }

    #[inline(never)]
    fn scene_in_any_window(self, pack: &Pack, m: &Machine, x: i32) -> Scene {
        let used = self.used(pack, m.state());
        let status = used.and_then(|it| match pack.abilities[it.ability].origin {
            Origin::Status(status) => Some((it.holder, status)),
            _ => None,
        });
        let scene = Scene { x, status, is_a_play: used.is_none(), ..Scene::of(self.me, self.this()) };
        let Some(mut event) = m.responded_to().copied() else { return scene };
        event.turn_to(pack, m.state(), self.me.into());
        scene.hearing(&event)
    }

    /// Whether its opening requirements decide if it can start at all, and it needs a candidate to.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn needs_check(self) -> bool {
        match self.what {
            Playing::Card(_, Way::Unplayable | Way::Replay) | Playing::Intent | Playing::Host(_) => false,
            Playing::Card(..) | Playing::Ability(..) | Playing::Use(..) => true,
        }
    }

    /// Whether it has its `Cost` and its `Pay` to pay.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn pays(self) -> bool {
        matches!(self.what, Playing::Card(_, Way::FromHand | Way::Response | Way::Supposed) | Playing::Use(..))
    }
}

/// An ability runs as its status's trigger, in a window about its holder.
#[inline(never)]
fn activated(holder: EntityId, status: CounterId) -> Scene {
    let agent = Agent { tags: Tags::Of(Origin::Status(status)), ..Agent::GAME };
    let event = Event { target: None, ..Event::new(&agent, Window::Activated, holder, Fraction::ONE) };
    Scene { status: Some((holder.into(), status)), ..Scene::of(holder, None) }.hearing(&event)
}
