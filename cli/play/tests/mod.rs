//! The table, driven by keys and read from a terminal in memory.

mod bots;
mod card_tests;
mod games;
mod layouts;
mod screens;
mod secrets;
mod story;
mod tools;

use std::fs;
use std::sync::LazyLock;

use cardscript::{Game, Registry, Setup};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode};
use tempfile::TempDir;

use super::app::App;
use super::bots::{Bots, Budget};
use super::files::Home;
use super::screen;
use crate::cli::destination::Guard;
use crate::cli::pack::Packs;

static PACKS: LazyLock<Packs> = LazyLock::new(|| Packs::new(Registry::standard()));

const FIGHT: &str = r#"
Resource(energy)
Status(poison, {Triggers: [{On: OwnerEndsTurn, Script: "[LOSEHEALTH: STACKS SELF][REMOVESTACKS: 1]"}]})
Status(tonic, {Triggers: [{On: Activated, Script: "[HEAL: 4][CLEARSTACKS]"}]})
Rule(turn, {For: Players, Triggers: [{On: OwnerStartsTurn, Script: "[SET: 3 energy][DRAW: 1]"}]})
Card(jab, {Cost: {energy: 1}, Script: "[SETTARGET: FOE][DAMAGE: 6][APPLY: 2 poison]"})
Card(meteor, {Cost: {energy: 5}, Script: "[DAMAGE: 20 ALLFOES]"})
Card(sift, {Script: "[CARDTARGET: hand][CHOOSEUPTO: 2][MOVE: exile]"})
Card(fork, {Script: "[CHOOSEONE]<[GAIN: 2 energy]><[MAY][DRAW: 1]>"})
Card(rock)
Entity(hero, {Player, Health: 20, MaxHealth: 30, Counters: {tonic: 1},
    Zones: {hand: [jab, jab, meteor, sift, fork], deck: [rock, rock, rock]}})
Entity(rat, {Health: 10, Pattern: Cycle, Intents: [{Script: "[DAMAGE: 3]"}, {Script: "[DAMAGE: 1]"}]})
Encounter(cellar, {Sides: [[hero], [rat, rat]]})
"#;

const DUEL: &str = r#"
Card(snare, {FaceDown, Destination: play, Script: "[GAIN: 1 wit]"})
Card(bolt, {Script: "[DAMAGE: 3]"})
Card(secret, {Cost: {wit: 9}})
Card(riddle, {Script: "[BY: ALLFOES][MAY][LOSEHEALTH: 1 SELF]"})
Resource(wit)
Rule(turn, {For: Players, Triggers: [{On: OwnerStartsTurn, Script: "[DRAW: 2]"}]})
Entity(ann, {Player, Health: 9, Zones: {hand: [snare, riddle], deck: [secret, secret]}})
Entity(bob, {Player, Health: 9, Zones: {deck: [bolt, bolt]}})
Encounter(duel, {Sides: [[ann], [bob]]})
"#;

struct Table {
    app: App<'static>,
    desk: TempDir,
}

impl Table {
    fn new(pack: &str) -> Self {
        Self::against(pack, Some("greedy"))
    }

    /// The pack's first encounter, from `pack/pack.hex` in a folder of its own.
    fn against(text: &str, bot: Option<&str>) -> Self {
        Self::speaking("en", text, bot)
    }

    fn speaking(language: &str, text: &str, bot: Option<&str>) -> Self {
        let desk = TempDir::new().unwrap();
        let pack = desk.path().join("pack");
        fs::create_dir(&pack).unwrap();
        fs::write(pack.join("pack.hex"), text).unwrap();
        let content = PACKS.load(Some(&pack)).unwrap();
        let encounter = crate::cli::pack::encounter(&content, None).unwrap();
        let game = Game::new(&content, Setup::encounter(&encounter), 0).unwrap();
        let home = Home {
            packs: &PACKS,
            pack: Some(pack),
            folder: desk.path().to_owned(),
            encounter,
            guard: Guard::default(),
            without: Default::default(),
        };
        let bots = Bots::new(bot.map(str::to_owned), Budget { iterations: Some(100), time: None });
        Self { app: App::new(game, bots, content.language(language).unwrap(), home), desk }
    }

    /// Waits for the hint, or for the bot's next move. Gives whether there was one.
    fn think(&mut self) -> bool {
        self.app.wake_bot();
        self.app.conclude()
    }

    /// Until a person is to decide.
    fn wait(&mut self) -> &mut Self {
        while self.think() {}
        self
    }

    /// `⏎` is enter, `⎋` escape, `⌧` clears the prompt, and arrows are themselves.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '⏎' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '⌧' => {
                    self.app.prompt.as_mut().unwrap().input.reset();
                    continue;
                }
                letter => KeyCode::Char(letter),
            };
            self.app.handle(&Event::Key(code.into()));
        }
        self
    }

    fn draw(&self, width: u16, height: u16, colour: bool) -> TestBackend {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| screen::draw(frame, &self.app, colour)).unwrap();
        terminal.backend().clone()
    }

    fn screen(&self) -> String {
        self.draw(80, 24, true).to_string().replace('\u{a0}', " ")
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn hides(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().to_lowercase().contains(text), "{text:?} is in\n{}", self.screen());
        self
    }

    /// The condition holds for the entity with that number.
    #[track_caller]
    fn holds(&mut self, entity: usize, condition: &str) -> &mut Self {
        let (me, _) = self.app.game().state().entities().nth(entity).unwrap();
        assert_eq!(self.app.game().evaluate(me, condition).unwrap().to_string(), "1", "{condition}\n{}", self.screen());
        self
    }

    fn rewrite(&mut self, text: &str) -> &mut Self {
        fs::write(self.desk.path().join("pack/pack.hex"), text).unwrap();
        self.app.reload();
        self
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.desk.path().join(file)).unwrap_or_else(|_| panic!("no {file}\n{}", self.screen()))
    }
}
