//! A refusal names what is behind it, unless that is hidden.

use cardscript::state::Origin;
use cardscript::{Action, Content, EntityId, Game, PlayError, Setup, Thing, ZoneId, view};

const PACK: &str = r#"
    Resource(energy); Resource(gold)
    Status(snared, {Modifiers: [{Value: Playable, Becomes: "0"}]})
    Status(freed, {Modifiers: [{Value: Playable, Priority: -1, Becomes: "1"}]})
    Status(cursed, {Modifiers: [{Value: Playable, Priority: -2, Becomes: "0"}]})
    Status(sworn, {Modifiers: [{Value: Playable, Priority: -3, Becomes: "0", Why: "You gave your word."}]})
    Status(jinx, {Visible: Nobody, Modifiers: [{Value: Playable, Priority: 1, Becomes: "0"}]})
    Status(gagged, {Modifiers: [{Value: Usable, Becomes: "0"}]})
    Status(frenzy, {Modifiers: [{Value: CanEndTurn, Becomes: "0"}]})
    Status(tax, {Modifiers: [{Value: Cost, Becomes: "VALUE + STACKS"}]})
    Status(thrift, {Modifiers: [{Value: Cost, Priority: 1, Becomes: "VALUE - STACKS"}]})
    Status(toll, {Modifiers: [{Value: Cost, Counter: gold, Becomes: "VALUE + 1"}]})
    Status(veil, {Modifiers: [{Value: Targetable, Becomes: "0"}]})
    Status(potion, {Triggers: [{On: Activated, If: "gold > 0", Script: "[HEAL: 1 SELF]"}]})
    Card(jab, {Cost: {energy: 1}, Script: "[SPEND: 1 energy][DAMAGE: 6]"})
    Card(ban, {Modifiers: [{Value: Playable, Of: Anyone, In: [hand, play], Becomes: "0"}]})
    Entity(hero, {Player, Health: 9, Counters: {HERO}, Zones: {hand: [jab]}, Abilities: [{Id: pray, Script: "[HEAL: 1]"}]})
    Entity(rat, {Health: 9, RAT})
    Encounter(fight, {Sides: [[hero], [rat]]})
"#;

fn fight(hero: &str, rat: &str) -> (Game, EntityId, EntityId) {
    let content = Content::builder().load_text(&PACK.replace("HERO", hero).replace("RAT", rat)).unwrap();
    let mut game = Game::new(&content, Setup::encounter("fight"), 0).unwrap();
    game.act(Action::Start).unwrap();
    let ids: Vec<_> = game.state().entities().map(|(id, _)| id).collect();
    (game, ids[0], ids[1])
}

fn jab(game: &Game, hero: EntityId) -> PlayError {
    game.can_play(game.state().zone(hero, ZoneId::HAND)[0]).unwrap_err()
}

#[test]
fn a_card_is_refused_in_the_name_of_what_stands_in_its_way() {
    let bans = r#"Modifiers: [{Value: Playable, Of: Foes, Becomes: "0"}]"#;
    for (hero, rat, words, by) in [
        ("energy: 2, snared: 1, cursed: 1", "", "Snared forbids playing this card", Some("Snared")),
        ("energy: 2, snared: 1, freed: 1, cursed: 1", "", "Cursed forbids playing this card", Some("Cursed")),
        ("energy: 2, snared: 1, sworn: 1", "", "You gave your word.", Some("Sworn")),
        ("energy: 2", bans, "Rat forbids playing this card", Some("Rat")),
        ("energy: 2", "Zones: {play: [ban]}", "Ban forbids playing this card", Some("Ban")),
        ("energy: 2, thrift: 1, tax: 3", "", "because of Tax it takes 3 Energy, and there is 2", Some("Tax")),
        ("energy: 2, tax: 1", "", "because of Tax it takes 3 Energy, and there is 2", Some("Tax")),
        ("energy: 0, tax: 1", "", "it takes 2 Energy, and there is 0", None),
        ("energy: 1", "", "it takes 2 Energy, and there is 1", None),
        ("energy: 2, toll: 1", "", "because of Toll it takes 1 Gold, and there is 0", Some("Toll")),
        ("energy: 2", "Counters: {veil: 1}", "Veil leaves it no target", Some("Veil")),
        ("energy: 2", "Zones: {hand: [ban]}", "a hidden card stands in the way", None),
        ("energy: 2, jinx: 1", "", "a hidden card stands in the way", None),
        ("energy: 2, jinx: 1, snared: 1", "", "Snared forbids playing this card", Some("Snared")),
    ] {
        let (mut game, me, _) = fight(hero, rat);
        let error = jab(&game, me);
        assert_eq!((&*error.to_string(), error.culprit().map(ToString::to_string).as_deref()), (words, by));
        let refused = game.refused(me).remove(0);
        assert_eq!((&*refused.why, refused.culprit.map(|it| it.name).as_deref()), (words, by));
        assert_eq!(game.begin_as(me, &view::Action::Play(0, None)), Err(error));
    }
}

#[test]
fn a_target_an_ability_and_the_end_of_the_turn_are_too() {
    let (mut game, hero, rat) = fight("energy: 2, gagged: 1, potion: 1", "Counters: {veil: 1}");
    let (content, card) = (game.content().clone(), game.state().zone(hero, ZoneId::HAND)[0]);
    let error = game.act(Action::Play { card, target: Some(rat) }).unwrap_err();
    let by = error.culprit().unwrap();
    assert_eq!(error.to_string(), "Veil forbids that target");
    assert_eq!((by.origin(), by.holder()), (Origin::Status(content.find("veil").unwrap()), Thing::Entity(rat)));
    assert_eq!(game.act(Action::Play { card, target: Some(hero) }), Err(PlayError::WrongTarget));
    assert_eq!(game.can_use(game.abilities()[0]).unwrap_err().to_string(), "Gagged forbids using this ability");
    let error = game.can_activate(hero, content.find("potion").unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "the condition of Potion is not met");

    let (game, hero, _) = fight("frenzy: 1", "");
    assert_eq!(game.can_end_turn().unwrap_err().to_string(), "Frenzy forbids ending the turn now");
    let by = game.refused(hero).pop().unwrap().culprit.unwrap();
    assert_eq!((by.origin, by.holder), (view::Origin::Status("frenzy".into()), 0));
}

#[test]
fn it_is_named_in_the_readers_language() {
    let pack = PACK.replace("HERO", "snared: 1").replace("RAT", "");
    let files = [("a.hex", &*pack), ("de.ftl", "status-snared = Gefesselt"), ("zh-Hans.ftl", "status-snared = 缠绕")];
    let content = Content::builder().load_from(&files[..]).unwrap();
    let mut game = Game::new(&content, Setup::encounter("fight"), 0).unwrap();
    game.act(Action::Start).unwrap();
    let error = jab(&game, game.player().unwrap());
    let words = ["de", "zh-Hans"].map(|tag| content.in_language(&content.language(tag).unwrap()).refusal(&error));
    assert_eq!(words, ["„Gefesselt“ verbietet es, diese Karte zu spielen", "缠绕禁止打出此牌"]);
}
