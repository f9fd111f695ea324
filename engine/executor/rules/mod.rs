//! What happens in a card game. Each operation is one type, with its arguments, its stages and its windows.

mod ask;
mod counters;
mod damage;
mod deaths;
mod drain;
mod draw;
mod events;
mod gather;
mod heal;
mod immediate;
mod intents;
pub(crate) mod making;
pub(crate) mod moves;
mod opening;
mod play;
mod queue;
pub(crate) mod summon;
mod turns;

pub(super) use ask::{Ask, Roll};
pub(super) use counters::{Adjust, Gain};
pub(super) use damage::Damage;
pub(super) use deaths::{Deaths, check_deaths};
pub(super) use drain::Drain;
pub(super) use draw::Draw;
pub(super) use events::{Emit, Modify, Send};
pub(super) use gather::Gather;
pub(super) use heal::Heal;
pub(super) use immediate::Immediate;
pub(crate) use intents::pick_intent;
pub(super) use making::{Create, Transform};
pub(super) use moves::{Destroy, Move, SetDestination, Shuffle};
pub(crate) use opening::{Obstacle, Opening, Payment, Playing, Way};
pub(super) use play::{Granting, ParkedPlay, play};
pub(super) use queue::{QueuePlay, Queued, Settling};
pub(super) use summon::Summon;
pub(crate) use turns::Task;
