//! Asks the players for their responses to an event, and plays those at once.

use super::ask::first_of_each_pile;
use super::{Opening, Payment, Playing, Use, Way, each_use, play};
use crate::engine::base::{HookId, ScriptId, ZoneId};
use crate::engine::executor::machine::{Agent, Choice, Eval, Event, Machine, Pausable, QuestionKind, Shape, Subject};
use crate::engine::language::{Of, Topic};
use crate::engine::model::{Ability, Content, Origin, Pack};
use crate::engine::state::{Audience, CardId, Cause, ChangeKind, EntityId, Listener, Secrets};

#[derive(Clone, Debug)]
pub(crate) struct Responses {
    /// Those who have yet to pass, the next last.
    players: Vec<EntityId>,
    shown: Vec<CardId>,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    Look,
    Ask(Vec<Offer>),
    Show(Listener),
    Play(Opening, Payment),
}

#[derive(Clone, Debug)]
struct Offer {
    opening: Opening,
    hook: HookId,
    /// One that is shown has none.
    payment: Option<Payment>,
}

impl Responses {
    /// Unless no response of the pack is for that window.
    pub fn to(m: &mut Machine, pack: &Pack, event: &Event) -> Option<Self> {
        m.add_work(pack.responses.len() / 8 + m.state().entities.len());
        pack.responses.iter().any(|(window, _)| *window == event.window).then(|| {
            let mut players: Vec<_> = m.state().players_from(m.state().turn.entity, false).collect();
            players.reverse();
            Self { players, shown: Vec::new(), stage: Stage::Look }
        })
    }

    pub fn advance(&mut self, m: &mut Machine, content: &Content, agent: &mut Agent, event: &mut Event) -> Pausable {
        let pack = &*content.pack;
        // In an imagined game, the hand is another than was asked about.
        if let (Stage::Ask(_), Some(&player), false) = (&self.stage, self.players.last(), m.is_answered()) {
            self.stage = Stage::Ask(self.look(m, content, agent, event, player)?);
        }
        while let Some(&player) = self.players.last() {
            self.stage = match &mut self.stage {
                Stage::Look if event.cancelled => return Ok(()),
                Stage::Look => {
                    m.show_changes(agent)?;
                    let offers = self.look(m, content, agent, event, player)?;
                    m.add_work(pack.abilities.len() * (1 + m.state().entities.len()) / 16);
                    if offers.is_empty() && !might_have_one(m, pack, player, event) {
                        self.players.pop();
                        continue;
                    }
                    m.step()?;
                    Stage::Ask(offers)
                }
                Stage::Ask(offers) => {
                    let course = m.ledger.secrets.course;
                    let picked = ask(m, pack, agent, player, event, offers)?;
                    m.ledger.secrets.course = course;
                    let Some(offer) = picked.map(|place| offers.swap_remove(place)) else {
                        self.players.pop();
                        self.stage = Stage::Look;
                        continue;
                    };
                    event.turn_to(pack, m.state(), offer.opening.me.into());
                    self.begin(m, pack, offer)?
                }
                Stage::Show(listener) => {
                    m.run_trigger(content, *listener, event)?;
                    Stage::Look
                }
                Stage::Play(opening, payment) => {
                    m.responding_to(event, |m| play(m, content, opening, payment, None))?;
                    Stage::Look
                }
            }
        }
        Ok(())
    }

    /// What it reads is no value of the script that opened the window. Nor has the action met another player's
    /// secrets by it, since that would tell whether there was a response to look at.
    fn look(
        &self,
        m: &mut Machine,
        content: &Content,
        agent: &Agent,
        event: &mut Event,
        player: EntityId,
    ) -> Pausable<Vec<Offer>> {
        let before = m.ledger.secrets;
        let offers =
            m.responding_to(event, |m| m.evaluate(content, &agent.cause, |eval| offers(eval, player, &self.shown)))?;
        let own = if before.viewer == Some(player) { m.ledger.secrets } else { before };
        m.ledger.secrets = Secrets { course: before.course, ..own };
        Ok(offers)
    }

    fn begin(&mut self, m: &mut Machine, pack: &Pack, Offer { opening, hook, payment }: Offer) -> Pausable<Stage> {
        let (Playing::Card(card, _), None) = (opening.what, &payment) else {
            return Ok(Stage::Play(opening, payment.unwrap_or_default()));
        };
        self.shown.push(card);
        m.ledger.note_seen(pack, card.into());
        let cause = Cause { actor: Some(opening.me), card: Some(card), ..Cause::of(pack.hooks[hook].origin) };
        m.ledger.write(pack, &cause, ChangeKind::Revealed { card, to: None });
        m.work(self.shown.len()).map(|()| Stage::Show(Listener::new(hook, m.state()[card].face.age, card.into())))
    }
}

