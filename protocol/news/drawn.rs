//! Keeps the live values of a viewer's view true. They take as long as a whole view, so that is done once a reply.

use cardscript::Game;
use cardscript::text::Language;
use cardscript::view::{Delta, View, Viewer};

use super::{Reply, deltas};

/// A view that is too large to send must not be made at all.
const MOST_BYTES: usize = 256 << 20;

#[derive(Default)]
pub(super) struct Drawn {
    /// The view that the updates which were sent have led to. Without it, a whole one takes the place of redraws.
    view: Option<View>,
    /// At least what that takes.
    bytes: usize,
    is_stale: bool,
}

/// What brings a view up to date.
pub(super) enum Due {
    Redraws(Delta),
    View(Reply),
}

impl Drawn {
    /// The reply that gives the whole view.
    pub fn afresh(&mut self, game: &Game, language: &Language, viewer: Viewer) -> Reply {
        *self = Self { view: None, bytes: game.view_bytes(viewer), is_stale: false };
        if self.bytes <= MOST_BYTES { Reply::View(game.in_language(language).view(viewer)) } else { too_large() }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The game or the language has changed, with updates of so many bytes.
    pub fn outdate(&mut self, bytes: usize) {
        (self.bytes, self.is_stale) = (self.bytes.saturating_add(bytes), true);
    }

    /// Has a whole view due.
    pub fn give_up(&mut self) {
        self.outdate(usize::MAX);
    }

    /// What is still due once those updates have been sent. It keeps no view of more bytes than `share`.
    pub fn after(
        &mut self,
        updates: &[Reply],
        game: &Game,
        language: &Language,
        viewer: Viewer,
        share: usize,
    ) -> Option<Due> {
        let fits = self.bytes <= share;
        self.view = updates.iter().fold(self.view.take().filter(|_| fits), |view, update| match update {
            Reply::View(view) => fits.then(|| view.clone()),
            update => deltas(update).try_fold(view?, |view, delta| view.applied(delta).ok()),
        });
        self.forget_terms();
        if !std::mem::take(&mut self.is_stale) {
            return None;
        }
        let Some(view) = self.view.take() else {
            let whole = self.afresh(game, language, viewer);
            self.after(std::slice::from_ref(&whole), game, language, viewer, share);
            return Some(Due::View(whole));
        };
        let redraws = game.in_language(language).redraw(viewer, &view);
        self.view = view.applied(&redraws).ok();
        self.forget_terms();
        (!redraws.effects.is_empty()).then_some(Due::Redraws(redraws))
    }

    /// A redraw needs only the glossary's language. The rest grows with the pack, and would be kept for each game.
    fn forget_terms(&mut self) {
        if let Some(View { glossary, .. }) = &mut self.view {
            (glossary.counters, glossary.zones) = Default::default();
        }
    }
}

pub fn can_show(game: &Game, viewer: Viewer) -> bool {
    game.view_bytes(viewer) <= MOST_BYTES
}

pub fn too_large() -> Reply {
    Reply::Warning("a reply is too large to send".to_owned())
}
