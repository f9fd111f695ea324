//! A card keeps its handle while it is in sight, and a handle tells nothing else.

use cardscript::formats::{self, Format, hex};
use cardscript::view::{Action, Candidate, Change, View, Viewer};
use cardscript::{Content, EntityId, Game, Setup, Step};

const PACK: &str = r#"
    Card(oak); Card(elm); Card(ash); Card(trap, {FaceDown})
    Zone(pit, {Shared, Visible: Owner}); Zone(stall, {Shared, Stacked})
    Entity(hero, {Player, Zones: {hand: [oak, elm], deck: [ash, ash, ash]}})
    Encounter(duel, {Sides: [[hero], [hero]], Table: {Zones: {stall: [oak, oak]}}})
"#;

/// Ann's and Bob's clients follow it.
struct Table {
    game: Game,
    players: [EntityId; 2],
    views: [View; 2],
}

impl Table {
    fn new() -> Self {
        let mut game = Game::new(&Content::builder().load_text(PACK).unwrap(), Setup::encounter("duel"), 1).unwrap();
        game.keep_history(9);
        game.act(cardscript::Action::Start).unwrap();
        let ids: Vec<_> = game.state().entities().map(|(id, _)| id).collect();
        let players = [ids[1], ids[2]];
        Self { views: players.map(|it| game.view(it)), game, players }
    }

    fn follow(&mut self) {
        for (view, &player) in self.views.iter_mut().zip(&self.players) {
            view.apply(&self.game.view_delta(player)).unwrap();
            assert_eq!(*view, self.game.view(player));
        }
    }

    /// Ann runs it.
    fn run(&mut self, script: &str) -> Step {
        self.game.begin_as(Viewer::Host, &Action::Run(1, script.into(), None)).unwrap();
        let step = self.game.resolve().unwrap();
        self.follow();
        step
    }

    /// Those that Ann and Bob have of one of Ann's zones.
    fn handles(&self, zone: &str) -> [Vec<u32>; 2] {
        let of =
            |view: &View| Vec::from_iter(view.entities[1].zones.get(zone)?.cards().map(|it| it.handle.unwrap())).into();
        self.views.each_ref().map(|view| Option::unwrap_or_default(of(view)))
    }
}

#[test]
fn a_handle_lasts_across_zones_and_a_transform_for_whoever_keeps_the_card_in_sight() {
    let mut table = Table::new();
    let oak = table.handles("hand")[0][0];
    table.run("[CARDTARGET: hand 1][MOVE: play][TRANSFORM: elm]");
    let [anns, bobs] = table.handles("play");
    assert_eq!((anns, bobs.len()), (vec![oak], 1));

    // Bob loses sight of it twice: as it turns face down, and in her hand.
    let mut seen = bobs;
    for script in ["[TRANSFORM: trap][TRANSFORM: oak]", "[MOVE: hand][MOVE: play]"] {
        table.run(&format!("[CARDTARGET: play]{script}"));
        let [anns, bobs] = table.handles("play");
        assert!(anns == [oak] && !seen.contains(&bobs[0]), "{script}: {anns:?} {bobs:?}");
        seen.extend(bobs);
    }
    table.run("[CARDTARGET: play][MOVE: hand ALLFOES]");
    assert_eq!(table.views[1].cards().filter(|(handle, _)| *handle == seen[2]).count(), 1);
    assert!(table.views[0].cards().all(|(handle, _)| handle != oak));
}

#[test]
fn a_card_that_comes_back_has_a_new_handle_which_tells_of_no_card_made_unseen() {
    let drawn_after = |script: &str| {
        let mut table = Table::new();
        let before = table.handles("hand")[0].clone();
        table.run(&format!("<{script}><[CARDTARGET: hand 1][MOVE: deck TOP]>[DRAW: 1]"));
        let new: Vec<_> = table.handles("hand")[0].iter().copied().filter(|it| !before.contains(it)).collect();
        assert_eq!(new.len(), 1);
        new[0]
    };
    let unseen = "[BY: ALLFOES][GENERATECARD: elm 7][MOVE: hand][DRAW: 2]";
    assert_eq!([drawn_after(unseen), drawn_after("[GENERATECARD: elm 5][MOVE: deck]")], [drawn_after("[DRAW: 0]"); 2]);
}

