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
                .text_with(move_text)
                .does(Basic::Move),
        )
        .command(
            mover("ADD")
                .help("Short for `[MOVE: deck]`.")
                .text("Shuffle {selected} into {who's} deck")
                .does(Basic::Move),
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
    match (it.zone(0), Position::of_keyword(it.keyword(1))) {
        (_, Position::Top) => "Put {selected} on top of {who's} {zone}",
        (_, Position::Bottom) => "Put {selected} at the bottom of {who's} {zone}",
        (_, Position::Random) | (Some(ZoneId::DECK), _) => "Shuffle {selected} into {who's} {zone}",
        (Some(ZoneId::DISCARD), _) if is_plain && it.selected_from() == Some(ZoneId::HAND) => {
            "Discard {selected briefly}"
        }
        (Some(ZoneId::DISCARD), _) if is_plain => "Discard {selected}",
        (Some(ZoneId::EXILE), _) if !it.has(2) => "Exile {selected}",
        _ if it.has_new_cards() => "Add {selected} to {who's} {zone}",
        _ => "Put {selected} into {who's} {zone}",
    }
}
