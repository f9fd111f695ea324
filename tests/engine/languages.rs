//! The built-in languages, and a host that picks one.

use std::fs;
use std::path::Path;

use cardscript::script::Place;
use cardscript::{Action, Content, ZoneId};

use crate::save_support::STARTER;
use crate::table::Table;

const BUILT_IN: [(&str, &str); 2] =
    [("de", include_str!("../../languages/de.ftl")), ("zh-Hans", include_str!("../../languages/zh-Hans.ftl"))];

#[test]
fn no_catalogue_lacks_a_message_and_neither_does_the_starter_game() {
    assert_eq!(STARTER.languages(), ["en", "de", "zh-Hans"]);
    for (tag, _) in BUILT_IN {
        assert_eq!(STARTER.untranslated(tag).unwrap().ids(), [""; 0], "{tag}");
    }
    assert_eq!(STARTER.translation_mistakes(), []);
}

#[test]
fn the_catalogues_pass_the_checks_of_a_packs_files() {
    for (tag, text) in BUILT_IN {
        assert!(text.lines().next().unwrap().contains("Machine-translated"));
        let content = Content::builder().load_from(&[("a.hex", ""), (&format!("{tag}.ftl"), text)][..]).unwrap();
        let mistakes = content.warnings().iter().cloned().chain(content.translation_mistakes());
        assert_eq!(mistakes.map(|it| it.to_string()).collect::<Vec<_>>(), [""; 0]);
    }
}

/// The texts in a folder's Rust that look like the id of a message.
fn quoted_ids(path: &Path, ids: &mut Vec<String>) {
    match fs::read_dir(path) {
        Ok(entries) => entries.for_each(|entry| quoted_ids(&entry.unwrap().path(), ids)),
        Err(_) if path.extension().is_some_and(|it| it == "rs") => {
            let is_id = |word: &&str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c == '-');
            ids.extend(fs::read_to_string(path).unwrap().split('"').filter(is_id).map(str::to_owned));
        }
        Err(_) => {}
    }
}

#[test]
fn the_code_and_english_have_the_same_messages() {
    let mut used = Vec::new();
    ["engine", "story", "cli"].iter().for_each(|folder| quoted_ids(folder.as_ref(), &mut used));
    let english = include_str!("../../languages/en.ftl").lines().filter(|line| !line.starts_with(['#', ' ']));
    let english: Vec<_> = english.filter_map(|line| Some(line.split_once(" =")?.0)).collect();
    // Templates name their nouns and adjectives by their English.
    let is_of_a_template = |id: &str| id.starts_with("noun-") || id.starts_with("adjective-");
    // The table adds these ends itself.
    let is_used =
        |id: &str| used.iter().any(|it| it == id.strip_prefix("table-").map_or(id, |it| it.trim_end_matches("-on")));
    let unused = english.iter().filter(|id| !is_of_a_template(id) && !is_used(id));
    assert_eq!(unused.collect::<Vec<_>>(), [&""; 0]);

    let mut in_text = Vec::new();
    quoted_ids("engine/text".as_ref(), &mut in_text);
    let has_hyphen = |id: &&String| id.trim_matches('-').contains('-');
    let is_a_line = |id: &&String| ["refusal-", "limit-", "log-", "describe-"].iter().any(|it| id.starts_with(it));
    let messages = in_text.iter().chain(used.iter().filter(is_a_line)).filter(has_hyphen);
    let missing = messages.filter(|id| !english.contains(&id.as_str()));
    assert_eq!(missing.collect::<Vec<_>>(), [""; 0]);
}

