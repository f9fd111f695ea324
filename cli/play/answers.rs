//! The menu of an open question.

use cardscript::state::Origin;
use cardscript::{Choice, Question, QuestionKind};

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
        let rows = candidates.into_iter().map(|choice| match choice {
            Choice::Card(card) => {
                let row = Row::card(game, card, None);
                let is_free = responds && game.content().is_shown_to_respond(game.state()[card].kind());
                if is_free { Row { cost: String::new(), ..row } } else { row }
            }
            Choice::Entity(entity) => Row::entity(game, entity, Pick::Choose(choice)),
            Choice::Ability(number) => {
                let what = question.abilities()[number as usize - 1];
                let cost = game.text().content().ability_cost_text(what.ability).to_string();
                let text = words::explained(game, &game.text().ability_text(what, None));
                Row { cost, text, ..Row::new(words::ability(game, what), Pick::Choose(choice)) }
            }
            // Its label or its text is all the name that it has.
            Choice::Option(_) => {
                Row { text: words::explained(game, &text_of(choice)), ..Row::new(String::new(), Pick::Choose(choice)) }
            }
            _ => Row::new(text_of(choice).to_string(), Pick::Choose(choice)),
        });
        let wanted = game.text().question_text().unwrap_or_default();
        if responds {
            return Self { title: wanted.to_string(), rows: [pass(game, question)].into_iter().chain(rows).collect() };
        }
        let typed = question.candidates().is_empty().then(|| Row {
            text: game.text().wanted().unwrap_or_default().into(),
            ..Row::new(game.say("type-answer", &[]), Pick::Type)
        });
        let asked_by = |asker: &str| game.language.message("explained", &[("term", asker), ("text", wanted.as_str())]);
        let title = match question.cause() {
            cause if !game.knows_cause(question.asked(), cause) => asked_by(&game.say("hidden-asker", &[])),
            // Players do not know rules by their names.
            cause if matches!(cause.origin(), Origin::Rule(_)) => wanted.to_string(),
            cause => asked_by(&words::origin(game, cause.origin())),
        };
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
    Row { text: text.unwrap_or_default(), ..Row::new(game.say("no-response", &[]), Pick::Pass) }
}
