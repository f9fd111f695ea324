//! Hidden information: what a player sees, and what it may take back.

mod handles;
mod screen;
pub mod stored;
mod table;

use cardscript::content::EncounterId;
use cardscript::formats::{self, Format, hex};
use cardscript::view::{Action, Candidate, Delta, Pile, View, Viewer};
use cardscript::{Content, EntityId, Game, PlayError, Setup, Step};
use proptest::prelude::*;

use self::stored::Stored;
use crate::sizes::cases;

const CARDS: &str = r#"
    Resource(level)
    Card(jab, {Script: "[DAMAGE: 1]"})
    Card(gamble, {Script: "[DAMAGE: 1d6]"})
    Card(offer, {Script: "[GAIN: 1 level][BY: ALLFOES][MAY][GAIN: 1 level]"})
    Card(dig, {Script: "[CARDTARGET: deck][CHOOSECARDS: 1][MOVE: hand]"})
    Card(bury, {Script: "[MOVE: deck]"})
    Card(pit, {FaceDown, Destination: play, Counters: {level: 2}, Script: "[SIGNAL: pit][GAIN: 1 level THIS]"})
    Card(net, {FaceDown, Destination: play})
    Card(stir, {Script: "[SHUFFLE: play][SHUFFLE: hand][SHUFFLE: discard][SUMMON: imp]"})
    Card(warp, {Script: "[CARDTARGET: play][CHOOSEUPTO: 2][TRANSFORM: net][COPYCARDS][MOVE: hand RANDOM FOE]"})
    Card(burn, {Script: "[CARDTARGET: ALLFOES.hand][CHOOSERANDOMLY][REMOVE][DRAW: 2]"})
    Card(spin, {Script: "[DAMAGE: 1][REPEAT: 100000][GAIN: 1 level]"})
    Entity(imp, {Minion, Health: 1, Zones: {hand: [pit]}})
    Encounter(duel, {Sides: [[ann], [bob]]})
    Settings({StepLimit: 200})
"#;

fn pack(ann: &str, bob: &str) -> Content {
    let player = |id, zones| format!("Entity({id}, {{Player, Health: 30, Zones: {{{zones}}}}})\n");
    Content::builder().load_text(&format!("{CARDS}{}{}", player("ann", ann), player("bob", bob))).unwrap()
}

fn duel(ann: &str, bob: &str, seed: u64) -> (Game, EntityId, EntityId) {
    let mut game = Game::new(&pack(ann, bob), Setup::encounter("duel"), seed).unwrap();
    game.keep_history(9);
    game.act(cardscript::Action::Start).unwrap();
    let ids: Vec<_> = game.state().entities().map(|(id, _)| id).collect();
    (game, ids[0], ids[1])
}

fn play(game: &mut Game, player: EntityId, index: u32) {
    game.begin_as(player, &Action::Play(index, None)).unwrap();
    game.resolve().unwrap();
}

/// Does one random thing, and says whether it has changes to show.
fn poke(game: &mut Game, pick: usize) -> bool {
    match (pick % 16, game.view_question(Viewer::Host)) {
        (0, _) => game.cancel().is_ok() || game.undo().is_ok(),
        (1, _) => game.redo().is_ok(),
        (_, Some(question)) => {
            let picks = (0..question.most).map(|it| (it + pick as u32) % question.candidates.len().max(1) as u32);
            game.answer_as(Viewer::Host, &picks.collect::<Vec<_>>()).unwrap();
            false
        }
        (2..6, _) if game.is_busy() => matches!(game.step(), Ok(_) | Err(PlayError::Limit { .. })),
        _ if game.is_busy() => matches!(game.resolve(), Ok(_) | Err(PlayError::Limit { .. })),
        _ if game.outcome().is_some() => game.undo().is_ok(),
        // Offers take long, for their texts.
        (6, _) => {
            let offers = game.offers(Viewer::Host);
            game.begin_as(Viewer::Host, &offers[pick / 16 % offers.len()].action).map(|()| false).unwrap()
        }
        _ => {
            let actions = game.legal_actions();
            game.begin(&actions[pick / 16 % actions.len()]).map(|()| false).unwrap()
        }
    }
}

