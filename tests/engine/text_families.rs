//! Names and texts that come from `Numbers`, `Base` and `Each`, and a pack's other words, in translation.

use cardscript::content::Defined;
use cardscript::{Action, CardKind, Content, Game, Setup, ZoneId};

const PACK: &str = r#"Resource(suit, {Values: [clubs, hearts]}); Resource(rank); Link(rivals)
    Card(jab, {Numbers: {damage: 6}, Script: "[DAMAGE: damage][DRAW: 1]", Text: "Hit for {damage}, draw {2}. {other}"})
    Card(jab_plus, {Base: jab, Numbers: {damage: 9}})
    Card(jab_max, {Base: jab_plus, Numbers: {damage: 12}})
    Card(pip, {Each: {suit: [clubs, hearts], rank: [2]}, Name: "{rank} of {suit}", Text: "Leads {suit}."})
    Card(sift, {Script: "[CARDTARGET: hand(IT IS pip)][PROMPT: \"Lose one\"][MAY][MOVE: exile]"})
    Status(gagged, {Modifiers: [{Value: Playable, If: "CARD IS jab", Becomes: "0", Why: "Hush, now!"}],
        Abilities: [{Id: mumble, Text: "Gain {1}.", Script: "[GAIN: 2 rank]"}]})
    Status(hoarse, {Abilities: [{Id: mumble, Name: "Croak", Script: "[GAIN: 1 rank]"}]})
    Entity(ann, {Player, Health: 9, Counters: {gagged: 1}, Zones: {hand: [jab, sift]}}); Entity(rat, {Health: 9})
    Encounter(den, {Sides: [[ann], [rat]]})"#;

const GERMAN: &str = "card-jab-text = Triff für { $damage }, ziehe {2}.
card-jab_max-text = Triff gewaltig für { $damage }, ziehe {2}.
card-pip = { $suit }-{ $rank }
    .gender = feminine
card-pip_hearts_2 = Herzchen
card-pip-text = Spielt { $suit } aus.
value-clubs = Kreuz
value-hearts = Herz
ability-mumble = Murmeln
ability-mumble-text = Erhalte {1}.
ability-mumble-croak = Krächzen
prompt-lose-one = Eine verlieren?
";

fn with(german: &str) -> Content {
    Content::builder().load_from(&[("pack.hex", PACK), ("de.ftl", german)][..]).unwrap()
}

fn id<I: Defined>(content: &Content, id: &str) -> I {
    content.find(id).unwrap()
}

fn cards(content: &Content, tag: &str) -> [String; 5] {
    let language = content.language(tag).unwrap();
    let words = content.in_language(&language);
    ["jab", "jab_plus", "jab_max", "pip_clubs_2", "pip_hearts_2"]
        .map(|it| id::<CardKind>(content, it))
        .map(|card| format!("{}: {}", words.name(card), words.card_text(card)))
}

#[test]
fn one_translation_serves_a_family_and_any_member_may_have_its_own() {
    let content = with(GERMAN);
    let english = [
        "Jab: Hit for 6, draw 1. {other}",
        "Jab Plus: Hit for 9, draw 1. {other}",
        "Jab Max: Hit for 12, draw 1. {other}",
        "2 of Clubs: Leads Clubs.",
        "2 of Hearts: Leads Hearts.",
    ];
    assert_eq!(cards(&content, "en"), english);
    let german = [
        "Jab: Triff für 6, ziehe 1.",
        "Jab Plus: Triff für 9, ziehe 1.",
        "Jab Max: Triff gewaltig für 12, ziehe 1.",
        "Kreuz-2: Spielt Kreuz aus.",
        "Herzchen: Spielt Herz aus.",
    ];
    assert_eq!(cards(&content, "de"), german);
    assert_eq!(content.translation_mistakes(), []);
}

