//! How stored data points into scripts: by definition and statement, which outlast the executor's own numbers.

use std::collections::BTreeMap;
use std::ops::Range;

use super::error::{LoadError, Loaded, ensure};
use crate::engine::base::ScriptId;
use crate::engine::base::name::{fold, quoted};
use crate::engine::compile::link::with_present_ids;
use crate::engine::language::{Sort, Window};
use crate::engine::model::{Act, Content, Origin, Pack, ParsedTokenSet, Place, Script, ScriptRef};
use crate::engine::state::{Grant, Thing};
use crate::formats::FILE_LIMIT;

/// A definition's scripts with their numbers: 0 is a card's, an intent's or an ability's own. Its triggers count from
/// 1, and then come the script of its `Response` and its `Pay`.
pub(super) fn scripts_of(pack: &Pack, origin: Origin) -> impl Iterator<Item = (u32, ScriptId)> {
    let (own, hooks, ability) = match origin {
        Origin::Game | Origin::Host => (None, &[][..], None),
        Origin::Card(card) => (Some(pack.cards[card].script), &pack.cards[card].hooks[..], None),
        Origin::Status(status) => (None, &pack.counters[status].hooks[..], pack.counters[status].activated),
        Origin::Rule(rule) => (None, &pack.rules[rule].hooks[..], None),
        Origin::Entity(entity) => (None, &pack.entities[entity].hooks[..], None),
        Origin::Ability(ability) => (Some(pack.abilities[ability].script), &[][..], None),
        Origin::Intent(entity, intent) => {
            (pack.entities[entity].intents.get(intent as usize).map(|it| it.script), &[][..], None)
        }
    };
    let (usage, mut previous) = (pack.usage_of(origin), ScriptId::EMPTY);
    let hooks =
        hooks.iter().copied().chain(ability).chain(usage.into_iter().flat_map(|it| it.response.iter().copied()));
    let triggers = hooks.filter_map(|hook| Some(pack.hooks[hook].trigger()?.script));
    // A trigger has a hook for each window in its `On`.
    let triggers =
        triggers.filter(move |&script| std::mem::replace(&mut previous, script) != script || script == ScriptId::EMPTY);
    own.map(|own| (0, own)).into_iter().chain((1..).zip(triggers.chain(usage.and_then(|it| it.pay))))
}

/// The definition that has a script, and the script's number there. Only a grant's is not the `likely` one's.
pub(super) fn source_of(pack: &Pack, script: ScriptId, likely: Origin) -> Option<(Origin, u32)> {
    if script == ScriptId::EMPTY {
        return None;
    }
    let cards = pack.cards.iter().map(|(card, _)| Origin::Card(card));
    let intents =
        pack.entities.iter().flat_map(|(kind, it)| (0..it.intents.len() as u32).map(move |n| Origin::Intent(kind, n)));
    let named = if let Place::Script(it) | Place::Pay(it) = pack.scripts[script].place { Some(it) } else { None };
    let mut origins =
        [likely].into_iter().chain(named).chain(cards).chain(intents).chain(pack.hooks.iter().map(|(_, it)| it.origin));
    origins.find_map(|origin| Some((origin, scripts_of(pack, origin).find(|(_, other)| *other == script)?.0)))
}

/// The index of the statement at a node.
pub(super) fn statement_at(pack: &Pack, script: &ScriptRef, node: u32) -> u32 {
    let script = match script {
        ScriptRef::Content(id) => pack.scripts.get(*id),
        ScriptRef::Host(parsed) => Some(parsed.script()),
    };
    script.and_then(|script| script.nodes.get(node as usize)).map_or(0, |node| node.statement)
}

fn act_of<'a>(pack: &'a Pack, script: &'a ScriptRef, statement: u32) -> Option<(u32, &'a Act)> {
    let script = script.get(pack);
    let node = script.statements.get(statement as usize)?.node;
    Some((node, &script.nodes[node as usize].act))
}

pub(super) fn grant_at(pack: &Pack, script: ScriptRef, statement: u32) -> Loaded<Grant> {
    let Some((node, Act::Grant)) = act_of(pack, &script, statement) else {
        return Err(LoadError::new(format_args!("statement {statement} of the script is not a GRANT")));
    };
    Ok(Grant { script, node })
}

