//! Token text and packs past a limit are refused with a short message, and those at a limit fit a 1 MiB stack.

use cardscript::{Action, Content, Context, Diagnostics, Game, Limit, PlayError, Setup};

const TABLE: &str = "Resource(gold); Card(jab); Entity(imp, {Health: 1})
    Entity(hero, {Player, Health: 9, Counters: {gold: 1}, Zones: {hand: [jab]}}); \
    Encounter(alone, {Sides: [[hero]]})\n";

fn on_a_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

fn load(pack: &str) -> Result<Content, Diagnostics> {
    Content::builder().load_text(&format!("{TABLE}{pack}"))
}

fn card(script: &str) -> String {
    format!("Card(a, {{Script: '{script}'}})")
}

#[track_caller]
fn assert_refused(pack: &str, words: &str) {
    let mistakes = load(pack).unwrap_err();
    let shown = mistakes.to_string();
    assert!(mistakes.len() <= 201 && shown.len() < 200_000, "{} mistakes in {} bytes", mistakes.len(), shown.len());
    assert!(shown.contains(words), "{}", mistakes[0]);
}

/// Steps through the script. If it fails, the game must be as it was.
fn run(pack: &str, script: &str) -> Result<Game, PlayError> {
    let content = load(pack).unwrap();
    let mut game = Game::new(&content, Setup::encounter("alone"), 0)?;
    game.act(Action::Start)?;
    let (before, hero) = (game.state().clone(), game.player().unwrap());
    let script = content.parse(script).unwrap();
    assert_eq!(content.parse(&script.to_string()).unwrap(), script);
    let ran = game.act(script.bind(&game, Context::new(hero))?);
    assert!(ran.is_ok() || *game.state() == before);
    ran.map(|_| game)
}

fn logged(pack: &str, script: &str) -> String {
    run(pack, script).unwrap().delta().signals().map(ToString::to_string).collect()
}

