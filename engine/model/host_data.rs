//! The `Data` of definitions, which is the host's alone.

use std::cell::Cell;

use serde::de::DeserializeOwned;

use super::{Content, Defined};
use crate::engine::base::name::quoted;
use crate::engine::base::{Diagnostic, Diagnostics, Problem};
use crate::formats::{Value, from_value, from_value_recovering};

thread_local! {
    static IS_IN_GAME: Cell<bool> = const { Cell::new(false) };
}

/// Makes a call into a game's own Rust, which must not unwind. That is handed the content, and what it does must hang
/// on nothing that the fingerprint leaves out.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn without_host_data<T>(call: impl FnOnce() -> T) -> T {
    let before = IS_IN_GAME.replace(true);
    let result = call();
    IS_IN_GAME.set(before);
    result
}

impl Content {
    /// A definition's `Data` as the host's own type, or as a [`Value`]. If it has none, that is `None` to an `Option`,
    /// and to any other type a map without keys.
    ///
    /// # Errors
    /// Every mistake in it, each pointing into its file. A handler, and a game's own value or selector, always get one.
    pub fn data<T: DeserializeOwned>(&self, id: impl Defined) -> Result<T, Diagnostics> {
        if IS_IN_GAME.get() {
            let refusal = "a handler cannot read `Data`, since a save or a replay must not hang on it";
            return Err(Diagnostic {
                hint: Some("use `Numbers`, a counter or a tag".into()),
                ..Diagnostic::nowhere(refusal)
            }
            .into());
        }
        let about = self.about(id);
        let Some(data) = &about.data else {
            return from_value(&Value::default()).or_else(|_| from_value(&Value::map(Vec::new()))).map_err(|error| {
                let message = format!("{} has no `Data`: {}", quoted(about.id()), error.message());
                Diagnostic { location: about.location.clone(), ..Diagnostic::nowhere(message) }.into()
            });
        };
        let mut errors = Vec::new();
        from_value_recovering(data, &mut errors).filter(|_| errors.is_empty()).ok_or_else(|| {
            let placed = errors.iter().map(Problem::from).map(|problem| {
                let message = format!("in the `Data` of {}: {}", quoted(about.id()), problem.message);
                self.pack.sources.diagnostic(Problem { message, ..problem })
            });
            Diagnostics::in_order(placed.collect())
        })
    }

    /// The same as a tree that any format can hold, if it has any.
    pub fn plain_data(&self, id: impl Defined) -> Option<Value> {
        self.data::<Value>(id).ok()?.plain().ok().filter(|it| *it != Value::default())
    }
}
