//! A player has just the abilities that are listed for it.

use std::collections::HashSet;

use cardscript::content::EncounterId;
use cardscript::{Bot, Content, Game, PlayError, Setup, Thing, Use, bots};

/// Tries every ability with every holder, for every card and for none. Says how many the player has.
fn hold_against_list(game: &Game) -> usize {
    let (state, listed) = (game.state(), HashSet::<Use>::from_iter(game.abilities()));
    let cards = || state.cards().map(|(card, _)| card);
    let of_entities =
        state.entities().flat_map(|(it, _)| cards().map(Some).chain([None]).map(move |card| (it.into(), card)));
    let of_cards = cards().flat_map(|it| [Some(it), cards().next(), None].map(|card| (Thing::Card(it), card)));
    for (holder, card) in of_entities.chain(of_cards) {
        for ability in game.content().all() {
            let what = Use { ability, holder, card };
            assert_eq!(game.can_use(what) != Err(PlayError::NoAbility), listed.contains(&what), "{what:?}");
        }
    }
    listed.len()
}

fn play_some(content: &Content, seed: u64) -> usize {
    let (encounter, mut bot, mut had) =
        (content.about(content.all::<EncounterId>()[0]).id(), bots::Random::new(seed), 0);
    let mut game = Game::new(content, Setup::encounter(encounter), seed).unwrap();
    for decisions in 0..30 {
        let Some(decision) = bot.decide(&game) else { break };
        _ = game.decide(&decision);
        if decisions % 5 == 0 && !game.is_busy() && game.player().is_some() && game.outcome().is_none() {
            had += hold_against_list(&game);
        }
    }
    had
}

#[test]
fn in_the_samples_an_ability_can_be_named_only_if_it_is_listed() {
    for pack in ["duel", "market", "wager"] {
        let content = Content::builder().load(format!("{}/content/{pack}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(play_some(&content, 1) > 0, "{pack}");
    }
}

#[test]
fn so_it_is_with_heirs_statuses_stacked_piles_and_silence() {
    let ability = |id: &str, more: &str| format!(r#"Abilities: [{{Id: {id}, {more} Script: "[GAIN: 1 gold]"}}]"#);
    let pack = format!(
        r#"Resource(gold); Zone(shop, {{Shared, Stacked}}); Status(charm, {{{}}}); Rule(trade, {{For: Game, {}}})
        Card(ring, {{{}}}); Card(band, {{Base: ring}}); Card(oak)
        Entity(imp, {{Minion, Health: 3, {}}}); Entity(elder, {{Base: imp}})
        Entity(hero, {{Player, Health: 9, Zones: {{hand: [ring, band, oak, ring], discard: [band]}}, Abilities: [
            {{Id: hush, Script: "[SILENCE: RANDOMALLY][SILENCE: RANDOM(hand)]"}},
            {{Id: call, Script: "[SUMMON: elder]"}},
            {{Id: gild, Script: "[APPLY: 1 charm RANDOM(shop)][APPLY: 1 charm RANDOMALLY]"}}]}})
        Encounter(fight, {{Sides: [[hero, imp], [hero]], Table: {{Zones: {{shop: [oak, ring, oak, ring, band]}}}}}})"#,
        ability("glow", ""),
        ability("buy", "In: [shop],"),
        ability("rub", "In: [hand, shop],"),
        ability("filch", "In: [hand],"),
    );
    let content = Content::builder().load_text(&pack).unwrap();
    assert!((0..10).map(|seed| play_some(&content, seed)).sum::<usize>() > 300);
}
