//! Mistakes are reported all at once, at their exact places, with no false ones.

use cardscript::content::EncounterId;
use cardscript::script::Place;
use cardscript::view::Viewer;
use cardscript::{Content, Game, Setup};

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
    assert_eq!(lines, ["[DAMAGE 1]", "glod", "mnaa", "oops", "<", "DRWA", "exlie", "Cots", "STACKS", ")", "jbb"]);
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
        ("Entity(e, {Health: 1, Intents: [{Name: Wait}]})", "needs a `Script`"),
        ("Card(a, {Cost: {gold: '1d6'}})", "cannot be random"),
        ("Card(a, {Cost: {gold: '$1'}})", "only in an alias"),
        ("Rule(r, {Modifiers: [{Value: gold, If: '1 + $n', Becomes: '1'}]})", "only in an alias"),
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
    for (pack, kind) in [
        ("Settings({Best: Many})", "winning score"),
        ("Zone(vault, {Visible: Many})", "visibility"),
        ("Rule(law, {For: Many})", "holder"),
    ] {
        assert!(said(pack)[0].starts_with(&format!("`Many` is not a kind of {kind}")), "{:?}", said(pack));
    }
}

#[test]
fn a_name_that_is_near_none_gets_the_few_that_there_are() {
    let counters = "the resources and statuses are gold, poison; to add this one, write `Resource(wobbly)` or \
                    `Status(wobbly)`";
    for (script, hint) in [
        ("[APPLY: 1 wobbly SELF]", "the statuses are poison; to add this one, write `Status(wobbly)`"),
        ("[GAIN: 1 wobbly]", counters),
        ("[DRAW: wobbly]", counters),
        ("[DRAW: SELF.wobbly]", counters),
        ("[REQUIRES: THIS IS wobbly]", "the tags are attack; to add this one, write `Tag(wobbly)`, or list it in"),
        ("[EMIT: wobbly]", "the pack has no events; to add this one, write `Event(wobbly)`"),
        ("[DELAY: wobbly]", "write a window such as OwnerStartsTurn; to add this one, write `Event(wobbly)`"),
        ("[TRANSFORM: wobbly]", "the cards are jab, a; to add this one, write `Card(wobbly)`"),
        ("[SUMMON: wobbly]", "the pack has no entities; to add this one, write `Entity(wobbly, {Health: 10})`"),
    ] {
        let said = said(&format!("Card(a, {{Script: '{script}'}})"));
        assert!(matches!(&said[..], [only] if only.contains(hint)), "{script}: {said:?}");
    }
    let many: String = (0..99).map(|number| format!("Event(e{number}); ")).collect();
    let said = said(&format!("{many}Card(a, {{Script: '[EMIT: wobbly]'}})"));
    assert!(said[0].contains("the events include e0, e1, e2, e3, e4, e5; to add"), "{said:?}");
}

#[test]
fn a_command_that_cannot_be_told_whom_says_what_to_write() {
    for (script, hint) in [
        ("[GENERATECARD: jab FOE]", "`[GENERATECARD: card [n]]`; for someone else to do it, put `[BY: FOE]` before it"),
        ("[GENERATECARD: jab 2 ALLFOES]", "put `[BY: ALLFOES]` before it"),
        ("[GENERATERANDOM: attack FOE]", "put `[BY: FOE]` before it"),
        ("[SPEND: 1 gold FOE]", "put `[BY: FOE]` before it"),
        ("[GENERATECARD: jab hand]", "follow it with `[MOVE: hand]`"),
        ("[COPYCARDS: hand]", "put `[CARDTARGET: hand]` before it"),
        ("[REMOVE: FOE]", "it is written `[REMOVE]`, and acts on the selected cards"),
        ("[CARDTARGET: hand FOE]", "it is written `[CARDTARGET: cards [n]]`"),
        // An amount has to stand here.
        ("[REPEAT: ALLFOES]", "count it with `COUNT(ALLFOES)`"),
    ] {
        let said = said(&format!("Card(a, {{Script: '{script}'}})"));
        assert!(matches!(&said[..], [only] if only.contains(hint)), "{script}: {said:?}");
    }
}

