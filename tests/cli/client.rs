//! `examples/client.py` draws each screen from the protocol. Here each is drawn again from the host's own game.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use cardscript::content::{Defined, EncounterId};
use cardscript::events::{Event, Operation};
use cardscript::formats::{self, json};
use cardscript::view::{self, Viewer};
use cardscript::{Action, CardId, Content, CounterId, EntityId, Game, Price, Setup, ZoneId};
use serde::Deserialize;

#[derive(Deserialize)]
enum Sent {
    Act(view::Action),
    Answer(Vec<u32>),
}

/// It uses no view but for the order of a row.
struct Screen<'a> {
    game: &'a Game,
    rows: &'a view::View,
    player: EntityId,
}

fn enclosed(open: &str, parts: Vec<String>, close: &str) -> String {
    if parts.is_empty() { String::new() } else { format!(" {open}{}{close}", parts.join(", ")) }
}

impl Screen<'_> {
    fn term(&self, id: impl Defined) -> String {
        self.game.content().about(id).name().to_string()
    }

    fn by_id<I: Defined>(&self) -> BTreeMap<&str, I> {
        let content = self.game.content();
        content.all().into_iter().map(|it| (content.about(it).id(), it)).collect()
    }

    fn name(&self, entity: EntityId) -> String {
        format!("{} #{}", self.term(self.game.state()[entity].kind()), entity.number())
    }

    fn cost(&self, prices: Vec<(CounterId, Price)>) -> String {
        let price = |(resource, price)| match price {
            Price::Amount(amount) => format!("{amount} {}", self.term(resource)),
            _ => format!("X {}", self.term(resource)),
        };
        enclosed("(", prices.into_iter().map(price).collect(), ")")
    }

    fn card(&self, id: CardId) -> String {
        let (game, card) = (self.game, &self.game.state()[id]);
        if !game.can_see(self.player, id) {
            return "a face-down card".to_owned();
        }
        let counters = card.counters().map(|(counter, value)| format!("{} {value}", self.term(counter)));
        let (name, cost, text) = (self.term(card.kind()), self.cost(game.cost(id)), game.card_text(id, None));
        let line = format!("{name}{cost}{} {text}", enclosed("[", counters.collect(), "]"));
        let is_to_play = card.zone() == Some(ZoneId::HAND) && game.state().turn().entity == Some(self.player);
        let why = game.can_play(id).err().filter(|_| is_to_play && !game.is_busy());
        line.trim_end().to_owned()
            + &why
                .map(|why| format!(" -- {}", game.content().in_language(&game.content().english()).refusal(&why)))
                .unwrap_or_default()
    }

    fn entity(&self, id: EntityId, lines: &mut Vec<String>) {
        let (game, state) = (self.game, self.game.state());
        let read = |counter: &str| game.evaluate(id, counter).unwrap().whole().unwrap();
        let mut counters = vec![format!("Health {}/{}", read("HEALTH"), read("MAXHEALTH"))];
        for (word, counter) in self.by_id::<CounterId>().into_iter().filter(|(word, _)| !word.ends_with("HEALTH")) {
            match (self.term(counter), read(word), state.stored(id, counter)) {
                (_, 0, 0) => {}
                (name, now, stored) if now == stored => counters.push(format!("{name} {now}")),
                (name, now, stored) => counters.push(format!("{name} {now} (base {stored})")),
            }
        }
        let line = self.name(id) + &enclosed("[", counters, "]");
        if state[id].is_minion() {
            return lines.push(format!("  * {line} {}", game.entity_text(id)).trim_end().to_owned());
        }
        lines.push(line);
        for zone in self.by_id::<ZoneId>().into_values().filter(|&zone| !state.zone(id, zone).is_empty()) {
            lines.push(format!("  {}: {}", self.term(zone), state.zone(id, zone).len()));
            if zone == ZoneId::PLAY || zone == ZoneId::HAND && id == self.player {
                lines.extend(state.zone(id, zone).iter().map(|&card| format!("    {}", self.card(card))));
            }
        }
    }

    /// All but its log, and with a question's options sorted.
    fn lines(&self) -> Vec<String> {
        let (game, state, rows) = (self.game, self.game.state(), self.rows);
        let mut lines = vec![format!("=== {}, in round {}", self.name(self.player), state.turn().round)];
        let all: Vec<_> = state.entities().map(|(id, _)| id).collect();
        let rival = all.iter().copied().find(|&it| state[it].is_player() && it != self.player).unwrap();
        for hero in [rival, self.player] {
            self.entity(hero, &mut lines);
            rows.row(state[hero].side()).into_iter().for_each(|minion| self.entity(all[minion as usize], &mut lines));
        }
        let uses = game.legal_actions().into_iter().filter(|_| game.player() == Some(self.player)).filter_map(|it| {
            let Action::Use { what, .. } = it else { return None };
            Some(format!("Can use: {}{}", self.term(what.ability), self.cost(game.ability_cost(what))))
        });
        lines.extend(uses.collect::<BTreeSet<_>>());
        if let Some(question) = game.question().filter(|it| it.asked() == self.player) {
            lines.extend(game.interrupted_text().map(|text| format!("? {text}")));
            let (prompt, picks) = (game.question_text().unwrap(), question.picks());
            lines.push(format!("? {prompt} Pick {} to {}:", picks.start(), picks.end()));
            let options = lines.len();
            lines.extend(question.candidates().iter().map(|&it| format!("?   {}", game.choice_text(it))));
            lines[options..].sort();
        }
        lines
    }

    /// With `*` for what is played. A screen lacks the lines of hidden cards.
    fn log(&self) -> Vec<String> {
        let line = |event| match event {
            Event::Play(play) => {
                let at = play.target.map(|target| format!(" at {}", self.name(target))).unwrap_or_default();
                Some(format!("~ {} plays *{at}", self.name(play.cause.actor()?)))
            }
            Event::Impact(it)
                if matches!(it.operation, Operation::Damage | Operation::HealthLoss | Operation::Heal) =>
            {
                let result = if it.cancelled { "cancelled".into() } else { format!("{} of {}", it.result, it.meant) };
                Some(format!("~   {:?} to {}: {result}", it.operation, self.name(it.receiver.entity()?)))
            }
            _ => None,
        };
        self.game.events().into_iter().filter_map(line).collect()
    }

    #[track_caller]
    fn check(&self, drawn: &str) {
        let (log, mut lines): (Vec<_>, Vec<_>) = drawn.lines().partition(|line| line.starts_with('~'));
        let options = lines.iter().position(|line| line.starts_with("?   ")).unwrap_or(lines.len());
        lines[options..].sort_unstable();
        if self.game.is_busy() {
            // The host's own call only says that an action is under way.
            lines.iter_mut().for_each(|line| *line = line.split(" -- ").next().unwrap());
        }
        let expected = self.lines().join("\n");
        assert!(lines.join("\n") == expected, "it drew\n{drawn}\n\nbut the host has\n{expected}");

        let mut happened = self.log().into_iter();
        let is = |line: &str, event: &str| match event.split_once('*') {
            Some((start, end)) => line.starts_with(start) && line.ends_with(end),
            // Where a trap might have stopped it, a player is told only the result.
            None => {
                line == event
                    || event.strip_suffix("cancelled").is_some_and(|it| line.starts_with(&format!("{it}0 of")))
            }
        };
        assert!(log.iter().all(|line| happened.any(|it| is(line, &it))), "it drew\n{drawn}\n\nof {:#?}", self.log());
    }
}

