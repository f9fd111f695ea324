//! A run of three fights, with a reward, a shop, a card that grows, and a save at a question.
//!
//! `cargo run --example campaign`

use std::error::Error;

use cardscript::formats::{self, Format};
use cardscript::{Action, CardSetup, Content, Context, EntityId, EntitySetup, Game, Outcome, Setup, ZoneId};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

const PACK: &str = r#"
    Resource(energy)
    Resource(gold, {Lasting})
    Resource(notches, {Lasting})
    Status(rage, {Triggers: [{On: OutgoingDamage, Script: "[MODIFY: INTENSITY+STACKS]"}]})
    Status(purse, {Lasting, Triggers: [{On: CardMoved, From: shop, Script: "[GAIN: 2 gold]"}]})
    Zone(shop, {Shared})

    Rule(turn, {For: Players, Triggers: [
        {On: OwnerStartsTurn, Script: "[SET: 3 energy][DRAW: 4]"},
        {On: OwnerEndsTurn, Script: "[CARDTARGET: hand][MOVE: discard]"},
        {On: EncounterEnd, Script: "[GAIN: 10 gold]"},
    ]})
    Rule(trade, {For: Players, Abilities: [{Id: buy, In: [shop], Cost: {gold: 15}, Script: "[MOVE: deck]"}]})

    Card(chop, {Cost: {energy: 1}, Upgrade: hew, Script: "[DAMAGE: 4]"})
    Card(hew, {Cost: {energy: 1}, NotRandom, Script: "[DAMAGE: 8]"})
    Card(roar, {Cost: {energy: 1}, Script: "[GAIN: 1 rage][REMOVE]"})
    Card(heirloom, {Cost: {energy: 1}, Script: "[DAMAGE: 2+THIS.notches][GAIN: 1 notches THIS]"})
    Card(sweep, {Tags: prize, Cost: {energy: 1}, Script: "[DAMAGE: 4 ALLFOES]"})
    Card(mug, {Tags: prize, Cost: {energy: 1}, Script: "[DAMAGE: 3][GAIN: 2 gold]"})
    Card(mend, {Cost: {energy: 1}, Script: "[HEAL: 4]"})
    Card(wound, {Modifiers: [{Value: Playable, Becomes: 0}]})
    Card(hex, {Base: wound})

    Entity(hero, {Player, Health: 60, Counters: {purse: 1}, Zones: {deck: [chop, chop, chop, chop, roar]}})
    Entity(crow, {Health: 24, Intents: [{Script: "[DAMAGE: 2][GENERATECARD: wound][MOVE: discard FOE]"}]})
    Entity(witch, {Health: 24, Pattern: Cycle, Intents: [
        {Script: "[FORTHERUN][GENERATECARD: hex][MOVE: discard FOE]"},
        {Script: "[DAMAGE: 4]"},
    ]})
    Entity(troll, {Health: 60, Intents: [{Script: "[DAMAGE: 5]"}]})
    Encounter(field, {Sides: [[hero], [crow]]})
    Encounter(wood, {Sides: [[hero], [witch, crow]]})
    Encounter(bridge, {Sides: [[hero], [troll]]})
"#;

fn main() -> Fallible {
    let content = Content::builder().load_text(PACK)?;

    // The host knows this one card by its key, for the whole run.
    let mut heirloom = CardSetup::named(&content, "heirloom")?;
    heirloom.set_key("father's axe");
    let hero = EntitySetup::named(&content, "hero")?.card(ZoneId::DECK, heirloom);

    let hero = fight(&content, "field", hero)?;
    let hero = reward(&content, hero)?;
    let hero = fight(&content, "wood", hero)?;
    let hero = shop(&content, hero)?;
    fight(&content, "bridge", hero).map(drop)
}

/// Wounds, rage and a roar's removal end with the fight. Gold, notches and the witch's hex do not.
fn fight(content: &Content, encounter: &str, hero: EntitySetup) -> Fallible<EntitySetup> {
    let mut game = Game::new(content, Setup::encounter(encounter).led_by(1, hero), 1)?;
    while let Some(action) = game.legal_actions().into_iter().next() {
        game.act(action)?;
    }
    if game.outcome() != Some(Outcome::Won(1)) {
        return Err(format!("the hero did not win at the {encounter}").into());
    }
    leave(&game, &format!("Won at the {encounter}"))
}

/// The player quits while the choice is on the screen, and comes back to it.
fn reward(content: &Content, hero: EntitySetup) -> Fallible<EntitySetup> {
    let mut game = Game::new(content, Setup::between_fights(hero), 2)?;
    run(&mut game, "[GENERATERANDOM: prize 2][CHOOSECARDS: 1][MOVE: deck]")?;
    let slot = formats::to_bytes(Format::Bits, &game.save())?;

    let (mut game, opened) = Game::load(content, &formats::from_bytes(Format::Bits, &slot)?)?;
    println!("Loaded at the reward: {opened}");
    // Had a patch changed the pack meanwhile, the game would have opened just before the reward.
    if let Some(action) = game.dropped_action() {
        game.act(action)?;
    }
    take_the_first_answers(&mut game)?;
    leave(&game, "Took a prize")
}

/// The stock lies on the table, buying is an ability, and the purse, a relic, hears of each sale.
fn shop(content: &Content, hero: EntitySetup) -> Fallible<EntitySetup> {
    let mut game = Game::new(content, Setup::between_fights(hero), 3)?;
    let (table, shelf) = game.state().table().zip(content.find("shop")).ok_or("the pack has no shop")?;
    for ware in ["mend", "sweep"] {
        game.edit(|edit| edit.add_card(table, shelf, &CardSetup::named(content, ware)?))?;
    }
    if let Some(what) = game.abilities().into_iter().find(|&what| game.can_use(what).is_ok()) {
        game.act(Action::Use { what, target: None })?;
    }
    run(&mut game, "[SPEND: 5 gold][CARDTARGET: deck(IT IS UPGRADABLE)][CHOOSECARDS: 1][UPGRADE]")?;
    take_the_first_answers(&mut game)?;
    leave(&game, "Bought a card and an upgrade")
}

fn hero_of(game: &Game) -> Fallible<EntityId> {
    Ok(game.state().entities().find(|(_, it)| it.is_player()).ok_or("there is no hero")?.0)
}

fn run(game: &mut Game, script: &str) -> Fallible {
    let ready = game.content().parse(script)?.bind(game, Context::new(hero_of(game)?))?;
    Ok(game.act(ready).map(drop)?)
}

fn take_the_first_answers(game: &mut Game) -> Fallible {
    while let Some(question) = game.question() {
        game.answer(&question.first_answer())?;
        game.resolve()?;
    }
    Ok(())
}

/// Gives the hero as it goes on, and prints it.
fn leave(game: &Game, what_happened: &str) -> Fallible<EntitySetup> {
    let (content, hero) = (game.content(), game.export(hero_of(game)?)?);
    let counter = |id| content.find(id).ok_or("a counter is missing");
    let axe = hero.card_with_key("father's axe").ok_or("the axe is lost")?;
    let deck: Vec<_> = hero.cards().iter().map(|(_, card)| content.about(card.kind()).id()).collect();
    let (health, gold) = (hero.stored(counter("HEALTH")?), hero.stored(counter("gold")?));
    println!("{what_happened}: {health} health, {gold} gold, {} notches on the axe", axe.stored(counter("notches")?));
    println!("  {}", deck.join(" "));
    Ok(hero)
}
