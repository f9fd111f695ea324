//! Space Deck's sets as the messages of one pack.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::messages::{Message, Properties};
use super::scripts::{self, StatusNames};
use super::sets::{Entry, Sets};
use crate::cli::output::Done;

/// The turn's rule runs before and after the statuses, with room for those that are added later.
const FIRST: i32 = 1000;

pub(super) fn translate(mut sets: Sets) -> Done<Draft> {
    let mut draft = Draft::default();
    (draft.warnings, draft.errors) = (std::mem::take(&mut sets.warnings), std::mem::take(&mut sets.errors));
    let mut translator = Translator { sets: &sets, names: StatusNames::new(&sets), draft };
    translator.preface();
    translator.rules()?;
    translator.counters()?;
    translator.cards()?;
    translator.enemies()?;
    translator.routes()?;
    translator.fights()?;
    let mut draft = translator.draft;
    draft.text.pop();
    Ok(draft)
}

struct Translator<'a> {
    sets: &'a Sets,
    names: StatusNames<'a>,
    draft: Draft,
}

impl Translator<'_> {
    fn preface(&mut self) {
        let Self { sets, draft, .. } = self;
        let shops = sets.encounters.iter().filter(|it| it.own.is_shop);
        let talks = sets
            .encounters
            .iter()
            .filter(|it| !it.own.is_shop && (it.own.enemies.is_empty() || it.others.contains_key("encounterscripts")));
        draft.leave_out("shop", shops.map(|it| &it.id));
        draft.leave_out("dialogue", talks.map(|it| &it.id));
        draft.leave_out("reward", sets.rewards.iter().map(|it| &it.id));
        draft.leave_out("route map", sets.routes.iter().map(|it| &it.id));
        draft.comment("Imported from Project Space Deck.");
        let lines: Vec<_> = draft.left_out_lines().collect();
        lines.iter().for_each(|line| draft.comment(line));
        draft.text.push('\n');
    }

    fn rules(&mut self) -> Done {
        let Self { sets, draft, .. } = self;
        draft.define(&Message::Settings(Properties { rounding: "Nearest", ..Properties::default() }), "the import")?;
        let priorities = sets.statuses.iter().flat_map(|status| &status.own.effects).map(|effect| effect.priority);
        let first = priorities.map(|priority| priority.saturating_abs().saturating_add(1)).fold(FIRST, i32::max);
        let clear = sets.elements.iter().map(|element| format!("[SETELEMENT: {} 0]", element.id));
        let mut triggers = vec![
            trigger("OwnerStartsTurn", first, clear.collect()),
            trigger("OwnerStartsTurn", -first, "[DRAW: 5]".into()),
            trigger("OwnerEndsTurn", -first, "[CARDTARGET: HAND][MOVECARDTOZONE: DISCARD]".into()),
        ];
        triggers.drain(..usize::from(sets.elements.is_empty()));
        draft.comment("A turn: the elements are cleared, statuses act, and five cards are drawn.");
        draft.comment("At its end statuses act, and then the hand is discarded.");
        let rule = Properties { r#for: "Players", triggers, ..Properties::default() };
        draft.define(&Message::Rule("turn", rule), "the import's rule of the turn")
    }

    fn counters(&mut self) -> Done {
        let Self { sets, names, draft } = self;
        for (title, noun, all) in
            [("Elements", "element", &sets.elements), ("Currencies", "currency", &sets.currencies)]
        {
            draft.heading(title, noun, all.len());
            all.iter().try_for_each(|it| draft.define(&Message::Resource(&it.id, about(it)), it))?;
        }
        draft.heading("Statuses", "status", sets.statuses.len());
        for status in &sets.statuses {
            let triggers = status.own.effects.iter().map(|effect| {
                trigger(&effect.window, effect.priority, names.resolve(&effect.script, status, &mut draft.warnings))
            });
            let properties = Properties { triggers: triggers.collect(), ..about(status) };
            if let Some(persistence) = status.others.get("persistence").and_then(|value| value.as_str()) {
                draft.comment(format_args!("Persistence: {persistence}. The host decides what outlasts a fight."));
            }
            draft.define(&Message::Status(&status.id, properties), status)?;
        }
        Ok(())
    }

    fn cards(&mut self) -> Done {
        let Self { sets, names, draft } = self;
        draft.heading("Cards: each gains its elements first", "card", sets.cards.len());
        sets.cards.iter().try_for_each(|card| {
            let script = Some(names.resolve(&scripts::with_gains(&card.own), card, &mut draft.warnings));
            draft.define(&Message::Card(&card.id, Properties { script, ..about(card) }), card)
        })
    }

    fn enemies(&mut self) -> Done {
        let Self { sets, names, draft } = self;
        draft.heading("Enemies", "enemy", sets.enemies.len());
        sets.enemies.iter().try_for_each(|enemy| {
            let scripts =
                enemy.own.attacks.iter().map(|attack| names.resolve(&attack.script, enemy, &mut draft.warnings));
            let intents = scripts.map(|script| Properties { script: Some(script), ..Properties::default() }).collect();
            let properties = Properties { health: Some(enemy.own.health), pattern: "Random", intents, ..about(enemy) };
            draft.define(&Message::Entity(&enemy.id, properties), enemy)
        })
    }

    fn routes(&mut self) -> Done {
        let Self { sets, draft, .. } = self;
        draft.heading("Players: one for each route", "player", sets.routes.len());
        sets.routes.iter().try_for_each(|route| {
            let mut player = Properties { player: true, health: Some(route.own.health), ..about(route) };
            for purse in &route.own.purses {
                let amount = player.counters.entry(&purse.currency).or_default();
                *amount = amount.saturating_add(purse.amount);
            }
            player.zones.insert("deck", pick(&route.own.deck, &sets.cards, draft));
            draft.define(&Message::Entity(&route.id, player), route)
        })
    }

    fn fights(&mut self) -> Done {
        let Self { sets, draft, .. } = self;
        let fights: Vec<_> =
            sets.encounters.iter().filter(|it| !it.own.is_shop && !it.own.enemies.is_empty()).collect();
        let named = |is_it: fn(&str) -> bool| sets.routes.iter().find(|route| is_it(&route.id.to_lowercase()));
        let standard = named(|id| id == "standard_route").or_else(|| named(|id| id.starts_with("standard")));
        let Some(player) = standard.or(sets.routes.first()) else {
            let warning = (!fights.is_empty()).then(|| "the fights are left out: no route gives them a player".into());
            draft.warnings.extend(warning);
            return Ok(());
        };
        if standard.is_none() && sets.routes.len() > 1 && !fights.is_empty() {
            draft.warnings.insert(format!("there is no standard route, so the fights' player is `{}`", player.id));
        }
        draft.heading("Fights", "fight", fights.len());
        fights.into_iter().try_for_each(|fight| {
            let sides = vec![vec![player.id.clone()], pick(&fight.own.enemies, &sets.enemies, draft)];
            draft.define(&Message::Encounter(&fight.id, Properties { sides, ..about(fight) }), fight)
        })
    }
}

