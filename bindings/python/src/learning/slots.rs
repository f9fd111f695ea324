//! A fixed place for each entity, counted from the side of the player who looks.

use cardscript::GameState;
use cardscript::view::View;

/// Each side has the same number of slots: first its own members, and then room for those that come and go.
/// The table has the last slot.
pub struct Slots {
    /// Each side's starting members that are no minions. They keep their slots, also when they are dead.
    members: Vec<Vec<u32>>,
    table: Option<u32>,
    fixed: usize,
    room: usize,
}

impl Slots {
    pub fn new(start: &GameState, room: usize) -> Self {
        let of_side = |side| start.entities().filter(move |(_, it)| it.side() == side && !it.is_minion());
        let sides = 1..=start.entities().map(|(_, it)| it.side()).max().unwrap_or(1);
        let members: Vec<Vec<_>> = sides.map(|side| of_side(side).map(|it| it.0.number() as u32).collect()).collect();
        let fixed = members.iter().map(Vec::len).max().unwrap_or(0);
        Self { members, table: start.table().map(|table| table.number() as u32), fixed, room }
    }

    /// Each slot's name, and whether its entity may have zones of its own.
    pub fn names(&self) -> impl Iterator<Item = (String, bool)> {
        let Self { fixed, room, .. } = *self;
        let of_side = move |side| (0..fixed + room).map(move |at| (format!("side{side}.{at}"), at < fixed));
        (0..self.members.len()).flat_map(of_side).chain(self.table.map(|_| ("table".to_owned(), true)))
    }

    /// The entity in each slot, for a viewer of that side. The living who find no room have no slot.
    pub fn fill(&self, view: &View, own_side: u32) -> Vec<Option<u32>> {
        let mut slots = Vec::new();
        for at in (0..self.members.len()).map(|after| (own_side as usize - 1 + after) % self.members.len()) {
            let (side, start) = (at as u32 + 1, slots.len());
            slots.extend(self.members[at].iter().copied().map(Some));
            slots.resize(start + self.fixed, None);
            let living = (0..).zip(&view.entities).filter(|(_, it)| it.side == side && !it.dead && !it.minion);
            let joined = living.map(|(number, _)| number).filter(|number| !self.members[at].contains(number));
            slots.extend(joined.chain(view.row(side)).map(Some));
            slots.resize(start + self.fixed + self.room, None);
        }
        slots.extend(self.table.map(Some));
        slots
    }
}