/// Gives all that the client has printed.
fn duel(content: &Content, encounter: &str, seed: u64) -> String {
    let mut client = Command::new(if cfg!(windows) { "python" } else { "python3" });
    client.args(["examples/client.py", env!("CARGO_BIN_EXE_cardscript"), "--encounter", encounter]);
    let ran = client.args(["--seed", &seed.to_string()]).env("PYTHONUTF8", "1").output().expect("Python 3 is needed");
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let printed = String::from_utf8(ran.stdout).unwrap().replace("\r\n", "\n").replace("\n        ", " ");

    let mut game = Game::new(content, Setup::encounter(encounter), seed).unwrap();
    game.keep_events(true);
    game.act(Action::Start).unwrap();
    let players: Vec<_> = game.state().entities().filter(|(_, it)| it.is_player()).map(|(id, _)| id).collect();
    let mut parts = printed.split("\n\n");
    loop {
        let rows = &game.view(Viewer::Host);
        players.iter().for_each(|&player| Screen { game: &game, rows, player }.check(parts.next().unwrap()));
        let (next, Some(player)) = (parts.next().unwrap(), game.decider().filter(|_| game.outcome().is_none())) else {
            break;
        };
        match formats::from_value(&json::parse(next.split_once(" sends ").unwrap().1).unwrap()).unwrap() {
            Sent::Act(action) => game.begin_as(player, &action).unwrap(),
            Sent::Answer(picks) => game.answer_as(player, &picks).unwrap(),
        }
        game.resolve().unwrap();
    }
    assert!(printed.ends_with(&format!("Outcome: {}\n", json::to_line(&formats::to_value(&game.outcome()).unwrap()))));
    printed
}

#[test]
fn every_number_on_both_screens_of_a_whole_duel_is_the_hosts() {
    let content = Content::builder().load("content/duel").unwrap();
    let encounters = content.all::<EncounterId>().into_iter().map(|it| content.about(it).id());
    let printed: String = std::thread::scope(|threads| {
        let content = &content;
        let duels: Vec<_> =
            encounters.zip(1..).map(|(it, seed)| threads.spawn(move || duel(content, it, seed))).collect();
        duels.into_iter().map(|duel| duel.join().unwrap()).collect()
    });
    for met in ["(base ", " -- ", "a face-down card", "plays a card", "\n?   ", "Can use: ", "Damage to ", "Heal to "] {
        assert!(printed.contains(met), "no screen has `{met}`");
    }
}