fn about<T>(entry: &Entry<T>) -> Properties<'_> {
    Properties { name: &entry.name, tags: &entry.tags, ..Properties::default() }
}

fn trigger(on: &str, priority: i32, script: String) -> Properties<'_> {
    Properties { on, priority, script: Some(script), ..Properties::default() }
}

/// Ids for a list of ids and `[tag][tag]` entries, with a comment on each pick. What nothing fits stays as it is.
fn pick<T>(list: &[String], among: &[Entry<T>], draft: &mut Draft) -> Vec<String> {
    let mut picks = BTreeMap::new();
    for wanted in list.iter().filter(|wanted| wanted.trim_start().starts_with('[')) {
        picks.entry(wanted).or_insert_with(|| {
            let tags = wanted.split(['[', ']']).map(|tag| tag.trim().to_lowercase()).filter(|tag| !tag.is_empty());
            let has = |entry: &Entry<T>, tag: String| entry.tags.iter().any(|own| own.to_lowercase() == tag);
            let Some(first) = among.iter().find(|entry| tags.clone().all(|tag| has(entry, tag))) else {
                draft.comment(format_args!("Nothing is tagged {wanted}."));
                return wanted;
            };
            draft.comment(format_args!("{wanted} means any one so tagged: {} is the first by id.", first.id));
            &first.id
        });
    }
    list.iter().map(|wanted| picks.get(wanted).copied().unwrap_or(wanted).clone()).collect()
}
