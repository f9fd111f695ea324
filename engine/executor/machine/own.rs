//! Works out a game's own values, selectors and requirements.

use smallvec::SmallVec;

use super::selector::Members;
use super::{Eval, Scene};
use crate::engine::base::{CommandId, Fraction, SelectorId, ValueId};
use crate::engine::executor::command::{CommandError, Reading, Worked, guarded, sound_members};
use crate::engine::language::{BoundCommand, Given, Handler, Meaning, Selector};
use crate::engine::state::{Audience, Thing};

impl Eval<'_> {
    #[inline(never)]
    pub(super) fn game_value(&mut self, scene: &Scene, value: ValueId, arguments: &[Given]) -> Fraction {
        let word = &self.pack().registry.values[value].word;
        self.call_own(scene, &word.name, &word.read, arguments)
    }

    #[inline(never)]
    pub(super) fn game_requirement(&mut self, scene: &Scene, command: CommandId, arguments: &[Given]) -> Fraction {
        let BoundCommand { spec, meaning } = &self.pack().registry.commands[command];
        let Meaning::Requirement(holds) = meaning else { return Fraction::ZERO };
        self.call_own(scene, spec.name(), holds, arguments)
    }

    #[inline(never)]
    pub(super) fn game_selector(&mut self, scene: &Scene, selector: SelectorId, arguments: &[Given]) -> Members {
        let it = &self.pack().registry.selectors[selector];
        let found: Vec<Thing> = self.call_own(scene, it.name(), &it.word.read, arguments);
        // It may well have looked at everyone.
        self.add_work(found.len() + self.state().entities.len());
        let mut members = sound_members(self.state(), &found, it.sort, it.dead_too);
        members.truncate(if it.is_single { 1 } else { usize::MAX });
        // It may have picked a hidden card for what that is.
        members.iter().for_each(|&member| self.note_read(member));
        members.into()
    }

    fn call_own<T: Default + 'static>(&mut self, scene: &Scene, name: &str, read: &Handler, given: &[Given]) -> T {
        self.add_work(given.len());
        let mut arguments = SmallVec::<[_; 4]>::new();
        for argument in given {
            arguments.push(match argument {
                Given::Amount(amount) => Worked::Amount(self.value(scene, amount)),
                Given::Members(members) => Worked::Members(self.members_to_read(scene, members)),
                Given::Name(name) => Worked::Name(name),
            });
        }
        if self.is_within_limits() { self.call_with(scene, name, read, &arguments) } else { T::default() }
    }

    #[inline(never)]
    fn members_to_read(&mut self, scene: &Scene, members: &Selector) -> Vec<Thing> {
        self.members(scene, members).into_iter().inspect(|&member| self.note_read(member)).collect()
    }

    #[inline(never)]
    fn call_with<T: Default + 'static>(&mut self, scene: &Scene, name: &str, read: &Handler, all: &[Worked<'_>]) -> T {
        self.note_state();
        self.vary();
        let (content, state, is_secret) = (self.content, self.state(), false.into());
        let reading = Reading { content, state, me: scene.me, arguments: all, is_secret };
        let value = guarded(|| name, || (0..all.len()).map(|at| reading.argument(at)).collect(), || reading.call(read));
        if reading.is_secret.get() {
            self.note_known_to(Audience::Nobody);
        }
        value.unwrap_or_else(|error| {
            // With no step left, everything else stops too.
            (self.extras().failure, self.steps) = (Some(error), -1);
            T::default()
        })
    }

    /// What a game's own Rust has failed with, if that is why it has no step left.
    pub(crate) fn failure(&self) -> Option<CommandError> {
        self.extras.as_ref()?.failure.clone()
    }
}