/// What a DELAY's own statement says.
pub(super) struct Waiting {
    pub node: u32,
    pub window: Window,
    pub keeps_target: bool,
    pub keeps_selection: bool,
}

pub(super) fn delay_at(pack: &Pack, script: &ScriptRef, statement: u32) -> Loaded<Waiting> {
    let Some((node, &Act::Delay { window, keeps_target, keeps_selection })) = act_of(pack, script, statement) else {
        return Err(LoadError::new(format_args!("statement {statement} of the script is not a DELAY")));
    };
    Ok(Waiting { node, window, keeps_target, keeps_selection })
}

/// Whether a DELAY keeps what its script's LET names of selectors can stand for.
pub(super) fn check_groups(script: &Script, groups: &[Vec<Thing>]) -> Loaded {
    let fits =
        |(group, (_, sort)): (&Vec<Thing>, _)| group.iter().all(|it| it.card().is_some() == (sort == Sort::Cards));
    let all_fit = groups.len() == script.groups.len() && groups.iter().zip(script.groups.iter().copied()).all(fits);
    ensure(all_fit, "the script has other LET names of selectors")
}

/// Only what follows a DELAY or a GRANT is still to run, so the rest of its script may name what has been deleted.
pub(super) fn check_body(script: &Script, statement: u32) -> Loaded {
    let node = script.statements.get(statement as usize).map_or(0, |written| written.node);
    check_names(script, node..script.nodes[node as usize].end)
}

fn check_names(script: &Script, nodes: Range<u32>) -> Loaded {
    let first = script.deleted.get(script.deleted.partition_point(|(node, _)| *node < nodes.start));
    let Some((_, name)) = first.filter(|(node, _)| nodes.contains(node)) else { return Ok(()) };
    Err(unfit(&script.text, &format!("{} is not defined", quoted(name))))
}

fn unfit(text: &str, why: &str) -> LoadError {
    LoadError::new(format_args!("the script {} does not fit the content: {why}", quoted(text)))
}

/// Whether two scripts differ only in the letter case of their names.
pub(super) fn is_respelt(one: &str, other: &str) -> bool {
    let quoted = |text| str::split(text, '"').skip(1).step_by(2);
    fold(one) == fold(other) && quoted(one).eq(quoted(other))
}

/// Checks stored token text, each script once.
#[derive(Debug)]
pub(super) struct Parser {
    parsed: BTreeMap<String, Vec<ParsedTokenSet>>,
    /// Aliases could make a small file huge.
    expanded: usize,
    same_content: bool,
}

impl Parser {
    pub fn new(same_content: bool) -> Self {
        Self { parsed: BTreeMap::new(), expanded: 0, same_content }
    }

    /// A script of which all will run.
    pub fn parse(&mut self, content: &Content, place: Place, text: &str) -> Loaded<ParsedTokenSet> {
        let parsed = self.parse_for_body(content, place, text)?;
        check_names(parsed.script(), 0..u32::MAX).map(|()| parsed)
    }

    /// That of a DELAY or a GRANT, whose body has yet to be [checked](check_body).
    pub fn parse_for_body(&mut self, content: &Content, place: Place, text: &str) -> Loaded<ParsedTokenSet> {
        if let Some(known) = self.parsed.get(text).and_then(|known| known.iter().find(|it| it.place() == place)) {
            return Ok(known.clone());
        }
        // The same content wrote no former id, so a word of the language that is spelt like one keeps its meaning.
        let present = (!self.same_content).then(|| with_present_ids(&content.pack, text, place)).flatten();
        let parsed = content.parse_stored(place, present.as_deref().unwrap_or(text));
        let parsed = parsed.map_err(|mistakes| unfit(text, mistakes.first().map_or("", |it| it.message())))?;
        self.expanded += parsed.script().text.len();
        let most = FILE_LIMIT / 4;
        ensure(self.expanded <= most, format_args!("the stored scripts come to more than {} MiB", most >> 20))?;
        self.parsed.entry(text.to_owned()).or_default().push(parsed.clone());
        Ok(parsed)
    }
}
