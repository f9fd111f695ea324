//! Finds the encounters that a limit keeps from ever starting.

use crate::engine::base::name::quoted;
use crate::engine::base::{CardKind, CounterId, Diagnostic, Id, ZoneId, limits};
use crate::engine::executor::Limit;
use crate::engine::game::{Action, EntitySetup, Game, PlayError, Step};
use crate::engine::model::{Content, EncounterDef, Pack};

/// A start that chance has a part in must fail with all of these seeds.
const SEEDS: u64 = 20;
/// The work after which no further encounter is tried, so that a pack with many does not take long.
const WORK_FOR_NEXT: i64 = limits::WORK / 10;

const NEVER: &str = "can never start";

/// What is wrong with an encounter, and a hint.
type Obstacle = (String, String);

pub(super) fn mistakes(content: &Content) -> impl Iterator<Item = Diagnostic> {
    let sizes: Vec<_> =
        content.pack.entities.iter().map(|(_, it)| Size::of(&content.pack, &it.counters, &it.zones)).collect();
    let mut work = 0;
    content.pack.encounters.named().filter_map(move |(_, encounter)| {
        let table = Size::of(&content.pack, &encounter.table.counters, &encounter.table.zones);
        let (why, hint) =
            too_large(encounter, &table, &sizes).or_else(|| never_starts(content, encounter, &mut work))?;
        let message = format!("the encounter {} {why}", quoted(encounter.about.id()));
        let location = encounter.about.location.clone();
        Some(Diagnostic { hint: Some(hint.into()), location, ..Diagnostic::nowhere(message) })
    })
}

/// What an entity brings into a game.
struct Size {
    cards: u64,
    /// Its own, and those of its cards.
    counters: u64,
}

impl Size {
    fn of(pack: &Pack, counters: &[(CounterId, i32)], zones: &[(ZoneId, Vec<CardKind>)]) -> Self {
        let cards = || zones.iter().flat_map(|(_, cards)| cards);
        let holders = cards().map(|&card| &pack.cards[card].counters[..]).chain([counters]);
        let counters = holders.map(|counters| (counters.len() + pack.never_zero.len()) as u64).sum();
        Self { cards: cards().count() as u64, counters }
    }
}

/// What can be told by counting, without making a game that may not fit in memory.
fn too_large(encounter: &EncounterDef, table: &Size, sizes: &[Size]) -> Option<Obstacle> {
    let total = |part: fn(&Size) -> u64| {
        let entities = encounter.sides.iter().flatten().map(|entity| &sizes[entity.index()]);
        entities.chain((table.cards > 0).then_some(table)).map(part).fold(0, u64::saturating_add)
    };
    let counts = [
        (total(|_| 1), limits::ENTITIES as u64, Limit::Entities, "entities in its `Sides`"),
        (total(|it| it.cards), limits::CARDS as u64, Limit::Cards, "cards in the `Zones` of its entities"),
        (total(|it| it.counters), limits::WORK as u64, Limit::Work, "counters on its entities and their cards"),
    ];
    let (count, _, limit, what) = counts.into_iter().find(|(count, most, ..)| count > most)?;
    Some((format!("{NEVER}: {limit}"), format!("there are {count} {what}: take some out")))
}

fn never_starts(content: &Content, encounter: &EncounterDef, work: &mut i64) -> Option<Obstacle> {
    if *work > WORK_FOR_NEXT || encounter.sides.is_empty() {
        return None;
    }
    for seed in 1..=SEEDS {
        let mut game = Game::empty(content, seed);
        let sides = (1..).zip(&encounter.sides);
        let entities =
            sides.flat_map(|(side, kinds)| kinds.iter().map(move |it| Ok((side, EntitySetup::new(content, *it)?))));
        let entered = game.edit(|edit| edit.set_up(Some(&encounter.table), entities));
        *work += game.machine.work_done() + game.journal().len() as i64;
        let started = entered.and_then(|()| game.act(Action::Start));
        *work += game.machine.work_done();
        let is_always_so = !game.has_revealed();
        let error = match started {
            Err(error @ PlayError::Limit { .. }) => error.to_string(),
            Ok(Step::Asks) if game.cancel().is_ok() && !game.has_a_way_on(false) => {
                *work += WORK_FOR_NEXT;
                "whatever the players answer, the start passes a limit".to_owned()
            }
            _ => break,
        };
        if seed == SEEDS || is_always_so {
            let verdict = if is_always_so { NEVER.to_owned() } else { format!("starts with none of {SEEDS} seeds") };
            let hint =
                "all that happens before the first player's turn has to fit in one action: end any loop, or do less";
            return Some((format!("{verdict}: {error}"), hint.to_owned()));
        } else if *work > limits::WORK {
            break;
        }
    }
    None
}
