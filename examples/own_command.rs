//! A dungeon with a map of its own, and the commands, the requirement, the selector and the value that work on it.
//! Scripts that use them are checked and described like any other.
//!
//! `cargo run --example own_command`

use std::error::Error;

use cardscript::command::{
    ActsOn, CommandError, Cx, GameData, GameSelector, GameValue, Next, Op, Param, ParamKind, Spec, Words,
};
use cardscript::state::Data;
use cardscript::{Action, Choice, Content, ContentBuilder, EntityId, Game, PlayError, Setup, ZoneId};
use serde::{Deserialize, Serialize};

const PACK: &str = r#"
    Card(explore, {Script: "[WALK][LIFESTEAL: 3 HERE(IT IS FOE)]"})
    Card(rest, {Script: "[INROOM: shrine][HEAL: WOUNDS]"})
    Entity(vampire, {Player, Health: 12, MaxHealth: 20, Zones: {hand: [explore, rest]}})
    Entity(guard, {Health: 30})
    Encounter(keep, {Sides: [[vampire], [guard]]})
"#;

#[derive(Serialize, Deserialize)]
struct Map {
    rooms: Vec<Room>,
    /// The room of each entity, by its number.
    places: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct Room {
    name: String,
    doors: Vec<usize>,
}

/// A read follows its path, and looks at nothing else of the map.
fn room_of(map: &Data, who: EntityId) -> &Data {
    map.get(("rooms", map.get(("places", who))))
}

/// A handler returns operations for the engine to run, so that the game can wait at a question as plain data.
fn walk(cx: &mut Cx<'_>) -> Next {
    let map = cx.data("map");
    let Ok(room) = room_of(map, cx.me()).read::<Room>() else {
        return Next::Fail(CommandError::new("off-map", "you are not on the map").open());
    };
    if cx.stage() == 0 {
        let name = |&door: &usize| map.get(("rooms", door, "name")).text().unwrap_or_default();
        let doors = room.doors.iter().map(|door| Words::new("To the {0}").text(name(door)));
        return Next::Call(Op::choose_option(cx.me(), doors).prompt(Words::new("Leave the {0}.").text(&room.name)));
    }
    match (1..).zip(room.doors).find(|(option, _)| *option == cx.last()) {
        Some((_, door)) => Next::Last(Op::set_data(("map", "places", cx.me()), door)),
        None => Next::Done(0),
    }
}

fn dungeon() -> Result<ContentBuilder, Box<dyn Error>> {
    let room = |name: &str, doors: &[usize]| Room { name: name.to_owned(), doors: doors.to_vec() };
    let map =
        Map { rooms: vec![room("hall", &[1, 2]), room("cellar", &[0]), room("shrine", &[0])], places: vec![0, 2] };

    let lifesteal = Spec::new("LIFESTEAL")
        .param(Param::amount("n"))
        .acts_on(ActsOn::TargetOrFoe)
        .help("Deals damage, and heals SELF by the health that it took.")
        .text("Drain {n Health} {from who}")
        .handler(|cx| match cx.stage() {
            0 => Next::Call(Op::damage(cx.who(), cx.amount(0))),
            _ => Next::Last(Op::heal(cx.me(), cx.last())),
        });
    let in_room = Spec::new("INROOM")
        .param(Param::new("room", ParamKind::Word))
        .text("you are in the {room}")
        .requires(|it| room_of(it.data("map"), it.me()).get("name").text() == it.word(0));
    let here = GameSelector::entities("HERE", |it| {
        let place = |who: EntityId| it.data(("map", "places", who));
        it.state().entities().map(|(id, _)| id).filter(|&id| place(id) == place(it.me())).collect()
    });
    let wounds = GameValue::new("WOUNDS", |it| {
        let me = &it.state()[it.me()];
        (me.max_health() - me.health()).into()
    });
    Ok(Content::builder()
        .data(GameData::new("map", Data::of(&map)?).open())
        .command(Spec::new("WALK").text("Go through a door").says("Leave the {0}.").says("To the {0}").handler(walk))
        .command(lifesteal)
        .command(in_room)
        .selector(here.text("characters in your room"))
        .value(wounds.text("your missing health")))
}

fn main() -> Result<(), Box<dyn Error>> {
    let content = dungeon()?.load_text(PACK)?;
    let mut game = Game::new(&content, Setup::encounter("keep"), 0)?;
    game.act(Action::Start)?;
    let vampire = game.player().ok_or("nobody plays")?;
    let &[explore, rest] = game.state().zone(vampire, ZoneId::HAND) else { return Err("another hand".into()) };
    let play = |card| Action::Play { card, target: None };
    println!("{}\n{}", game.card_text(explore, None), game.card_text(rest, None));
    println!("Not yet: {}\n", game.can_play(rest).err().ok_or("it rests anywhere")?);

    // A game without a map fails the action, and stays as it was.
    let mut lost = game.clone();
    lost.edit(|edit| edit.remove_data("map"))?;
    let Err(PlayError::Failed(error)) = lost.act(play(explore)) else { return Err("it found a way".into()) };
    println!("{} failed with `{}`: {error}\n", error.command(), error.code());

    // The map is saved with the rest, even at the handler's question.
    game.act(play(explore))?;
    let (mut game, _) = Game::load(&content, &game.save())?;
    println!("{}", game.question_text().unwrap_or_default());
    for &choice in game.question().ok_or("nothing is asked")?.candidates() {
        println!("- {}", game.choice_text(choice));
    }
    game.answer(&[Choice::Option(2)])?;
    game.resolve()?;
    game.narrator().lines(game.changes()).for_each(|line| println!("  {line}"));

    game.act(play(rest))?;
    assert_eq!(game.state()[vampire].health(), 20);
    assert_eq!(game.state().data().get("map").read::<Map>()?.places, [2, 2]);

    let mistakes = content.parse("[LIFESTEEL: 3 HEER]").err().ok_or("the misspelling was accepted")?;
    println!("\nA misspelling is caught as well:\n{mistakes}");
    Ok(())
}
