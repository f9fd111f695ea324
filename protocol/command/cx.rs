//! What a host's handler is told.

use std::collections::BTreeMap;

use cardscript::command::{self, Param, ParamKind};
use cardscript::{Choice, Fraction};
use serde::Serialize;

use super::{Thing, things};

/// A statement, for one of its recipients. Each argument is under its parameter's name, unless it was left out.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Cx {
    /// SELF.
    me: Thing,
    /// The recipient. For a command that acts on nothing, it is SELF.
    who: Thing,
    /// The amounts, unrounded.
    amounts: BTreeMap<&'static str, f64>,
    /// The same, rounded as the pack says.
    wholes: BTreeMap<&'static str, i32>,
    /// The ids, words and texts.
    names: BTreeMap<&'static str, String>,
    /// The tags.
    tags: BTreeMap<&'static str, Vec<String>>,
    /// The members of a selector, dead ones too.
    things: BTreeMap<&'static str, Vec<Thing>>,
    /// The selected cards.
    selection: Vec<Thing>,
    /// In a trigger, the event's amount.
    intensity: Option<f64>,
    /// How many times the handler has returned `Call` for this recipient.
    stage: u32,
    /// The result of the last operation of the latest `Call`.
    last: i32,
    /// The entities or cards that were picked, if that was a question.
    picks: Vec<Thing>,
    /// The options that were picked, from 1.
    options: Vec<u32>,
    /// The numbers that a `Call` has kept. They start as 0.
    memory: Vec<i32>,
}

impl Cx {
    pub(super) fn of(cx: &mut command::Cx<'_>, params: &[Param]) -> Self {
        let (memory, picks, content) = (cx.memory().to_vec(), cx.picks(), cx.content());
        let given = || params.iter().enumerate().filter(|(at, _)| cx.has(*at));
        let of_kind =
            |is: fn(ParamKind) -> bool| given().filter(move |it| is(it.1.kind())).map(|it| (it.1.name(), it.0));
        let amounts = || of_kind(|kind| kind == ParamKind::Amount);
        let selectors = of_kind(|kind| matches!(kind, ParamKind::Entities | ParamKind::Cards | ParamKind::Things));
        let tags = |at| cx.tags(at).iter().map(|&tag| content.about(tag).id().to_owned()).collect();
        let option = |pick: &Choice| if let Choice::Option(number) = *pick { Some(number) } else { None };
        Self {
            me: cardscript::Thing::from(cx.me()).into(),
            who: cx.who().into(),
            amounts: amounts().map(|(name, at)| (name, nearly(cx.amount(at)))).collect(),
            wholes: amounts().map(|(name, at)| (name, cx.whole(at))).collect(),
            names: given().filter_map(|(at, param)| Some((param.name(), name(cx, at, param)?.to_owned()))).collect(),
            tags: of_kind(|kind| kind == ParamKind::Tags).map(|(name, at)| (name, tags(at))).collect(),
            things: selectors.map(|(name, at)| (name, things(cx.things(at)))).collect(),
            selection: things(cx.selection()),
            intensity: cx.intensity().map(nearly),
            stage: cx.stage(),
            last: cx.last(),
            picks: picks.iter().filter_map(|pick| pick.thing()).map(Thing::from).collect(),
            options: picks.iter().filter_map(option).collect(),
            memory,
        }
    }
}

fn name<'a>(cx: &command::Cx<'a>, at: usize, param: &Param) -> Option<&'a str> {
    if let ParamKind::Keyword(words) = param.kind() {
        return words.get(cx.keyword(at)?).copied();
    }
    let content = cx.content();
    let defined = [
        cx.counter(at).map(|it| content.about(it)),
        cx.zone(at).map(|it| content.about(it)),
        cx.card_kind(at).map(|it| content.about(it)),
        cx.entity_kind(at).map(|it| content.about(it)),
        cx.link(at).map(|it| content.about(it)),
        cx.event(at).map(|it| content.about(it)),
    ];
    defined.into_iter().flatten().map(|about| about.id()).next().or(cx.word(at))
}

fn nearly(amount: Fraction) -> f64 {
    let (numerator, denominator) = amount.parts();
    numerator as f64 / denominator as f64
}