#[test]
fn translate_asks_for_each_text_once_and_changes_nothing_by_itself() {
    let lacking = with("").untranslated("de").unwrap();
    let is_new = |id: &&String| {
        ["pip", "text", "ability-", "value-", "link-", "prompt-", "why-"].iter().any(|it| id.contains(it))
    };
    let mut ids: Vec<_> = lacking.ids().iter().filter(is_new).map(String::as_str).collect();
    ids.sort_unstable();
    let why = ids.pop().unwrap();
    assert!(why.starts_with("why-hush-now-"), "{why}");
    let wanted = [
        "ability-mumble",
        "ability-mumble-croak",
        "ability-mumble-text",
        "card-jab-text",
        "card-pip",
        "card-pip-any",
        "card-pip-text",
        "link-rivals",
        "prompt-lose-one",
        "value-clubs",
        "value-hearts",
    ];
    assert_eq!(ids, wanted);
    let filled = with(&lacking.to_string());
    assert_eq!(cards(&filled, "de"), cards(&filled, "en"));
    assert_eq!((filled.translation_mistakes(), filled.untranslated("de").unwrap().ids()), (vec![], &[][..]));
}

#[test]
fn abilities_values_prompts_and_reasons_are_translated() {
    let lacking = with("").untranslated("de").unwrap();
    let why = lacking.ids().iter().find(|id| id.starts_with("why-")).unwrap();
    let content = with(&format!("{GERMAN}{why} = Still!\n"));
    let german = content.language("de").unwrap();
    let words = content.in_language(&german);
    assert!(words.status_text(id(&content, "gagged")).as_str().ends_with("Fähigkeit „Murmeln“: Erhalte 2."));
    assert_eq!(words.status_text(id(&content, "hoarse")).as_str(), "Fähigkeit „Krächzen“: Erhalte 1 Rank.");
    assert_eq!([0, 2, 3].map(|number| words.value_text(id(&content, "suit"), number)), ["0", "Herz", "3"]);

    let mut game = Game::new(&content, Setup::encounter("den"), 1).unwrap();
    game.act(Action::Start).unwrap();
    let hand = game.state().zone(game.player().unwrap(), ZoneId::HAND).to_vec();
    let refusal = game.can_play(hand[0]).unwrap_err();
    assert_eq!([refusal.to_string(), words.refusal(&refusal)], ["Hush, now!", "Still!"]);
    game.act(Action::Play { card: hand[1], target: None }).unwrap();
    assert_eq!(game.in_language(&german).question_text().unwrap().as_str(), "Eine verlieren?");
}

/// Each line is a card of the cases of rules text, and what it reads as with those names.
#[track_caller]
fn assert_cases_read(tag: &str, names: &str, cases: &str) {
    let files = [("a.hex", include_str!("../cases/50-text-of-additions.hex")), (&format!("{tag}.ftl"), names)];
    let content = Content::builder().load_from(&files[..]).unwrap();
    let language = content.language(tag).unwrap();
    for (card, text) in cases.trim().lines().map(|case| case.trim().split_once(" => ").unwrap()) {
        assert_eq!(content.in_language(&language).card_text(id(&content, card)).as_str(), text);
    }
}

