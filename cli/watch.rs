//! Notices when a pack's files are saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use cardscript::formats::{self, Format};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::output::{DIM, Done, Failure, tell};

/// One save can be several events, with the file missing or half written between them.
const SETTLE: Duration = Duration::from_millis(60);

/// Watches packs. It watches their folders, since many editors save by renaming a new file over the old one.
pub(super) struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    packs: Vec<Watched>,
    /// The time of the latest change that has not been told.
    unsettled: Option<Instant>,
}

struct Watched {
    path: PathBuf,
    folder: PathBuf,
    /// Whether the pack may be more than the one file.
    whole_folder: bool,
    /// Its folder has gone, and the watch with it.
    lost: bool,
}

/// Does a job now, and again after each change to the packs, until the program is stopped.
pub(super) fn repeat(packs: &[PathBuf], mut job: impl FnMut() -> Done) -> Done {
    let Some((first, others)) = packs.split_first() else { return job() };
    let mut watch = Watch::new(first)?;
    others.iter().try_for_each(|pack| watch.add(pack))?;
    loop {
        match job() {
            Ok(()) | Err(Failure::Reported) => {}
            Err(failure) => return Err(failure),
        }
        tell(format_args!("{DIM}Waiting for a change. Ctrl-C stops.{DIM:#}\n"));
        watch.wait();
    }
}

impl Watch {
    /// Watches a resource file, or a folder of them.
    pub fn new(pack: &Path) -> Done<Self> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender).map_err(|error| Failure::file("watch", pack, error))?;
        let mut watch = Self { watcher, events, packs: Vec::new(), unsettled: None };
        watch.add(pack).map(|()| watch)
    }

    fn add(&mut self, pack: &Path) -> Done {
        let path = pack.canonicalize().map_err(|error| Failure::file("watch", pack, error))?;
        let folder = path.parent().filter(|_| !path.is_dir()).unwrap_or(&path).to_owned();
        let mut watched = Watched { path, folder, whole_folder: false, lost: false };
        watched.cover(&mut self.watcher).map_err(|error| Failure::file("watch", pack, error))?;
        self.packs.push(watched);
        Ok(())
    }

    /// Whether a save has finished since this was last true. It does not block.
    pub fn changed(&mut self) -> bool {
        for event in self.events.try_iter().flatten().filter(|event| !event.kind.is_access()) {
            if event.need_rescan() || event.paths.iter().any(|path| self.packs.iter().any(|pack| pack.holds(path))) {
                self.unsettled = Some(Instant::now());
            }
        }
        if self.packs.iter().any(|pack| pack.lost && pack.folder.exists()) {
            self.unsettled.get_or_insert_with(Instant::now);
        }
        let settled = self.unsettled.take_if(|since| since.elapsed() >= SETTLE).is_some();
        if settled {
            for pack in &mut self.packs {
                pack.lost = pack.cover(&mut self.watcher).is_err() && !pack.folder.exists();
            }
        }
        settled
    }

    /// Blocks until a save has finished.
    pub fn wait(&mut self) {
        while !self.changed() {
            std::thread::sleep(SETTLE / 2);
        }
    }
}

impl Watched {
    /// A lone file may lie in a huge folder, so what is below that is watched only once the file includes others.
    fn cover(&mut self, watcher: &mut RecommendedWatcher) -> notify::Result<()> {
        let text = || formats::decode(&formats::read_file(&self.path).ok()?).ok();
        self.whole_folder |= self.path == self.folder || text().is_some_and(|it| it.to_lowercase().contains("include"));
        let mode = if self.whole_folder { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        watcher.watch(&self.folder, mode)
    }

    /// Whether a path is a resource file of the pack or a folder for them, and not an editor's own file.
    fn holds(&self, path: &Path) -> bool {
        let Ok(inside) = path.strip_prefix(&self.folder) else { return false };
        let is_hidden = inside.iter().any(|part| part.to_string_lossy().starts_with(['.', '~', '#']));
        let is_content = Format::of_path(path).is_some() || path.extension().is_none() && !path.is_file();
        path == self.path || self.whole_folder && is_content && !is_hidden
    }
}
