//! Checks entities, those of card tests too, and encounters.

use super::declare::unless_blank;
use super::hooks::Holder;
use super::loader::Loader;
use crate::engine::base::name::quoted;
use crate::engine::base::{CardKind, EncounterId, EntityKind, Problem, ZoneId};
use crate::engine::compile::link::{Expected, Setting};
use crate::engine::language::schema;
use crate::engine::language::schema::{Entity, Step, Word};
use crate::engine::model::{About, EntityDef, Intent, Origin, Place, TableDef};
use crate::formats::Spanned;

const TEST_HEALTH: i32 = 100;

impl Loader {
    pub(super) fn define_entity(&mut self, kind: EntityKind, id: &Word, entity: &Entity) {
        if let Some(side) = &entity.side {
            self.error(side.span, "`Side` belongs to the entities of card tests");
        }
        let defined = self.with_properties(kind, self.pack.entities[kind].clone(), id, entity);
        self.check_room(id, &defined.zones);
        self.pack.entities[kind] = defined;
    }

    fn check_room(&mut self, id: &Word, zones: &[(ZoneId, Vec<CardKind>)]) {
        for (zone, cards) in zones {
            let zone = &self.pack.zones[*zone];
            if let Some(limit) = zone.limit.filter(|limit| cards.len() > *limit as usize) {
                let zone = quoted(zone.about.id());
                self.error(
                    id.span,
                    format!("{} starts with more cards in {zone} than its `Limit` of {limit}", quoted(id)),
                );
            }
        }
    }

    pub(super) fn table(&mut self, table: &schema::Table) -> TableDef {
        TableDef { counters: self.counters_of_table(&table.counters.0), zones: self.zones(&table.zones.0, true) }
    }

    /// One kind for each `Player` and `Foe` step, in order.
    pub(super) fn define_test_entities(&mut self, steps: &[Spanned<Step>]) -> Vec<EntityKind> {
        let mut kinds = Vec::new();
        for step in steps {
            let (Step::Player(label, entity) | Step::Foe(label, entity)) = &step.value else { continue };
            let base = entity.base.as_ref().and_then(|base| self.resolve(Expected::Entity, base)?.entity());
            let health = entity.max_health.as_deref().map_or(TEST_HEALTH, |max| TEST_HEALTH.min(*max));
            let start = base.map_or(EntityDef { health, has_health: true, ..EntityDef::default() }, |base| {
                self.pack.entities[base].clone()
            });
            let mut about = self.about(label, &entity.name, entity.tags.as_deref().unwrap_or_default());
            if entity.tags.is_none() {
                about.tags = start.about.tags.clone();
            }
            about.bases = start.about.bases.iter().copied().chain(base.map(|base| base.0)).collect();
            if entity.is_abstract {
                self.error(label.span, "an entity of a test cannot be `Abstract`");
            }
            let kind = self.pack.entities.push(EntityDef::default());
            let mut defined = self.with_properties(kind, EntityDef { about, ..start }, label, entity);
            defined.player =
                !defined.minion && entity.player.unwrap_or(defined.player || matches!(step.value, Step::Player(..)));
            if let Some(side) = entity.side.as_ref().filter(|side| side.value == 0) {
                self.error(side.span, "sides are numbered from 1");
            }
            self.pack.entities[kind] = defined;
            kinds.push(kind);
        }
        kinds
    }