fn nested(open: &str, inside: &str, close: &str, depth: usize) -> String {
    format!("{}{inside}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn long_runs_of_one_sign_are_refused() {
    on_a_small_stack(|| {
        for (before, sign, words) in [
            ("", "<", "64 deep"),
            ("", "{", "64 deep"),
            ("", "[", "never closed"),
            ("", ">", "closes no scope"),
            ("[LOGINT: ", "(", "64 deep"),
            ("[LOGINT: ", "-", "64 deep"),
            ("[LOGINT: ", "NOT ", "64 deep"),
            ("[LOGINT: ", "ABS(", "64 deep"),
            ("[LOGINT: ", "9", "at most 200"),
            ("", "[REPEAT: 1]", "at most"),
        ] {
            assert_refused(&card(&format!("{before}{}1]", sign.repeat(100_000 / sign.len()))), words);
        }
        assert_refused(&format!("Card(a, {}", "[".repeat(100_000)), "64");
        assert_refused(&card(&format!("[LOGINT: {}", "hand(".repeat(60))), "never closed");
        assert_refused(&card(&format!("[LOGINT: {}]", nested("MIN(1, ", "?", ")", 60))), "out of place");
    });
}

#[test]
fn a_sum_may_be_long_but_not_a_million_terms() {
    on_a_small_stack(|| {
        assert_refused(&card(&format!("[LOGINT: {}1]", "1+".repeat(1_000_000))), "100000 nodes");
        assert_eq!(logged("", &format!("[LOGINT: {}1]", "gold+".repeat(20_000))), "log 20001");
    });
}

#[test]
fn aliases_that_double_are_refused() {
    on_a_small_stack(|| {
        for (body, start) in
            [("[A#: $n][A#: $n]", "[LOGINT: $n]"), ("[A#: $n+$n]", "[LOGINT: $n]"), ("[A#: $n][A#: $n]", "")]
        {
            let alias =
                |level: u32| format!("Alias(A{}, [n], '{}')\n", level + 1, body.replace('#', &level.to_string()));
            let aliases: String = (0..40).map(alias).collect();
            assert_refused(&format!("Alias(A0, [n], '{start}')\n{aliases}{}", card("[A40: 1]")), "nodes");
        }
    });
}

#[test]
fn what_aliases_come_to_in_tests_counts_against_the_pack() {
    let aliases = format!("Alias(A, [], '[LOGINT: {}1]'); Alias(B, [], '{}')\n", "1+".repeat(500), "[A]".repeat(90));
    let test = |runs| format!("{aliases}Test(t, [Player(p), Start, {}])", "Run(p, '[B]'),".repeat(runs));
    assert!(load(&test(2)).is_ok());
    assert_refused(&test(100), "4000000 nodes");
}

#[test]
fn very_many_mistakes_on_one_line_are_cut_short() {
    assert_refused(&card(&"[OOPS]".repeat(50_000)), "more mistakes");
    assert_refused(&card(&format!("[LOGINT: {}1]", "glod+".repeat(50_000))), "more mistakes");
    assert_refused(&format!("Entity(e, {{Health: 1, Zones: {{deck: [{}]}}}})", "jba,".repeat(50_000)), "more mistakes");
}

#[test]
fn a_pack_of_too_many_definitions_or_values_is_refused() {
    assert_refused(&"Tag(a)\n".repeat(200_000), "at most 200000 definitions");
    let tags = format!("{{\"Tag\": [\"a\", [{}]]}}", "1,".repeat(1_600_000));
    if cfg!(feature = "json") {
        let files = [("a.json", format!("[{tags}]")), ("b.json", format!("[{tags}]"))];
        assert!(Content::builder().load_from(&files[..]).unwrap_err().to_string().contains("3000000 values"));
    }
}

#[test]
fn control_characters_never_reach_a_message() {
    let shown = load(&card("\u{1b}[2J[SIGNAL: \u{7}] \u{202e}")).unwrap_err().to_string();
    assert!(!shown.contains(['\u{1b}', '\u{7}', '\u{202e}']), "{shown:?}");
}

#[test]
fn endless_scripts_are_refused_and_undone() {
    on_a_small_stack(|| {
        for script in [
            "[GAIN: 1 gold][REPEAT: 2147483647][REPEAT: 2147483647]",
            "[LOGINT: 2000000000d6]",
            "[GENERATECARD: jab 2147483647]",
            "[SUMMON: imp 2147483647]",
            "[REPEAT: 99][CARDTARGET: hand][COPYCARDS][MOVE: hand]",
        ] {
            assert!(matches!(run("Settings({StepLimit: 5000})", script), Err(PlayError::Limit { .. })), "{script}");
        }
        let echo = "Rule(echo, {Triggers: [{On: Gained, Queued, Script: '[GAIN: 1 gold]'}]})";
        assert!(run(echo, "[GAIN: 1 gold]").unwrap_err().to_string().contains("rule `echo`"));
    });
}

#[test]
fn delays_and_grants_cannot_pile_up_over_many_actions() {
    for keeps in ["[DELAY: EncounterEnd][MOVE: discard]", "[GRANT][LOGINT: 1]"] {
        let mut game = run("", "[GENERATECARD: jab 999][MOVE: hand]").unwrap();
        let script = game.content().parse(&format!("[CARDTARGET: hand][REPEAT: 80]<{keeps}>")).unwrap();
        let ready = script.bind(&game, Context::new(game.player().unwrap())).unwrap();
        for _ in 0..3 {
            game.act(ready.clone()).unwrap();
        }
        let (mut loaded, _) = Game::load(game.content(), &game.save()).unwrap();
        for game in [&mut game, &mut loaded] {
            assert!(matches!(game.act(ready.clone()), Err(PlayError::Limit { limit: Limit::Kept, .. })), "{keeps}");
            let once = game.content().parse(&format!("[CARDTARGET: hand]{keeps}")).unwrap();
            game.act(once.bind(game, Context::new(game.player().unwrap())).unwrap()).unwrap();
        }
    }
}

#[test]
fn scopes_and_loops_nest_64_deep() {
    on_a_small_stack(|| {
        assert_eq!(logged("", &nested("<[REPEAT: 1]", "[LOGINT: 1]", ">", 64)), "log 1");
        assert_eq!(logged("", &nested("<", "[LOGINT: 1]", "[RESET]>", 64)), "log 1");
        assert_refused(&card(&nested("<", "", ">", 65)), "64 deep");
    });
}

/// Every precedence at every level is the deepest tree that 64 parentheses allow.
fn deepest_expression() -> String {
    nested("0 OR gold AND 1 = 1~0+gold*SELF(", "1", ").gold", 64)
}

#[test]
fn expressions_nest_64_deep_inside_the_deepest_scopes_and_aliases() {
    on_a_small_stack(|| {
        for expression in [nested("(", "gold", ")", 64), nested("ABS(", "gold", ")", 64), deepest_expression()] {
            assert_eq!(logged("", &nested("<", &format!("[LOGINT: {expression}]"), ">", 64)), "log 1");
        }
        let aliases: String = (0..63).map(|level| format!("Alias(A{}, [], '<[A{level}]>')\n", level + 1)).collect();
        assert_eq!(logged(&format!("{aliases}Alias(A0, [], '[LOGINT: {}]')", deepest_expression()), "[A63]"), "log 1");
        assert_refused(&card(&format!("[LOGINT: {}]", nested("(", "1", ")", 65))), "64 deep");
    });
}

#[test]
fn triggers_nest_64_deep() {
    on_a_small_stack(|| {
        let chain = |depth: usize| {
            let trigger = |script: &str| format!("{{On: Hit, Script: '[REQUIRES: gold = #][GAIN: 1 gold]{script}'}},");
            let links = (1..depth).map(|level| trigger("[DAMAGE: 0 SELF]").replace('#', &level.to_string()));
            let last = trigger(&format!("[LOGINT: 1+0*{}]", nested("ABS(", "gold", ")", 64)));
            format!("Rule(r, {{Triggers: [{}{}]}})", links.collect::<String>(), last.replace('#', &depth.to_string()))
        };
        assert_eq!(logged(&chain(64), "[DAMAGE: 0 SELF]"), "log 1");
        assert!(matches!(run(&chain(65), "[DAMAGE: 0 SELF]"), Err(PlayError::Limit { limit: Limit::Triggers, .. })));
    });
}

#[test]
fn the_deepest_expression_fits_in_the_deepest_trigger() {
    on_a_small_stack(|| {
        let link = |level| {
            format!(
                "Event(e{level}); Rule(r{level}, {{Triggers: [{{On: e{level}, Script: '[EMIT: e{}]'}}]}})\n",
                level + 1
            )
        };
        let last = format!(
            "Event(e63); Rule(last, {{Triggers: [{{On: e63, Script: '[LOGINT: {}]'}}]}})",
            deepest_expression()
        );
        assert_eq!(logged(&((0..63).map(link).collect::<String>() + &last), "[EMIT: e0]"), "log 1");
    });
}

#[test]
fn modifiers_that_read_one_another_cannot_overflow_the_stack() {
    on_a_small_stack(|| {
        let link = |level| {
            let next = nested("0 OR 1 AND 1 = 0+1*ABS(", &format!("c{}", level + 1), ")", 60);
            format!("Resource(c{level}); Rule(r{level}, {{Modifiers: [{{Value: c{level}, Becomes: '{next}'}}]}})\n")
        };
        let pack = (0..70).map(link).collect::<String>() + "Resource(c70)";
        let script = format!("[LOGINT: {}]", deepest_expression().replace("(1)", "(c0)"));
        assert!(matches!(run(&pack, &script), Err(PlayError::Limit { limit: Limit::Modifiers, .. })));
    });
}

#[test]
fn families_and_counts_that_would_explode_are_refused() {
    let digits = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]";
    let (names, each): (String, String) =
        (0..30).map(|n| (format!("Resource(r{n})\n"), format!("r{n}: {digits}, "))).unzip();
    assert_refused(&format!("{names}Card(a, {{Each: {{{each}}}}})"), "200000");
    assert_refused("Entity(e, {Zones: {deck: {jab: 4000000000}}})", "100000");
    let chain: String = (0..5000).map(|n| format!("Card(c{n}, {{Base: c{}}})\n", n + 1)).collect();
    on_a_small_stack(move || assert_refused(&(chain + "Card(c5000)"), "64"));
}