#[test]
fn german_words_responses_abilities_selectors_and_the_table() {
    let names = "zone-market = Markt
    .gender = masculine
    .genitive = Markts
    .class = auf
resource-suit = Farbe
resource-rank = Rang
    .gender = masculine
    .genitive = Rangs
resource-power = Kraft
value-clubs = Kreuz
value-hearts = Herz";
    let cases = "
        parry => \
            Nur als Reaktion spielbar (wenn du Schaden erleiden würdest oder wenn du geheilt würdest, falls die \
            Menge mehr als 2 beträgt). Verringere die Menge um 3.
        goose => \
            Ziehe eine Karte. Wenn Raid ausgelöst würde: Du kannst diese Karte von deiner Hand vorzeigen: \
            Verhindere dies.
        well => \
            Geht nach dem Spielen auf den Markt. Fähigkeit „Drink“ (1 Mana): Erhalte 2 Leben zurück. Nur nutzbar, \
            solange diese Karte in deinem Spielbereich oder dem Markt ist. Höchstens einmal pro Zug und höchstens \
            3-mal pro Spiel nutzbar.
        toll => Solange diese Karte im Spiel ist: Die Karten jedes Gegners kosten 1 Gold mehr.
        c2 => Füge 2 zufälligen Gegnern 3 Schaden zu. Gib ihnen 1 Poison.
        c5 => Wirf die 2 Karten mit dem höchsten Wert an Rang auf deiner Hand ab.
        c12 => \
            Ziehe Karten in Höhe der Anzahl der verschiedenen Werte für Farbe unter allen Karten auf deiner Hand.
        c18 => \
            Der aktive Charakter zieht eine Karte. Der nächste Spieler zieht 2 Karten. Der Spieler vor dem \
            vorherigen Spieler zieht 3 Karten.
        c22 => Hole den letzten gefallenen verbündeten Diener mit 1 Leben ins Spiel zurück.
        c26 => Erhalte 1 Gold für jede Attackkarte, die dir gehört.
        c27 => Nimm eine der obersten 3 Karten deines Decks auf deine Hand. Wirf die übrigen Karten ab.
        c43 => Wirf 1 bis 3 Karten von deiner Hand ab. Ziehe Karten in Höhe der Anzahl der bewegten Karten.
        c47 => Wähle 2 Gegner. Füge ihnen 5 Schaden zu.
        c52 => Wiederhole Folgendes, solange es weniger als 5 Karten auf deiner Hand gibt: Ziehe eine Karte.
        c54 => \
            Erhalte 2 Kraft (bis zum Ende dieses Zuges). Ziehe eine Karte. Verursache 1 Poison (bis zum Ende \
            dieses Zuges).
        c63 => Lege eine Karte von dem Markt, deren Price höchstens 4 beträgt, auf deinen Ablagestapel.
        c65 => \
            Erhalte nach diesem Zug einen zusätzlichen. Der nächste Spieler setzt einen Zug aus. Kehre die \
            Zugreihenfolge um. Beende den Zug.
        c76 => Jeder Spieler legt eine Karte von seiner Hand auf die Hand des Spielers nach ihm.
        c77 => Erhalte 2 Gold für jede Karte auf deiner Hand, deren Farbe Kreuz oder Herz ist.";
    assert_cases_read("de", names, cases);
}

#[test]
fn chinese_words_responses_abilities_selectors_and_the_table() {
    let names = "zone-market = 市场
resource-suit = 花色
resource-rank = 点数
resource-power = 力量
value-clubs = 梅花
value-hearts = 红桃";
    let cases = "
        parry => \
            只能作为响应打出，时机：当你将要受到伤害时或当你将要回复生命时（若该数量>2）。使该数量减少3。
        goose => 抽一张牌。每当Raid将要触发时，你可以从手牌中展示此牌：防止之。
        well => \
            打出后进入市场。能力“Drink”（1点Mana）：回复2点生命。仅限此牌在你的场地区或市场中时使用。每回合限1次与每局限3次。
        toll => 此牌在场期间：每个敌人的牌的费用增加1点Gold。
        c2 => 对2个随机敌人造成3点伤害。对这些角色施加1层Poison。
        c5 => 弃置你手牌中的点数最高的2张牌。
        c12 => 抽数量等同于你手牌中的所有牌中不同花色的数量的牌。
        c18 => 当前回合角色抽一张牌。下一名玩家抽2张牌。上一名玩家的上一名玩家抽3张牌。
        c22 => 复活最后一个已阵亡的友方随从并使其拥有1点生命。
        c26 => 获得等同于属于你的Attack牌数量的Gold。
        c27 => 将你牌库顶部的3张牌中的一张牌置入你的手牌。弃置其余的牌。
        c43 => 弃置你手牌中的1至3张牌。抽数量等同于以此法移动的牌数的牌。
        c47 => 选择2个敌人。对这些角色造成5点伤害。
        c52 => 只要你的手牌数量少于5，就重复执行：抽一张牌。
        c54 => 获得2点力量，直到本回合结束时。抽一张牌。施加1层Poison，直到本回合结束时。
        c63 => 将市场中一张Price≤4的牌加入你的弃牌堆。
        c65 => 在本回合后进行一个额外回合。下一名玩家跳过下一个回合。反转回合顺序。结束当前回合。
        c76 => 每名玩家将其手牌中的一张牌置入该角色的下一名玩家的手牌。
        c77 => 获得等同于（2×你手牌中花色是梅花或红桃的牌数量）的Gold。";
    assert_cases_read("zh-Hans", names, cases);
}
