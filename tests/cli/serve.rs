//! `serve`, on the pack and the transcripts of its manual.

use std::io::Write;
use std::process::{Command, Stdio};

const MANUAL: &str = include_str!("../../docs/protocol.md");
const PROGRAM: &str = env!("CARGO_BIN_EXE_cardscript");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    MANUAL.split("```").filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn serve(json: bool, input: impl Into<Vec<u8>>) -> Vec<String> {
    serve_pack(blocks("hex").next().unwrap(), json, input)
}

fn serve_pack(text: &str, json: bool, input: impl Into<Vec<u8>>) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("pack.hex");
    std::fs::write(&pack, text).unwrap();
    let mut command = assert_cmd::Command::new(PROGRAM);
    let done = command.arg("serve").arg(pack).args(json.then_some("--json")).write_stdin(input).assert().success();
    str::from_utf8(&done.get_output().stdout).unwrap().lines().map(str::to_owned).collect()
}

/// With `…` for a card's or an entity's properties from its handle or name on, and for the glossary.
fn elided(reply: &str) -> String {
    let starts =
        ["handle", "name", "glossary"].into_iter().flat_map(|key| [format!(", {key}:"), format!(", \"{key}\":")]);
    let Some(start) = starts.filter_map(|key| reply.find(&key)).min() else { return reply.to_owned() };
    let mut depth = 1;
    let closes = |letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0
    };
    format!("{}, …{}", &reply[..start], elided(&reply[start + reply[start..].find(closes).unwrap()..]))
}

#[test]
fn the_manuals_transcripts_are_true() {
    assert_eq!(blocks("text").count(), 2);
    let mut manual = MANUAL.to_owned();
    for transcript in blocks("text") {
        let requests: Vec<_> = transcript.lines().filter_map(|line| line.strip_prefix("> ")).collect();
        let mut replies = serve(requests[0].starts_with('{'), requests.join("\n")).into_iter();
        let mut exchanges = String::new();
        for request in requests {
            exchanges += &format!("> {request}\n");
            for reply in replies.by_ref() {
                let is_whole = reply.contains("Legal([") || reply.contains("Moved((0, hand, 2)");
                exchanges += &format!("{}\n", if is_whole { reply.clone() } else { elided(&reply) });
                if ["Done", "Error", "Failed"].iter().any(|last| reply.contains(last)) {
                    break;
                }
            }
        }
        assert_eq!(replies.next(), None);
        manual = manual.replace(transcript, &exchanges);
    }
    if std::env::var_os("RECORD").is_some() {
        return std::fs::write("docs/protocol.md", manual).unwrap();
    }
    let differs = manual.lines().zip(MANUAL.lines()).find(|(now, written)| now != written);
    assert!(manual == MANUAL, "write them again with RECORD=1: {differs:#?}");
}

#[test]
fn a_bad_line_gets_one_error_and_changes_nothing() {
    let long = vec![b'x'; (64 << 20) + 1];
    let bad: [(&[u8], &str); 14] = [
        (b"\xff\xfe", "not UTF-8"),
        (&long, "64 MiB"),
        (b"Id(a, Lgal)", "Id(a, Error("),
        (b"Id([], Poll)", "an id is"),
        (b"Act(EndTurn); Poll", "one request"),
        (b"Act(Play(0, 9))", "no entity 9"),
        (b"Act(Run(0, '[DAMAG: 1]'))", "DAMAG"),
        (b"Act(", "Error("),
        (b"New(nowhere)", "no encounter"),
        (b"As(7, View)", "no player 7"),
        (b"As(0, As(1, View))", "only once"),
        (b"As(0, Save)", "not for this player"),
        (b"As(0, New)", "not for this player"),
        (b"As(0, Act(Run(0, '[DRAW: 1]')))", "not for this player"),
    ];
    let lines = bad.map(|(line, _)| line).join(&b'\n');
    let start = "\u{feff}New(duel, 1)\r\n\n# a comment\nAct(Start)\nAs(0, Poll)\nSave\n";
    let replies = serve(false, [start.as_bytes(), &lines, b"\nSave"].concat());
    let saved = replies.iter().position(|reply| reply.starts_with("Saved(")).unwrap();
    for (reply, (_, expected)) in replies[saved + 2..].iter().zip(bad) {
        assert!(reply.contains("Error(") && reply.contains(expected), "{reply}");
    }
    assert_eq!(replies[saved..saved + 2], replies[saved + 2 + bad.len()..]);
}