/// Whether a player is asked although it has nothing to respond with, so that nobody learns that.
fn might_have_one(m: &Machine, pack: &Pack, player: EntityId, event: &Event) -> bool {
    let state = m.state();
    let would_hear = |me: EntityId, window, of: Of| {
        let subjects = [Some(event.subject_for(pack, state, me)), event.taken_from];
        window == event.window && subjects.into_iter().flatten().any(|subject| of.takes_in(state, me, subject))
    };
    let has_a_hand = state.piles.len(player, ZoneId::HAND) > 0;
    // An ability may be an ally's, and need no hand to be a secret.
    let might_use = |(id, ability): (_, &Ability)| {
        let is_hidden = |card| state.audience(pack, card) != Audience::Everyone;
        let is_there = |zone| ability.within.contains(&zone) || ability.within.is_empty() && pack.may_be_a_cards(id);
        let lies_hidden = |(zone, cards): (_, &[CardId])| is_there(zone) && cards.iter().copied().any(is_hidden);
        let hears = |&hook: &HookId| {
            let (Topic::Window(window), Some(of)) = (pack.hooks[hook].topic, pack.hooks[hook].of) else { return false };
            let mut allies = state.entities().filter(|(_, it)| it.side() == state[player].side() && it.is_alive());
            allies.any(|(me, _)| {
                (me == player || !matches!(ability.origin, Origin::Card(_))) && would_hear(me, window, of)
            })
        };
        ability.usage.response.iter().any(hears)
            && (has_a_hand || pack.hidden_status(ability.origin).is_some() || state.zones(player).any(lies_hidden))
    };
    !pack.settings.ask_only_holders
        && state[player].is_alive()
        && state.entities().any(|(other, it)| other != player && it.is_player())
        && (has_a_hand && pack.responses.iter().any(|&(window, of)| would_hear(player, window, of))
            || pack.abilities.iter().any(might_use))
}

/// What a player could respond with now: cards from the top of its hand, and then abilities.
fn offers(eval: &mut Eval<'_>, player: EntityId, shown: &[CardId]) -> Vec<Offer> {
    let (pack, state) = (eval.pack(), eval.state());
    if !state[player].is_alive() {
        return Vec::new();
    }
    let hand = state.piles.get(player, ZoneId::HAND).iter().copied();
    let mut cards: Vec<_> = hand
        .filter(|card| !pack.cards[state[*card].kind()].usage.response.is_empty() && !shown.contains(card))
        .collect();
    cards.retain(first_of_each_pile(pack, state));
    let mut openings: Vec<_> = cards
        .iter()
        .map(|&card| Opening { what: Playing::Card(card, Way::Response), me: player, target: None })
        .collect();
    let work = each_use(pack, state, player, |_| true, |it| openings.push(it.opening(state, player, None)));
    eval.add_work(work + state.piles.len(player, ZoneId::HAND) as usize * (1 + shown.len() / 16));
    openings.into_iter().filter_map(|opening| offer(eval, opening)).collect()
}

fn offer(eval: &mut Eval<'_>, opening: Opening) -> Option<Offer> {
    let (pack, m, state) = (eval.pack(), eval.machine(), eval.state());
    let (terms, mut event) = (opening.terms(pack, state), *m.responded_to()?);
    let id = *terms.usage.response.iter().find(|&&hook| pack.hooks[hook].topic == Topic::Window(event.window))?;
    let (hook, is_shown) = (&pack.hooks[id], terms.usage.is_shown());
    let (trigger, (own, holder)) = (hook.trigger()?, opening.while_running(pack, state)?);
    let script: ScriptId = if is_shown { trigger.script } else { own };
    let taken_from = event.taken_from.filter(|_| trigger.from.is_some());
    let subject = taken_from.unwrap_or(event.subject_for(pack, state, opening.me));
    let hears = hook.matches(&event)
        && trigger.to.is_none_or(|to| event.to == Some(to))
        && hook.concerns(state, opening.me.into(), subject);
    if !hears || m.is_running(script, holder) || m.has_redirected(script, holder) {
        return None;
    }
    event.turn_to(pack, state, opening.me.into());
    let mut payment = Payment::default();
    let x = opening.this().filter(|_| is_shown).map_or(0, |card| state[card].x);
    let can = eval.holds(&opening.scene(pack, m, x).hearing(&event), trigger.condition.as_ref())
        && (is_shown || opening.check(eval, terms, &mut payment).is_ok());
    can.then_some(Offer { opening, hook: id, payment: (!is_shown).then_some(payment) })
}

/// Gives the place of the offer that is picked, if one is.
fn ask(
    m: &mut Machine,
    pack: &Pack,
    agent: &Agent,
    player: EntityId,
    event: &Event,
    offers: &[Offer],
) -> Pausable<Option<usize>> {
    let mut uses: Vec<Use> = Vec::new();
    let choices = offers.iter().map(|offer| match offer.opening.what {
        Playing::Card(card, _) => Choice::Card(card),
        _ => {
            uses.extend(offer.opening.used(pack, m.state()));
            Choice::Ability(uses.len() as u32)
        }
    });
    let choices: Vec<_> = choices.collect();
    m.ask(&agent.cause, player, QuestionKind::Response, |m, offered| {
        m.set_subject(Subject::Response(event.occasion(pack, m.state(), player), uses));
        offered.extend(&choices);
        Ok(Shape::Pick { fewest: 0, most: 1 })
    })?;
    Ok(m.picked().next().and_then(|pick| choices.iter().position(|it| *it == pick)))
}
