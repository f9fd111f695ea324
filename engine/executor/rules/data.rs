//! Writing to a game's own data.

use std::sync::Arc;

use crate::engine::base::{Data, limits};
use crate::engine::executor::command::{CommandError, Op, Operation};
use crate::engine::executor::machine::{Limit, Machine, Pausable, Pause, Run};
use crate::engine::model::{Content, Pack};
use crate::engine::state::{Audience, Cause, ChangeKind, DataChange, GameState};

/// A path, and what is to be there if anything.
#[derive(Clone, Debug)]
pub(crate) struct SetData(Arc<(Vec<Data>, Option<Data>)>);

impl Op {
    /// Puts something at a [path](Data) in the game's own data. The result is 1 if that changed anything.
    ///
    /// Maps are made for the steps that are missing, and the place after a list's last adds to it. Only what differs
    /// is journalled. A path through anything else fails the action, with the code `data`.
    pub fn set_data(path: impl Into<Data>, value: impl Into<Data>) -> Self {
        SetData(Arc::new((path.into().into_path(), Some(value.into())))).into()
    }

    /// Takes an entry out of a map of the game's own data, or an item out of a list. The result is 1 if it was there.
    pub fn remove_data(path: impl Into<Data>) -> Self {
        SetData(Arc::new((path.into().into_path(), None))).into()
    }
}

impl Operation for SetData {
    fn is_possible(&self, _: &Pack, _: &GameState) -> bool {
        true
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let (pack, (path, new)) = (&*content.pack, &*self.0);
        // Its result tells what was there.
        m.ledger.note_read(if pack.registry.is_open(path) { Audience::Everyone } else { Audience::Nobody });
        let before = m.ledger.written();
        m.set_data(pack, &run.agent.cause, path, new.as_ref())?;
        Ok((m.ledger.written() > before).into())
    }
}

impl Machine {
    /// See [`Op::set_data`].
    pub(crate) fn set_data(&mut self, pack: &Pack, cause: &Cause, path: &[Data], new: Option<&Data>) -> Pausable {
        let (parts, nothing) = (self.state().data(), Data::map([]));
        let bytes = new.map_or(Some(0), |new| new.size_at(path.len())).ok_or(Pause::OverLimit(Limit::Data))?;
        let (mut parent, mut found) = (if parts.is_map() { parts } else { &nothing }, 0);
        while let Some(child) = path.get(found).and_then(|step| parent.child(step)) {
            (parent, found) = (child, found + 1);
        }
        let mut changes = Changes { path: path[..found].to_vec(), all: Vec::new(), work: bytes / 8 };
        let takes = |step: &Data| parent.is_map() || parent.is_list() && step.place() == Some(parent.items().len());
        let nested =
            |steps: &[Data], new: &Data| steps.iter().rfold(new.clone(), |it, key| Data::map([(key.clone(), it)]));
        let is_possible = match (&path[found..], new) {
            ([], new) if path.is_empty() => {
                let new = new.filter(|it| !it.is_nothing()).unwrap_or(&nothing);
                new.is_map().then(|| changes.between(Some(parent), Some(new)))
            }
            ([], new) => {
                let list = new.is_none().then(|| parts.at(&path[..found - 1])).flatten();
                changes.work += list.map_or(0, |list| list.items().len() / 16);
                Some(changes.between(Some(parent), new))
            }
            ([_, ..], None) => Some(Some(())),
            ([step, rest @ ..], Some(new)) if takes(step) => Some(changes.under(step, None, Some(&nested(rest, new)))),
            // An option that is none can become a map too.
            (steps, Some(new)) => parent.is_nothing().then(|| changes.between(Some(parent), Some(&nested(steps, new)))),
        };
        let Some(is_within_limits) = is_possible else {
            let message = match path {
                [] => "the game's data is a map of its parts".to_owned(),
                _ => format!("the game's data has no place {}", Data::from(path.to_vec())),
            };
            return Err(self.fail(CommandError::new("data", &message)));
        };
        is_within_limits.ok_or(Pause::OverLimit(Limit::Data))?;
        self.work(changes.work)?;
        let data = &self.state().data;
        let growth = changes.all.iter().map(|change| data.growth(change)).sum();
        if data.bytes().saturating_add_signed(growth) > limits::DATA_BYTES {
            return Err(Pause::OverLimit(Limit::Data));
        }
        changes.all.into_iter().for_each(|change| self.ledger.write(pack, cause, ChangeKind::Data(change)));
        self.check_limits()
    }
}

/// The least that makes one thing another. Finding it gives `None` past a limit.
struct Changes {
    /// That of the place at hand.
    path: Vec<Data>,
    all: Vec<DataChange>,
    work: usize,
}

impl Changes {
    fn between(&mut self, old: Option<&Data>, new: Option<&Data>) -> Option<()> {
        match old.zip(new) {
            _ if old == new => Some(()),
            Some((old, new)) if old.is_map() && new.is_map() => {
                let mut lost = old.entries().filter(|(key, _)| new.child(key).is_none());
                lost.try_for_each(|(key, old)| self.under(key, Some(old), None))?;
                new.entries().try_for_each(|(key, new)| self.under(key, old.child(key), Some(new)))
            }
            Some((old, new)) if old.is_list() && new.is_list() => {
                let (old, new) = (old.items(), new.items());
                // Items go from the end, so that none has to move.
                let mut places = (new.len()..old.len()).rev().chain(0..new.len());
                places.try_for_each(|at| self.under(&at.to_string().into(), old.get(at), new.get(at)))
            }
            _ => DataChange::new(self.path.clone(), old.cloned(), new.cloned()).map(|change| self.all.push(change)),
        }
    }

    fn under(&mut self, step: &Data, old: Option<&Data>, new: Option<&Data>) -> Option<()> {
        self.path.push(step.clone());
        // A long key is in the path of every change below it.
        self.work += if old == new { 0 } else { self.path.iter().map(Data::bytes).sum::<usize>() / 8 };
        let found = (self.work <= limits::WORK as usize).then(|| self.between(old, new))?;
        self.path.pop();
        found
    }
}
