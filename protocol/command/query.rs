//! What a host's handler reads of the game.

use cardscript::command::Cx;
use cardscript::state::Data;
use cardscript::{CounterId, EntityId, LinkId};
use serde::{Deserialize, Serialize};

use super::{Thing, things};
use crate::protocol::call::{Handled, defined};
use crate::protocol::failure::Fault;
use crate::protocol::{Dialect, Failure, Response};

/// A row is a query's values, then the kind of reading that it gives, and how that is read.
macro_rules! queries {
    (|$cx:ident| $(
        $(#[$doc:meta])*
        $name:ident $(($($value:ident: $type:ty),*))? gives $reading:ident => $read:expr;
    )*) => {
        /// What a handler asks about the game. It sees everything, as the host does.
        #[derive(Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub(crate) enum Query {$(
            $(#[$doc])*
            #[cfg_attr(feature = "schema", schemars(
                title = stringify!($name $(($($value),*))?),
                extend("gives" = stringify!($reading)),
            ))]
            $name $(($($type),*))?,
        )*}

        fn read($cx: &Cx<'_>, query: Query) -> Handled<Reading> {
            Ok(match query {
                $(Query::$name $(($($value),*))? => Reading::$reading($read),)*
            })
        }
    };
}

queries! { |cx|
    /// Reads a counter as scripts do, with its modifiers.
    Counter(holder: Thing, counter: String) gives Number =>
        cx.read(holder, defined::<CounterId>(cx.content(), "counter", &counter)?);
    /// Lists the cards in an entity's zone, top first.
    Zone(owner: Thing, zone: String) gives Things =>
        things(cx.state().zone(entity(cx, owner)?, defined(cx.content(), "zone", &zone)?));
    /// Lists the members of a link.
    Linked(holder: Thing, link: String) gives Things =>
        things(&cx.state().linked(holder, defined::<LinkId>(cx.content(), "link", &link)?));
    /// Lists every entity, living or dead, in the order they entered.
    Entities gives Things => things(&Vec::from_iter(cx.state().entities().map(|(entity, _)| entity)));
    /// Lists what this statement's operations have made, drawn or picked so far.
    Gathered gives Things => things(cx.gathered());
    /// Tells what an entity or a card is.
    About(thing: Thing) gives About => About::of(cx, thing)?;
    /// Gives the number of the round.
    Round gives Number => cx.state().turn().round.try_into().unwrap_or(i32::MAX);
    /// Gives what is at a path in the game's own data. Previews and bots find nothing in a part that is not open.
    Data(path: Vec<Data>) gives Data => cx.data(path).clone();
}

/// The answer to a query.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Reading {
    /// A whole number.
    Number(i32),
    /// Entities or cards.
    Things(Vec<Thing>),
    /// One of those.
    About(About),
    /// A part of the game's own data.
    Data(Data),
    /// Why there is no answer.
    Failed(Failure),
}

/// An entity or a card.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct About {
    /// The id of its definition.
    kind: String,
    /// Its definition's tags.
    tags: Vec<String>,
    /// The entity itself, or the card's owner. The next four are about that entity.
    owner: Thing,
    /// Its side, from 1. The table has 0.
    side: u32,
    /// Whether it has not died.
    alive: bool,
    /// Whether the host drives it.
    player: bool,
    /// Whether it is a minion.
    minion: bool,
    /// A card's zone, if it is in one.
    zone: Option<String>,
}

impl About {
    fn of(cx: &Cx<'_>, thing: Thing) -> Handled<Self> {
        let (content, state) = (cx.content(), cx.state());
        let card = cardscript::Thing::from(thing).card().and_then(|card| state.card(card));
        let owner = card.map_or_else(|| entity(cx, thing), |card| Ok(card.owner()))?;
        let it = &state[owner];
        let about = card.map_or(content.about(it.kind()), |card| content.about(card.kind()));
        Ok(Self {
            kind: about.id().to_owned(),
            tags: about.tags().iter().map(|&tag| content.about(tag).id().to_owned()).collect(),
            owner: cardscript::Thing::from(owner).into(),
            side: it.side(),
            alive: it.is_alive(),
            player: it.is_player(),
            minion: it.is_minion(),
            zone: card.and_then(|card| card.zone()).map(|zone| content.about(zone).id().to_owned()),
        })
    }
}

fn entity(cx: &Cx<'_>, thing: Thing) -> Handled<EntityId> {
    let found = thing.entity()?;
    cx.state()
        .entity(found)
        .map(|_| found)
        .ok_or_else(|| Fault::invalid(format!("there is no entity {}", found.number())))
}

pub(super) fn respond(dialect: Dialect, cx: &Cx<'_>, query: &[u8]) -> Response {
    let text = || Ok(dialect.write(&read(cx, dialect.read(query)?)?)?);
    text().map(|text| Response { text, code: None }).unwrap_or_else(|fault: Fault| {
        let failure = fault.worded(None);
        Response { code: Some(failure.code), text: dialect.write(&Reading::Failed(failure)).unwrap_or_default() }
    })
}
