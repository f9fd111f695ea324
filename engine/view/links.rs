//! Links, as one viewer sees them. Not even the count of their hidden members is told, or a card could be followed.

use serde::{Deserialize, Serialize};

use super::Place;
use super::sight::Sight;
use crate::engine::state::Thing;

/// A link: its holder, its id, and those of its members that the viewer can see, in their order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(title = "Link(holder, link, members)"))]
pub struct Link(pub Member, pub String, pub Vec<Member>);

/// The holder or a member of a [`Link`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Member {
    /// An entity.
    #[cfg_attr(feature = "schema", schemars(title = "Entity(number)"))]
    Entity(u32),
    /// The card at that place.
    #[cfg_attr(feature = "schema", schemars(title = "Card(place)"))]
    Card(Place),
}

impl Sight<'_> {
    pub fn links(self) -> Vec<Link> {
        let mut place = self.places();
        let mut seen = |thing| match thing {
            Thing::Entity(entity) => Some(Member::Entity(entity.0)),
            Thing::Card(card) => self.sees_card(card).then(|| place(card))?.map(Member::Card),
        };
        let links = self.state.facts.links().into_iter().filter_map(|(holder, link)| {
            let (from, members) = (seen(holder)?, self.state.linked(holder, link));
            let members: Vec<_> = members.into_iter().filter_map(&mut seen).collect();
            (!members.is_empty()).then(|| Link(from, self.id(link), members))
        });
        let mut links: Vec<_> = links.collect();
        links.sort_unstable();
        links
    }
}
