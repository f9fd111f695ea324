//! Checks modifiers.

use super::hooks::Holder;
use super::loader::Loader;
use crate::engine::base::name::{fold, nearest, quoted};
use crate::engine::base::{CounterId, Hint, HookId, Problem};
use crate::engine::compile::link::{Expected, Setting};
use crate::engine::language::schema::{self, Word};
use crate::engine::language::{Topic, words};
use crate::engine::model::{Effect, Filing, Hook, Modifier, Origin};
use crate::formats::Spanned;

impl Loader {
    pub(super) fn modifier(
        &mut self,
        holder: Holder,
        origin: Origin,
        modifier: &Spanned<schema::Modifier>,
    ) -> Option<HookId> {
        let needs_value = "a modifier needs a `Value`, such as a resource, `Cost` or `Playable`";
        let value = self.required(&modifier.subject, modifier.span, needs_value);
        let becomes =
            self.required(&modifier.becomes, modifier.span, "a modifier needs `Becomes`, such as \"VALUE+1\"");
        let topic = value.and_then(|value| self.modified(value));
        let (within, of) = (self.within(holder, &modifier.within), holder.of(&modifier.of));
        let setting = Setting {
            is_table: holder == Holder::Table,
            has_chooser: topic.is_none_or(|topic| topic == Topic::Targetable),
            ..Setting::modifier(holder == Holder::Status, holder == Holder::Card)
        };
        let condition = modifier.condition.as_ref().map(|condition| self.formula(condition, setting));
        let (becomes, topic) = (self.formula(becomes?, setting), topic?);
        self.check_narrowing(modifier, topic);
        let is_of_entities = matches!(topic, Topic::CanEndTurn | Topic::Resource(CounterId::MAX_HEALTH));
        if let Some(value) = value.filter(|_| holder == Holder::Card && of.is_none() && is_of_entities) {
            let problem = Problem::warning(
                value.span,
                format!("this modifies only its own card, which has no {}", quoted(value)),
            );
            self.problem(problem.hint("for its owner, add `Of: Self` and `In: [play]`"));
        }
        let counter =
            modifier.counter.as_ref().and_then(|counter| self.resolve(Expected::Resource, counter)?.counter());
        self.tolls.extend(counter);
        self.named_abilities.extend(modifier.ability.clone());
        self.pack.modifies_max_health |= topic == Topic::Resource(CounterId::MAX_HEALTH);
        let effect = Effect::Modifier(Modifier {
            depth: becomes.depth.max(condition.as_ref().map_or(0, |it| it.depth)),
            condition: condition.map(|it| it.expr),
            becomes: becomes.expr,
            counter,
            ability: modifier.ability.as_ref().map(|id| fold(id).into()),
            why: modifier.why.as_deref().filter(|why| !why.trim().is_empty()).cloned(),
        });
        Some(self.pack.hooks.push(Hook {
            origin,
            topic,
            filing: Filing::new(topic, modifier.priority, of),
            of,
            within,
            effect,
        }))
    }

    fn check_narrowing(&mut self, modifier: &schema::Modifier, topic: Topic) {
        use Topic::{AbilityCost, CanEndTurn, Cost, Playable, Usable};
        let properties = [
            (
                &modifier.counter,
                "`Counter` is only for a modifier of `Cost` or `AbilityCost`",
                &[Cost, AbilityCost][..],
            ),
            (
                &modifier.ability,
                "`Ability` is only for a modifier of `AbilityCost` or `Usable`",
                &[AbilityCost, Usable],
            ),
            (
                &modifier.why,
                "`Why` is only for a modifier of `Playable`, `Usable` or `CanEndTurn`",
                &[Playable, Usable, CanEndTurn],
            ),
        ];
        for (given, message, _) in properties.into_iter().filter(|(.., topics)| !topics.contains(&topic)) {
            given.iter().for_each(|given| self.error(given.span, message));
        }
    }

    fn modified(&mut self, value: &Word) -> Option<Topic> {
        match self.pack.counters.find(value) {
            Some(CounterId::MAX_HEALTH) => return Some(Topic::Resource(CounterId::MAX_HEALTH)),
            Some(CounterId::HEALTH) => {
                self.problem(
                    Problem::new(value.span, "a modifier cannot change HEALTH").hint("it can change MAXHEALTH"),
                );
                return None;
            }
            None if let Some(topic) = words::find(Topic::VALUES, value) => return Some(*topic),
            None if nearest(value, Expected::Resource.names(&self.pack)).is_none()
                && let Some(near) = nearest(value, words::names(Topic::VALUES).chain(["MAXHEALTH"])) =>
            {
                self.problem(Problem::missing(value.span, "resource", value).hint(Hint::did_you_mean(near)));
                return None;
            }
            Some(_) | None => {}
        }
        self.resolve(Expected::Resource, value)?.counter().map(Topic::Resource)
    }
}