#[test]
fn a_blank_name_or_text_counts_as_none() {
    let pack = |blank: &str, text: &str| {
        Content::builder().load_text(&format!(
            "Resource(red_ink, {{{blank}}}); Zone(ink_pot, {{{blank}}})
            Status(wet, {{{blank}{text} Triggers: [{{On: Hit, Script: '[GAIN: 1 red_ink]'}}]}})
            Card(big_blot, {{{blank}{text} Script: '[GAIN: 1 wet][MOVE: ink_pot]'}})
            Entity(old_squid, {{{blank} Health: 1, Intents: [{{{blank} Script: '[DAMAGE: 1]'}}]}})
            Encounter(the_deep, {{{blank} Sides: [[old_squid]]}})"
        ))
    };
    let shown = |content: Content| {
        let game = Game::new(&content, Setup::encounter("the_deep"), 0).unwrap();
        let (card, status) = (content.find("big_blot").unwrap(), content.find("wet").unwrap());
        let names = [
            content.about(card).name(),
            content.about(status).name(),
            content.about(content.find::<EncounterId>("the_deep").unwrap()).name(),
        ];
        let texts = [content.card_text(card), content.status_text(status)].map(|text| text.to_string());
        (names.map(str::to_owned), texts, game.view(Viewer::Host))
    };
    let plain = shown(pack("", "").unwrap());
    assert_eq!(plain.0, ["Big Blot", "Wet", "The Deep"]);
    assert_eq!(shown(pack("Name: '',", "Text: '',").unwrap()), plain);
    assert_eq!(shown(pack("Name: ' ',", "Text: ' \\t',").unwrap()), plain);
}

#[test]
fn an_encounter_that_can_never_start_is_a_mistake_in_a_pack_that_loads() {
    let mistakes = |hero: &str, foes: usize, more: &str| {
        let pack = format!(
            "{NAMES}Entity(hero, {{Player, Health: 9, {hero}}}); Entity(ant, {{Health: 1, Zones: {{deck: [{}]}}}})
            Entity(gnat, {{Health: 1}}); Encounter(nest, {{Sides: [[hero], [{}]]}}); {more}",
            "jab,".repeat(100),
            "ant,".repeat(foes),
        );
        let content = Content::builder().load_text(&pack).unwrap();
        Vec::from_iter(content.mistakes().map(|it| format!("{}: {}", it.location().unwrap().text(), it.message())))
    };
    let never = "nest: the encounter `nest` can never start: ";
    assert_eq!(mistakes("", 10_000, ""), [format!("{never}a game has at most 10000 entities")]);
    assert_eq!(mistakes("Zones: {hand: [jab]}", 1000, ""), [format!("{never}a game has at most 100000 cards")]);
    assert_eq!(mistakes("", 1000, ""), [""; 0]);
    let full = format!("Encounter(swarm, {{Sides: [[hero], [{}]]}})", "gnat,".repeat(9_999));
    assert_eq!(mistakes("", 1, &full), [""; 0]);

    let at_start = |script: &str| {
        let hero = format!("Triggers: [{{On: EncounterStart, Script: '{script}'}}]");
        mistakes(&hero, 1, "Settings({StepLimit: 50}); Encounter(duel, {Sides: [[hero], [gnat]]})")
    };
    // An ant's deck is shuffled, so chance has a part in the nest's start.
    let why = "the action took more steps than `StepLimit` allows, in entity `hero` at `[GAIN: 1 gold]`";
    assert_eq!(
        at_start("[REPEAT: 99][GAIN: 1 gold]"),
        [
            format!("nest: the encounter `nest` starts with none of 20 seeds: {why}"),
            format!("duel: the encounter `duel` can never start: {why}")
        ]
    );
    assert_eq!(at_start("[CHANCE: 60][REPEAT: 99][GAIN: 1 gold]"), [""; 0]);
}

#[test]
fn a_log_calls_things_what_they_were_at_the_time() {
    let pack = "Card(grub, {Script: '[GAIN: 1 gold THIS][TRANSFORM: pupa][GAIN: 2 gold THIS][TRANSFORM: jab]'})
        Card(pupa); Entity(imp, {Health: 3}); Card(dare, {Script: '[SUMMON: imp][MAY]'})
        Test(t, [Player(me, {Zones: {hand: [grub, dare]}}), Play(grub), Play(dare), Cancel(), Expect(me, '0')])";
    let content = Content::builder().load_text(&format!("{NAMES}{pack}")).unwrap();
    let failure = content.tests().next().unwrap().run().unwrap_err();
    let lines: Vec<_> = failure.log().iter().filter_map(|line| line.strip_prefix("  ")).collect();
    let wanted = [
        "grub: hand → play",
        "grub: gold 0 → 1",
        "grub: gold 1 → 0",
        "grub becomes pupa",
        "pupa: gold 0 → 2",
        "pupa: gold 2 → 0",
        "pupa becomes jab",
        "jab: play → discard",
    ];
    assert_eq!(lines[..8], wanted);
    assert!(lines.contains(&"imp: HEALTH 3 → 0 (undone)"), "{lines:?}");
}
