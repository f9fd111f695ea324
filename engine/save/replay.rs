//! Records a game's actions with what they changed.

use serde::{Deserialize, Serialize};

use super::action::{StoredAction, answers};
use super::change::Line;
use super::header::{Fingerprint, Mods, Rules, Version};
use super::stored::{State, records};
use super::writer::SaveWriter;
use crate::engine::executor::Choice;
use crate::engine::game::Game;
use crate::engine::model::Content;
use crate::engine::state::{Change, GameState};

/// A first state, then each action or edit with its answers and its changes. Store it like a
/// [`Save`](crate::save::Save).
///
/// ```
/// use cardscript::save::Replay;
/// use cardscript::{Action, Content, Game, Setup};
///
/// let content = Content::builder().load_text("Entity(hero, {Player, Health: 9}); Encounter(camp, {Sides: hero})")?;
/// let mut game = Game::new(&content, Setup::encounter("camp"), 7)?;
/// let mut replay = Replay::new(&game);
/// for action in [Action::Start, Action::EndTurn] {
///     game.act(action)?;
///     replay.record(&game);
/// }
/// assert_eq!(replay.watch(&content)?.count(), 2);
/// assert_eq!(replay.verify(&content)?.state(), game.state());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Replay {
    file: ReplayFile,
    /// Where the recording has got to, to notice a game that is somewhere else.
    #[serde(skip)]
    head: Option<Head>,
}

#[derive(Clone, Debug)]
struct Head {
    content: Content,
    state: GameState,
    /// The serial of the latest action that needs no more recording. Its state cannot tell, if it only signalled.
    serial: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum ReplayFile {
    Replay(Version, Box<Recording>),
}

records! {
    Recording {
        content: Fingerprint,
        #[serde(default, skip_serializing_if = "crate::engine::language::schema::is_default")]
        mods: Mods,
        #[serde(default)]
        rules: Rules,
        state: State;
        actions: Vec<Entry>,
    }
    #[derive(Default)]
    Entry {
        ;
        /// Those of an action that was added to a replay of earlier ones.
        rules: Option<Rules>,
        /// The state that the game jumped to first, if something was not recorded.
        state: Option<State>,
        /// An edit, an undo and a redo have none.
        action: Option<StoredAction>,
        answers: Vec<Vec<Choice>>,
        changes: Vec<Line>,
    }
}

impl Replay {
    /// Starts recording from where the game is, or from the start of the action that is under way.
    pub fn new(game: &Game) -> Self {
        let first = if game.is_busy() { game.state_before() } else { game.state().clone() };
        let (content, state) = (Fingerprint(game.content.fingerprint()), SaveWriter(&game.content).state(&first));
        let mods = Mods::of(&game.content);
        let recording = Recording { content, mods, rules: Rules::PRESENT, state, actions: Vec::new() };
        let file = ReplayFile::Replay(Version, Box::new(recording));
        let serial = (!game.is_busy()).then_some(game.transcript.serial);
        Self { file, head: Some(Head { content: game.content.clone(), state: first, serial }) }
    }

    /// Adds the action, edit, undo or redo that the game has just finished.
    ///
    /// It adds nothing while an action is under way, after one was cancelled, or when called again. If something went
    /// unrecorded, the replay jumps over it. A replay holds one [fingerprint](Replay::fingerprint), so start another
    /// when the content changes.
    pub fn record(&mut self, game: &Game) {
        let serial = Some(game.transcript.serial);
        let is_here = |head: &Head| head.serial == serial && head.state == *game.state();
        if game.is_busy() || self.head.as_ref().is_some_and(is_here) {
            return;
        }
        let head = self.head.take().filter(|head| head.content == game.content).map(|head| head.state);
        let head = head.or_else(|| self.watch(&game.content).ok()?.last_state());
        self.head = Some(Head { content: game.content.clone(), state: game.state().clone(), serial });

        let (writer, before, changes) = (SaveWriter(&game.content), game.state_before(), game.journal());
        let action = game.transcript.action.as_ref().filter(|_| game.dropped_action().is_none());
        let action = action.map(|action| writer.action(action));
        let (follows, stays) = (head.as_ref() == Some(&before), head.as_ref() == Some(game.state()));
        let entry = match action {
            _ if stays && (!follows || action.is_none() && changes.iter().all(Change::undoes)) => return,
            // The state before may be the middle of a cancelled action.
            None if !follows => Entry { state: Some(writer.state(game.state())), ..Entry::default() },
            _ => Entry {
                rules: self.recording().rules.were_corrected().then_some(Rules::PRESENT),
                state: (!follows).then(|| writer.state(&before)),
                answers: answers(game).filter(|_| action.is_some()).map(|(_, picks)| picks).collect(),
                action,
                changes: writer.delta(changes),
            },
        };
        let ReplayFile::Replay(_, recording) = &mut self.file;
        recording.actions.push(entry);
    }

    /// How many actions and edits it holds.
    pub fn len(&self) -> usize {
        self.recording().actions.len()
    }

    /// Whether it holds only its first state.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The [fingerprint](Content::fingerprint) of the content that it was recorded with.
    pub fn fingerprint(&self) -> u64 {
        self.recording().content.0
    }

    /// The names of the [mods](Content::mods) that it was recorded with, in order.
    pub fn mods(&self) -> &[String] {
        &self.recording().mods.0
    }

    /// Lets it be read without those mods, as with any changed content.
    pub fn give_up_mods(&mut self, names: &[impl AsRef<str>]) {
        let ReplayFile::Replay(_, recording) = &mut self.file;
        recording.mods.give_up(names);
    }

    pub(super) fn recording(&self) -> &Recording {
        let ReplayFile::Replay(_, recording) = &self.file;
        recording
    }
}

impl PartialEq for Replay {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file
    }
}
