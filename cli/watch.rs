//! Notices when what a pack loads may have changed.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::thread::sleep;
use std::time::{Duration, Instant};

use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, Debouncer, new_debouncer};

use super::footprint::Footprint;
use super::output::{DIM, Done, Failure, tell};
use super::pack::Packs;

/// One save can be several events, with the file missing or half written between them.
const SETTLE: Duration = Duration::from_millis(60);

/// No event comes from a network drive, for a link that is pointed elsewhere, or once the system's watches run out.
const LOOK_ANYWAY: Duration = Duration::from_secs(1);

/// Watches packs and mods. Their footprints say whether anything has changed, and an event only says when to look.
pub(super) struct Watch<'a> {
    packs: &'a Packs,
    paths: &'a [PathBuf],
    footprints: Vec<Footprint>,
    events: Receiver<DebounceEventResult>,
    _debouncer: Option<Debouncer<RecommendedWatcher>>,
    looked: Instant,
}

/// Does a job now, and again after each change to the packs, until the program is stopped.
pub(super) fn repeat(packs: &Packs, paths: &[PathBuf], mut job: impl FnMut() -> Done) -> Done {
    for pack in paths.iter().chain(&packs.mods) {
        pack.metadata().map_err(|error| Failure::file("watch", pack, error))?;
    }
    let mut watch = Watch::new(packs, paths);
    loop {
        match job() {
            Ok(()) | Err(Failure::Reported) => {}
            Err(failure) => return Err(failure),
        }
        tell(format_args!("{DIM}Waiting for a change. Ctrl-C stops.{DIM:#}\n"));
        while !watch.changed() {
            sleep(SETTLE / 2);
        }
    }
}

impl<'a> Watch<'a> {
    /// Make it before the packs are loaded, so that no save falls between the two.
    pub fn new(packs: &'a Packs, paths: &'a [PathBuf]) -> Self {
        let footprints: Vec<_> =
            paths.iter().chain(&packs.mods).map(|path| Footprint::of(&packs.builder, path)).collect();
        // It watches folders, since many editors save by renaming a new file over the old one.
        let folders: BTreeSet<_> = footprints.iter().flat_map(Footprint::files).filter_map(|it| it.parent()).collect();
        let (sender, events) = channel();
        let mut debouncer = new_debouncer(SETTLE, sender).ok();
        if let Some(debouncer) = &mut debouncer {
            for folder in folders {
                let _ = debouncer.watcher().watch(folder, RecursiveMode::NonRecursive);
            }
        }
        Self { packs, paths, footprints, events, _debouncer: debouncer, looked: Instant::now() }
    }

    /// Whether a pack has changed since this was last true. It does not wait for one to.
    pub fn changed(&mut self) -> bool {
        let has_settled = self.events.try_iter().count() > 0;
        if !has_settled && self.looked.elapsed() < LOOK_ANYWAY {
            return false;
        }
        if self.footprints.iter().all(Footprint::is_current) {
            self.looked = Instant::now();
            return false;
        }
        if !has_settled {
            sleep(SETTLE);
        }
        *self = Self::new(self.packs, self.paths);
        true
    }
}