#[track_caller]
fn assert_reads(tag: &str, cases: &str) {
    let language = STARTER.language(tag).unwrap();
    let text = |script| STARTER.parse_for(Place::Card, script).unwrap().in_language(&language).text().to_string();
    let cases = cases.trim().lines().map(|case| case.trim().split_once(" =>").unwrap());
    let misses = cases.filter(|(script, wanted)| text(script) != wanted.trim());
    let misses: Vec<_> = misses.map(|(script, _)| format!("{script} => {}", text(script))).collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn german_has_its_cases_genders_and_word_order() {
    assert_reads(
        "de",
        "
        [DAMAGE: 3 RANDOMFOE][APPLY: 1 poison ALLFOES] => \
            Füge einem zufälligen Gegner 3 Schaden zu. Gib allen Gegnern 1 Gift.
        [DAMAGE: 2*COUNT(hand(IT IS attack)) ALLFOES] => \
            Füge allen Gegnern 2 Schaden für jede Angriffskarte auf deiner Hand zu.
        [CARDTARGET: hand][CHOOSERANDOMLY: 2][MOVE: discard] => Wirf 2 zufällige Karten ab.
        [CARDTARGET: deck 1][MOVE: hand][GENERATECARD: cinder 2][MOVE: discard] => \
            Nimm die oberste Karte deines Decks auf deine Hand. Lege 2 Funken auf deinen Ablagestapel.
        [CARDTARGET: discard 2][COPYCARDS: 1][ADD] => \
            Mische eine Kopie jeder der ältesten 2 Karten deines Ablagestapels in dein Deck.
        [HEAL: 2 ALLALLIES(IT IS NOT SELF AND IT.HEALTH < 5)] => \
            Alle anderen Verbündeten, deren Leben weniger als 5 beträgt, erhalten 2 Leben zurück.
        [MAY][SPEND: 2 gold][CARDTARGET: hand][CHOOSECARDS: 1][MOVE: discard] => \
            Du kannst 2 Gold zahlen, um eine Karte abzuwerfen.
        <[SPEND: 2 gold][HEAL: 3]><[ELSE][DRAW: 1]> => \
            Zahle 2 Gold, um 3 Leben zurückzuerhalten. Falls das nicht gezahlt werden kann: Ziehe eine Karte.
        <[REQUIRES: NOT poison][DAMAGE: block FOE]> => \
            Falls du kein Gift hast: Füge Schaden in Höhe deines Blocks zu.
        [DELAY: OwnerStartsTurn][DRAW: 2] => Zu Beginn deines nächsten Zuges: Ziehe 2 Karten.
        [BY: RANDOMFOE][DAMAGE: 1 ALLALLIES][HEAL: RESULT] => \
            Ein zufälliger Gegner handelt: Er fügt allen Verbündeten (aus Sicht des Handelnden) 1 Schaden zu, \
            dann erhält er Leben in Höhe des dadurch verlorenen Lebens (insgesamt) zurück.
        [REPEAT: 3][DAMAGE: 1~gold FOE] => Füge 3-mal Schaden in Höhe von (Zufallszahl von 1 bis Gold) zu.",
    );
}

#[test]
fn chinese_has_its_measure_words_and_word_order() {
    assert_reads(
        "zh-Hans",
        "
        [DAMAGE: 3 RANDOMFOE][APPLY: 1 poison ALLFOES] => 对一个随机敌人造成3点伤害。对所有敌人施加1层中毒。
        [DAMAGE: 2*COUNT(hand(IT IS attack)) ALLFOES] => 对所有敌人造成等同于（2×你手牌中的攻击牌数量）的伤害。
        [CARDTARGET: hand][CHOOSERANDOMLY: 2][MOVE: discard] => 弃置2张随机牌。
        [CARDTARGET: deck 1][MOVE: hand][GENERATECARD: cinder 2][MOVE: discard] => 将你牌库顶部的一张牌置入你的手牌。将2张火星加入你的弃牌堆。
        [CARDTARGET: discard 2][COPYCARDS: 1][ADD] => 将你弃牌堆中最早放入的2张牌中的每一张的一张复制品洗入你的牌库。
        [HEAL: 2 ALLALLIES(IT IS NOT SELF AND IT.HEALTH < 5)] => 所有生命<5的其他友方角色回复2点生命。
        [MAY][SPEND: 2 gold][CARDTARGET: hand][CHOOSECARDS: 1][MOVE: discard] => 你可以支付2枚金币，以弃置一张牌。
        <[SPEND: 2 gold][HEAL: 3]><[ELSE][DRAW: 1]> => 支付2枚金币，以回复3点生命。若无法支付：抽一张牌。
        <[REQUIRES: NOT poison][DAMAGE: block FOE]> => 若你没有中毒：造成等同于你的格挡点数的伤害。
        [DELAY: OwnerStartsTurn][DRAW: 2] => 你的下个回合开始时：抽2张牌。
        [BY: RANDOMFOE][DAMAGE: 1 ALLALLIES][HEAL: RESULT] => \
            由一个随机敌人执行：该角色对所有友方角色（以执行者为准）造成1点伤害，然后该角色回复等同于以此法扣除的生命值总和的生命。
        [REPEAT: 3][DAMAGE: 1~gold FOE] => 造成等同于（1至金币之间的随机整数）的伤害3次。",
    );
}

#[test]
fn a_tag_is_found_as_people_write_it() {
    let found = |tag| STARTER.language(tag).map(|it| it.tag()).map_err(|unknown| unknown.to_string());
    for (asked, tag) in [("DE", "de"), ("de_AT", "de"), ("zh-hans", "zh-Hans"), ("zh-CN", "zh-Hans"), ("zh", "zh-Hans")]
    {
        assert_eq!(found(asked).as_deref(), Ok(tag));
    }
    assert_eq!(found("zh-TW"), Err("there is no language `zh-TW`, only en, de, zh-Hans".to_owned()));
    for word in ["german", ""] {
        let advice = "write one such as `fr` or `pt-BR`. There are en, de, zh-Hans";
        assert_eq!(found(word), Err(format!("`{word}` is no language tag: {advice}")));
    }
}

#[test]
fn one_game_speaks_each_language_in_its_refusals_questions_and_log() {
    let mut table = Table::new();
    let refusals = ["smash", "bribe"].map(|id| table.game.can_play(table.in_hand(id)).unwrap_err());
    let card = table.game.state().zone(table.hero, ZoneId::HAND)[0];
    table.game.act(Action::Play { card, target: Some(table.rats[1]) }).unwrap();
    let played = table.game.clone();
    table.run("[MAY][DRAW: 2]");
    let said = |tag| {
        let language = table.content.language(tag).unwrap();
        let mut said = Vec::from(refusals.each_ref().map(|it| table.content.in_language(&language).refusal(it)));
        said.push(table.game.in_language(&language).question_text().unwrap().to_string());
        said.extend(played.in_language(&language).narrator().lines(played.changes()).last());
        said.join(" | ")
    };
    let all = [
        "it takes 5 Energy, and there is 3 | a requirement is not met: Gold ≥ 10 | Draw 2 cards? | jab: play → discard",
        "es kostet 5 Energy, und der Vorrat beträgt 3 | es geht nur, falls Gold mindestens 10 beträgt \
         | 2 Karten ziehen? | Jab: Spielbereich → Ablagestapel",
        "需要5点Energy，但只有3 | 未满足条件：Gold≥10 | 是否抽2张牌？ | Jab：场地区 → 弃牌堆",
    ];
    assert_eq!(["en", "de", "zh-Hans"].map(said), all);
}
