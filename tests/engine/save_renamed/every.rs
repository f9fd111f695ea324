//! Random games of the sample packs open whole after every definition has been renamed.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use cardscript::content::{EncounterId, Files, Folder};
use cardscript::editor::NameKind;
use cardscript::formats::{self, Value};
use cardscript::save::Opened;
use cardscript::{Content, EntitySetup, Game, Setup};
use proptest::prelude::*;
use serde::Serialize;

use crate::save_support::*;

/// What every id gains at its start, where the cards of an `Each` gain it too.
const MARK: &str = "qz";

/// Each pack, and the same with other ids.
static PACKS: LazyLock<Vec<(Content, Content)>> = LazyLock::new(|| {
    let samples = ["starter", "duel", "market", "hearts", "wager"].map(|name| format!("content/{name}"));
    let fixtures = ["pack", "table-pack", "run-pack"].map(|name| format!("tests/fixtures/{name}.hex"));
    samples.iter().chain(&fixtures).map(|path| both(path)).collect()
});

fn both(path: &str) -> (Content, Content) {
    let (folder, builder) = (Folder::open(path).unwrap(), Content::builder());
    let before = builder.load_from(&folder).unwrap();
    assert!(
        folder.roots().unwrap().iter().all(|it| !String::from_utf8_lossy(&folder.read(it).unwrap()).contains(MARK))
    );
    let mut text = String::from_utf8(formats::to_bytes(formats::Format::Hex, &before.definitions()).unwrap()).unwrap();
    let index = builder.index(&[("a.hex", &text)][..]);
    let is_kept = |kind| matches!(kind, NameKind::Value | NameKind::Number | NameKind::Test);
    let mentions = index.mentions().iter().filter(|it| !is_kept(it.kind()) && !index.is_built_in(it.kind(), it.id()));
    let places: BTreeMap<_, _> = mentions.clone().map(|it| (it.location().range().start, it)).collect();
    places.keys().rev().for_each(|&start| text.insert_str(start, MARK));

    let mut messages: Vec<_> = formats::hex::messages(&text).map(Result::unwrap).collect();
    messages.retain(|it| it.as_term().unwrap().0 != "Test");
    let tags = index.ids(NameKind::Tag).into_iter().map(|tag| format!("Tag({MARK}{tag})").parse().unwrap());
    let lines = messages.into_iter().chain(tags).map(|it| formats::hex::to_line(&with_former_ids(&it)) + "\n");
    (before, builder.load_text(&lines.collect::<String>()).unwrap_or_else(|mistakes| panic!("{path}: {mistakes}")))
}

fn with_former_ids(message: &Value) -> Value {
    let (kind, data) = message.as_term().unwrap();
    let mut data = data.to_vec();
    let former = |id: &Value| Some(Value::text(id.as_text()?.strip_prefix(MARK)?));
    let own = former(&data[0]);
    if data.last().unwrap().as_map().is_none() {
        data.push("{}".parse().unwrap());
    }
    let properties = data.last_mut().unwrap();
    own.into_iter().for_each(|old| properties.set(["FormerIds"], old).unwrap());
    for place in (0..).map(|place| place.to_string()) {
        let Some(old) = properties.get(["Abilities", &place, "Id"]).ok().and_then(former) else { break };
        properties.set(["Abilities", &place, "FormerIds"], old).unwrap();
    }
    Value::term(kind, data)
}

/// A file as text, without its fingerprint. Scripts may spell an id in any letter case.
fn written(file: &impl Serialize, content: &Content) -> String {
    formats::hex::line(file).unwrap().replace(&format!("{:016x}", content.fingerprint()), "").to_lowercase()
}

/// The new file has the new ids, and is otherwise the old one.
#[track_caller]
fn assert_alike(then: &impl Serialize, now: &impl Serialize, (before, after): &(Content, Content)) {
    let bare = |text: String| text.replace(MARK, "").replace('"', "");
    let now = written(now, after);
    assert!(now.contains(MARK));
    assert_eq!(bare(now), bare(written(then, before)));
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn whatever_was_stored_opens_whole(seed: u64) {
        PACKS.iter().for_each(|packs| play_and_open(packs, seed));
    }
}

fn play_and_open(packs @ (before, after): &(Content, Content), seed: u64) {
    let mut host = Host::new(seed);
    let encounters = before.all::<EncounterId>();
    let encounter = before.about(encounters[host.below(encounters.len())]).id();
    let mut game = Game::new(before, Setup::encounter(encounter), seed).unwrap();
    for _ in 0..4 {
        let replay = host.record(&mut game, 60);
        let (opened, how) = Game::load(after, &game.save()).unwrap();
        assert_eq!(how, Opened::WithChangedContent);
        assert_alike(&game.save(), &opened.save(), packs);
        assert_eq!(Game::load(after, &opened.save()).unwrap().0.state(), opened.state());

        assert_eq!(replay.watch(after).unwrap().map(Result::unwrap).count(), replay.len());
        assert_eq!(replay.verify(after).unwrap().state(), opened.state());

        for saved in game.state().entities().filter_map(|(id, _)| game.export(id).ok()).map(|it| it.save()) {
            assert_alike(&saved, &EntitySetup::load(after, &saved).unwrap().save(), packs);
        }

        let mut busy = game.clone();
        (0..3).for_each(|_| drop(host.go(&mut busy)));
        let (mut opened, how) = Game::load(after, &busy.save()).unwrap();
        if busy.is_busy() {
            assert_eq!(how, Opened::AtActionStart);
            opened.begin(opened.dropped_action().unwrap()).unwrap();
        }
    }
}
