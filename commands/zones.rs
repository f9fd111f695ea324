//! Drawing, moving and shuffling cards.

use cardscript::command::{ActsOn, Basic, Next, Op, Param, ParamKind, Sets, Spec, Wording};
use cardscript::{Position, Registry, ZoneId};

pub(super) fn add(registry: Registry) -> Registry {
    let zone = Param::new("zone", ParamKind::Zone);
    let mover = |name| Spec::new(name).acts_on(ActsOn::Selection).places_cards().result("cards moved");
    registry
        .command(
            Spec::new("DRAW")
                .param(Param::amount("n"))
                .acts_on(ActsOn::Me)
                .sets(Sets::Drawn)
                .help(
                    "Draws one card at a time. An empty deck is refilled from the discard, \
                     and a full hand stops the rest.",
                )
                .text("{who:draw} {n a card}")
                .result("cards drawn")
                .does(Basic::Draw),
        )
        .command(
            mover("MOVECARDTOZONE")
                .also("MOVE")
                .param(zone.clone())
                .param(Param::new("place", ParamKind::Keyword(Position::KEYWORDS)).optional())
                .param(Param::new("who", ParamKind::Entities).optional())
                .help("Moves each selected card within its owner's zones, or gives it to `who`.")
                .text_if("top", |it| place(it) == Position::Top, "Put {selected} on top of {who's} {zone}")
                .text_if("bottom", |it| place(it) == Position::Bottom, "Put {selected} at the bottom of {who's} {zone}")
                .text_if("shuffle", is_shuffled_in, "Shuffle {selected} into {who's} {zone}")
                .text_if("from-hand", is_discarded_from_hand, "Discard {selected briefly}")
                .text_if("discard", is_discarded, "Discard {selected}")
                .text_if("exile", |it| it.zone(0) == Some(ZoneId::EXILE) && !it.has(2), "Exile {selected}")
                .text_if("new", Wording::has_new_cards, "Add {selected} to {who's} {zone}")
                .text("Put {selected} into {who's} {zone}")
                .does(Basic::Move),
        )
        .command(
            mover("ADD")
                .help("Short for `[MOVE: deck]`.")
                .text("Shuffle {selected} into {who's} {deck}")
                .does(Basic::Move),
        )
        .command(
            Spec::new("SHUFFLE")
                .param(zone.optional())
                .acts_on(ActsOn::Me)
                .help("Shuffles a zone, or else the deck.")
                .text_if("zone", |it| it.has(0), "Shuffle {who's} {zone}")
                .text("Shuffle {who's} {deck}")
                .handler(|cx| Next::Last(Op::shuffle(cx.who(), cx.zone(0).unwrap_or(ZoneId::DECK)))),
        )
        .command(
            Spec::new("REVEAL")
                .param(Param::new("who", ParamKind::Entities).optional())
                .acts_on(ActsOn::Selection)
                .help("Shows the selected cards to everyone, or only to `who`. They do not move.")
                .text_if("self", |it| it.is_me(0), "{who:look} at {selected}")
                .text("Reveal {selected} {to who}")
                .result("cards shown")
                .handler(|cx| match cx.things(0).get(cx.stage() as usize) {
                    None if !cx.has(0) => Next::Last(Op::reveal(cx.who(), None)),
                    None => Next::Done(cx.last()),
                    Some(viewer) => Next::Call(Op::reveal(cx.who(), viewer.entity())),
                }),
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

fn place(it: &Wording) -> Position {
    Position::of_keyword(it.keyword(1))
}

fn is_shuffled_in(it: &Wording) -> bool {
    place(it) == Position::Random || it.zone(0) == Some(ZoneId::DECK)
}

fn is_discarded(it: &Wording) -> bool {
    it.zone(0) == Some(ZoneId::DISCARD) && !it.has(2) && !it.has_new_cards()
}

fn is_discarded_from_hand(it: &Wording) -> bool {
    is_discarded(it) && it.selected_from() == Some(ZoneId::HAND)
}