#[test]
fn loops_through_the_later_mechanics_pass_a_limit_or_end() {
    let lots = "Settings({StepLimit: 4000000000}); Link(kin); Entity(pup, {Minion, Health: 1})";
    on_a_small_stack(move || {
        for (pack, script, limit) in [
            ("", "[WHILE: 1][GAIN: 1 gold]", Limit::Steps),
            (lots, "[WHILE: 1][UNTIL: RoundEnd][GAIN: 1 gold]", Limit::Kept),
            (lots, "[WHILE: 1][EXTRATURN]", Limit::Kept),
            (lots, "[SUMMON: pup 600][LINK: kin ALLALLIES ALLALLIES]", Limit::Kept),
        ] {
            assert!(matches!(run(pack, script), Err(PlayError::Limit { limit: it, .. }) if it == limit), "{script}");
        }
        let asks_itself = "Card(a, {Script: '[REQUIRES: hand(IT IS a) IS PLAYABLE]'})";
        assert!(run(asks_itself, "[GENERATECARD: a 100][MOVE: hand][LOGINT: hand(IT IS a) IS PLAYABLE]").is_err());
        let scores_itself = "Settings({Score: gold}); Rule(r, {Modifiers: [{Value: gold, Becomes: 'SELF.SCORE + 1'}]})";
        assert_eq!(logged(scores_itself, "[LOGINT: SELF.SCORE]"), "log 2");
        let mirrors = "Rule(r, {Triggers: [{On: IncomingDamage, Script: '[REDIRECT: ALLALLIES(IT IS NOT SELF)]'}]})";
        assert_eq!(logged(mirrors, "[SUMMON: imp][DAMAGE: 1 SELF][LOGINT: HEALTH]"), "log 8");
        assert!(run("", "[REPEAT: 20000][SKIPTURN]").unwrap().act(Action::EndTurn).is_ok());
    });
}

