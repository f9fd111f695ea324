//! A warm action allocates nothing.

use cardscript::{Bot, Content, Game, Setup, Step, bots};

use crate::table::Table;

#[test]
fn whole_battles_allocate_nothing_once_warm() {
    let content = Content::builder().load("benches/battle.hex").unwrap();
    let start = Game::new(&content, Setup::encounter("battle"), 0).unwrap();
    let (mut game, mut bot, mut actions) = (start.clone(), bots::Random::new(0), 0);
    let mut fight = |seeds: std::ops::Range<u64>| {
        let mut allocations = 0;
        for seed in seeds {
            game.clone_from(&start);
            game.reseed(seed).unwrap();
            let counted = allocation_counter::measure(|| {
                while let Some(decision) = bot.decide(&game) {
                    game.decide(&decision).unwrap();
                    actions += 1;
                }
            });
            allocations += counted.count_total;
        }
        allocations
    };
    assert!(fight(0..300) > 0);
    assert_eq!(fight(300..350), 0);
    assert!(actions > 3000);
}

#[test]
fn scripts_allocate_nothing_once_warm_even_when_stepped() {
    let mut table = Table::new();
    table.run("[SET: 9999 MAXHEALTH EVERYONE][APPLY: 1 barbs ALLFOES]");
    let script = table.script(
        "[HEAL: 99 EVERYONE][LET: n 1d2][FOREACH: ALLFOES(IT.HEALTH > 1)]<[APPLY: n block][DAMAGE: 3]>\
         [CARDTARGET: hand][CHOOSERANDOMLY: 2][MOVE: hand TOP][SIGNAL: hit n \"hard\"]",
    );
    let mut run = |times| {
        for _ in 0..times {
            table.game.act(&script).unwrap();
            table.game.begin(&script).unwrap();
            while table.game.step().unwrap() != Step::Idle {}
        }
    };
    run(10);
    assert_eq!(allocation_counter::measure(|| run(10)).count_total, 0);
}
