//! What each key does, and which keys the screen lists.

use cardscript::{Action, Decision, QuestionKind};
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

use super::app::{App, Told};
use super::inspector::Inspector;
use super::pages::{Page, Topic};
use super::prompt::Purpose;
use super::session::Session;

/// A key, and what it does in a word or two.
pub(super) type Hint = (&'static str, &'static str);

const TOOLS: &[Hint] = &[
    (":", "script"),
    ("i", "inspect"),
    ("z", "zones"),
    ("l", "log"),
    ("t", "write test"),
    ("w", "save"),
    ("?", "more"),
    ("q", "quit"),
];
const PAGE: usize = 10;

/// Where a key moves a cursor in a list of that many rows, if it is such a key.
pub(super) fn moved(key: KeyCode, cursor: usize, rows: usize) -> Option<usize> {
    let to = match key {
        KeyCode::Up | KeyCode::BackTab | KeyCode::Char('k') => cursor.saturating_sub(1),
        KeyCode::Down | KeyCode::Tab | KeyCode::Char('j') => cursor.saturating_add(1),
        KeyCode::PageUp => cursor.saturating_sub(PAGE),
        KeyCode::PageDown => cursor.saturating_add(PAGE),
        KeyCode::Home => 0,
        KeyCode::End => rows,
        _ => return None,
    };
    Some(to.min(rows.saturating_sub(1)))
}

