//! The fixed bounds on scripts, packs and games. `docs/limits.md` states them for users.

/// How deep scopes, parentheses, aliases, includes, bases and triggers may nest.
pub(crate) const DEPTH: usize = 64;
/// The nodes of one script, with its aliases expanded.
pub(crate) const SCRIPT_NODES: usize = 100_000;
/// The nodes of all the scripts of a pack.
pub(crate) const PACK_NODES: usize = 4_000_000;
/// The bytes of all the files of a pack.
pub(crate) const PACK_BYTES: usize = 128 << 20;
/// The definitions of a pack.
pub(crate) const DEFINITIONS: usize = 200_000;
/// The values in all the messages of a pack.
pub(crate) const PACK_VALUES: usize = 3_000_000;
/// The names in all the tactics of a pack.
pub(crate) const TACTIC_NAMES: usize = 2_000;
/// The letters of a name.
pub(crate) const NAME_LENGTH: usize = 200;
/// The diagnostics that one load keeps, of each severity.
pub(crate) const DIAGNOSTICS: usize = 200;
/// The entities that one game may ever have.
pub(crate) const ENTITIES: usize = 10_000;
/// The cards that one game may ever have.
pub(crate) const CARDS: usize = 100_000;
/// The grants, the waiting delays with all that they remember, and the facts of one game.
pub(crate) const KEPT: usize = 300_000;
/// The bytes of a game's own data, and how deep that nests.
pub(crate) const DATA_BYTES: usize = 4 << 20;
pub(crate) const DATA_DEPTH: usize = 32;
/// The changes that one action may make, over all its turns.
pub(crate) const CHANGES: usize = 2_000_000;
/// The work of one action over all its turns, in steps, expression nodes and candidates looked at.
/// `StepLimit` alone would not bound it: a step can be large, and each turn has steps of its own.
pub(crate) const WORK: i64 = 30_000_000;
/// A change that owns memory counts as one unit of work for so many bytes, which bounds a journal in bytes.
pub(crate) const BYTES_FOR_WORK: usize = 8;
/// The triggers and modifiers that one game may have attached at once.
pub(crate) const LISTENERS: usize = 2_000_000;
/// The bytes of a game's undo history, beside those of its latest entry.
pub(crate) const HISTORY_BYTES: usize = 64 << 20;
/// The legal actions that are listed once for each target.
pub(crate) const AIMED_ACTIONS: usize = 100_000;
/// The work of the live numbers of one view, and again that of its costs, reasons and modified values.
pub(crate) const VIEW_WORK: i64 = WORK / 5;
/// The bytes of one delta that a viewer is sent, and of the texts of one view or list of offers.
pub(crate) const VIEW_BYTES: usize = 16 << 20;
/// The bytes of one rules text.
pub(crate) const TEXT_BYTES: usize = 16 << 20;
/// The bytes of one message of a translation.
pub(crate) const MESSAGE_BYTES: usize = 64 << 10;
/// The Fluent files of a pack.
pub(crate) const TRANSLATIONS: usize = 1_000;
