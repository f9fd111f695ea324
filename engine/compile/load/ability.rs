//! Checks abilities, and the `Pay` and `Response` that cards have too.

use indexmap::IndexSet;

use super::declare::unless_blank;
use super::hooks::{Hearing, Holder};
use super::loader::Loader;
use crate::engine::base::name::{called_now, did_you_mean, fold, quoted};
use crate::engine::base::{AbilityId, Problem, ScriptId, ZoneId};
use crate::engine::compile::link::Setting;
use crate::engine::language::schema::{self, Word};
use crate::engine::language::{Of, Window};
use crate::engine::model::{Ability, About, Origin, Place, Quota, Usage};
use crate::formats::Spanned;

/// What a [`Usage`] is made from.
pub(super) struct Terms<'a> {
    pub pay: &'a Option<Word>,
    pub response: &'a Option<Spanned<schema::Response>>,
    pub any_time: bool,
}

impl Loader {
    pub(super) fn abilities(
        &mut self,
        holder: Holder,
        origin: Origin,
        written: &[Spanned<schema::Ability>],
    ) -> Vec<AbilityId> {
        let mut keys = IndexSet::new();
        let defined: Vec<_> = written.iter().filter_map(|it| self.ability(holder, origin, it, &mut keys)).collect();
        self.former_ids_of_abilities(&defined, written);
        defined
    }

    fn ability(
        &mut self,
        holder: Holder,
        origin: Origin,
        written: &Spanned<schema::Ability>,
        keys: &mut IndexSet<String>,
    ) -> Option<AbilityId> {
        let text = self.required(&written.script, written.span, "an ability needs a `Script`");
        let id = self.required(&written.id, written.span, "an ability needs an `Id`")?;
        self.check_name(id);
        if !keys.insert(fold(id).into_owned()) {
            self.error(id.span, format!("this definition already has an ability {}", quoted(id)));
        } else if holder == Holder::Card && written.within.is_empty() && !self.damaged {
            let problem = Problem::new(id.span, "a card's ability needs `In`, the zones in which it can be used");
            self.problem(problem.hint("add `In: [play]` or `In: [hand]`"));
        }
        let mut within: Vec<_> =
            written.within.iter().filter_map(|zone| self.zone(zone)).collect::<IndexSet<_>>().into_iter().collect();
        // The rest is checked as if the mistake had been mended.
        within.extend(
            (within.is_empty() && (holder == Holder::Card || !written.within.is_empty())).then_some(ZoneId::PLAY),
        );
        let (text_of_its_own, numbers) = (unless_blank(&written.text), self.numbers.clone());
        self.count_nodes(1 + numbers.len(), id.span).then_some(())?;
        let mut about = About { text: text_of_its_own, numbers, ..self.about(id, &written.name, &written.tags) };
        about.set_data(&written.data);
        let setting = Setting { in_card: !within.is_empty(), in_status: holder == Holder::Status, ..Setting::cost() };
        let (cost, quota) = (self.costs(&written.cost.0, setting), self.quota(&written.per_turn, &written.per_game));
        let (key, leader_pays, script) = (fold(id).into(), written.leader_pays, ScriptId::EMPTY);
        let (former_keys, usage) = Default::default();
        let ability = Ability { about, key, former_keys, origin, within, cost, leader_pays, script, usage, quota };
        let ability = self.pack.abilities.push(ability);
        if self.pack.abilities.find(id).is_none() {
            self.pack.abilities.name(id, ability);
        }

        if let Some(shown) = written.response.as_ref().and_then(|response| response.script.as_ref()) {
            let problem = Problem::new(shown.span, "only a card's `Response` has a `Script` of its own");
            self.problem(problem.hint("an ability responds with its own `Script`"));
        }
        let (pay, response) = (&written.pay, &written.response);
        self.define_usage(Origin::Ability(ability), holder, Terms { pay, response, any_time: written.any_time });
        let place = Place::Script(Origin::Ability(ability));
        self.pack.abilities[ability].script = self.script(text?, place, Setting::of(place, &self.pack));
        Some(ability)
    }

    pub(super) fn quota(&mut self, per_turn: &Option<Spanned<u32>>, per_game: &Option<Spanned<u32>>) -> Quota {
        for most in [per_turn, per_game].into_iter().flatten().filter(|most| most.value == 0) {
            self.problem(Problem::warning(most.span, "with no use allowed, this never runs"));
        }
        Quota { per_turn: per_turn.as_deref().copied(), per_game: per_game.as_deref().copied() }
    }

    fn usage_mut(&mut self, origin: Origin) -> Option<&mut Usage> {
        match origin {
            Origin::Card(card) => Some(&mut self.pack.cards[card].usage),
            Origin::Ability(ability) => Some(&mut self.pack.abilities[ability].usage),
            _ => None,
        }
    }

    /// It comes before the script is checked, whose words hang on it.
    pub(super) fn define_usage(&mut self, origin: Origin, holder: Holder, terms: Terms<'_>) -> Option<()> {
        if let Some(response) = terms.response {
            self.response(origin, holder, response, terms.any_time);
        }
        let text = terms.pay.as_ref()?;
        let pay = self.script(text, Place::Pay(origin), Setting::of(Place::Pay(origin), &self.pack));
        self.usage_mut(origin).map(|usage| usage.pay = Some(pay))
    }

    fn response(
        &mut self,
        origin: Origin,
        holder: Holder,
        response: &Spanned<schema::Response>,
        any_time: bool,
    ) -> Option<()> {
        let schema::Response { on, of, counter, from, to, condition, script } = &response.value;
        let hearing = Hearing { on, counter, from, to, condition, at: response.span, noun: "`Response`" };
        let (windows, mut trigger) = self.hearing(&hearing);
        if windows.contains(&Window::Activated) {
            self.error(on[0].span, "nothing responds to Activated, which only its own status hears");
        }
        let (is_card, of) = (matches!(origin, Origin::Card(_)), of.as_deref().copied().unwrap_or(Of::Me));
        let shown = script.as_ref().filter(|_| is_card);
        let place = if is_card { Place::CardTrigger(windows[0]) } else { Place::Script(origin) };
        let setting = Setting::of(place, &self.pack).in_windows(&windows, &self.pack);
        trigger.condition = self.condition(condition, Setting { has_x: holder == Holder::Card, ..setting });
        trigger.script = shown.map_or(ScriptId::EMPTY, |script| self.script(script, place, setting));
        let within =
            if let Origin::Ability(it) = origin { self.pack.abilities[it].within.clone() } else { vec![ZoneId::HAND] };
        let hooks = self.add_trigger(origin, &windows, trigger, 0, Some(of), &within);
        self.responses.extend(windows.iter().map(|&window| (window, of)));
        let usage = self.usage_mut(origin)?;
        (usage.response, usage.only_responds) = (hooks, shown.is_none() && !any_time);
        usage.windows = if shown.is_some() { Vec::new() } else { windows };
        Some(())
    }

    /// A modifier's `Ability` may name one that is defined later.
    pub(super) fn check_named_abilities(&mut self) {
        for id in std::mem::take(&mut self.named_abilities) {
            if self.pack.abilities.find(&id).is_none() && !self.report.is_full() {
                let known = self.pack.abilities.named().map(|(_, it)| it.about.id());
                let renamed = self.pack.abilities.find_former(&id).map(|it| self.pack.abilities[it].about.id());
                let hint = renamed.map(called_now).or_else(|| did_you_mean(&id, known));
                self.report.add(Problem::missing(id.span, "ability", &id).maybe_hint(hint));
            }
        }
    }
}