#[test]
fn responses_to_responses_fit_a_small_stack() {
    on_a_small_stack(|| {
        for answer in [
            "Response: {On: IncomingPlay}, Pay: '[GAIN: 1 gold]', Script: '[CANCEL]'",
            "Response: {On: IncomingDamage}, Script: '[DAMAGE: 0 SELF]'",
            "Response: {On: Hit, Script: '[DAMAGE: 0 SELF]'}",
            "Abilities: [{Id: a, In: [hand], Response: {On: Hit}, Pay: '[DAMAGE: 0 SELF]', Script: ''}]",
        ] {
            let pack = format!("Card(answer, {{{answer}}}); Card(poke, {{Script: '[DAMAGE: 0 SELF]'}})");
            let script = "[GENERATECARD: answer 100][MOVE: hand][GENERATECARD: poke][MOVE: hand TOP]";
            let mut game = run(&pack, script).unwrap();
            let (mut step, mut depth) = (game.act(game.legal_actions().remove(0)), 0);
            while let Some(question) = game.question() {
                game.answer(&question.first_answer()).unwrap();
                (step, depth) = (game.resolve(), depth + 1);
            }
            assert!(
                matches!(step, Err(PlayError::Limit { limit: Limit::Triggers, .. })) && depth > 20,
                "{answer}: {step:?} {depth}"
            );
        }
    });
}
