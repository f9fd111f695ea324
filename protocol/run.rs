//! The requests that take a hero from game to game, and tell its cards apart.

use std::collections::BTreeSet;

use cardscript::CounterId;

use super::Reply;
use super::call::{Call, Handled, defined, entity};

pub(super) fn export(call: &mut Call<'_>, number: u32, counters: Option<Vec<String>>) -> Handled {
    let game = call.game()?;
    let mut exported = game.export(entity(game.state(), number)?)?;
    if let Some(counters) = counters {
        let kept = counters.iter().map(|id| defined(game.content(), "counter", id));
        let kept: BTreeSet<CounterId> = kept.collect::<Handled<_>>()?;
        exported = exported.keep_counters(|counter| kept.contains(&counter));
    }
    call.say(Reply::Exported(Box::new(exported.save())))
}

pub(super) fn keys(call: &mut Call<'_>) -> Handled {
    let game = call.game()?;
    let keys = game.view_places().into_iter().filter_map(|(card, place)| Some((place, game.key(card)?)));
    call.say(Reply::Keys(keys.collect()))
}

pub(super) fn find(call: &mut Call<'_>, owner: u32, key: String) -> Handled {
    let game = call.game()?;
    let wanted = game.card_with_key(entity(game.state(), owner)?, &key);
    let found = wanted.and_then(|wanted| game.view_places().into_iter().find(|(card, _)| *card == wanted));
    call.say(Reply::Found(found.map(|(_, place)| place)))
}
