//! Warns where the order of a JSON object's keys decides something, since other programs feel free to sort them.

use std::collections::BTreeMap;

use super::read::Read;
use super::report::{Report, SEARCH_WORK, words};
use crate::engine::base::name::quoted;
use crate::engine::base::{HookId, IntoMap, Problem, ZoneId};
use crate::engine::compile::link;
use crate::engine::language::schema::{Amounts, Definition, Entity, Entries, Listed, Step, Word};
use crate::engine::language::{Of, Topic, Window};
use crate::engine::model::{Hook, Pack, Reach, Trigger};
use crate::formats::{Format, Spanned};

pub(super) fn warn(pack: &Pack, definitions: &[Read], report: &mut Report) {
    let on_loss = pack.hooks.iter().filter(|(_, hook)| hook.topic == Topic::Window(Window::Lost));
    let mut search = Search { pack, on_loss: on_loss.filter_map(|(_, hook)| hook.trigger()).collect(), work: 0 };
    for read in definitions {
        if report.sources.at(read.span).format != Format::Json {
            continue;
        }
        let mut found = Vec::new();
        match &read.definition {
            Definition::Card(_, card) => found.extend([search.counters(&card.counters), search.cost(&card.cost)]),
            Definition::Entity(_, entity) => found.extend(search.entity(entity)),
            Definition::Test(_, steps) => {
                for step in steps {
                    if let Step::Player(_, entity) | Step::Foe(_, entity) = &step.value {
                        found.extend(search.entity(entity));
                    }
                }
            }
            _ => {}
        }
        found.into_iter().flatten().for_each(|warning| report.add(warning));
    }
}

fn order_decides(first: &Word, second: &Word, what: &str) -> Problem {
    let keys = format!("{} and {}", quoted(first), quoted(second));
    Problem::warning(
        second.span,
        format!("the order of the keys {keys} decides {what}, and other programs may sort them"),
    )
}

/// Whether two of one topic and priority can be in line for the same event.
fn compete(one: &Hook, other: &Hook) -> bool {
    fn overlap<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
        one.is_none() || other.is_none() || one == other
    }
    let hears_foes = |hook: &Hook| (hook.of != Some(Of::Anyone)).then_some(hook.of == Some(Of::Foes));
    overlap(hears_foes(one), hears_foes(other))
        && one.trigger().zip(other.trigger()).is_none_or(|(one, other)| {
            let route = overlap(one.from, other.from) && overlap(one.to, other.to);
            one.queued == other.queued && overlap(one.counter, other.counter) && route
        })
}

/// Each method gives up once the work is spent.
struct Search<'a> {
    pack: &'a Pack,
    on_loss: Vec<&'a Trigger>,
    work: usize,
}

/// The hooks of one object's keys so far, by topic and priority.
type Line<'w> = BTreeMap<u64, Vec<(&'w Word, HookId)>>;

