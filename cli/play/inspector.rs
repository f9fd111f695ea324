//! The live state as the tree that a save holds, to look through and to edit.

use std::collections::BTreeSet;

use cardscript::Game;
use cardscript::formats::{self, Value};
use ratatui::crossterm::event::KeyCode;

use super::app::{App, Told};
use super::keys::moved;
use super::prompt::Purpose;
use super::session::{How, Session};

pub(super) struct Inspector {
    tree: Value,
    open: BTreeSet<Vec<String>>,
    pub cursor: usize,
}

pub(super) struct Node<'a> {
    pub path: Vec<String>,
    pub value: &'a Value,
    /// `None` for a value with nothing inside.
    pub is_open: Option<bool>,
}

impl Inspector {
    /// It begins with the first level open.
    pub fn new(game: &Game) -> Self {
        let tree = game.inspect();
        let open = tree.children().map(|(step, _)| vec![step.into_owned()]).collect();
        Self { tree, open, cursor: 0 }
    }

    pub fn show(&mut self, game: &Game) {
        self.tree = game.inspect();
        self.cursor = self.cursor.min(self.nodes().len().saturating_sub(1));
    }

    /// Those that are not folded away, from the top.
    pub fn nodes(&self) -> Vec<Node<'_>> {
        let mut nodes = Vec::new();
        self.list(&self.tree, &[], &mut nodes);
        nodes
    }

    fn list<'a>(&self, parent: &'a Value, path: &[String], nodes: &mut Vec<Node<'a>>) {
        for (step, value) in parent.children() {
            let path = [path, &[step.into_owned()]].concat();
            let is_open = value.children().next().map(|_| self.open.contains(&path));
            nodes.push(Node { path: path.clone(), value, is_open });
            if is_open == Some(true) {
                self.list(value, &path, nodes);
            }
        }
    }
}

impl App<'_> {
    /// A key pressed in the inspector.
    pub fn inspect(&mut self, key: KeyCode) -> Told {
        let Some(inspector) = &mut self.inspector else { return Ok(String::new()) };
        let nodes = inspector.nodes();
        let Some(Node { path, value, is_open }) = nodes.get(inspector.cursor) else { return Ok(String::new()) };
        let (path, is_open, rows) = (path.clone(), *is_open, nodes.len());
        let (parent, holds_others) = (&path[..path.len() - 1], value.as_list().is_some() || value.as_map().is_some());
        let (parent_row, text) = (nodes.iter().position(|node| node.path == parent), value.to_string());
        match (key, is_open) {
            (KeyCode::Enter | KeyCode::Right | KeyCode::Char(' '), Some(false)) => _ = inspector.open.insert(path),
            (KeyCode::Enter | KeyCode::Left | KeyCode::Char(' '), Some(true)) => _ = inspector.open.remove(&path),
            (KeyCode::Left, _) => inspector.cursor = parent_row.unwrap_or(inspector.cursor),
            (KeyCode::Enter | KeyCode::Char('e'), _) => self.ask(Purpose::Edit(path), &text),
            (KeyCode::Char('a'), _) => {
                self.ask(Purpose::Add(if holds_others { path.clone() } else { parent.to_vec() }), "");
            }
            (KeyCode::Char('x') | KeyCode::Delete, _) => {
                return self.edit_tree(&format!("removed {}", path.join(".")), |tree| tree.remove(&path).map(drop));
            }
            (KeyCode::Char('u'), _) => return self.change(Session::undo).map(|_| "Undone.".into()),
            (KeyCode::Char('r'), _) => return self.change(Session::redo).map(|_| "Redone.".into()),
            (KeyCode::Esc | KeyCode::Char('i' | 'q'), _) => self.inspector = None,
            _ => inspector.cursor = moved(key, inspector.cursor, rows).unwrap_or(inspector.cursor),
        }
        Ok(String::new())
    }

    pub fn set_value(&mut self, path: &[String], text: &str) -> Told {
        self.edit_tree(&format!("set {} to {text}", path.join(".")), |tree| tree.set(path, text.parse()?))
    }

    pub fn add_value(&mut self, path: &[String], text: &str) -> Told {
        let told = self.edit_tree(&format!("added {text} to {}", path.join(".")), |tree| {
            let (is_map, length) = tree.get(path).map(|it| (it.as_map().is_some(), it.children().count()))?;
            let within = |step: &str| [path, &[step.to_owned()]].concat();
            if !is_map {
                return tree.set(within(&length.to_string()), text.parse()?);
            }
            let entries: Value = format!("{{{text}}}").parse()?;
            entries.children().try_for_each(|(key, value)| tree.set(within(&key), value.clone()))
        })?;
        if let Some(inspector) = &mut self.inspector {
            inspector.open.insert(path.to_vec());
        }
        Ok(told)
    }

    fn edit_tree(&mut self, what: &str, edit: impl FnOnce(&mut Value) -> Result<(), formats::Error>) -> Told {
        let (mut game, mut tree) = (self.game().clone(), self.game().inspect());
        edit(&mut tree).map_err(|why| why.to_string())?;
        game.edit_inspected(&tree).map_err(|why| why.to_string())?;
        self.lay_out(game, How::Edited, &format!("the inspector {what}"))?;
        Ok("Changed. u takes it back.".to_owned())
    }
}
