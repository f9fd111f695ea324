//! What an entity will do next, as data to draw from.

use serde::{Deserialize, Serialize};

use super::{Text, Viewer, is_default};
use crate::engine::executor::{LiveAmounts, Reaches};
use crate::engine::game::{Game, LiveTexts};
use crate::engine::language::Window;
use crate::engine::model::{Act, Arg, Content, Script};

use crate::engine::state::EntityId;
use crate::engine::text::InLanguage;

/// An entity's next intent, with the numbers that it would give now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Intent {
    /// Its `Name`, or nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// Its live text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Text,
    /// Its tags.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// Those of its commands, in the order of its script.
    #[serde(default, skip_serializing_if = "is_default")]
    pub amounts: Vec<IntentAmount>,
    /// The `times` of all the damage that it deals to others, if those are known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hits: Option<u32>,
}

/// One amount of one statement of an [`Intent`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct IntentAmount {
    /// The command's full name.
    pub command: String,
    /// The number that the live text has. Where that has a formula, there is none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub amount: Option<i32>,
    /// The counter that the statement names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counter: Option<String>,
    /// The entities that it is for, unless chance or a secret decides, or it is for cards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Option<Vec<u32>>,
    /// How often each of them gets it if nobody dies meanwhile, or without them how often the statement fires. It is 0
    /// where a requirement fails, and there is none if chance or a secret decides.
    #[serde(default, skip_serializing_if = "is_default")]
    pub times: Option<u32>,
}

impl Game {
    /// What a living entity will do next, as far as the viewer may know. For the host, that is as far as the current
    /// player may, as with [`Game::intent_text`].
    pub fn view_intent(&self, viewer: impl Into<Viewer>, entity: EntityId) -> Option<Intent> {
        self.in_english().view_intent(viewer, entity)
    }
}

impl InLanguage<'_, Game> {
    /// See [`Game::view_intent`].
    pub fn view_intent(self, viewer: impl Into<Viewer>, entity: EntityId) -> Option<Intent> {
        Intent::of(&mut self.live_texts(), viewer.into(), entity)
    }
}

impl Intent {
    /// Many can share the `texts`, and so one copy of the game.
    pub(super) fn of(texts: &mut LiveTexts<'_>, viewer: Viewer, entity: EntityId) -> Option<Self> {
        let live = texts.intent(entity, if let Viewer::Player(player) = viewer { Some(player) } else { None })?;
        let content = texts.content();
        let defined = &content.of.pack.entities[live.kind].intents[live.place];
        let amounts = amounts(content.of, &content.of.pack.scripts[defined.script], &live.amounts, &live.reaches);
        let is_a_hit = |(it, is_damage): &&(IntentAmount, bool)| *is_damage && it.on.as_deref() != Some(&[entity.0]);
        Some(Self {
            name: content.name_of_intent(live.kind, live.place),
            text: Text::of(content.of, &live.text),
            tags: defined.about.tags.iter().map(|&tag| content.of.about(tag).id().to_owned()).collect(),
            hits: amounts.iter().filter(is_a_hit).map(|(it, _)| it.times).sum(),
            amounts: amounts.into_iter().map(|(it, _)| it).collect(),
        })
    }
}

/// Each with whether it is damage.
fn amounts(content: &Content, script: &Script, live: &LiveAmounts, reaches: &Reaches) -> Vec<(IntentAmount, bool)> {
    let mut amounts = Vec::new();
    for (at, node) in (0..).zip(&script.nodes) {
        let Act::Call(call) = &node.act else { continue };
        let (spec, reach) = (&content.pack.registry.commands[call.command].spec, reaches.get(&at));
        let counter = call.arguments.iter().find_map(|it| if let Arg::Counter(it) = it { Some(*it) } else { None });
        // Only a command's first amount goes through windows.
        let mut is_damage = spec.windows.contains(&Window::IncomingDamage);
        for (param, argument) in call.arguments.iter().enumerate() {
            let written = match argument {
                Arg::Constant(amount) => Some(content.pack.whole(*amount)),
                Arg::Amount(_) => None,
                _ => continue,
            };
            let on = reach.and_then(|it| it.recipients.as_ref());
            let amount = IntentAmount {
                command: spec.name().to_owned(),
                amount: live.get(&(at, param)).map(|(amount, _)| *amount).or(written),
                counter: counter.map(|it| content.about(it).id().to_owned()),
                on: on.and_then(|all| all.iter().map(|it| Some(it.entity()?.0)).collect()),
                times: reach.and_then(|it| it.times),
            };
            amounts.push((amount, std::mem::take(&mut is_damage)));
        }
    }
    amounts
}
