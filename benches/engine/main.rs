//! The engine's own benchmarks. With no arguments it prints times. `WORK N` does one piece of work N times, for
//! `benches/instructions` to count.

#[cfg(feature = "sheets")]
mod sheets;
#[expect(dead_code, reason = "the peers use the rest")]
mod workloads;

use std::hint::black_box;

use cardscript::{Action, Bot, Content, Context, Decision, Game, Setup, bots};
use workloads::{EFFECTS, Effect, cards, load, race};

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match &arguments[..] {
        [work, times] => println!("{}", repeat(work, times.parse().unwrap())),
        #[cfg(feature = "sheets")]
        [work] if work == "sheets" => sheets::time(),
        _ => time_everything(),
    }
}

/// Gives the units of work done.
fn repeat(work: &str, times: usize) -> usize {
    match work.split_once('-') {
        Some(("effect", number)) => _ = Effect::new(EFFECTS[number.parse::<usize>().unwrap() - 1], "").run(times),
        Some(("heard", number)) => _ = Effect::heard(EFFECTS[number.parse::<usize>().unwrap() - 1]).run(times),
        Some(("listing", foes)) => list(&guarded(foes.parse().unwrap()), times),
        Some(("unused", number)) => _ = Effect::new(EFFECTS[0], &cards(number.parse().unwrap())).run(times),
        Some(("crowd", size)) => sweep(&mut crowd(size.parse().unwrap()), times),
        Some(("load", count)) => (0..times).for_each(|_| drop(load(&cards(count.parse().unwrap())))),
        #[cfg(feature = "sheets")]
        Some(("include", extension)) => {
            let file = sheets::cards_as(extension, 10_000);
            (0..times).for_each(|_| drop(sheets::include(&file)));
        }
        Some(("text", "printed")) => return describe(&starter(), times),
        Some(("text", "live")) => return read_hand(&starter(), times),
        _ if work == "battle" => return fight(&battle(), times),
        _ if work == "skirmish" => return fight(&start_of(include_str!("../skirmish.hex"), work), times),
        _ => {
            let game = if work == "clone_largest" { largest_idle_game() } else { battle() };
            let mut copy = game.clone();
            for _ in 0..times {
                if work == "clone_from" {
                    black_box(&mut copy).clone_from(&game)
                } else {
                    _ = black_box(&cloned(&game))
                }
            }
        }
    }
    times
}

/// A function of its own, so that cloning can be counted without the drop that follows.
#[inline(never)]
fn cloned(game: &Game) -> Game {
    game.clone()
}

fn time_everything() {
    const TIMES: usize = 100_000;
    for (number, script) in (1..).zip(EFFECTS) {
        let mut effect = Effect::new(script, "");
        let [seconds] = race(20, [&mut || _ = effect.run(TIMES)]);
        println!("effect {number}: {:.0} ns", seconds * 1e9 / TIMES as f64);
    }
    let (start, mut actions) = (battle(), 0);
    let [seconds] = race(10, [&mut || actions = fight(&start, 2000)]);
    println!("battle: {:.2} million actions a second", actions as f64 / seconds / 1e6);

    let (few, many) = (cards(10_000), cards(100_000));
    let [few, many] = race(5, [&mut || drop(load(&few)), &mut || drop(load(&many))]);
    println!("loading 10,000 cards: {:.0} ms; 100,000: {:.1} times that", few * 1e3, many / few);
    #[cfg(feature = "sheets")]
    sheets::time();
    let (mut few, mut many) = (crowd(100), crowd(1000));
    let [few, many] = race(20, [&mut || sweep(&mut few, 20), &mut || sweep(&mut many, 20)]);
    println!("sweeping 100 listening foes: {:.0} µs; 1,000: {:.1} times that", few * 1e6 / 20.0, many / few);
    let (few, many) = (guarded(100), guarded(1000));
    let [few, many] = race(20, [&mut || list(&few, 20), &mut || list(&many, 20)]);
    println!("listing actions among 100 foes: {:.1} µs; 1,000: {:.1} times that", few * 1e6 / 20.0, many / few);
}

fn starter() -> Content {
    Content::builder().load("content/starter").unwrap()
}

