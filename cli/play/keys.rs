//! What each key does, and which keys the screen lists.

use cardscript::{Action, Decision, QuestionKind};
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

use super::app::{App, Told};
use super::inspector::Inspector;
use super::menu::{Menu, Pick};
use super::pages::{Page, Topic};
use super::prompt::Purpose;
use super::session::Session;

/// A key, and what it does in a word or two.
pub(super) type Key = (&'static str, &'static str);

const TOOLS: &[Key] = &[
    ("z", "zones"),
    ("q", "quit"),
    ("l", "log"),
    (":", "script"),
    ("i", "inspect"),
    ("t", "write test"),
    ("w", "save"),
    ("r", "redo"),
    ("s", "step"),
    ("?", "more"),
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
        let (menu, is_paused) = (self.menu(), self.session.is_paused());
        let rows = menu.rows.len();
        match key {
            KeyCode::Char(' ') if is_paused => return self.change(|session| session.go_on(true)),
            KeyCode::Enter if is_paused => return self.change(|session| session.go_on(false)),
            // With too few, it marks one more, or else says how many it takes.
            KeyCode::Enter if self.marks() && (!self.lacks_marks() || self.is_marked(&menu)) => {
                return self.decide(Decision::Answer(self.answer()));
            }
            KeyCode::Enter | KeyCode::Char(' ') => return self.pick(),
            KeyCode::Char(first @ ('0'..='9' | '-')) if self.takes_typing() => {
                self.ask(Purpose::Answer, &first.to_string())
            }
            KeyCode::Char(digit @ '1'..='9')
                if let Some(row) = menu.numbered().nth(usize::from(digit as u8 - b'1')) =>
            {
                self.cursor = row;
                return self.pick();
            }
            KeyCode::Char('h') => return self.ask_for_a_hint(),
            KeyCode::Esc if self.is_asked(QuestionKind::Response) => return self.decide(Decision::Answer(Vec::new())),
            KeyCode::Esc if self.game().is_busy() => return self.change(Session::undo).map(|_| "Cancelled.".into()),
            KeyCode::Esc => self.close(),
            KeyCode::Left | KeyCode::Right => self.cursor = self.across(key == KeyCode::Right).unwrap_or(self.cursor),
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
            KeyCode::Char('L') => self.page = Some(Page::new(Topic::Trace)),
            KeyCode::Char('d') => self.page = Some(Page::new(Topic::Diagnostics)),
            KeyCode::Char('?') | KeyCode::F(1) => self.page = Some(Page::new(Topic::Keys)),
            KeyCode::Char('q') => self.quit = true,
            _ => self.cursor = moved(key, self.cursor, rows).unwrap_or(self.cursor),
        }
        Ok(String::new())
    }

    fn is_marked(&self, menu: &Menu) -> bool {
        let pick = menu.rows.get(self.cursor).map(|row| &row.pick);
        matches!(pick, Some(Ok(Pick::Choose(choice))) if self.marked.contains(choice))
    }

    /// The row beside the cursor's, or the nearest to that.
    fn across(&self, is_to_the_right: bool) -> Option<usize> {
        let columns = self.columns.borrow();
        let from = columns.iter().position(|column| column.contains(&self.cursor))?;
        let to = columns.get(if is_to_the_right { from + 1 } else { from.checked_sub(1)? })?;
        Some((to.start + self.cursor - columns[from].start).min(to.end - 1))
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

    /// The keys for the foot of the screen, those that matter most first. The last is never left out.
    pub fn keys(&self) -> Vec<Key> {
        let (game, pick, hint) = (self.game(), ("enter", "pick"), ("h", "hint"));
        let choose = (if self.columns.borrow().len() > 1 { "↑↓←→" } else { "↑↓" }, "choose");
        let (cancel, undo, redo) = (("esc", "cancel"), ("u", "undo"), ("r", "redo"));
        let step = ("s", if self.session.stepping { "stop stepping" } else { "step" });
        let first: &[Key] = match &self.prompt {
            _ if self.page.is_some() => return vec![("↑↓", "scroll"), ("esc", "back to the game")],
            Some(prompt) if prompt.purpose == Purpose::Script => {
                return vec![("enter", "run"), ("↑↓", "earlier scripts"), cancel];
            }
            Some(_) => return vec![("enter", "confirm"), ("ctrl-u", "clear"), cancel],
            None if self.inspector.is_some() => {
                let moves = [("enter", "edit"), ("e", "as Hex"), ("a", "add"), ("x", "remove"), ("←→", "fold")];
                return [&moves[..], &[undo, redo, ("esc", "back")]].concat();
            }
            None if self.is_covered() => return vec![("enter", "show my cards"), undo, ("q", "quit")],
            None if self.session.is_paused() => &[("space", "next token"), ("enter", "finish"), cancel, step],
            None if self.session.waits_for_bot() => &[undo],
            None if self.is_asked(QuestionKind::Response) => &[choose, pick, ("esc", "pass"), hint, undo],
            None if self.is_asked(QuestionKind::Order) => {
                &[choose, ("space", "put next"), ("enter", "confirm"), hint, cancel]
            }
            None if self.takes_typing() => &[("0-9", "type the number"), hint, cancel],
            None if self.marks() && self.lacks_marks() => &[choose, ("space", "mark"), hint, cancel],
            None if self.marks() => {
                let confirm = if self.marked.is_empty() { "pick none" } else { "confirm" };
                &[choose, ("space", "mark"), ("enter", confirm), hint, cancel]
            }
            None if game.is_busy() => &[choose, pick, hint, cancel],
            None if !self.opened.is_empty() => &[choose, pick, hint, ("esc", "back")],
            None if game.outcome().is_some() => &[("n", "play again"), ("N", "next seed"), undo, ("p", "write replay")],
            None if game.can_end_turn().is_err() => &[choose, ("enter", "play"), hint, undo],
            None => &[choose, ("enter", "play"), ("e", "end turn"), hint, undo],
        };
        let tools = TOOLS.iter().filter(|tool| first.iter().all(|it| it.0 != tool.0));
        first.iter().chain(tools).copied().collect()
    }
}
