//! Mistakes are reported all at once, at their exact places, with no false ones.

use cardscript::Content;
use cardscript::script::Place;

const NAMES: &str = "Resource(gold); Status(poison); Card(jab, {Tags: [attack]})\n";

/// Each as `line:column text`, where the line after `NAMES` is 2.
fn places(pack: &str) -> Vec<String> {
    let mistakes = Content::builder().load_text(&format!("{NAMES}{pack}")).unwrap_err();
    let places = mistakes.iter().map(|mistake| mistake.location().unwrap());
    places.map(|at| format!("{}:{} {}", at.line(), at.column(), at.text())).collect()
}

/// Each as `message; hint`.
fn said(pack: &str) -> Vec<String> {
    let mistakes = Content::builder().load_text(&format!("{NAMES}{pack}")).unwrap_err();
    mistakes.iter().map(|it| format!("{}; {}", it.message(), it.hint().unwrap_or_default())).collect()
}

#[test]
fn a_place_is_exact_behind_escapes_line_ends_and_accents() {
    assert_eq!(places(r#"Card(a, {Script: "[SIGNAL: s \"é\"]\n\t[DAMAGE: glod]"})"#), ["2:49 glod"]);
    assert_eq!(places(r#"Card(a, {Script: '[SIGNAL: s "\u{e9}"][DRWA: 1]'})"#), ["2:40 DRWA"]);
    for end in ["\n", "\r\n"] {
        let pack = format!("Card(a, {{Script: \"[HEAL: 1] # ü{end}{end}  [APPLY: 1 posion FOE]\"}})");
        assert_eq!(places(&pack), ["4:13 posion"]);
    }
    assert_eq!(places(r#"Card(a, {Script: "[LOGINT: COUNTCURRENCY_glod]"})"#), ["2:42 glod"]);
    assert_eq!(places(r#"Card(a, {Cost: {gold: "1+glod"}})"#), ["2:26 glod"]);
}

#[test]
fn a_mistake_is_shown_with_its_file_and_source() {
    let files = [("a.hex", "IncludeResource('more/b.hex')"), ("more/b.hex", "\nCard(a, {Script: \"[HAEL: 1]\"})")];
    let shown = Content::builder().load_from(&files[..]).unwrap_err().to_string();
    let lines = [
        "error: there is no command `HAEL`",
        " --> more/b.hex:2:20",
        "  |",
        "2 | Card(a, {Script: \"[HAEL: 1]\"})",
        "  |                    ^^^^",
        "  |",
        "  = help: did you mean `HEAL`?",
    ];
    assert_eq!(shown, lines.join("\n"));
}

#[test]
fn a_mistake_far_along_a_line_is_shown_with_its_true_column() {
    let pack = format!("{}Card(a, {{Script: '[HAEL: 1]'}})", " ".repeat(300));
    let shown = Content::builder().load_from(&[("a.hex", &*pack)][..]).unwrap_err().to_string();
    let lines: Vec<_> = shown.lines().collect();
    assert_eq!(lines[..3], ["error: there is no command `HAEL`", " --> a.hex:1:320", "  |"], "{shown}");
    assert_eq!(lines[3].find("HAEL"), lines[4].find("^^^^"), "{shown}");
}

#[test]
fn a_suggestion_is_the_whole_name_even_where_the_hint_cuts_it_short() {
    let suggested = |file: &str, pack: &str| {
        let mistakes = Content::builder().load_from(&[(file, pack)][..]).unwrap_err();
        mistakes[0].suggestion().map(str::to_owned)
    };
    assert_eq!(suggested("a.hex", "Card(a, {Script: '[HAEL: 1]'})").unwrap(), "HEAL");
    assert_eq!(suggested("a.hex", "Card(a, {Cots: {}})").unwrap(), "Cost");
    assert_eq!(suggested("a.hex", "Card(a, {Script: '[IF: 1]'})"), None);
    let long = "long".repeat(22);
    let pack = format!("copy {long}s = {{}}\njab = cardscript::Card {{ cost: ${long} }}");
    assert_eq!(suggested("a.bauble", &pack).unwrap(), format!("$a::{long}s"));
}

#[test]
fn every_mistake_is_reported_at_once() {
    let pack = r#"Card(a, {Script: "[DAMAGE 1][HEAL: glod+mnaa] oops <[DRWA: 1]", Destination: exlie})
Card(b, {Cots: {}, Script: "[LOGINT: STACKS]"})
Card(c, {Script: )
Entity(e, {Zones: {deck: [jbb]}})"#;
    let lines: Vec<_> = places(pack).iter().map(|place| place.split_once(' ').unwrap().1.to_owned()).collect();
    assert_eq!(lines, ["[DAMAGE 1]", "glod", "mnaa", "oops", "<", "DRWA", "exlie", "Cots", "STACKS", ")", "e", "jbb"]);
}

#[test]
fn one_mistake_gives_one_message() {
    let content = Content::builder().load_text(NAMES).unwrap();
    for (script, expected) in [
        ("[SETTARGET: FOO][APPLY: 1 poison][LOGINT: TARGET.gold]", "did you mean `FOE`?"),
        ("[SETTRAGET: FOE][APPLY: 1 poison]", "did you mean `SETTARGET`?"),
        ("[DRWA: 1][CARDTARGET: DRAWN]", "did you mean `DRAW`?"),
        ("[LET: n glod][DAMAGE: n]", "did you mean `gold`?"),
        ("[LET n 1][DAMAGE: n]", "write `[LET: n 1]`"),
        ("[DELAY: RoundEdn][LOGINT: INTENSITY]", "did you mean `RoundEnd`?"),
        ("[DELYA: IncomingDamage][REDUCE: 1]", "did you mean `DELAY`?"),
        ("<[REQUIRES: gold >]><[ELSE]>", "missing here"),
        ("[DAMAGE: FOE 5]", "write `[DAMAGE: 5 FOE]`"),
        ("[APPLY: FOE 2 poison]", "write `[APPLY: 2 poison FOE]`"),
        ("[APPLY: poison FOE]", "APPLY needs an amount"),
        ("[APPLY: 2 FOE]", "APPLY needs a status"),
        ("[GAIN: gold]", "GAIN needs an amount"),
        ("[DAMAGE: 5 ENEMY]", "such as `SELF`, `FOE`"),
        ("[MOVE: graveyard]", "the zones are deck, hand"),
        ("[MOVE: hand TPO]", "did you mean `TOP`?"),
        ("[IF: gold]", "[REQUIRES: …]"),
        ("[REQUIRES: gold => 5]", "write `>=`"),
        ("[REQUIRES: gold <> 5]", "write `!=`"),
        ("[REQUIRES: gold && 1]", "write `AND`"),
        ("[REQUIRES: THIS NOT IN hand]", "`NOT THIS IN hand`"),
        ("[REQUIRES: SELF IS ALIVE]", "IS NOT DEAD"),
        ("[CHANCE: 50%]", "percentage"),
        ("[GAIN: +1 gold]", "no sign"),
        ("[CARDTARGET: hand(attack)]", "`IT IS attack`"),
        ("[CARDTARGET: hand(IT IS atack)]", "did you mean `attack`?"),
        ("[GENERATECARD: jba]", "did you mean `jab`?"),
        ("[LOGINT: FLOR(1)]", "did you mean `FLOOR`?"),
        ("[LOGINT: SELF.HEALHT]", "did you mean `HEALTH`?"),
        ("[SIGNAL: say “hi”]", "curly quote"),
    ] {
        let mistakes = content.parse_for(Place::Card, script).unwrap_err();
        assert!(mistakes.len() == 1 && mistakes.to_string().contains(expected), "{mistakes}");
    }
}

#[test]
fn a_faulty_definition_still_defines_its_name() {
    assert_eq!(places("Status(burn, {Mxa: 3})\nCard(a, {Script: '[APPLY: 1 burn FOE]'})"), ["2:15 Mxa"]);
    assert_eq!(places("Stauts(burn)\nCard(a, {Script: '[APPLY: 1 burn FOE]'})").len(), 1);
    assert_eq!(places("Status(burn, {Max: })\nCard(a, {Script: '[APPLY: 1 burn FOE]'})").len(), 1);
}

#[test]
fn a_mistake_in_an_alias_is_reported_once_where_it_can_be_mended() {
    let uses = "Card(a, {Script: '[ZAP: 1]'}); Card(b, {Script: '[ZAP: 2]'})";
    assert_eq!(places(&format!("Alias(ZAP, [n], '[DAMAGE: $n+glod]')\n{uses}")), ["2:30 glod"]);
    assert_eq!(places(&format!("Alias(ZAP, [n], '[DAMAGE: $m]')\n{uses}")), ["2:27 $m"]);
    assert_eq!(places("Alias(ZAP, [n], '[DAMAGE: $n]')\nCard(a, {Script: '[ZAP: glod]'})"), ["3:25 glod"]);
    let misplaced = said("Alias(FADE, [], '[CLEARSTACKS]')\nCard(a, {Script: '[FADE]'})");
    assert_eq!(misplaced, ["CLEARSTACKS means something only in a status's trigger, in the alias `FADE`; "]);
}

#[test]
fn a_cycle_of_aliases_is_shown_once() {
    let cycle = "Alias(A, [], '[B]'); Alias(B, [], '<[C]>'); Alias(C, [], '[A]'); Alias(D, [], '[B]')";
    assert!(
        matches!(&said(&format!("{cycle}; Card(a, {{Script: '[D]'}})"))[..], [only] if only.contains("A → B → C → A"))
    );
    assert!(matches!(&said("Alias(ME, [], '[ME]')")[..], [only] if only.contains("ME → ME")));
}

#[test]
fn what_a_pack_may_not_say() {
    for (pack, expected) in [
        ("Zone(gold)", "already defined"),
        ("Card(JAB)", "already defined"),
        ("Resource(target)", "word of the language"),
        ("Zone(Playable)", "word of the language"),
        ("Status(value)", "word of the language"),
        ("Card(dead)", "after IS"),
        ("Tag(minion)", "after IS"),
        ("Relic(a)", "Relic"),
        ("Entity(e)", "needs `Health`"),
        ("Entity(e, {Health: 1, Intents: [{Name: Wait}]})", "needs a `Script`"),
        ("Card(a, {Cost: {gold: '1d6'}})", "cannot be random"),
        ("Card(a, {Cost: {gold: 'hand.COST'}})", "cannot read a COST"),
        ("Card(a, {Triggers: [{On: Hit, Script: ''}]})", "needs `In`"),
        ("Rule(r, {Triggers: [{On: IncomingHeal, Queued, Script: ''}]})", "after-window"),
        ("Rule(r, {Triggers: [{On: Hit, Script: '[CANCEL]'}]})", "before-window"),
        ("Rule(r, {Triggers: [{On: Hit, Script: '[HEAL: 1]'}]})", "no target"),
        ("Rule(r, {Modifiers: [{Value: gold, Becomes: 'RANDOMFOE.gold'}]})", "cannot be random"),
        ("Rule(r, {Modifiers: [{Value: poison, Becomes: '1'}]})", "not a resource"),
        ("IncludeResource('gone.hex')", "no such file"),
    ] {
        let said = said(pack);
        assert!(matches!(&said[..], [only] if only.contains(expected)), "{pack}: {said:?}");
    }
}

#[test]
fn files_are_read_once_and_in_name_order() {
    let files = [
        ("b.hex", "Card(second); IncludeIfResourceExists('gone.hex')"),
        ("a.hex", "IncludeResource('c.hex'); IncludeResource('./c.hex'); Card(first)"),
        ("c.hex", "IncludeResource('a.hex'); Card(included)"),
    ];
    let content = Content::builder().load_from(&files[..]).unwrap();
    let cards: Vec<_> =
        content.all::<cardscript::CardKind>().into_iter().map(|card| content.about(card).id()).collect();
    assert_eq!(cards, ["included", "first", "second"]);
}

#[test]
fn each_kind_of_wrong_expectation_fails_its_card_test() {
    for (steps, expected) in [
        ("Expect(hero, 'gold = 1')", "gold is 0"),
        ("ExpectZone(hero, hand, [jab])", "other cards"),
        ("ExpectQuestion(hero, [yes, no])", "no question"),
        ("Run(hero, '[MAY]'), ExpectQuestion(hero, [yes])", "another question"),
        ("Run(hero, '[MAY]')", "question open"),
        ("ExpectOutcome(Draw)", "not over"),
        ("Run(hero, '[LEAVE]'), ExpectSignals([])", "leave"),
        ("ExpectText(jab, 'Win.')", "another text"),
        ("Refused(Run(hero, ''))", "should have been refused"),
        ("Refused(Run(hero, '[DRWA: 1]'))", "no command"),
        ("Rejects('[LEAVE]')", "is accepted"),
        ("Rejects('[LEAVE][DRWA: 1]', 'leave')", "does not mention"),
        ("Play(jab)", "not in the player's hand"),
    ] {
        let content = Content::builder().load_text(&format!("{NAMES}Test(t, [Player(hero), {steps}])")).unwrap();
        let failure = content.tests().next().unwrap().run().unwrap_err();
        assert!(failure.to_string().contains(expected), "{failure}");
    }
}

#[test]
fn a_near_miss_is_told_what_to_write() {
    assert!(said("Card(a, {Script: '[REQUIRES: SELF IS poison]'})")[0].contains("`TARGET.poison > 0`"));
    let trigger = "Rule(r, {Triggers: [{On: Hit, Of: Foe, Script: ''}]})";
    assert_eq!(said(trigger), ["`Foe` is not a kind of subject; did you mean `Foes`?"]);
}
