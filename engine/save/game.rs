//! A game saved at any step, and opened again.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::action::{StoredAction, answers};
use super::error::{At, LoadError, ensure};
use super::handles::Handles;
use super::header::{Fingerprint, Mods, Rules, ValueNames, Version};
use super::memory::Memory;
use super::reader::SaveReader;
use super::restore::Purpose;
use super::stored::{State, records};
use super::writer::SaveWriter;
use crate::engine::executor::{Choice, Limit};
use crate::engine::game::{Action, Game};
use crate::engine::model::Content;
use crate::engine::state::{GameState, GameStateDelta, Ledger};

/// A game as data, to store with [`formats::save`](crate::formats::save) or inside a serde type of your own.
///
/// ```
/// use cardscript::formats::{self, Format};
/// use cardscript::save::{Opened, Save};
/// use cardscript::{Action, Content, Game, Setup};
///
/// let content = Content::builder().load_text("Entity(hero, {Player, Health: 9}); Encounter(camp, {Sides: hero})")?;
/// let mut game = Game::new(&content, Setup::encounter("camp"), 7)?;
/// game.act(Action::Start)?;
///
/// let bytes = formats::to_bytes(Format::Bits, &game.save())?;
/// let (loaded, opened) = Game::load(&content, &formats::from_bytes::<Save>(Format::Bits, &bytes)?)?;
/// assert_eq!((loaded.state(), opened), (game.state(), Opened::Exactly));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Save(SaveFile);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum SaveFile {
    Save(Version, Box<Saved>),
}

records! {
    Saved {
        content: Fingerprint,
        #[serde(default, skip_serializing_if = "crate::engine::language::schema::is_default")]
        mods: Mods,
        #[serde(default, skip_serializing_if = "crate::engine::language::schema::is_default")]
        values: ValueNames,
        /// Between actions, or at the start of the one under way.
        state: State;
        memory: Option<Memory>,
        under_way: Option<UnderWay>,
        /// Where it was saved, if anyone had looked at the game.
        handles: Option<Handles>,
    }
    /// What the host has done to an action. Doing it again gives the same game, so the executor's frames are not
    /// stored.
    UnderWay {
        action: StoredAction,
        #[serde(default)]
        rules: Rules,
        /// What doing it again must lead to.
        reached: State;
        answers: Vec<Answer>,
        /// Since the start or the latest answer.
        steps: u32,
        asks: bool,
        /// At the open question, the host went from stepping to resolving, or the reverse.
        switched: bool,
    }
    Answer {
        picks: Vec<Choice>;
        /// Before the question.
        steps: u32,
    }
}

/// Where [`Game::load`] opened a save. It prints as a line for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opened {
    /// Just where it was saved, with the same content.
    Exactly,
    /// Where it was saved, between actions, with content that has changed since.
    WithChangedContent,
    /// At the start of the action that was under way, because the content has changed or the action now goes another
    /// way.
    AtActionStart,
    /// At the start of the action that was under way, because a rule of the engine's that has been corrected since
    /// makes it go another way.
    WithCorrectedRules,
}

impl fmt::Display for Opened {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exactly => "the game is just as it was saved",
            Self::WithChangedContent => "the content has changed since the game was saved",
            Self::AtActionStart => {
                "the content or its commands have changed since the game was saved, so it opens before its last action"
            }
            Self::WithCorrectedRules => {
                "the rules were corrected since the game was saved, so it opens before its last action"
            }
        })
    }
}

impl Save {
    /// The [fingerprint](Content::fingerprint) of the content that it was made with.
    pub fn fingerprint(&self) -> u64 {
        let SaveFile::Save(_, saved) = &self.0;
        saved.content.0
    }

    /// The names of the [mods](Content::mods) that it was made with, in order.
    pub fn mods(&self) -> &[String] {
        let SaveFile::Save(_, saved) = &self.0;
        &saved.mods.0
    }

    /// Lets it open without those mods, as with any changed content.
    pub fn give_up_mods(&mut self, names: &[impl AsRef<str>]) {
        let SaveFile::Save(_, saved) = &mut self.0;
        saved.mods.give_up(names);
    }
}