impl Search<'_> {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work;
        (self.work < SEARCH_WORK).then_some(())
    }

    fn entity(&mut self, entity: &Entity) -> [Option<Problem>; 3] {
        let zones = entity.zones.as_ref();
        [
            entity.counters.as_ref().and_then(|counters| self.counters(counters)),
            zones.and_then(|zones| self.zones(zones)),
            zones.filter(|_| entity.minion == Some(true)).and_then(|zones| self.overflows(zones)),
        ]
    }

    /// Statuses attach in the order written.
    fn counters(&mut self, counters: &Amounts) -> Option<Problem> {
        let (pack, mut line) = (self.pack, Line::new());
        for (key, _) in counters.0.iter().filter(|(_, count)| count.trim() != "0") {
            let hooks = &pack.counters[pack.counters.find(key)?].hooks;
            self.spend(hooks.len())?;
            if let Some(tie) = self.join(&mut line, key, hooks) {
                return Some(tie);
            }
        }
        None
    }

    /// So do the cards of one zone after those of another, each with its statuses.
    fn zones(&mut self, zones: &Entries<Vec<Spanned<Listed>>>) -> Option<Problem> {
        let (pack, mut line) = (self.pack, Line::new());
        for (key, cards) in &zones.0 {
            let mut hooks = Vec::new();
            for card in link::listed(pack, cards, |_, _| true).into_iter().map(|card| &pack.cards[card]) {
                let statuses = card.counters.iter().filter(|(_, count)| *count != 0);
                self.spend(1 + card.counters.len())?;
                for held in statuses.map(|(status, _)| &pack.counters[*status].hooks).chain([&card.hooks]) {
                    self.spend(held.len())?;
                    hooks.extend(held.iter().filter(|&&hook| pack.hooks[hook].filing.on_card != Reach::Holder));
                }
            }
            hooks.sort_unstable();
            hooks.dedup();
            if let Some(tie) = self.join(&mut line, key, &hooks) {
                return Some(tie);
            }
        }
        None
    }

    /// Puts a key's hooks in line, unless only their age would place one of them.
    fn join<'w>(&mut self, line: &mut Line<'w>, key: &'w Word, hooks: &[HookId]) -> Option<Problem> {
        let pack = self.pack;
        for (&id, hook) in hooks.iter().map(|id| (id, &pack.hooks[*id])) {
            let earlier = line.get(&hook.filing.order).map_or(&[][..], Vec::as_slice);
            self.spend(earlier.len())?;
            if let Some((first, other)) = earlier.iter().find(|it| it.1 != id && compete(&pack.hooks[it.1], hook)) {
                let what = match hook.topic {
                    Topic::Window(Window::Event(event)) => format!("trigger on {}", pack.events[event].about.id()),
                    Topic::Window(window) => format!("trigger on {}", window.name().unwrap_or_default()),
                    Topic::Resource(it) => format!("modifier of {}", quoted(pack.counters[it].about.id())),
                    value => format!("modifier of `{}`", Topic::VALUES.iter().find(|it| it.1 == value)?.0),
                };
                let [other, own] = [pack.hooks[*other].origin, hook.origin].map(|origin| pack.origin_name(origin));
                let hint = format!("give that of {other} or that of {own} another `Priority`: the higher runs first");
                return Some(order_decides(first, key, &format!("which {what} runs first")).hint(hint));
            }
        }
        hooks.iter().for_each(|&id| line.entry(pack.hooks[id].filing.order).or_default().push((key, id)));
        None
    }

    /// A summoned minion's cards go to its leader's zones, which may be full.
    fn overflows(&mut self, zones: &Entries<Vec<Spanned<Listed>>>) -> Option<Problem> {
        let (pack, mut reached) = (self.pack, BTreeMap::<ZoneId, &Word>::new());
        for (key, _) in zones.0.iter().filter(|(_, cards)| !cards.is_empty()) {
            let onwards = |&zone: &ZoneId| pack.zones[zone].limit.and(pack.zones[zone].overflow);
            for zone in std::iter::successors(pack.zones.find(key), onwards) {
                self.spend(1)?;
                match reached.insert(zone, key) {
                    None => {}
                    Some(first) if first == key => break,
                    Some(first) => {
                        let what = format!("whose cards reach {} first", quoted(pack.zones[zone].about.id()));
                        let hint = "list them in one zone, and move the others in a trigger on Summoned";
                        return Some(order_decides(first, key, &what).hint(hint));
                    }
                }
            }
        }
        None
    }

    /// Resources are paid in the order written, and each payment opens Lost.
    fn cost(&mut self, cost: &Amounts) -> Option<Problem> {
        let pack = self.pack;
        let paid = cost.0.iter().filter(|(_, amount)| amount.trim() != "0");
        let paid = paid.filter_map(|(key, _)| Some((pack.counters.find(key)?, key))).into_map();
        let mut heard = None;
        for (&counter, &key) in paid.iter().filter(|_| paid.len() > 1) {
            self.spend(self.on_loss.len())?;
            let hearers: Vec<_> = self.on_loss.iter().filter(|it| it.counter.is_none_or(|it| it == counter)).collect();
            let at_once = hearers.iter().filter(|it| !it.queued).map(|it| &pack.scripts[it.script].text);
            self.work += at_once.clone().map(String::len).sum::<usize>();
            let mut read = at_once.flat_map(|text| words(text)).filter_map(|word| pack.counters.find(word));
            let read = read.find_map(|other| paid.get(&other).filter(|_| other != counter)).copied();
            let also_heard = if hearers.is_empty() { None } else { heard.replace(key) };
            if let Some(other) = read.or(also_heard) {
                let hint = "keep one of them in `Cost`, and open the script with a SPEND of the other";
                return Some(
                    order_decides(other, key, "which is paid first, as a trigger on Lost can tell").hint(hint),
                );
            }
        }
        None
    }
}
