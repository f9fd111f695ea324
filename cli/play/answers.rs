//! The menu of an open question.

use cardscript::{Choice, Question, QuestionKind};
use ratatui::text::Line;

use super::menu::{Menu, Pick, Row};
use super::piles;
use super::words::{self, Shown};

impl Menu {
    pub fn answers(game: Shown<'_>, question: &Question) -> Self {
        let (text_of, responds) = (game.text().choice_texts(), question.kind() == QuestionKind::Response);
        let (mut candidates, card) = (question.candidates().to_vec(), |it: &Choice| it.thing()?.card());
        if question.kind() == QuestionKind::Cards && piles::is_sorted(game, candidates.iter().filter_map(card)) {
            candidates.sort_by_key(|it| card(it).map(|card| game.state()[card].kind()));
        }
        let rows = candidates.into_iter().map(|choice| {
            let (pick, text) = (Pick::Choose(choice), text_of(choice));
            let (name, cost, text) = match choice {
                Choice::Card(card) => {
                    let row = Row::card(game, card, None, Ok(pick));
                    let is_free = responds && game.content().is_shown_to_respond(game.state()[card].kind());
                    return if is_free { Row { cost: String::new(), ..row } } else { row };
                }
                Choice::Entity(entity) => return Row::entity(game, entity, pick),
                Choice::Option(number) => {
                    let name = game.language.message("answer-option", &[("n", &number.to_string())]);
                    (name, String::new(), words::explained(game, &text))
                }
                Choice::Ability(number) => {
                    let what = question.abilities()[number as usize - 1];
                    let cost = game.text().content().ability_cost_text(what.ability).to_string();
                    (words::ability(game, what), cost, words::explained(game, &game.text().ability_text(what, None)))
                }
                _ => (text.to_string(), String::new(), Line::default()),
            };
            Row { name, cost, text, pick: Ok(pick) }
        });
        let wanted = game.text().question_text().unwrap_or_default();
        if responds {
            return Self { title: wanted.to_string(), rows: [pass(game, question)].into_iter().chain(rows).collect() };
        }
        let typed = question.candidates().is_empty().then(|| Row {
            name: game.say("type-answer", &[]),
            cost: String::new(),
            text: game.text().wanted().unwrap_or_default().into(),
            pick: Ok(Pick::Type),
        });
        let asker = match question.cause() {
            cause if game.knows_cause(question.asked(), cause) => words::origin(game, cause.origin()),
            _ => game.say("hidden-asker", &[]),
        };
        let title = game.language.message("explained", &[("term", &asker), ("text", wanted.as_str())]);
        Self { title, rows: rows.chain(typed).collect() }
    }
}

/// It tells what the card does that is being responded to.
fn pass(game: Shown<'_>, question: &Question) -> Row {
    let card = question.occasion().and_then(|occasion| occasion.card).filter(|&card| game.sees(card));
    let text = card.map(|card| {
        let text = words::explained(game, &game.text().content().card_text(game.state()[card].kind()));
        [words::about(game, &words::card(game, card), "").into()].into_iter().chain(text).collect()
    });
    Row {
        name: game.say("no-response", &[]),
        cost: String::new(),
        text: text.unwrap_or_default(),
        pick: Ok(Pick::Pass),
    }
}
