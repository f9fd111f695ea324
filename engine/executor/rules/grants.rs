//! Runs the grants of a card that is being played.

use crate::engine::executor::machine::{Machine, Pausable, Run, Scene};
use crate::engine::model::{Content, ScriptRef};
use crate::engine::state::{Age, CardId, EntityId};

/// The grant that was running when the game paused, and its place among the card's.
#[derive(Clone, Debug)]
pub(crate) struct Granting {
    script: ScriptRef,
    place: u32,
}

/// Runs those of a card's first grants that it still has. Each is a run of its own, but shares the play's answers.
#[inline(never)]
pub(super) fn run_grants(
    m: &mut Machine,
    content: &Content,
    run: &mut Run,
    player: EntityId,
    card: CardId,
    count: u32,
    began: Age,
) -> Pausable {
    let (pack, mut parked) = (&*content.pack, m.is_resuming().then(|| m.unpark::<Granting>()));
    for place in parked.as_ref().map_or(0, |parked| parked.place)..count {
        let script = if let Some(parked) = parked.take() {
            parked.script
        } else {
            // Transforming takes a card's grants away, so any that it has then are newer than the play.
            let grants = if m.state()[card].face.age < began { m.state()[card].grants() } else { &[] };
            let Some(grant) = grants.get(place as usize).cloned() else { break };
            m.enter_instead(
                run,
                grant.script.borrowed(pack),
                Scene { x: run.scene.x, is_a_play: true, ..Scene::of(player, Some(card)) },
            );
            run.start_after(grant.node);
            m.observe(|observer, _| observer.begin_grant());
            m.step()?;
            grant.script
        };
        if let Err(pause) = m.run_script(content, &script.borrowed(pack), run) {
            m.note_pause(pack, pause, script.borrowed(pack), run);
            return m.park_for(pause, Granting { script, place });
        }
    }
    Ok(())
}
