//! What a designer is told of mistakes with the table, abilities, responses and families.

use cardscript::Content;

const NAMES: &str = "Resource(gold); Resource(pot, {Shared}); Zone(row, {Shared}); Card(jab); Link(rival)
    Resource(suit, {Values: [red, blue]}); Card(idea, {Abstract}); Entity(imp, {Health: 1})\n";

/// Each as `message; hint`.
fn said(pack: &str) -> Result<Vec<String>, Vec<String>> {
    let line = |it: &cardscript::Diagnostic| format!("{}; {}", it.message(), it.hint().unwrap_or_default());
    let loaded = Content::builder().load_text(&format!("{NAMES}{pack}"));
    loaded.map(|it| it.warnings().iter().map(line).collect()).map_err(|it| it.iter().map(line).collect())
}

#[test]
fn each_mistake_gives_one_error() {
    let wrong: Vec<_> = [
        ("Rule(r, {Abilities: [{Script: ''}]})", "needs an `Id`"),
        ("Rule(r, {Abilities: [{Id: a}]})", "needs a `Script`"),
        ("Card(a, {Abilities: [{Id: a, Script: ''}]})", "`In`"),
        ("Rule(r, {Abilities: [{Id: a, Script: ''}, {Id: A, Script: ''}]})", "already has an ability"),
        ("Rule(r, {Abilities: [{Id: a, Script: '', Response: {On: Hit, Script: ''}}]})", "only a card's `Response`"),
        ("Rule(r, {Abilities: [{Id: a, Script: '[LOGINT: THIS.gold]'}]})", "THIS"),
        ("Rule(r, {Modifiers: [{Value: Usable, Ability: nope, Becomes: '0'}]})", "no ability `nope`"),
        ("Rule(r, {Modifiers: [{Value: Cost, Why: 'No.', Becomes: '0'}]})", "`Why` is only for"),
        ("Rule(r, {Modifiers: [{Value: Targettable, Becomes: '0'}]})", "`Targetable`"),
        ("Rule(r, {Triggers: [{On: Hit, If: '1d2 = 1', Script: ''}]})", "cannot be random"),
        ("Rule(r, {Triggers: [{On: [Hit, IncomingDamage], Script: '[CANCEL]'}]})", "before-window"),
        ("Status(s, {Triggers: [{On: [Hit, Activated], Script: ''}]})", "Activated"),
        ("Rule(r, {For: Game, Triggers: [{On: Hit, Script: '[LOGINT: COUNT(hand)]'}]})", "`TARGET.hand`"),
        ("Rule(r, {For: Game, Triggers: [{On: Hit, Script: '[GAIN: 1 gold]'}]})", "is not shared"),
        ("Settings({Score: 'RANDOMFOE.gold'})", "cannot be random"),
        ("Settings({Score: 'SELF.SCORE'})", "cannot read SCORE"),
        ("Card(a, {Script: '[LOGINT: SELF.SCORE]'})", "has no `Score`"),
        ("Status(s, {Triggers: [{On: Hit, Script: '[DAMAGE: 1]'}]})", "`[DAMAGE: 1 ALLFOES]`"),
        ("Card(a, {Script: '[DAMAGE: SCORE]'})", "as in `SELF.SCORE`"),
        ("Card(a, {Script: '[SETTARGET: OWNER]'})", "as in `THIS.OWNER`"),
        ("Card(a, {Script: '[SETTARGET: MOST(ALLFOES, IT.HEALTH)]'})", "write `HIGHEST`"),
        ("Card(a, {Pay: '[CHANCE: 50]'})", "cannot be random"),
        ("Card(a, {Pay: '[CARDTARGET: hand][CHOOSERANDOMLY: 1]'})", "cannot be random"),
        ("Card(a, {Pay: '<[LET: n 1]>', Script: '[LOGINT: n]'})", "`n`"),
        ("Card(a, {Response: {Of: Foes}})", "`On`"),
        ("Card(a, {Script: '[REDIRECT: SELF]'})", "IncomingDamage"),
        ("Card(a, {Script: '[LINK: rival hand]'})", "holds entities"),
        ("Card(a, {Script: '[CHOOSEVALUE: gold]'})", "no `Values`"),
        ("Card(a, {Script: '[LET: red 1]'})", "a named value"),
        ("Card(a, {Script: '[LOGINT: EMPTYPILES(hand)]'})", "`Shared`"),
        ("Card(a, {Script: '[GENERATECARD: idea]'})", "bstract"),
        ("Entity(e, {Zones: {deck: [idea]}})", "bstract"),
        ("Entity(e, {Zones: {row: [jab]}})", "only the table"),
        ("Card(a, {Counters: {pot: 1}})", "only the table"),
        ("Card(a, {Counters: {suit: bleu}})", "`blue`"),
        ("Encounter(e, {Sides: imp, Table: {Zones: {hand: [jab]}}})", "only shared zones"),
        ("Zone(hand, {Shared})", "hand"),
        ("Resource(trump, {Values: [blue]})", "already defined"),
        ("Resource(r, {Values: [gold]})", "already defined"),
        ("Resource(r, {ResetsTo: 1})", "needs `Resets`"),
        ("Card(a, {Base: jbb})", "`jab`"),
        ("Card(a, {Base: a})", "its own base"),
        ("Card(a, {Each: {suit: [green]}})", "`green`"),
        ("Card(a, {Each: {gold: [-1]}})", "from 0 up"),
        ("Card(a, {Each: {gold: [1]}}); Card(a_1, {Base: jab})", "`Base`"),
        ("Card(a, {Numbers: {n: 2}}); Card(b, {Script: '[LOGINT: hand.n]'})", "`n`"),
    ]
    .into_iter()
    .map(|(pack, words)| (pack, words, said(pack)))
    .filter(|(_, words, said)| !matches!(said, Err(errors) if errors.len() == 1 && errors[0].contains(words)))
    .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_slip_gives_one_warning() {
    assert_eq!(said(""), Ok(Vec::new()));
    for (pack, words) in [
        ("Card(a, {Script: '[UNTIL: RoundEnd][DRAW: 1]'})", "nothing to take back"),
        ("Card(a, {Script: '[PROMPT: \"Which?\"][DRAW: 1]'})", "no question follows"),
        ("Card(a, {Script: '[WHILE: gold < 0][DRAW: 1]'})", "always false"),
        ("Card(a, {Script: '[SETINTENT: doze FOE]'})", "no intent has"),
        ("Card(a, {Pay: '[CARDTARGET: hand][CHOOSECARDS: 1][REMOVE]'})", "free to whoever"),
        ("Card(a, {Modifiers: [{Value: MAXHEALTH, Becomes: '1'}]})", "only its own card"),
        ("Rule(r, {Abilities: [{Id: a, PerTurn: 0, Script: ''}]})", "never runs"),
        ("Rule(r, {For: Game, Triggers: [{On: Hit, Of: Allies, Script: ''}]})", "no ally"),
    ] {
        let said = said(pack);
        assert!(matches!(said.as_deref(), Ok([only]) if only.contains(words)), "{pack}: {said:?}");
    }
}

#[test]
fn a_mistake_in_a_base_is_told_once_however_many_heirs_it_has() {
    let errors = said("Card(a, {Each: {gold: [1, 2, 3]}, Script: '[DAMAGE: glod]'}); Card(b, {Base: a})").unwrap_err();
    assert_eq!(errors.len(), 1, "{errors:?}");
}
