//! Drawing, moving and shuffling cards.

use cardscript::command::{ActsOn, Cx, Next, Op, Param, ParamKind, Sets, Spec, Wording};
use cardscript::{Position, Registry, ZoneId};

const PLACES: &[&str] = &["TOP", "BOTTOM", "RANDOM"];
const POSITIONS: [Position; 3] = [Position::Top, Position::Bottom, Position::Random];

pub(super) fn add(registry: Registry) -> Registry {
    let zone = Param::new("zone", ParamKind::Zone);
    let mover = |name| Spec::new(name).acts_on(ActsOn::Selection).places_cards().result("cards moved");
    registry
        .command(
            Spec::new("DRAW")
                .param(Param::amount("n"))
                .acts_on(ActsOn::Me)
                .sets(Sets::Drawn)
                .help("Draws one card at a time. An empty deck is refilled from the discard, and a full hand stops the rest.")
                .text("{who:draw} {n a card}")
                .result("cards drawn")
                .handler(|cx| Next::Last(Op::draw(cx.who(), cx.count(0)))),
        )
        .command(
            mover("MOVECARDTOZONE")
                .also("MOVE")
                .param(zone.clone())
                .param(Param::new("place", ParamKind::Keyword(PLACES)).optional())
                .param(Param::new("who", ParamKind::Entities).optional())
                .help("Moves each selected card within its owner's zones, or gives it to `who`.")
                .text_with(move_text)
                .handler(move_card),
        )
        .command(
            mover("ADD")
                .help("Short for `[MOVE: deck]`.")
                .text("Shuffle {selected} into {who's} deck")
                .handler(|cx| Next::Last(Op::move_card(cx.who(), ZoneId::DECK, Position::Usual, None))),
        )
        .command(
            Spec::new("SHUFFLE")
                .param(zone.optional())
                .acts_on(ActsOn::Me)
                .help("Shuffles a zone, or else the deck.")
                .text_with(|it| if it.has(0) { "Shuffle {who's} {zone}" } else { "Shuffle {who's} deck" })
                .handler(|cx| Next::Last(Op::shuffle(cx.who(), cx.zone(0).unwrap_or(ZoneId::DECK)))),
        )
        .command(
            Spec::new("REMOVE")
                .acts_on(ActsOn::Selection)
                .help("Takes the selected cards out of the game.")
                .text("Remove {selected} from the game")
                .result("cards removed")
                .handler(|cx| Next::Last(Op::destroy(cx.who()))),
        )
}

fn move_text(it: &Wording) -> &'static str {
    let is_plain = !it.has(2) && !it.has_new_cards();
    match (it.zone(0), it.keyword(1).map(|place| POSITIONS[place])) {
        (_, Some(Position::Top)) => "Put {selected} on top of {who's} {zone}",
        (_, Some(Position::Bottom)) => "Put {selected} at the bottom of {who's} {zone}",
        (_, Some(_)) | (Some(ZoneId::DECK), _) => "Shuffle {selected} into {who's} {zone}",
        (Some(ZoneId::DISCARD), _) if is_plain && it.selected_from() == Some(ZoneId::HAND) => {
            "Discard {selected briefly}"
        }
        (Some(ZoneId::DISCARD), _) if is_plain => "Discard {selected}",
        (Some(ZoneId::EXILE), _) if !it.has(2) => "Exile {selected}",
        _ if it.has_new_cards() => "Add {selected} to {who's} {zone}",
        _ => "Put {selected} into {who's} {zone}",
    }
}

fn move_card(cx: &mut Cx<'_>) -> Next {
    let first_living = || cx.things(2).iter().filter_map(|who| who.entity()).find(|&who| cx.state()[who].is_alive());
    let owner = match cx.has(2).then(first_living) {
        Some(None) => return Next::Done(0),
        named => named.flatten(),
    };
    let position = cx.keyword(1).map_or(Position::Usual, |place| POSITIONS[place]);
    Next::Last(Op::move_card(cx.who(), cx.zone(0), position, owner))
}
