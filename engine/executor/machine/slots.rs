//! What a run keeps in its slots besides LET values: the members of a selector, and its UNTILs.
//!
//! A slot is a number, so a DELAY and `Pay` hand all of these on as they do a LET value.

use std::collections::BTreeSet;

use super::{Group, Machine, Pausable, Run, Scene};
use crate::engine::base::Fraction;
use crate::engine::executor::rules::Loan;
use crate::engine::language::Selector;
use crate::engine::model::{Call, Content, Pack, Until};
use crate::engine::state::{EntityId, Fact, Thing};

impl Machine {
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn slot(&self, scene: &Scene, slot: u32) -> Fraction {
        self.stacks.numbers[(scene.lets + slot) as usize]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn set_slot(&mut self, scene: &Scene, slot: u32, value: Fraction) {
        self.stacks.numbers[(scene.lets + slot) as usize] = value;
    }

    /// The slot says where they start in the machine's list of members, and below that how many they are.
    pub(super) fn set_named(&mut self, scene: &Scene, slot: u32, members: &[Thing]) {
        let start = self.stacks.members.len() as i64;
        self.stacks.members.extend_from_slice(members);
        self.add_work(members.len());
        self.set_slot(scene, slot, Fraction::saturating(start << 32 | members.len() as i64));
    }

    pub(crate) fn named(&self, scene: &Scene, slot: u32) -> &[Thing] {
        let both = self.slot(scene, slot).parts().0;
        &self.stacks.members[(both >> 32) as usize..][..both as u32 as usize]
    }

    #[inline(never)]
    pub(super) fn name_members(
        &mut self,
        content: &Content,
        run: &mut Run,
        slot: u32,
        selector: &Selector,
    ) -> Pausable {
        let members = self.select(content, run, selector)?;
        self.step()?;
        let listed = self.members(&members).to_vec();
        self.set_named(&run.scene, slot, &listed);
        self.note_token(&content.pack, run, members, None);
        Ok(())
    }

    /// Those of the selection `before` a statement that it no longer has.
    #[cold]
    pub(super) fn name_unpicked(&mut self, run: &Run, slot: u32, before: Group) {
        let mut seen: BTreeSet<_> = self.members(&run.scene.selection).iter().copied().collect();
        let left =
            self.members(&before).iter().copied().filter(|&card| self.state().is_present(card) && seen.insert(card));
        let left: Vec<_> = left.collect();
        self.set_named(&run.scene, slot, &left);
    }

    #[inline(never)]
    pub(super) fn begin_until(&mut self, pack: &Pack, run: &mut Run, slot: u32) -> Pausable {
        self.step()?;
        self.note_token(pack, run, Group::NOBODY, None);
        let number = self.ledger.add_to_fact(pack, &run.agent.cause, Fact::Untils, 1);
        self.set_slot(&run.scene, slot, Fraction::saturating(run.scene.me.0.into()));
        self.set_slot(&run.scene, slot + 1, Fraction::saturating(number));

        Ok(())
    }

    pub(crate) fn loan(&self, run: &Run, call: &Call) -> Option<Loan> {
        self.loan_of(run, call.until?)
    }

    /// A DELAY's slots may have been read from a save.
    pub(super) fn loan_of(&self, run: &Run, Until { window, slot }: Until) -> Option<Loan> {
        let [waiter, until] = [slot, slot + 1].map(|slot| self.slot(&run.scene, slot).parts().0 as u32);
        Some(Loan { waiter: EntityId(waiter), window, until }).filter(|it| self.state().has(it.waiter.into()))
    }
}
