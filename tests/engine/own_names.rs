//! A word that is not reserved gives way to a pack's own name.

use std::collections::BTreeSet;

use cardscript::editor::NameKind;
use cardscript::editor::Vocabulary::{
    self, AfterDot, CardSelectors, EntitySelectors, Functions, Modified, Tests, Values,
};
use cardscript::{Action, Content, Game, Registry, Setup};

/// Every word, command, window, property and step that the first release lacked.
const LATER_WORDS: &str = "HIGHEST LOWEST SORTED FIRST LAST RANDOM DISTINCT ALL ADJACENT OWNER ACTIVE FALLEN UNPICKED \
    ALLPLAYERS NEXTPLAYER PREVIOUSPLAYER OWNED SUM MOST LEAST INDEX SCORE EMPTYPILES OUTER TABLE UPGRADABLE \
    CHOOSEBETWEEN CHOOSETARGETS CHOOSENUMBER CHOOSEVALUE ARRANGE PROMPT WHILE UNTIL TOPCARDS REVEAL REDIRECT WIN LOSE \
    ENDGAME ENDTURN EXTRATURN SKIPTURN REVERSE KILL DISMISS REVIVE BECOME SUMMONCOPY TAKECONTROL SILENCE PLACE \
    SETINTENT LINK UNLINK UPGRADE IncomingMove IncomingSummon AbilityUsed Targetable AbilityCost Usable CanEndTurn \
    Shared Stacked Game Minions Turn Base Numbers Abstract Each Values Pay Response AnyTime Abilities Use Defeat Why NotRandom \
    FORTHERUN Lasting ExpectKept";

/// Packs in which `own` is a name of each kind, with the script of the hero's card.
const PACKS: [(&str, &str); 8] = [
    (
        "Resource(own); Rule(r, {Modifiers: [{Value: own, Becomes: 'VALUE + 1'}]})",
        "[GAIN: 2 own][GAIN: own 1 THIS][DAMAGE: own + SELF.own + THIS.own + ALLFOES(IT.own > 0).own][SPEND: 1 own]",
    ),
    (
        "Status(own, {Triggers: [{On: Gained, Counter: own, Script: '[REQUIRES: COUNTER IS own][LOGINT: STACKS]'}]})",
        "[APPLY: 2 own FOE][LOGINT: ALLFOES.own][REQUIRES: own = 0][LOGINT: COUNTSTACKSSELF_own]",
    ),
    (
        "Zone(own)",
        "[CARDTARGET: deck][MOVE: own][SHUFFLE: own]
            [LOGINT: COUNT(own) + COUNT(SELF.own(IT IN own)) + COUNT(own(IT.COST = 0))]",
    ),
    (
        "Card(pebble, {Tags: [own]}); Rule(r, {Triggers: [{On: Hit, Script: '[LOGINT: EVENT IS own]'}]})",
        "[GENERATERANDOM: own][MOVE: hand][LOGINT: (hand IS own) + (ALLFOES IS own)][AS: own][DAMAGE: 1]",
    ),
    (
        "Event(own, {Before}); Rule(r, {Triggers: [{On: own, Script: '[MODIFY: INTENSITY + 1]'}]})",
        "<[DELAY: own][LOGINT: INTENSITY]>[EMIT: own 3][LOGINT: RESULT]",
    ),
    ("Alias(own, [n], '[DAMAGE: $n]')", "[own: 2][own: 1]"),
    ("", "[LET: own 3][DAMAGE: own][LOGINT: own * (own + 1)][DELAY: RoundEnd][LOGINT: own]"),
    (
        "Card(own); Entity(own, {Health: 1})",
        "[SUMMON: own][GENERATECARD: own][MOVE: hand][LOGINT: (ALLALLIES IS own) + (hand IS own)]",
    ),
];

/// The state at the end of a round, and the signals.
fn played(pack: &str, script: &str, name: &str) -> String {
    let pack = format!(
        "{pack}\nCard(jab, {{Script: '{script}'}}); Card(ash)
        Entity(hero, {{Player, Health: 9, Zones: {{hand: [jab], deck: [ash, ash]}}}}); Entity(rat, {{Health: 50}})
        Encounter(pit, {{Sides: [[hero], [rat]]}})"
    );
    let content = Content::builder().load_text(&pack.replace("own", name)).unwrap_or_else(|it| panic!("{it}"));
    let (mut game, mut log) = (Game::new(&content, Setup::encounter("pit"), 3).unwrap(), String::new());
    for _ in 0..3 {
        let action = game.legal_actions().remove(0);
        assert!(game.state().turn().round > 0 || action == Action::Start);
        game.act(action).unwrap();
        log.extend(game.delta().signals().map(ToString::to_string));
    }
    assert_eq!(game.state().table(), None);
    log + &format!("{:?}", game.state().entities().collect::<Vec<_>>())
}

#[test]
fn no_later_word_is_missing_from_the_list() {
    const OF_THE_FIRST_RELEASE: usize = 137;
    let (registry, index) = (Registry::standard(), Content::builder().index(&[("a.hex", "")][..]));
    let commands = registry.commands().flat_map(|spec| spec.names()).map(String::as_str);
    let listed = [EntitySelectors, CardSelectors, Values, Functions, Tests, AfterDot, Modified].map(Vocabulary::words);
    let mut words: BTreeSet<_> = commands.chain(listed.concat()).chain(index.ids(NameKind::Window)).collect();
    LATER_WORDS.split_whitespace().for_each(|word| _ = words.remove(word));
    assert_eq!(words.len(), OF_THE_FIRST_RELEASE, "add the new word to `LATER_WORDS`: it is among {words:?}");
}

#[test]
fn a_pack_whose_own_names_are_later_words_plays_as_with_any_others() {
    for (pack, script) in PACKS {
        let plain = played(pack, script, "own");
        for word in LATER_WORDS.split_whitespace() {
            assert_eq!(played(pack, script, word), plain, "{word} in {pack}");
        }
    }
}
