//! A pack's own words in its rules text: plurals, written texts, keywords, and what a card summons.

use cardscript::text::{PieceKind, RulesText};
use cardscript::{Content, EntityKind};

fn text(pack: &str, card: &str) -> RulesText {
    let content = Content::builder().load_text(&format!("{pack}\nCard(tried, {{{card}}})")).unwrap();
    content.card_text(content.find("tried").unwrap())
}

fn reads(pack: &str, script: &str) -> String {
    text(pack, &format!("Script: '{script}'")).to_string()
}

fn reminders(text: &RulesText) -> Vec<String> {
    text.reminders().iter().map(|it| format!("{}: {}", it.term(), it.text())).collect()
}

#[test]
fn a_name_has_its_usual_plural_and_article_unless_it_gives_its_own() {
    for (properties, one, two) in [
        ("Name: 'Knife'", "a Knife", "2 Knives"),
        ("Name: 'Child'", "a Child", "2 Children"),
        ("Name: 'Orb of Frost'", "an Orb of Frost", "2 Orbs of Frost"),
        ("Name: 'Hourglass'", "an Hourglass", "2 Hourglasses"),
        ("Name: 'Unicorn'", "a Unicorn", "2 Unicorns"),
        ("Name: 'The Void'", "The Void", "2 Voids"),
        ("Name: 'Dazed'", "a Dazed", "2 Dazed"),
        ("Name: 'Herb', Article: an, Plural: 'Herbage'", "an Herb", "2 Herbage"),
        ("Name: 'Odo', Article: none", "Odo", "2 Odos"),
    ] {
        let text = reads(&format!("Card(it, {{{properties}}})"), "[GENERATECARD: it][ADD][GENERATECARD: it 2][ADD]");
        assert_eq!(text, format!("Shuffle {one} into your deck. Shuffle {two} into your deck."));
    }
    let pack = "Resource(gold); Resource(actions); Resource(coin, {Plural: 'Coins'})";
    assert_eq!(
        reads(pack, "[GAIN: 2 gold][GAIN: 1 actions][GAIN: 2 actions][GAIN: 1 coin][GAIN: 2 coin]"),
        "Gain 2 Gold. Gain 1 Action. Gain 2 Actions. Gain 1 Coin. Gain 2 Coins."
    );
}

#[test]
fn a_written_text_names_amounts_and_keeps_other_braces() {
    let card = "Script: '[DAMAGE: 4][REPEAT: 3][DRAW: gold]', Text: '{3}, {2}×{1} {4} {0} {01} { 1 } {x} {{1}} {'";
    assert_eq!(text("Resource(gold)", card).as_str(), "your Gold, 3×4 {4} {0} {01} { 1 } {x} {4} {");
}

#[test]
fn a_keyword_reads_as_its_text_and_reminds_of_its_expansion() {
    let pack = "Status(poison); Resource(gold)
        Alias(VENOM, [n], '[APPLY: $n poison FOE]', {Text: 'Venom {n}'})
        Alias(RAGE, [n], '[DRAW: $n*2]', {Text: 'Rage'})
        Alias(RICH, [], '[REQUIRES: gold > 9]', {Text: 'Rich'})";
    let text = text(pack, "Script: '[VENOM: 3][RAGE: 1][VENOM: 3]<[RICH][HEAL: 1]>'");
    assert_eq!(text.as_str(), "Venom 3. Rage (1). Venom 3. Rich: Heal 1.");
    assert_eq!(
        reminders(&text),
        ["Venom 3: Apply 3 Poison.", "Rage (1): Draw 2 cards.", "Rich: If Gold > 9: Do what follows."]
    );
    let keywords = text.pieces().filter_map(|it| if let PieceKind::Keyword(at) = it.kind() { Some(at) } else { None });
    assert_eq!(keywords.collect::<Vec<_>>(), [0, 1, 1, 0, 2]);
}

#[test]
fn what_is_summoned_is_described_once() {
    let pack = "Resource(power)
        Entity(flag, {Minion, Health: 3, Counters: {power: 1},
            Modifiers: [{Value: power, Of: Allies, Becomes: 'VALUE+1'}]})
        Entity(hen, {Health: 2, Pattern: Cycle, Intents: [{Script: '[SUMMON: hen]'}, {Script: '[HEAL: 1]'}]})";
    assert_eq!(
        reads(pack, "[SUMMON: flag 2][SUMMON: hen][SUMMON: flag]"),
        "Summon 2 Flags. Summon a Hen. Summon a Flag. (Flag: Minion with 3 Health, 1 Power. Each ally has +1 Power.) \
         (Hen: 2 Health. Turn 1: Summon a Hen. Turn 2: Heal 1. Then it starts over.)"
    );
    let written = text(pack, "Script: '[SUMMON: flag]', Text: 'Rally!'");
    assert_eq!((written.as_str(), written.reminders()[0].term().as_str()), ("Rally!", "Flag"));

    let content = Content::builder().load_text(pack).unwrap();
    let intent = &content.intents(content.find::<EntityKind>("hen").unwrap())[0].text;
    assert_eq!((intent.as_str(), intent.reminders().len()), ("Summon a Hen.", 1));
}

#[test]
fn a_resource_at_its_least_is_not_printed() {
    assert_eq!(text("Resource(energy, {Min: 1})", "Script: '[DRAW: 1]'").as_str(), "Draw a card.");
    assert_eq!(text("Resource(energy, {Min: 1})", "Counters: {energy: 2}").as_str(), "Has 2 Energy.");
}

#[test]
fn two_numbers_never_stand_side_by_side() {
    let pack = "Resource(gold); Card(two, {Name: '2 Squares'})";
    let scripts =
        ["[GENERATECARD: two 3][ADD]", "[REPEAT: 4][DAMAGE: 1 ALLFOES(IT.gold <= 3)]", "[REPEAT: 4][HEAL: 2]"];
    assert_eq!(
        scripts.map(|script| reads(pack, script)),
        [
            "Shuffle 3 × 2 Squares into your deck.",
            "Deal 1 damage to all foes whose Gold ≤ 3, 4 times.",
            "Heal 2, 4 times."
        ]
    );
}