impl App<'_> {
    pub fn handle(&mut self, event: &Event) {
        let key = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            Event::Paste(text) => return self.prompt.iter_mut().for_each(|prompt| prompt.paste(text)),
            _ => return,
        };
        let is_plain = !key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
        self.quit = key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL;
        self.notice = Ok(String::new());
        if let Some(page) = &self.page {
            match moved(key.code, page.scroll.get(), usize::MAX) {
                Some(scroll) => page.scroll.set(scroll),
                None if key.code == KeyCode::Char('n') && page.topic == Topic::Diagnostics => {
                    self.notice = self.restart(self.game().seed());
                }
                None => self.page = None,
            }
        } else if self.prompt.is_some() {
            self.type_in(key.code, event);
        } else if !is_plain {
        } else if self.is_covered() && self.inspector.is_none() {
            match key.code {
                KeyCode::Enter | KeyCode::Char(' ') => self.seated = self.session.viewer(),
                KeyCode::Char('u' | 'q') => self.notice = self.press(key.code),
                _ => {}
            }
        } else {
            self.notice = if self.inspector.is_some() { self.inspect(key.code) } else { self.press(key.code) };
        }
    }

    fn press(&mut self, key: KeyCode) -> Told {
        let (rows, is_paused) = (self.menu().rows.len(), self.session.is_paused());
        match key {
            KeyCode::Char(' ') if is_paused => return self.change(|session| session.go_on(true)),
            KeyCode::Enter if is_paused => return self.change(|session| session.go_on(false)),
            KeyCode::Enter if self.marks() => return self.decide(Decision::Answer(self.answer())),
            KeyCode::Enter | KeyCode::Char(' ') => return self.pick(),
            KeyCode::Char(digit @ '1'..='9') if usize::from(digit as u8 - b'1') < rows => {
                self.cursor = usize::from(digit as u8 - b'1');
                return self.pick();
            }
            KeyCode::Esc if self.is_asked(QuestionKind::Response) => return self.decide(Decision::Answer(Vec::new())),
            KeyCode::Esc if self.game().is_busy() => return self.change(Session::undo).map(|_| "Cancelled.".into()),
            KeyCode::Esc => self.close(),
            KeyCode::Left => self.cursor = self.cursor.checked_sub(self.column.get()).unwrap_or(self.cursor),
            KeyCode::Right => self.cursor = (self.cursor + self.column.get()).min(rows.saturating_sub(1)),
            KeyCode::Char('e') if self.session.waits_for_bot() => return Err("It is not your turn.".to_owned()),
            KeyCode::Char('e') => return self.decide(Decision::Act(Action::EndTurn)),
            KeyCode::Char('u') => return self.change(Session::undo).map(|_| "Undone.".into()),
            KeyCode::Char('r') => return self.change(Session::redo).map(|_| "Redone.".into()),
            KeyCode::Char('s') => return self.toggle_stepping(),
            KeyCode::Char('t') => return self.write_test(),
            KeyCode::Char('n') => return self.restart(self.game().seed()),
            KeyCode::Char('N') => return self.restart(self.game().seed().wrapping_add(1)),
            KeyCode::Char(':') => self.ask(Purpose::Script, ""),
            KeyCode::Char('[') => self.ask(Purpose::Script, "["),
            KeyCode::Char('w') => self.ask(Purpose::Save, &self.home.free_name("save")),
            KeyCode::Char('o') => self.ask(Purpose::Load, &self.recall.saved.clone()),
            KeyCode::Char('p') => self.ask(Purpose::Replay, &self.home.free_name("replay")),
            KeyCode::Char('i') => self.inspector = Some(Inspector::new(self.game())),
            KeyCode::Char('z') => self.page = Some(Page::new(Topic::Zones)),
            KeyCode::Char('l') => self.page = Some(Page::new(Topic::Log)),
            KeyCode::Char('d') => self.page = Some(Page::new(Topic::Diagnostics)),
            KeyCode::Char('?' | 'h') | KeyCode::F(1) => self.page = Some(Page::new(Topic::Keys)),
            KeyCode::Char('q') => self.quit = true,
            _ => self.cursor = moved(key, self.cursor, rows).unwrap_or(self.cursor),
        }
        Ok(String::new())
    }

    fn toggle_stepping(&mut self) -> Told {
        self.session.stepping = !self.session.stepping;
        if self.session.stepping {
            return Ok("Stepping: every action now stops after each token.".to_owned());
        } else if self.session.is_paused() {
            self.change(|session| session.go_on(false))?;
        }
        Ok("Stepping is off.".to_owned())
    }

    /// The two lines of keys at the foot of the screen.
    pub fn hints(&self) -> [Vec<Hint>; 2] {
        let (game, pick) = (self.game(), ("enter", "pick"));
        let choose = (if self.column.get() > 0 { "↑↓←→" } else { "↑↓" }, "choose");
        let (cancel, undo, redo) = (("esc", "cancel"), ("u", "undo"), ("r", "redo"));
        let step = ("s", if self.session.stepping { "stop stepping" } else { "step" });
        let alone = |hints: &[Hint]| [Vec::new(), hints.to_vec()];
        let first: &[Hint] = match &self.prompt {
            _ if self.page.is_some() => return alone(&[("↑↓", "scroll"), ("esc", "back to the game")]),
            Some(prompt) if prompt.purpose == Purpose::Script => {
                return alone(&[("enter", "run"), ("↑↓", "earlier scripts"), cancel]);
            }
            Some(_) => return alone(&[("enter", "confirm"), ("ctrl-u", "clear"), cancel]),
            None if self.inspector.is_some() => {
                let edits = [("e", "edit as Hex"), ("a", "add"), ("x", "remove"), undo, redo];
                return [
                    vec![("↑↓", "choose"), ("←→", "fold"), ("enter", "open or edit"), ("esc", "back")],
                    edits.to_vec(),
                ];
            }
            None if self.is_covered() => return alone(&[("enter", "show my cards"), undo, ("q", "quit")]),
            None if self.session.is_paused() => &[("space", "next token"), ("enter", "finish"), cancel, step],
            None if self.session.waits_for_bot() => &[undo, step],
            None if self.is_asked(QuestionKind::Response) => &[choose, pick, ("esc", "pass"), undo],
            None if self.is_asked(QuestionKind::Order) => {
                &[choose, ("space", "put next"), ("enter", "confirm"), cancel]
            }
            None if self.marks() => &[choose, ("space", "mark"), ("enter", "confirm"), cancel],
            None if game.is_busy() || !self.opened.is_empty() => &[choose, pick, cancel],
            None if game.outcome().is_some() => &[("n", "play again"), ("N", "next seed"), undo, ("p", "write replay")],
            None => &[choose, ("enter", "play"), ("e", "end turn"), undo, redo, step],
        };
        [first.to_vec(), TOOLS.to_vec()]
    }
}
