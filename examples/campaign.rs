//! Three encounters in a row with one hero, who gains a card after the first and upgrades one after the second.
//!
//! `cargo run --example campaign`

use std::error::Error;

use cardscript::{CardSetup, Content, EntitySetup, Game, Outcome, Setup, ZoneId};

const PACK: &str = r#"
    Resource(gold, {Tags: lasting})
    Resource(energy)
    Rule(turn, {For: Players, Triggers: [
        {On: OwnerStartsTurn, Script: "[SET: 2 energy][DRAW: 3]"},
        {On: OwnerEndsTurn, Script: "[CARDTARGET: hand][MOVE: discard]"},
    ]})
    Card(chop, {Cost: {energy: 1}, Script: "[DAMAGE: 5]"})
    Card(mug, {Cost: {energy: 1}, Script: "[DAMAGE: 3][GAIN: 4 gold]"})
    Card(sweep, {Cost: {energy: 1}, Script: "[DAMAGE: 4 ALLFOES]"})
    Entity(hero, {Player, Health: 60, Zones: {deck: [chop, chop, chop, mug]}})
    Entity(crow, {Health: 12, Intents: [{Script: "[DAMAGE: 2]"}]})
    Entity(troll, {Health: 40, Intents: [{Script: "[DAMAGE: 5]"}]})
    Encounter(field, {Sides: [[hero], [crow]]})
    Encounter(wood, {Sides: [[hero], [crow, crow]]})
    Encounter(bridge, {Sides: [[hero], [troll]]})
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let content = Content::builder().load_text(PACK)?;
    let hero = fight(&content, "field", EntitySetup::named(&content, "hero")?)?;

    println!("The reward is a new card: sweep");
    let hero = hero.card(ZoneId::DECK, CardSetup::named(&content, "sweep")?);
    let mut hero = fight(&content, "wood", hero)?;

    // An upgrade gives one card a changed copy of its script. The other chops stay as they are.
    let is_chop = |card: &&mut CardSetup| content.about(card.kind()).id() == "chop";
    let chop = hero.cards_mut().iter_mut().map(|(_, card)| card).find(is_chop).ok_or("the hero has no chop")?;
    chop.set_script(chop.script().replace_argument(0, 0, "9")?.append("[HEAL: 1]")?);
    println!("The smith upgrades a chop: {}", chop.script().text());
    fight(&content, "bridge", hero).map(drop)
}

/// Plays an encounter with the first legal action each time, and gives the hero as it comes out.
fn fight(content: &Content, encounter: &str, hero: EntitySetup) -> Result<EntitySetup, Box<dyn Error>> {
    let mut game = Game::new(content, Setup::encounter(encounter).led_by(1, hero), 1)?;
    while let Some(action) = game.legal_actions().into_iter().next() {
        game.act(action)?;
    }
    if game.outcome() != Some(Outcome::Won(1)) {
        return Err(format!("the hero did not win at the {encounter}").into());
    }

    // The host decides what outlasts a fight. Here that is health, every card, and the counters tagged `lasting`.
    let (id, _) = game.state().entities().next().ok_or("nobody is there")?;
    let lasting = content.find("lasting").ok_or("the tag is missing")?;
    let hero = game.export(id)?.gather_cards().keep_counters(|it| content.about(it).tags().contains(&lasting));

    let (health, gold) = (game.evaluate(id, "HEALTH")?, game.evaluate(id, "gold")?);
    println!("Won at the {encounter}, with {health} health, {gold} gold and {} cards", hero.cards().len());
    Ok(hero)
}