/// Words every card and status. Gives the number of texts.
fn describe(content: &Content, times: usize) -> usize {
    let (cards, mut statuses) = (content.all(), content.all());
    statuses.retain(|&counter| content.is_status(counter));
    for _ in 0..times {
        cards.iter().for_each(|&card| _ = black_box(content.card_text(card)));
        statuses.iter().for_each(|&status| _ = black_box(content.status_text(status)));
    }
    times * (cards.len() + statuses.len())
}

/// Words the first hand of a fight, with live numbers.
fn read_hand(content: &Content, times: usize) -> usize {
    let mut game = Game::new(content, Setup::encounter("deepest_seam"), 0).unwrap();
    game.act(Action::Start).unwrap();
    let hand = game.state().zone(game.player().unwrap(), cardscript::ZoneId::HAND);
    (0..times).flat_map(|_| hand).inspect(|&&card| _ = black_box(game.card_text(card, None))).count()
}

fn battle() -> Game {
    start_of(include_str!("../battle.hex"), "battle")
}

fn start_of(pack: &str, encounter: &str) -> Game {
    Game::new(&Content::builder().load_text(pack).unwrap(), Setup::encounter(encounter), 0).unwrap()
}

/// Plays games at random, and gives the number of actions.
fn fight(start: &Game, games: usize) -> usize {
    let (mut bot, mut actions, mut game) = (bots::Random::new(0), 0, start.clone());
    for seed in 0..games {
        game.clone_from(start);
        game.reseed(seed as u64).unwrap();
        while let Some(decision) = bot.decide(&game) {
            actions += usize::from(decision != Decision::Act(Action::Start));
            game.decide(&decision).unwrap();
        }
    }
    actions
}

/// The point between actions, of 200 battles, at which there is most to copy: changes, and then counters.
fn largest_idle_game() -> Game {
    let size = |game: &Game| {
        let counters = game.state().entities().map(|(_, entity)| entity.counters().count());
        (game.changes().len(), counters.sum::<usize>())
    };
    let (mut bot, mut largest) = (bots::Random::new(0), battle());
    for seed in 0..200 {
        let mut game = battle();
        game.reseed(seed).unwrap();
        while let Some(decision) = bot.decide(&game) {
            game.decide(&decision).unwrap();
            if size(&game) > size(&largest) {
                largest = game.clone();
            }
        }
    }
    largest
}

/// A hand of five, two of which must be aimed at a guard if there is one. There is none, so each foe is a target.
fn guarded(foes: usize) -> Game {
    let pack = format!(
        r#"Status(guard)
           Card(dart, {{Script: "[DAMAGE: 1]"}})
           Card(charge, {{Script: "[DAMAGE: 2 FOE(IT.guard OR NOT ALLFOES.guard)]"}})
           Entity(hero, {{Player, Health: 1, Zones: {{hand: [dart, dart, dart, charge, charge]}}}})
           Entity(post, {{Health: 1}})
           Encounter(crowd, {{Sides: [[hero], [{}]]}})"#,
        "post,".repeat(foes),
    );
    let mut game = Game::new(&Content::builder().load_text(&pack).unwrap(), Setup::encounter("crowd"), 0).unwrap();
    game.act(Action::Start).unwrap();
    game
}

fn list(game: &Game, times: usize) {
    let mut actions = Vec::new();
    for _ in 0..times {
        game.list_legal_actions(black_box(&mut actions));
    }
}

fn crowd(foes: usize) -> Game {
    let pack = format!(
        r#"Status(block, {{Triggers: [{{On: IncomingDamage, Script: "[DRAINBOTH: INTENSITY block]"}}]}})
           Entity(hero, {{Player, Health: 1}})
           Entity(post, {{Health: 2000000000, Triggers: [{{On: DamageTaken, Script: "[APPLY: 1 block SELF]"}}]}})
           Encounter(crowd, {{Sides: [[hero], [{}]]}})"#,
        "post,".repeat(foes),
    );
    Game::new(&Content::builder().load_text(&pack).unwrap(), Setup::encounter("crowd"), 0).unwrap()
}

/// Hits every foe, each of which loses its block and gains it again.
fn sweep(game: &mut Game, times: usize) {
    let (script, hero) =
        (game.content().parse("[DAMAGE: 2 ALLFOES]").unwrap(), game.state().entities().next().unwrap().0);
    for _ in 0..times {
        game.act(script.bind(game, Context::new(hero)).unwrap()).unwrap();
    }
}
