//! A whole view, and the delta that keeps one up to date.

use std::collections::BTreeSet;

use super::live::Live;
use super::paint::Printer;
use super::redraw::Pending;
use super::sight::Sight;
use super::size::{self, of_holder};
use super::{Delta, Glossary, Redraw, Signals, View, Viewer};
use crate::engine::base::{IntoMap, ZoneId, limits};
use crate::engine::game::Game;
use crate::engine::state::EntityId;
use crate::engine::text::InLanguage;

impl Game {
    /// The game as a player or the host sees it, with all that it takes to draw it.
    ///
    /// From the first look at a game on, it keeps its cards' [handles](super::Card::handle), and saves them.
    pub fn view(&self, viewer: impl Into<Viewer>) -> View {
        self.in_english().view(viewer)
    }

    /// Only what is stored: no names, texts, costs, modified values or handles. It is much quicker than [`Game::view`].
    pub fn bare_view(&self, viewer: impl Into<Viewer>) -> View {
        Sight::of(self, viewer.into()).view()
    }

    /// What turns the view before [`Game::changes`] into the view now: [`Game::view_changes`], and then the
    /// [redraws](Game::redraw). It takes about as long as two views.
    pub fn view_delta(&self, viewer: impl Into<Viewer>) -> Delta {
        self.in_english().view_delta(viewer)
    }

    /// The redraws that a view lacks, once it has had the changes. To step through a long action quickly, send
    /// [`Game::view_changes`] for each step, apply them to a view of your own, and send this for that at the end.
    pub fn redraw(&self, viewer: impl Into<Viewer>, view: &View) -> Delta {
        self.in_english().redraw(viewer, view)
    }

    /// Roughly the [bytes](super::Delta::bytes) that [`Game::view`] would take, for a host that must bound them.
    pub fn view_bytes(&self, viewer: impl Into<Viewer>) -> usize {
        let (printer, state) = (Printer::new(self.in_english()), self.state());
        let sight = printer.sight(viewer.into());
        let of_entity = |(id, _): (EntityId, _)| {
            sight.entity(id);
            let listed = state.zones(id).flat_map(|(zone, _)| sight.listed(id, zone));
            listed.take_while(|_| !printer.is_spent()).for_each(|card| _ = sight.shown(card));
            let ids = sight.counters_seen(id.into()).map(|(counter, _)| self.content().about(counter).id());
            let piles = state.zones(id).map(|(zone, _)| sight.bytes_of_pile(id, zone));
            of_holder(ids, None) + size::of_intent_of(self, id) + piles.sum::<usize>()
        };
        let stored = state.entities().map(of_entity).sum::<usize>() + size::of_links(&sight.links());
        stored + sight.data().bytes() + printer.spent() + size::of_glossary_of(self.content())
    }
}

impl InLanguage<'_, Game> {
    /// See [`Game::view`].
    pub fn view(self, viewer: impl Into<Viewer>) -> View {
        self.whole_view(viewer.into(), false)
    }

    /// See [`Game::view_delta`]. The view that it is for must be in the same language.
    pub fn view_delta(self, viewer: impl Into<Viewer>) -> Delta {
        let viewer = viewer.into();
        let mut delta = self.view_changes(viewer);
        if self.of.changes().is_empty() || delta.is_skipped() {
            return delta;
        }
        let (view, now) = (self.view_at(viewer, true), self.view_at(viewer, false));
        let mut gone: BTreeSet<_> = view.cards().map(|(handle, _)| handle).collect();
        now.cards().for_each(|(handle, _)| _ = gone.remove(&handle));
        if let Ok(view) = view.applied(&delta) {
            let mut redraws = Pending::between(&view, &now);
            redraws.lose(&gone);
            delta.end_with(redraws);
        }
        if delta.bytes() <= limits::VIEW_BYTES {
            return delta;
        }
        let mut signals = Signals::within(limits::VIEW_BYTES);
        signals.add(&delta);
        Delta::skipping(signals)
    }

    /// See [`Game::redraw`]. A view that is in another language comes to be in this one.
    pub fn redraw(self, viewer: impl Into<Viewer>, view: &View) -> Delta {
        let (viewer, mut delta) = (viewer.into(), Delta::default());
        let mut redraws = Pending::between(view, &self.view_at(viewer, false));
        if view.glossary.language != self.catalogue.tag.to_string() {
            redraws.compare(&view.glossary, &Glossary::of(self.content(), viewer), Redraw::Glossary);
        }
        delta.end_with(redraws);
        delta
    }

    /// Now, or before the latest changes.
    pub(super) fn whole_view(self, viewer: Viewer, is_before: bool) -> View {
        View { glossary: Glossary::of(self.content(), viewer), ..self.view_at(viewer, is_before) }
    }

    /// Without the glossary, which no change changes.
    fn view_at(self, viewer: Viewer, is_before: bool) -> View {
        let (game, printer) = (self.of.at_rest(is_before), Printer::new(self));
        let live = Live::new(&printer, &game, viewer);
        let sight = live.sight(viewer);
        if is_before { Sight { at: self.of.first_change(), ..sight }.view() } else { sight.view() }
    }
}

impl Sight<'_> {
    fn view(self) -> View {
        let state = self.state;
        let zones = self.content.pack.zones.iter().map(|(zone, _)| zone).filter(|&it| self.shows_stock(it));
        let stocked = zones
            .map(|zone| (self.id(zone), state.facts.stocked(zone).map(|kind| self.id(kind)).collect::<BTreeSet<_>>()));
        // What matters most is painted first, in case the bytes or the work run out.
        let piles = |holder, are_hands| {
            let zones = state.zones(holder).filter(move |(zone, _)| (*zone == ZoneId::HAND) == are_hands);
            zones.map(move |(zone, _)| (self.id(zone), self.pile(holder, zone)))
        };
        let hands: Vec<_> = state.entities().map(|(id, _)| piles(id, true).next()).collect();
        let mut entities: Vec<_> = state.entities().map(|(id, _)| self.entity(id)).collect();
        for (((id, _), entity), hand) in state.entities().zip(&mut entities).zip(hands) {
            entity.zones = hand.into_iter().chain(piles(id, false)).into_map();
        }
        View {
            round: state.turn.round,
            turn: state.turn.entity.map(|entity| entity.0),
            outcome: state.outcome,
            entities,
            reversed: state.is_reversed(),
            extra_turns: self.extra_turns(),
            next: self.next(),
            links: self.links(),
            stocked: stocked.filter(|(_, kinds)| !kinds.is_empty()).into_map(),
            fallen: state.fallen().into_iter().map(|entity| entity.0).collect(),
            glossary: Glossary::default(),
            data: self.data(),
        }
    }
}