#[test]
fn undo_redo_and_cancel_take_handles_back_with_all_else() {
    let mut table = Table::new();
    let start = (table.views.clone(), table.game.save());
    let script =
        "<[CARDTARGET: hand][MOVE: discard][MOVE: deck][SHUFFLE: deck]>[DRAW: 3][CARDTARGET: hand 1][MOVE: stall]";
    table.run(script);
    let end = table.views.clone();
    for (turn, views) in [(Game::undo as fn(&mut _) -> _, &start.0), (Game::redo, &end), (Game::undo, &start.0)] {
        turn(&mut table.game).unwrap();
        table.follow();
        assert_eq!(table.views, *views);
    }
    assert_eq!(table.run(&format!("{script}[MAY][DRAW: 1]")), Step::Asks);
    table.game.cancel().unwrap();
    table.follow();
    assert_eq!((table.views, table.game.save()), start);
}

#[test]
fn handles_last_through_a_save_between_actions_or_at_a_question() {
    let mut table = Table::new();
    for script in [
        "<[CARDTARGET: hand][MOVE: deck]>[DRAW: 2]",
        "[DRAW: 1]<[CARDTARGET: hand][CHOOSECARDS: 1][MOVE: discard]>[DRAW: 1]",
    ] {
        table.run(script);
        let bits = formats::to_bytes(Format::Bits, &table.game.save()).unwrap();
        let mut original = table.game.clone();
        table.game = Game::load(original.content(), &formats::from_bytes(Format::Bits, &bits).unwrap()).unwrap().0;
        if original.is_busy() {
            for game in [&mut original, &mut table.game] {
                game.answer_as(Viewer::Host, &[0]).unwrap();
                game.resolve().unwrap();
            }
        }
        table.follow();
        assert_eq!(table.views, table.players.map(|it| original.view(it)));
    }
}

#[test]
fn a_save_whose_handles_clash_opens_with_new_ones() {
    let table = Table::new();
    let text = hex::line(&table.game.save()).unwrap();
    assert!(text.contains("Own: (1, 3)"), "{text}");
    let save = formats::from_bytes(Format::Hex, text.replace("Own: (1, 3)", "Own: (1, 1)").as_bytes()).unwrap();
    assert_eq!(Game::load(table.game.content(), &save).unwrap().0.view(table.players[0]), table.views[0]);
}

#[test]
fn a_game_that_nobody_has_looked_at_saves_no_handles_and_a_first_look_may_be_a_delta() {
    let mut game = Game::new(&Content::builder().load_text(PACK).unwrap(), Setup::encounter("duel"), 1).unwrap();
    game.act(cardscript::Action::Start).unwrap();
    let script = "<[CARDTARGET: hand 1][MOVE: discard][MOVE: deck]>[DRAW: 1]";
    game.begin_as(Viewer::Host, &Action::Run(1, script.into(), None)).and_then(|()| game.resolve()).unwrap();
    assert!(!hex::line(&game.save()).unwrap().contains("Handles"));

    let ann = game.player().unwrap();
    let changes = game.view_changes(ann).effects.into_iter().flat_map(|effect| effect.changes);
    let moved: Vec<_> = changes.map(|it| if let Change::Moved(.., card) = it { card?.handle } else { None }).collect();
    let [Some(discarded), None, Some(drawn)] = moved[..] else { panic!("{moved:?}") };
    let handles: Vec<_> = game.view(ann).cards().map(|(handle, _)| handle).collect();
    assert!(handles.contains(&drawn) && !handles.contains(&discarded));
}

#[test]
fn a_candidate_has_the_handle_that_it_has_in_the_view_or_none_if_it_is_only_shown() {
    let mut table = Table::new();
    table.run("[CARDTARGET: ALL(hand, deck)][CHOOSECARDS: 1][MOVE: discard]");
    let candidates = table.game.view_question(table.players[0]).unwrap().candidates;
    let card = |it| if let Candidate::Card(_, card) = it { (card.name, card.handle) } else { panic!("{it:?}") };
    let (hand, ash) = (&table.handles("hand")[0], ("Ash".to_owned(), None));
    let expected = [ash.clone(), ash.clone(), ash, ("Oak".into(), Some(hand[0])), ("Elm".into(), Some(hand[1]))];
    assert_eq!(candidates.into_iter().map(card).collect::<Vec<_>>(), expected);
}
