//! A preview tells what is sure to happen, however chance falls and whatever the hidden cards are.

#[cfg(feature = "proptest")]
mod truth;

use cardscript::command::{Next, Op, Spec};
use cardscript::content::EncounterId;
use cardscript::state::ChangeKind;
use cardscript::{
    Action, Content, ContentBuilder, Context, EntityId, Game, Preview, Setup, Stop, Untold, ZoneId, view,
};

const PACK: &str = r#"
    Resource(gold); Resource(block); Card(oak, {Tags: [tree]}); Card(elm, {Tags: [tree]}); Card(wound)
    Card(void, {Triggers: [{On: CardDrawn, Script: "[GAIN: 5 gold SELF]"}]})
    Card(torch, {Triggers: [{On: OutgoingDamage, In: [hand], Script: "[MODIFY: INTENSITY + 1]"}]})
    Card(purse, {Modifiers: [{Value: gold, Of: Self, In: [hand], Becomes: "VALUE + 1"}]})
    Card(salve, {Triggers: [{On: Healed, In: [hand], Script: "[GAIN: 1 gold SELF]"}]})
    Entity(imp, {Minion, Health: 3})
    Entity(hero, {Player, Health: 50, Counters: {block: 4}, Zones: {ZONES}, Triggers: [
        {On: IncomingDamage, Script: "[LET: n MIN(block, INTENSITY)][REDUCE: n][SET: block - n block SELF]"},
        {On: RoundEnd, Script: "[DRAW: 2]"}]})
    Entity(rat, {Health: 20, Pattern: Random,
        Intents: [{Script: "[DAMAGE: 5]"}, {Script: "[DAMAGE: 5][HEAL: 0 SELF]"}]})
    Entity(bat, {Health: 8, Intents: [{Script: "[REPEAT: 2][DAMAGE: 1~3]"}]})
    Encounter(fight, {Sides: [[hero], [rat, bat]]})"#;

struct Fight {
    game: Game,
    hero: EntityId,
    rat: EntityId,
    bat: EntityId,
}

impl Fight {
    fn new(zones: &str) -> Self {
        Self::with(Content::builder(), zones)
    }

    fn with(builder: ContentBuilder, zones: &str) -> Self {
        let content = builder.load_text(&PACK.replace("ZONES", zones)).unwrap();
        let mut game = Game::new(&content, Setup::encounter("fight"), 1).unwrap();
        game.act(Action::Start).unwrap();
        let [hero, rat, bat] = game.state().entities().map(|(id, _)| id).collect::<Vec<_>>()[..] else { panic!() };
        Self { game, hero, rat, bat }
    }

    /// Of a script of the hero's at the rat.
    fn preview(&self, script: &str) -> Preview {
        let script = self.game.content().parse(&format!("[SETTARGET: FIRST(ALLFOES)]{script}")).unwrap();
        self.game.preview(script.bind(&self.game, Context::new(self.hero)).unwrap()).unwrap()
    }

    /// The rat's health as far as that is told, and whether the preview stops short.
    fn rat_after(&self, script: &str) -> (i32, bool) {
        let preview = self.preview(script);
        (preview.state()[self.rat].health(), preview.stops_short())
    }

    fn untold(&self, preview: &Preview) -> Vec<String> {
        let narrator = preview.narrator();
        let words = |untold: &Untold| match *untold {
            Untold::Counter { entity, counter, least, most, .. } => {
                format!("{} {} {least}..{most}", narrator.entity(entity), self.game.content().about(counter).id())
            }
            Untold::Zone { zone, least, most, .. } => {
                format!("{} {least}..{most}", self.game.content().about(zone).id())
            }
            Untold::Life(entity) => format!("life of {}", narrator.entity(entity)),
            Untold::Intent(entity) => format!("intent of {}", narrator.entity(entity)),
            other => format!("{other:?}"),
        };
        preview.untold().iter().map(words).collect()
    }
}

#[test]
fn it_goes_past_a_draw_without_telling_the_card() {
    let fight = Fight::new("deck: [oak, elm, wound], hand: [oak]");
    let preview = fight.preview("[DRAW: 1][DAMAGE: 6][GAIN: COUNT(hand) gold SELF]");
    assert_eq!(
        (preview.state()[fight.rat].health(), preview.stop(), preview.stops_short()),
        (14, Stop::HiddenCard, false)
    );
    assert_eq!(preview.state().stored(fight.hero, fight.game.content().find("gold").unwrap()), 2);
    assert_eq!(fight.untold(&preview), ["deck 2..2", "hand 2..2"]);
    assert!(preview.delta().changes().iter().all(|it| matches!(it.kind(), ChangeKind::Counter { .. })));
}

