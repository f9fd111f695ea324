//! A game's own data.

use std::collections::BTreeMap;

use cardscript::command::{GameData, GameValue, Next, Op, Param, ParamKind, Spec};
use cardscript::formats::{self, Format};
use cardscript::save::{Opened, Replay, Save};
use cardscript::state::{ChangeKind, Data};
use cardscript::view::Viewer;
use cardscript::{Action, Choice, Content, ContentBuilder, Game, GameStateDelta, Limit, PlayError, Setup, Step, Stop};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::table::{PACK, Table};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Tile {
    Floor,
    Pit(u64),
    Door { key: Option<Option<String>>, weight: f32 },
    Link(i8, String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Map {
    tiles: BTreeMap<(i32, i32), Tile>,
    names: BTreeMap<u32, String>,
    trail: Vec<i32>,
}

fn map() -> Map {
    let tiles =
        [Tile::Floor, Tile::Pit(u64::MAX), Tile::Door { key: Some(None), weight: 0.1 }, Tile::Link(-1, "7".into())];
    let names = [(2, "t".to_owned()), (10, " \"a\"\n\0".to_owned())].into();
    Map { tiles: (0..).map(|x| (x, -1)).zip(tiles).collect(), names, trail: Vec::new() }
}

fn data(hex: &str) -> Data {
    hex.parse().unwrap()
}

/// `map` and `pool` are open, and `vault` is not. STORE and STORED write and read the number of the part they name.
fn builder() -> ContentBuilder {
    let part = || Param::new("part", ParamKind::Keyword(&["POOL", "VAULT"]));
    let path = |part: Option<usize>| (["pool", "vault"][part.unwrap_or(0)], "n");
    let store = Spec::new("STORE").param(Param::amount("n")).param(part());
    let stored = GameValue::new("STORED", move |it| it.data(path(it.keyword(0))).whole().unwrap_or(0).into());
    let walk = Spec::new("WALK")
        .param(Param::amount("n"))
        .handler(|cx| Next::Last(Op::set_data(("map", "trail", cx.data(("map", "trail")).items().len()), cx.whole(0))));
    let loot = Spec::new("LOOT")
        .handler(|cx| Next::Last(Op::lose_health(cx.me(), cx.data(("vault", "n")).whole().unwrap_or(0))));
    Content::builder()
        .data(GameData::new("map", Data::of(&map()).unwrap()).open())
        .data(GameData::new("pool", data("{n: 4}")).open())
        .data(GameData::new("vault", data("{n: 9}")).guessed_as(data("{n: 1}")))
        .command(store.handler(move |cx| Next::Last(Op::set_data(path(cx.keyword(1)), cx.whole(0)))))
        .command(walk)
        .command(loot)
        .command(Spec::new("BACK").handler(|_| Next::Last(Op::remove_data(("map", "trail", 0)))))
        .command(Spec::new("SAFE").text("the vault is full").requires(|it| it.data(("vault", "n")).whole() > Some(20)))
        .value(stored.param(part()))
}

fn through<T: Serialize + serde::de::DeserializeOwned>(format: Format, value: &T) -> T {
    formats::from_bytes(format, &formats::to_bytes(format, value).unwrap()).unwrap()
}

fn all_formats() -> impl Iterator<Item = Format> {
    Format::ALL.iter().copied().filter(|format| formats::to_bytes(*format, &[1]).is_ok())
}

#[test]
fn a_serde_type_is_read_whole_or_by_a_path() {
    let table = Table::with(builder());
    let all = table.game.state().data();
    assert_eq!(all.get("map").read::<Map>().unwrap(), map());
    assert_eq!(all.get(("map", "tiles", (1, -1))).read::<Tile>().unwrap(), Tile::Pit(u64::MAX));
    assert_eq!([all.get(("map", "names", 2)).text(), all.get(("map", "names", "2")).text()], [Some("t"); 2]);
    assert_eq!(all.get(("map", "nowhere", 3)).read::<Option<Tile>>().unwrap(), None);
}

#[test]
fn it_is_cloned_undone_rolled_back_saved_replayed_and_sent() {
    let mut table = Table::with(builder());
    table.game.keep_history(5);
    let (first, mut mirror, mut replay) = (table.game.clone(), table.game.state().clone(), Replay::new(&table.game));
    let trail = |game: &Game| game.state().data().get(("map", "trail")).to_string();
    assert_eq!(table.run("[WALK: 1][WALK: 2][MAY][BACK][WALK: STORED(POOL)][STORE: 5 VAULT]"), Step::Asks);
    let mut cancelled = table.game.clone();
    cancelled.cancel().unwrap();
    assert_eq!(cancelled.state(), first.state());
    assert!(all_formats().count() >= 3);
    for format in all_formats() {
        let (game, opened) = Game::load(&table.content, &through::<Save>(format, &table.game.save())).unwrap();
        assert_eq!((game.state(), opened), (table.game.state(), Opened::Exactly), "{format:?}");
    }
    table.game.answer(&[Choice::Yes]).unwrap();
    table.game.resolve().unwrap();
    assert_eq!([trail(&table.game), trail(&first)], ["[2, 4]", "[]"]);
    assert_eq!(table.game.narrator().lines(table.game.changes()).last().unwrap(), "vault.n: 9 → 5");

    let bits = table.game.action_delta().to_bits(&table.content);
    GameStateDelta::from_bits(&table.content, &bits).unwrap().apply(&mut mirror).unwrap();
    assert_eq!(&mirror, table.game.state());
    assert!(table.game.action_delta().apply(&mut mirror).is_err() && &mirror == table.game.state());
    replay.record(&table.game);
    table.game.undo().unwrap();
    assert_eq!(table.game.state(), first.state());
    replay.record(&table.game);
    table.game.redo().unwrap();
    replay.record(&table.game);
    for format in all_formats() {
        assert_eq!(through(format, &replay).verify(&table.content).unwrap().state(), &mirror, "{format:?}");
    }
}

#[test]
fn a_setup_an_edit_and_the_inspector_set_it() {
    let content = builder().load_text(PACK).unwrap();
    let setup = Setup::encounter("cellar").data("pool", data("{n: 6}")).data(("notes", "day", "hour"), 1.5);
    let mut game = Game::new(&content, setup, 0).unwrap();
    let part = |game: &Game, name: &str| game.state().data().get(name).to_string();
    assert_eq!([part(&game, "pool"), part(&game, "notes")], ["{n: 6}", "{day: {hour: 1.5}}"]);

    let mut tree = game.inspect();
    tree.set("Data.pool.n".split('.'), "7".parse().unwrap()).unwrap();
    tree.remove(["Data", "notes"]).unwrap();
    game.edit_inspected(&tree).unwrap();
    assert_eq!(
        Vec::from_iter(game.narrator().lines(game.changes())),
        ["notes: {day: {hour: 1.5}} → –", "pool.n: 6 → 7"]
    );

    let before = game.state().clone();
    let refused = game.edit(|edit| edit.remove_data("vault").and_then(|()| edit.set_data(("map", "trail", 3), 0)));
    assert_eq!(refused.unwrap_err().to_string(), r#"the game's data has no place [map, trail, "3"]"#);
    assert_eq!(*game.state(), before);
    let next = Game::new(&content, Setup::encounter("cellar").data((), game.state().data()), 0).unwrap();
    assert_eq!(next.state().data(), game.state().data());
}

#[test]
fn a_save_is_given_the_parts_that_have_been_declared_since() {
    let mut table = Table::with(Content::builder().data(GameData::new("pool", 1)));
    table.game.edit(|edit| edit.set_data("pool", 2)).unwrap();
    let later =
        Content::builder().data(GameData::new("pool", 1)).data(GameData::new("day", 3)).load_text(PACK).unwrap();
    assert_eq!(*Game::load(&later, &table.game.save()).unwrap().0.state().data(), data("{day: 3, pool: 2}"));
    table.game.edit(|edit| edit.remove_data("pool")).unwrap();
    assert!(Game::load(&table.content, &table.game.save()).unwrap().0.state().data().is_nothing());
}

#[test]
fn a_view_follows_the_parts_that_its_viewer_may_know() {
    let mut table = Table::with(builder());
    table.game.keep_history(5);
    let viewers = [Viewer::Host, Viewer::Player(table.hero)];
    let mut views = viewers.map(|it| table.game.view(it));
    let mut follow = |game: &Game| {
        for (view, viewer) in views.iter_mut().zip(viewers) {
            view.apply(&through(Format::Hex, &game.view_delta(viewer))).unwrap();
            assert_eq!(*view, through(Format::Hex, &game.view(viewer)));
        }
        assert_eq!(views[0].data, *game.state().data());
        assert!(views[1].data.get("vault").is_nothing() && views[1].data.get("map") == game.state().data().get("map"));
    };
    table.run("[WALK: 1][WALK: 2][BACK][STORE: 5 VAULT][STORE: 6 POOL]");
    follow(&table.game);
    table.game.undo().unwrap();
    follow(&table.game);
    table.game.edit(|edit| edit.set_data((), ())).unwrap();
    follow(&table.game);
    table.game.undo().unwrap();
    follow(&table.game);
    table.run("[WALK: 3][BACK]");
    let delta = table.game.view_delta(table.hero);
    assert!(cardscript::view::View::default().apply(&delta).is_err());
}

#[test]
fn a_handler_that_writes_where_there_is_no_place_fails_its_action() {
    let mut table = Table::with(builder());
    table.game.edit(|edit| edit.set_data("pool", "dry")).unwrap();
    let Err(PlayError::Failed(error)) = table.game.act(table.script("[WALK: 1][STORE: 1 POOL]")) else { panic!() };
    assert_eq!((error.command(), error.code()), ("STORE", "data"));
    assert_eq!(table.game.state().data().get(("map", "trail")).items(), []);
}

#[test]
fn a_change_and_a_read_take_no_more_memory_for_a_large_map() {
    let bytes = |rooms: i32| {
        let mut table = Table::with(builder());
        let mut large = map();
        large.tiles.extend((0..rooms).map(|x| ((x, 5), Tile::Floor)));
        table.game.edit(|edit| edit.set_data("map", Data::of(&large).unwrap())).unwrap();
        table.run("[WALK: 1][STORE: 1 POOL]");
        let (action, mut copy) = (table.script("[WALK: STORED(POOL)]"), table.game.clone());
        let bytes = allocation_counter::measure(|| drop(copy.act(action))).bytes_total;
        // Even setting the whole map journals only what differs.
        (large.trail, large.names) = (vec![1], BTreeMap::new());
        table.game.edit(|edit| edit.set_data("map", Data::of(&large).unwrap())).unwrap();
        (bytes, table.game.delta().to_bits(&table.content).len())
    };
    assert_eq!(bytes(5), bytes(5000));
}

#[test]
fn it_has_limits() {
    let double = Spec::new("DOUBLE").handler(|cx| Next::Last(Op::set_data("heap", (cx.data("heap"), cx.data("heap")))));
    let wrap = Spec::new("WRAP").handler(|cx| Next::Last(Op::set_data("heap", vec![cx.data("heap")])));
    let mut table = Table::with(Content::builder().command(double).command(wrap));
    table.game.edit(|edit| edit.set_data("heap", "a".repeat(1 << 16))).unwrap();
    let before = table.game.state().clone();
    for script in ["[REPEAT: 30][DOUBLE]", "[REPEAT: 32][WRAP]"] {
        assert!(
            matches!(table.game.act(table.script(script)), Err(PlayError::Limit { limit: Limit::Data, .. })),
            "{script}"
        );
    }
    let half = Data::from("a".repeat(2 << 20));
    let refused = table.game.edit(|edit| edit.set_data("one", &half).and(edit.set_data("two", &half)));
    assert_eq!(
        refused.unwrap_err().to_string(),
        "the game's own data would be larger than 4 MiB, or nest more than 32 deep"
    );
    assert_eq!(*table.game.state(), before);
    let mut careless = table.game.clone();
    careless.edit(|edit| Ok(["one", "two"].map(|name| edit.set_data(name, &half).is_ok()))).unwrap();
    assert!(careless.state().data().get("two").is_nothing());
    table.run("[REPEAT: 31][WRAP]");
    assert_eq!(
        Game::load(&table.content, &through(Format::Hex, &table.game.save())).unwrap().0.state(),
        table.game.state()
    );
    assert!(table.game.edit_inspected(&table.game.inspect()).is_ok() && table.game.changes().is_empty());
    let declared = Content::builder().data(GameData::new("one", &half)).data(GameData::new("two", &half));
    assert!(declared.load_text("").unwrap_err().to_string().contains("too large"));
}

#[test]
fn a_player_is_told_the_same_whatever_the_hidden_parts_are() {
    let cards = r#"Card(peek, {Script: "[DAMAGE: STORED(POOL) ALLFOES][DAMAGE: STORED(VAULT) ALLFOES]"})
        Card(loot, {Script: "[WALK: 1][LOOT][DAMAGE: HEALTH ALLFOES]"}); Card(safe, {Script: "[SAFE][HEAL: 1]"})
        Card(fill, {Script: "[STORE: 9 VAULT][HEAL: 1]"})"#;
    let content = builder()
        .load_text(&format!("{} {cards}", PACK.replace("[jab, smash, bribe, storm]", "[peek, loot, safe, fill]")));
    let (content, mut told) = (content.unwrap(), Vec::new());
    for secrets in ["{vault: {n: 9}}", "{vault: {n: 17}, undeclared: 3}", "{vault: ()}"] {
        let setup = data(secrets).entries().fold(Setup::encounter("cellar"), |setup, (name, it)| setup.data(name, it));
        let mut game = Game::new(&content, setup, 0).unwrap();
        game.act(Action::Start).unwrap();
        let (hero, play) = (game.player().unwrap(), |at| cardscript::view::Action::Play(at, None));
        let previews = [0, 1, 2, 3].map(|at| game.preview_as(hero, &play(at)));
        assert_eq!(previews.each_ref().map(|it| it.as_ref().ok().map(|it| it.stop)), {
            let hidden = Some(Stop::HiddenCard);
            [hidden, hidden, None, hidden]
        });
        assert_eq!(previews[2], Err(PlayError::Hidden));
        let hand = game.state().zone(hero, cardscript::ZoneId::HAND);
        let texts: Vec<_> = hand.iter().map(|&card| game.card_text(card, None).to_string()).collect();
        assert!(texts[0].starts_with("Deal 4 damage to all foes") && texts[0].contains("vault"), "{texts:?}");
        let imagined = game.imagine(hero, 3);
        assert_eq!(imagined.state().data().get("vault"), &data("{n: 1}"));
        assert!(game.view(hero).data.entries().map(|(name, _)| name.text().unwrap()).eq(["map", "pool"]));
        let mut seen =
            format!("{previews:?} {texts:?} {:?} {:?} {:?}", game.view(hero), game.offers(hero), imagined.save());

        game.keep_history(1);
        game.begin_as(hero, &play(3)).and_then(|()| game.resolve()).unwrap();
        seen += &format!("{:?} {:?}", game.view_delta(hero), game.view(hero));
        assert_eq!(game.undo_as(hero), Err(PlayError::Revealed));
        told.push(seen);
    }
    assert!(told[0] == told[1] && told[1] == told[2]);
}

#[test]
fn what_is_open_is_previewed_and_kept_at_an_imagined_question() {
    let mut table = Table::with(builder());
    let preview = table.game.preview(table.script("[WALK: STORED(POOL)]")).unwrap();
    let ChangeKind::Data(change) = preview.delta().changes()[0].kind() else { panic!("{preview:?}") };
    assert_eq!((preview.stop(), change.old_value(), change.new_value()), (Stop::Finished, None, Some(&4.into())));
    table.run("[WALK: 1][STORE: 30 VAULT][LOOT][MAY]");
    let imagined = table.game.imagine(table.hero, 0);
    assert_eq!(imagined.state().data().get(("map", "trail", 0)).whole(), Some(1));
    assert_ne!(imagined.state().data().get(("vault", "n")).whole(), Some(9));
}

#[cfg(feature = "proptest")]
#[test]
fn the_fuzzer_starts_with_the_data_that_it_is_given() {
    use cardscript::fuzz::{self, Fuzzer};
    fuzz::check_packs(&builder(), 20, 2).unwrap();
    let picky = Spec::new("PICKY").handler(|cx| Next::Done(1 / cx.data("pool").whole().unwrap()));
    let builder =
        ContentBuilder::new(cardscript::Registry::bare()).data(GameData::new("pool", 1).open()).command(picky);
    let (content, fuzzer) = (builder.load_text("Entity(hero, {Player, Health: 9})").unwrap(), Fuzzer::new(30, 0));
    fuzzer.check(&content).unwrap();
    let failure = fuzzer.data("pool", 2).data("pool", 0).check(&content).unwrap_err();
    assert!(failure.reason().contains("PICKY panicked") && failure.case().contains("0 at pool"), "{failure}");
}

fn any_data() -> impl Strategy<Value = Data> {
    let texts =
        prop::sample::select(vec!["a", "A", "t", "1", "01", "", "Some", "None", "a b", "()", "é\u{7f}\t", "NaN"]);
    let leaf = prop_oneof![
        Just(Data::default()),
        any::<bool>().prop_map(Data::from),
        (-1..3).prop_map(|it: i32| it.into()),
        any::<u64>().prop_map(Data::from),
        prop::num::f64::ANY.prop_map(Data::from),
        texts.prop_map(Data::from),
    ];
    leaf.prop_recursive(3, 20, 4, |inner| {
        let map = prop::collection::btree_map(inner.clone(), inner.clone(), 0..4);
        prop_oneof![
            prop::collection::vec(inner, 0..4).prop_map(Data::from),
            map.prop_filter_map("a key twice", |it| Data::of(&it).ok())
        ]
    })
}

#[test]
fn any_edits_of_any_data_apply_revert_and_are_stored_exactly() {
    let steps = prop::collection::vec(prop::sample::select(vec!["a", "0", "1"]), 0..4);
    let edits = prop::collection::vec((steps, prop::option::weighted(0.8, any_data())), 1..8);
    let table = Table::new();
    let played = proptest::test_runner::TestRunner::new(crate::sizes::seeded(256)).run(&edits, |edits| {
        let mut game = table.game.clone();
        for (path, value) in edits {
            let (before, steps) = (game.state().clone(), path.clone());
            let edited = game.edit(|edit| match &value {
                Some(value) => edit.set_data(steps, value),
                None => edit.remove_data(steps),
            });
            if let (Ok(()), Some(value), false) = (&edited, &value, path.is_empty()) {
                prop_assert_eq!(game.state().data().get(path), value);
            }
            let delta = GameStateDelta::from_bits(&table.content, &game.delta().to_bits(&table.content)).unwrap();
            let mut mirror = before.clone();
            prop_assert!(delta.apply(&mut mirror).is_ok() && mirror == *game.state());
            prop_assert!(delta.revert(&mut mirror).is_ok() && mirror == before);
        }
        let (loaded, _) = Game::load(&table.content, &through(Format::Hex, &game.save())).unwrap();
        prop_assert_eq!(loaded.state(), game.state());
        prop_assert!(game.edit_inspected(&game.inspect()).is_ok() && game.changes().is_empty());
        Ok(())
    });
    played.unwrap();
}
