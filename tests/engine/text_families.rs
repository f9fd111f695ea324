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