fn catch_up(game: &Game, viewer: Viewer, view: &mut View) -> Result<(), TestCaseError> {
    view.apply(&game.redraw(viewer, view)).unwrap();
    prop_assert_eq!(&*view, &game.view(viewer));
    Ok(())
}

#[test]
fn a_client_that_applies_its_deltas_stays_equal_to_the_server() {
    let zones = "hand: [pit, net, stir, warp, burn, spin, dig, bury, offer], deck: [warp, pit, stir, gamble, burn]";
    let shipped = |name| Content::builder().load(format!("{}/content/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let own = [pack(zones, zones), table::pack()];
    let packs = Vec::from_iter(own.into_iter().chain(["starter", "duel", "market", "hearts", "wager"].map(shipped)));
    let config = ProptestConfig { cases: 8, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() };
    proptest!(config, |(seed: u16, picks in prop::collection::vec(0..1usize << 16, 150))| {
        for content in &packs {
            let encounters = content.all::<EncounterId>();
            let encounter = content.about(encounters[usize::from(seed) % encounters.len()]).id();
            let mut game = Game::new(content, Setup::encounter(encounter), seed.into()).unwrap();
            game.keep_history(9);
            let seated = game.state().entities().filter(|(_, it)| !it.is_table());
            let viewers = seated.take(2).map(|(id, _)| id.into()).chain([Viewer::Host]);
            let client = |viewer| (viewer, game.view(viewer), game.bare_view(viewer).stored());
            let mut clients: Vec<(Viewer, View, View)> = viewers.map(client).collect();
            for &pick in &picks {
                // Live values take long. So a client has them only now and then, and is else held to what is stored.
                let is_live = |client: usize| (pick / 16 + client) % 96 < cases(1) as usize;
                for (_, (viewer, view, _)) in clients.iter_mut().enumerate().filter(|(at, _)| is_live(*at)) {
                    catch_up(&game, *viewer, view)?;
                }
                if !poke(&mut game, pick) {
                    continue;
                }
                let follow = |(at, (viewer, view, bare)): (usize, (Viewer, View, View))| {
                    let delta = if is_live(at) { game.view_delta(viewer) } else { game.view_changes(viewer) };
                    let bits = formats::to_bytes(Format::Bits, &delta).unwrap();
                    let delta: Delta = formats::from_bytes(Format::Bits, &bits).unwrap();
                    let (view, bare) = (view.applied(&delta).unwrap(), bare.applied(&delta.stored()).unwrap());
                    prop_assert_eq!(&bare, &game.bare_view(viewer).stored());
                    if is_live(at) {
                        prop_assert_eq!(&view, &game.view(viewer));
                    }
                    Ok((viewer, view, bare))
                };
                clients = clients.into_iter().enumerate().map(follow).collect::<Result<_, _>>()?;
            }
            clients.iter_mut().try_for_each(|(viewer, view, _)| catch_up(&game, *viewer, view))?;
        }
    });
}

/// All that Ann is told while Bob buries a card and sets a trap, and she searches her deck.
fn told(ann_deck: &str, bob_zones: &str, [bury, trap]: [u32; 2], seed: u64) -> Vec<String> {
    let (mut game, ann, bob) = duel(&format!("hand: [jab, dig], deck: [{ann_deck}]"), bob_zones, seed);
    let mut told = vec![hex::line(&(game.view(ann), game.view_delta(ann))).unwrap()];
    let (end, card) = (Action::EndTurn, |index| Action::Play(index, None));
    for (player, action) in [(ann, &end), (bob, &card(bury)), (bob, &card(trap)), (bob, &end), (ann, &card(1))] {
        let preview = |index| game.preview_as(ann, &card(index)).map_err(|error| error.to_string());
        told.push(hex::line(&(game.offers(ann), [0, 1, 2].map(preview))).unwrap());
        game.begin_as(player, action).unwrap();
        while let step @ (Step::Fired | Step::Changed) = game.step().unwrap() {
            let (token, delta) = (game.view_token(ann).filter(|_| step == Step::Fired), game.view_delta(ann));
            if token.is_some() || !delta.effects.is_empty() {
                told.push(hex::line(&(token, delta, game.view(ann))).unwrap());
            }
        }
    }
    told.push(hex::line(&game.view_question(ann).unwrap()).unwrap());
    told
}

#[test]
fn games_that_differ_only_in_secrets_look_the_same() {
    let one = told("gamble, jab, offer", "hand: [bury, pit, jab], deck: [jab, burn, dig]", [0, 0], 1);
    for seed in 2..8 {
        let other = told("offer, gamble, jab", "deck: [warp, warp, pit], hand: [stir, net, bury]", [2, 1], seed);
        assert_eq!(one, other);
    }
    assert!(one.concat().contains("bury") && !one.concat().contains("pit"), "{one:#?}");
}

#[test]
fn cards_are_shown_only_to_whoever_chooses_among_them() {
    let (mut game, ann, bob) = duel("hand: [dig], deck: [pit, jab]", "", 1);
    play(&mut game, ann, 0);
    assert_eq!((game.view_question(bob), game.answer_as(bob, &[0])), (None, Err(PlayError::NotYours)));
    let question = game.view_question(ann).unwrap();
    assert!(matches!(&question.candidates[1], Candidate::Card(_, card) if card.kind == "pit"));
    assert!(matches!(game.answer_as(ann, &[2]), Err(PlayError::WrongAnswer { .. })));
    game.answer_as(ann, &[1]).unwrap();
    game.resolve().unwrap();
    assert_eq!(hex::line(&game.view(ann).entities[0].zones["hand"]).unwrap().matches("kind: pit").count(), 1);
    assert_eq!(game.view(bob).entities[0].zones["hand"], Pile::Hidden(1));
}

#[test]
fn a_player_takes_back_only_its_own_action_and_only_until_it_reveals() {
    let (mut game, ann, bob) = duel("hand: [jab, gamble, offer, dig], deck: [jab, pit]", "", 1);
    assert_eq!(game.undo_as(ann), Err(PlayError::NotYours), "the start is the host's");
    play(&mut game, ann, 0);
    assert_eq!((game.undo_as(bob), game.undo_as(ann)), (Err(PlayError::NotYours), Ok(())));
    assert_eq!((game.redo_as(bob), game.redo_as(ann)), (Err(PlayError::NotYours), Ok(())));

    play(&mut game, ann, 0);
    assert_eq!(game.undo_as(ann), Err(PlayError::Revealed), "a die was rolled");

    play(&mut game, ann, 0);
    assert_eq!((game.cancel_as(bob), game.cancel_as(ann)), (Err(PlayError::NotYours), Ok(())));
    assert_eq!(game.undo_as(ann), Err(PlayError::Revealed), "a cancelled action does not hide the die");
    play(&mut game, ann, 0);
    game.answer_as(bob, &[0]).unwrap();
    assert_eq!(game.cancel_as(ann), Err(PlayError::Revealed), "Bob has answered");
    game.resolve().unwrap();
    assert_eq!(game.undo_as(ann), Err(PlayError::Revealed));

    play(&mut game, ann, 0);
    assert_eq!((game.cancel_as(ann), game.cancel_as(Viewer::Host)), (Err(PlayError::Revealed), Ok(())));

    let script = Action::Run(0, "[DAMAGE: 1]".into(), None);
    assert_eq!(game.begin_as(ann, &script), Err(PlayError::NotYours));
    game.begin_as(Viewer::Host, &script).unwrap();
    game.resolve().unwrap();
    assert_eq!(game.undo_as(ann), Err(PlayError::NotYours));
}

#[test]
fn a_delta_that_does_not_fit_leaves_the_view_alone() {
    let (mut game, ann, _) = duel("hand: [jab]", "", 1);
    play(&mut game, ann, 0);
    let mut view = game.view(ann);
    assert!(view.apply(&game.view_delta(ann)).is_err());
    assert_eq!(view, game.view(ann));
}