#[test]
fn a_game_saved_at_a_question_goes_on_after_loading() {
    let (before, after) = ("New(duel, 1)\nAct(Start)\nAct(Play(2))\nSave", "Answer([0])\nView");
    let replies = serve(false, format!("{before}\n{after}"));
    let save = replies.iter().find_map(|reply| reply.strip_prefix("Saved")).unwrap();
    let loaded = serve(false, format!("Load{save}\n{after}"));
    assert_eq!(loaded[loaded.len() - 6..], replies[replies.len() - 6..]);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = Command::new(PROGRAM);
    let mut server =
        command.arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(server.stdout.take());
    server.stdin.as_mut().unwrap().write_all(b"New\n").unwrap();
    let output = server.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn no_signal_is_lost_when_a_view_takes_the_place_of_updates() {
    let signal = "Act(Run(1, '[SIGNAL: ping]'))\n";
    for (times, then) in [(1001, "As(0, Poll)"), (2, "As(0, View)"), (2, "New(duel, 2)\nAs(0, Poll)")] {
        let replies = serve(false, format!("New(duel, 1)\nAs(0, Poll)\n{}{then}", signal.repeat(times)));
        let [.., view, signals, _] = &replies[..] else { panic!("{replies:?}") };
        assert!(view.starts_with("View(") && signals.matches("Signal(ping").count() == times, "{view}\n{signals}");
    }
}

#[test]
fn a_reply_that_is_too_large_is_an_error_and_the_server_goes_on() {
    let delays = "Act(Run(0, '[REPEAT: 40000][DELAY: RoundEnd][LEAVE]'))\n".repeat(5);
    let replies = serve(false, format!("New(duel, 1)\n{delays}Save\nPoll"));
    let [.., refusal, done] = &replies[..] else { panic!("{replies:?}") };
    assert!(refusal.starts_with("Error(\"a reply is too large") && done == "Done(Start)", "{refusal}\n{done}");
}

#[test]
fn an_id_may_be_written_with_a_point() {
    assert!(serve(true, r#"{"Id": [7.0, "Poll"]}"#)[0].starts_with(r#"{"Id": [7, "#));
}

#[test]
fn a_player_hears_the_signals_from_before_its_first_request() {
    let replies = serve(false, "New(duel, 1)\nAct(Run(1, '[SIGNAL: early]'))\nAs(0, Poll)");
    assert!(replies[replies.len() - 2].contains("Signal(early"), "{replies:?}");
}

#[test]
fn where_a_players_steps_stop_does_not_tell_which_trap_lies_face_down() {
    let told = |window: &str| {
        let pack = format!(
            r#"Resource(bait); Card(sweep, {{Script: "[DAMAGE: 1 EVERYONE][DRAW: 1]"}})
            Card(trap, {{FaceDown, Triggers: [{{On: {window}, Of: Anyone, In: [play], Script: "[REQUIRES: bait]"}}]}})
            Entity(ann, {{Player, Health: 9, Zones: {{hand: [sweep]}}}})
            Entity(bob, {{Player, Health: 9, Zones: {{play: [trap]}}}})
            Encounter(duel, {{Sides: [[ann], [bob]]}})"#
        );
        serve_pack(
            &pack,
            false,
            format!("New(duel, 1)\nAct(Start)\nAs(0, Begin(Play(0)))\n{}", "As(0, Step)\n".repeat(6)),
        )
        .split_off(4)
    };
    assert!(["CardMoved", "Hit", "IncomingDamage", "CardPlayed"].iter().all(|window| told(window) == told("Healed")));
    assert_eq!(told("Healed").iter().filter(|reply| reply.starts_with("Token")).count(), 2);
}

#[test]
fn a_player_is_told_its_abilities_why_not_the_scores_and_what_was_revealed_before_it_asked() {
    let pack = r#"Settings({Score: "coins + plan"}); Resource(coins); Resource(plan, {Visible: Owner}); Card(gem)
        Rule(trade, {For: Game, Modifiers: [{Value: CanEndTurn, Becomes: "0", Why: "Boast first."}], Abilities: [
            {Id: boast, Script: "[CARDTARGET: hand][REVEAL]"}, {Id: buy, Cost: {coins: 2}, Script: "[GAIN: 1 plan]"}]})
        Entity(hero, {Player, Counters: {coins: 1}, Zones: {hand: [gem]}})
        Encounter(fair, {Sides: [[hero], [hero]]})"#;
    let requests =
        "New\nAct(Start)\nAs(1, Refused)\nAs(1, Scores)\nAs(1, Act(EndTurn))\nAs(1, Act(Use(0)))\nAs(2, Poll)";
    let replies = serve_pack(pack, false, requests).join("\n");
    for expected in [
        "{action: Use(1), name: Buy, text: \"Gain 1 Plan.\", cost: {coins: 2}, ability: {id: buy, holder: 0}, why: ",
        "{action: EndTurn, why: \"Boast first.\", culprit: {origin: Rule(trade), name: Trade, holder: 0}}])",
        "Scores([(1, \"1\")])",
        "Error(\"Boast first.\")",
        "Delta([{by: (Ability(boast), 1), changes: [Revealed((1, hand), {kind: gem, name: Gem})]}])",
    ] {
        assert!(replies.contains(expected), "{expected}\n{replies}");
    }
}