#[test]
fn it_goes_past_a_shuffle_and_past_a_card_that_is_only_moved() {
    let fight = Fight::new("deck: [wound], discard: [oak, elm, oak]");
    for script in
        ["[DRAW: 3]", "[SHUFFLE: discard]", "[CARDTARGET: deck 1][MOVE: discard]", "[CARDTARGET: discard][MOVE: deck]"]
    {
        assert_eq!(fight.rat_after(&format!("<{script}>[DAMAGE: 6]")), (14, false), "{script}");
    }
    assert_eq!(fight.untold(&fight.preview("[DRAW: 3]")), ["deck 1..1", "hand 3..3"]);
}

#[test]
fn it_stops_where_the_rest_depends_on_the_card() {
    for zones in ["deck: [oak, elm]", "discard: [oak, elm]"] {
        for reads in ["[DAMAGE: (DRAWN IS oak)]", "[DAMAGE: hand.COST]", "<[CARDTARGET: DRAWN][UPGRADE]>"] {
            let script = format!("[DAMAGE: 1][DRAW: 1][DAMAGE: 2]{reads}[DAMAGE: 4]");
            assert_eq!(Fight::new(zones).rat_after(&script), (17, true), "{reads} with {zones}");
        }
    }
}

#[test]
fn it_stops_where_a_card_that_may_be_drawn_would_have_a_say() {
    let script = "[DRAW: 1][DAMAGE: 2][DAMAGE: 4 + gold]";
    for zone in ["deck", "discard"] {
        // What `torch` and `purse` do is no matter while the deck list lacks them, nor ever what `salve` does.
        for (card, told) in [("void", (20, true)), ("torch", (20, true)), ("purse", (18, true)), ("salve", (14, false))]
        {
            for cards in [format!("{card}, oak"), format!("oak, {card}")] {
                assert_eq!(Fight::new(&format!("{zone}: [{cards}]")).rat_after(script), told, "{cards} in {zone}");
            }
        }
    }
}

#[test]
fn it_goes_past_a_roll_and_gives_the_range_of_what_that_decides() {
    let fight = Fight::new("");
    for (script, untold) in [
        ("[GAIN: 2d6 gold SELF]", &["hero gold 2..12"][..]),
        ("<[CHANCE: 1/2][GAIN: 3 gold SELF]>", &["hero gold 0..3"]),
        ("[DAMAGE: 1d4 + 4 ALLFOES(IT IS bat)]", &["bat HEALTH 0..3", "life of bat"]),
        ("<[GENERATERANDOM: tree][MOVE: hand]>", &["hand 1..1"]),
    ] {
        let preview = fight.preview(&format!("{script}[DAMAGE: 6]"));
        assert_eq!(
            (preview.state()[fight.rat].health(), preview.stop(), preview.stops_short()),
            (14, Stop::RandomDraw, false)
        );
        assert_eq!(fight.untold(&preview), untold, "{script}");
    }
    let preview = fight.preview("[DAMAGE: 2 RANDOMFOE][DAMAGE: 1]");
    assert_eq!(fight.untold(&preview), ["rat HEALTH 17..19", "bat HEALTH 6..8"]);
    assert_eq!(fight.preview("[DAMAGE: MIN(1d6, 1)]").stop(), Stop::Finished);
    assert_eq!(fight.preview("<[CHANCE: 50][MAY]>[DAMAGE: 1]").stop(), Stop::RandomDraw);
}

#[test]
fn it_stops_at_a_roll_that_can_fall_in_too_many_ways() {
    let fight = Fight::new("");
    assert_eq!(fight.rat_after("[GAIN: 1~1024 gold SELF][DAMAGE: 6]"), (14, false));
    assert_eq!(fight.rat_after("[DAMAGE: 1][GAIN: 1~1025 gold SELF][DAMAGE: 6]"), (19, true));
    let preview = fight.preview("[REPEAT: 9][GAIN: 1~10 gold SELF]");
    assert_eq!((fight.untold(&preview), preview.stop()), (vec!["hero gold 3..30".to_owned()], Stop::RandomDraw));
    // Too much work, and a limit that only some rolls pass, leave it at the first roll.
    assert_eq!(fight.rat_after("[DAMAGE: 1][GAIN: 1~999 block SELF][REPEAT: 9000][GAIN: 1 gold SELF]"), (19, true));
    assert_eq!(fight.rat_after("[DAMAGE: 1][CHANCE: 50][WHILE: 1][GAIN: 0 gold SELF]"), (19, true));
}