impl Game {
    /// The game as data, between actions or at any step or question. Its undo history is not saved.
    pub fn save(&self) -> Save {
        let writer = SaveWriter(&self.content);
        let under_way = self.transcript.action.as_ref().filter(|_| self.is_busy()).map(|action| UnderWay {
            action: writer.action(action),
            rules: Rules::PRESENT,
            reached: writer.state_without_past(self.state()),
            answers: answers(self).map(|(steps, picks)| Answer { picks, steps }).collect(),
            steps: self.transcript.steps,
            asks: self.question().is_some(),
            switched: self.question().is_some() && self.machine.is_stepping() != self.transcript.asked_in_step,
        });
        let state = if self.is_busy() { writer.state(&self.state_before()) } else { writer.state(self.state()) };
        let memory = if self.is_busy() { self.machine.ledger.memory_before() } else { self.machine.ledger.memory() };
        let (content, memory) = (Fingerprint(self.content.fingerprint()), memory.as_ref().map(|it| writer.memory(it)));
        let (mods, handles) = (Mods::of(&self.content), self.kept_handles().map(Handles::from));
        let values = ValueNames::of(&self.content);
        Save(SaveFile::Save(Version, Box::new(Saved { content, mods, values, state, memory, under_way, handles })))
    }

    /// Opens a save, and says where. If that is before the action that was under way, see [`Game::dropped_action`].
    ///
    /// # Errors
    /// If the content lacks one of its mods, or has lost an id of something that is still in the game, or the save
    /// holds what no game could.
    pub fn load(content: &Content, save: &Save) -> Result<(Self, Opened), LoadError> {
        let SaveFile::Save(_, saved) = &save.0;
        let mut reader = SaveReader::of_file(content, saved.content, &saved.mods)?.with_values(&saved.values);
        let state = reader.state(&saved.state, Purpose::Play).at("State")?;
        let memory = saved.memory.as_ref().and_then(|memory| reader.memory(memory, &state));
        let mut game = Self::of(content, Ledger::new(&content.pack, state, memory));
        ensure(!game.machine.ledger.listeners().are_too_many(), Limit::Listeners).at("State")?;
        let (mut game, opened) = match (&saved.under_way, reader.same_content) {
            (None, true) => (game, Opened::Exactly),
            (None, false) => (game, Opened::WithChangedContent),
            (Some(under_way), true) if let Some(resumed) = game.clone().resume(&mut reader, under_way) => {
                (resumed, Opened::Exactly)
            }
            (Some(under_way), same_content) => {
                game.transcript.action = reader.action(&under_way.action).ok();
                let is_corrected = same_content && under_way.rules.were_corrected();
                (game, if is_corrected { Opened::WithCorrectedRules } else { Opened::AtActionStart })
            }
        };
        if let (Some(handles), Opened::Exactly | Opened::WithChangedContent) = (&saved.handles, opened) {
            game.keep_handles(handles.into());
        }
        Ok((game, opened))
    }

    /// The action that was under way in a save that opened [before it](Opened::AtActionStart), to [begin](Game::begin)
    /// again. It is there until the next action or edit, unless it names what the content has lost.
    pub fn dropped_action(&self) -> Option<Action> {
        self.transcript.action.clone().filter(|_| self.transcript.serial == 0 && !self.is_busy())
    }

    fn resume(mut self, reader: &mut SaveReader, under_way: &UnderWay) -> Option<Self> {
        self.begin(reader.action(&under_way.action).ok()?).ok()?;
        for answer in &under_way.answers {
            self.retrace(answer.steps, true)?;
            self.answer(&answer.picks).ok()?;
        }
        self.retrace(under_way.steps, under_way.asks)?;
        self.machine.set_stepping(self.machine.is_stepping() != under_way.switched);
        let stands_there = self.is_busy() && self.question().is_some() == under_way.asks;
        (stands_there && *self.state() == reader.state(&under_way.reached, Purpose::Watch).ok()?).then_some(self)
    }

    /// The state before the latest action or edit.
    pub(super) fn state_before(&self) -> GameState {
        let mut state = self.state().clone();
        let reverted = GameStateDelta(self.journal().to_vec()).revert(&mut state);
        debug_assert!(reverted.is_ok(), "the journal led to the state");
        state
    }
}