    /// Replaces each property of `defined` that is given.
    fn with_properties(&mut self, kind: EntityKind, mut defined: EntityDef, id: &Word, entity: &Entity) -> EntityDef {
        let origin = Origin::Entity(kind);
        defined.about.numbers = self.use_numbers(&entity.numbers.0);
        defined.has_health |= entity.health.is_some();
        defined.health = entity.health.as_deref().copied().unwrap_or(defined.health);
        defined.max_health = entity.max_health.as_deref().copied().or(defined.max_health);
        defined.minion = entity.minion.unwrap_or(defined.minion);
        defined.player = entity.player.unwrap_or(defined.player && entity.minion != Some(true));
        defined.pattern = entity.pattern.unwrap_or(defined.pattern);
        if let Some(counters) = &entity.counters {
            defined.counters = self.counters(&counters.0);
        }
        if let Some(zones) = &entity.zones {
            defined.zones = self.zones(&zones.0, false);
        }
        if let Some(intents) = &entity.intents {
            defined.intents = self.intents(intents);
            defined.is_choosy = defined.intents.iter().any(|it| it.condition.is_some() || it.in_a_row.is_some());
        }
        let (keeps_triggers, keeps_modifiers) = (entity.triggers.is_none(), entity.modifiers.is_none());
        defined
            .hooks
            .retain(|&it| if self.pack.hooks[it].trigger().is_some() { keeps_triggers } else { keeps_modifiers });
        defined.hooks.extend(self.hooks(Holder::Entity, origin, listed(&entity.triggers), listed(&entity.modifiers)));
        if let Some(abilities) = &entity.abilities {
            defined.abilities = self.abilities(Holder::Entity, origin, abilities);
        }

        let health = entity.health.as_ref().or(entity.max_health.as_ref()).map_or(id.span, |health| health.span);
        if defined.health < 0 {
            self.error(health, "`Health` is never below 0");
        } else if let Some(max) = defined.max_health.filter(|max| defined.health > *max) {
            self.error(health, format!("`Health` is above `MaxHealth`, which is {max}"));
        } else if defined.max_health.is_some() && !defined.has_health && !self.damaged {
            self.error(health, format!("the entity {} has `MaxHealth`, so it needs `Health`", quoted(id)));
        }
        if defined.player && defined.minion {
            self.error(id.span, "an entity cannot be both a `Player` and a `Minion`");
        } else if defined.player && !defined.intents.is_empty() {
            self.problem(Problem::warning(id.span, "a player's turn is the host's, so its intents never run"));
        }
        defined
    }

    fn intents(&mut self, intents: &[Spanned<schema::Intent>]) -> Vec<Intent> {
        let total: u64 = intents.iter().map(|intent| u64::from(intent.weight.as_deref().copied().unwrap_or(1))).sum();
        if let Some(first) = intents.first().filter(|_| total == 0 || total > i32::MAX as u64) {
            self.error(first.span, format!("the intents' weights must add up to between 1 and {}", i32::MAX));
        }
        let checked = intents.iter().filter_map(|intent| {
            let script = self.required(&intent.script, intent.span, "an intent needs a `Script`")?;
            let about = About {
                name: unless_blank(&intent.name).unwrap_or_default(),
                tags: self.tags(&intent.tags),
                ..About::default()
            };
            if let Some(most) = intent.in_a_row.as_ref().filter(|most| most.value == 0) {
                self.error(most.span, "`InARow` is at least 1");
            }
            Some(Intent {
                about,
                condition: self.condition(&intent.condition, Setting::default()),
                in_a_row: intent.in_a_row.as_deref().copied(),
                script: self.script(script, Place::Intent, Setting::default()),
                weight: intent.weight.as_deref().copied().unwrap_or(1),
            })
        });
        checked.collect()
    }

    pub(super) fn define_encounter(&mut self, id: EncounterId, name: &Word, encounter: &schema::Encounter) {
        for side in &encounter.sides.0 {
            if side.is_empty() && !self.damaged {
                self.error(side.span, "a side needs an entity");
            }
            let entities = side.iter().filter_map(|entity| self.resolve(Expected::Entity, entity)?.entity()).collect();
            self.pack.encounters[id].sides.push(entities);
        }
        let table = encounter.table.as_ref().map(|table| self.table(table)).unwrap_or_default();
        self.check_room(name, &table.zones);
        self.pack.encounters[id].table = table;
        if encounter.sides.0.is_empty() && !self.damaged {
            self.problem(Problem::warning(name.span, "this encounter has no `Sides`, so it cannot be played"));
        }
    }
}

fn listed<T>(list: &Option<Vec<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}
