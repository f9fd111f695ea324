//! Shows what `search` would do: in words, and with the menu set so that `enter` does it.

use cardscript::{Action, Choice, Decision, QuestionKind};

use super::app::{App, Told};
use super::menu::{self, Pick};
use super::prompt::Purpose;
use super::words;

impl App<'_> {
    pub fn ask_for_a_hint(&mut self) -> Told {
        let game = self.game();
        let is_to_decide = game.question().is_some() || !game.is_busy() && game.outcome().is_none();
        if !is_to_decide || self.session.waits_for_bot() {
            return Err(self.shown().say("no-hint", &[]));
        } else if self.thought.is_none() {
            self.thought = Some(self.bots.hint(game).map_err(|why| why.to_string())?);
        }
        Ok(String::new())
    }

    pub fn show_hint(&mut self, decision: &Decision) {
        self.notice = Ok(self.shown().say("hint", &[("what", &self.advice(decision))]));
        self.opened.clear();
        match decision {
            Decision::Act(action) => self.point_at(&menu::as_listed(self.game(), action.clone())),
            Decision::Answer(picks) => self.fill_in(picks),
        }
    }

    fn advice(&self, decision: &Decision) -> String {
        let game = self.shown();
        match decision {
            Decision::Act(action @ (Action::Play { .. } | Action::Activate { .. } | Action::Use { .. })) => {
                let id = if matches!(action, Action::Play { .. }) { "hint-play" } else { "hint-use" };
                let target = menu::target(action).map(|target| words::entity(game, target));
                game.say_on(id, "", &words::action(game, action), target)
            }
            Decision::Act(Action::EndTurn) => game.say("hint-end", &[]),
            Decision::Answer(picks) => {
                let id = match (self.is_asked(QuestionKind::Response), picks.is_empty()) {
                    (true, true) => "hint-pass",
                    (true, false) => "hint-respond",
                    (false, true) => "hint-nothing",
                    (false, false) if self.is_asked(QuestionKind::Order) => "hint-order",
                    (false, false) => "hint-pick",
                };
                game.say(id, &[("what", &words::choices(game, picks))])
            }
            Decision::Act(_) => game.say("start", &[]),
        }
    }

    /// Opens the menus that lead to it.
    fn point_at(&mut self, action: &Action) {
        let leads_there = |pick: &Pick| match (pick, action) {
            (Pick::Act(actions), _) => actions.contains(action),
            (Pick::Cards(uses), Action::Use { what, .. }) => uses.contains(what),
            _ => false,
        };
        while let Some((place, pick)) = self
            .menu()
            .rows
            .into_iter()
            .enumerate()
            .find_map(|(place, row)| Some((place, row.pick.ok().filter(leads_there)?)))
        {
            self.cursor = place;
            if matches!(&pick, Pick::Act(actions) if actions.len() == 1) {
                return;
            }
            self.opened.push((pick, place));
        }
    }

    fn fill_in(&mut self, picks: &[Choice]) {
        if self.marks() {
            self.marked = picks.to_vec();
        }
        let rows = self.menu().rows;
        let is_picked = |pick: &Pick| matches!(pick, Pick::Choose(choice) if picks.contains(choice));
        self.cursor = rows.iter().position(|row| row.pick.as_ref().is_ok_and(is_picked)).unwrap_or(0);
        if let ([Choice::Number(number)], true) = (picks, self.takes_typing()) {
            self.ask(Purpose::Answer, &number.to_string());
        }
    }
}