#[test]
fn one_of_ending_the_turn_has_what_all_the_intents_do_together() {
    let fight = Fight::new("deck: [oak, elm, wound]");
    let preview = fight.game.preview(Action::EndTurn).unwrap();
    // The rat's 5 takes the block and 1 more, so all of the bat's get through.
    assert_eq!((preview.state()[fight.hero].health(), preview.stops_short()), (49, false));
    assert_eq!(fight.untold(&preview), ["hero HEALTH 43..47", "deck 1..1", "hand 2..2", "intent of rat"]);
    assert_eq!(fight.untold(&fight.game.preview_intent(fight.bat).unwrap()), ["hero HEALTH 48..50", "hero block 0..2"]);

    let unsure = Fight::new("deck: [oak, void]");
    let preview = unsure.game.preview(Action::EndTurn).unwrap();
    assert_eq!((&unsure.untold(&preview)[0][..], preview.stops_short()), ("hero HEALTH 43..47", true));
}

#[test]
fn in_the_starter_ending_the_first_turn_is_previewed_past_every_intent() {
    let content = Content::builder().load(format!("{}/content/starter", env!("CARGO_MANIFEST_DIR"))).unwrap();
    for encounter in content.all::<EncounterId>().into_iter().map(|it| content.about(it).id()) {
        let mut game = Game::new(&content, Setup::encounter(encounter), 0).unwrap();
        game.act(Action::Start).unwrap();
        let preview = game.preview(Action::EndTurn).unwrap();
        let turn = preview.state().turn();
        assert_eq!((turn.round, turn.entity), (2, game.player()), "{encounter}");
    }
}

#[test]
fn it_names_the_cards_and_entities_that_it_makes() {
    let fight = Fight::new("deck: [oak, elm]");
    let script = "[DRAW: 1][SUMMON: imp][GAIN: 1~2 gold SUMMONED][GENERATECARD: wound][MOVE: discard]";
    let preview = fight.preview(script);
    let lines = preview.narrator().lines(preview.delta().changes()).collect::<Vec<_>>().join("; ");
    assert!(lines.contains("imp") && lines.contains("wound"), "{lines}");
    assert_eq!(fight.untold(&preview)[0], "imp gold 1..2");
    let wound = preview.state().zone(fight.hero, ZoneId::DISCARD)[0];
    assert_eq!(preview.narrator().card(wound), "wound");

    let seen = fight.game.preview_as(view::Viewer::Host, &view::Action::Run(0, script.to_owned(), None)).unwrap();
    let mut view = fight.game.view(view::Viewer::Host);
    view.apply(&seen.delta).unwrap();
    assert_eq!(view.entities[3].kind, "imp");
    let view::Untold::Counter { entity, counter, least, most, .. } = &seen.untold[0] else { panic!("{seen:?}") };
    assert_eq!((*entity, &counter[..], *least, *most), (3, "gold", 1, 2));
}

#[test]
fn it_stops_at_a_handler_that_may_look_at_what_was_drawn() {
    let counts_oaks = Spec::new("OAKS").text("Count oaks").handler(|cx| {
        let (state, oak) = (cx.state(), cx.content().find("oak"));
        let oaks = state.zone(cx.me(), ZoneId::HAND).iter().filter(|&&card| Some(state[card].kind()) == oak).count();
        Next::Last(Op::heal(cx.me(), oaks as i32))
    });
    let fight = Fight::with(Content::builder().command(counts_oaks), "deck: [oak, elm]");
    assert_eq!(fight.rat_after("[OAKS][DRAW: 1][DAMAGE: 6]"), (14, false));
    assert_eq!(fight.rat_after("[DRAW: 1][DAMAGE: 1][OAKS][DAMAGE: 6]"), (19, true));
}

#[test]
fn it_stops_where_a_hidden_counter_may_be_wiped() {
    let pack = "Resource(bid, {Visible: Owner})
        Entity(hero, {Player, Health: 9}); Entity(rival, {Player, Health: 9, Counters: {bid: 1}})
        Encounter(fight, {Sides: [[hero], [rival]]})";
    let content = Content::builder().load_text(pack).unwrap();
    let mut game = Game::new(&content, Setup::encounter("fight"), 1).unwrap();
    game.act(Action::Start).unwrap();
    let (script, context) = (content.parse("[BECOME: hero ALLFOES]").unwrap(), Context::new(game.player().unwrap()));
    assert_ne!(game.preview(script.bind(&game, context).unwrap()).unwrap().stop(), Stop::Finished);
}
