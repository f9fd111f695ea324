//! Who has to be told of each statement: a host that steps, and a recording of events.

use super::Machine;

/// Both in one byte, so that a statement which nobody watches costs one test.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watching(u8);

const STEPPING: u8 = 1;
const RECORDING: u8 = 2;

impl Machine {
    /// Says whether to pause after each statement. It comes before an action goes on, and so also looks for a recording.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set_stepping(&mut self, stepping: bool) {
        self.watching.0 = if stepping { STEPPING } else { 0 } | if self.recording.is_some() { RECORDING } else { 0 };
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn is_stepping(&self) -> bool {
        self.watching.0 & STEPPING != 0
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn is_recording(&self) -> bool {
        self.watching.0 & RECORDING != 0
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn is_watched(&self) -> bool {
        self.watching.0 != 0
    }
}
