//! Under the menu: what its chosen row would do, or who is thinking.

use cardscript::QuestionKind;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::text::{put, section, wrap};
use super::{log, spinner};
use crate::cli::play::app::App;
use crate::cli::play::menu::{Pick, Row};
use crate::cli::play::preview::Outlook;
use crate::cli::play::words::{self, BAD, KEY};

pub(super) const HEIGHT: u16 = 4;

/// What picking the row would do, or confirming what is marked.
pub(super) fn outlook(app: &App<'_>, row: &Row) -> Option<Outlook> {
    let picks = match &row.pick {
        Ok(Pick::Choose(_)) if app.marks() => app.answer(),
        Ok(Pick::Choose(choice)) => vec![*choice],
        Ok(Pick::Pass) => Vec::new(),
        _ => return Some(Outlook::of(app.shown(), row.action()?)),
    };
    Outlook::of_answer(app.shown(), picks)
}

/// With the row comes whether the menu has left out some of its text.
pub(super) fn draw(
    frame: &mut Frame<'_>,
    area: Rect,
    app: &App<'_>,
    row: Option<(&Row, bool)>,
    outlook: Option<&Outlook>,
) {
    let (game, room, height) =
        (app.shown(), usize::from(area.width).saturating_sub(2), usize::from(area.height).saturating_sub(1));
    let thinking = |text: String| {
        let spinner = app.thought.as_ref().map_or(' ', spinner);
        (game.say("waiting", &[]), vec![Line::from(vec![Span::styled(format!("{spinner} "), KEY), text.into()])])
    };
    let (title, lines) = match (row, game.decider()) {
        _ if app.session.is_paused() => ("Stepping".to_owned(), log::trace(&app.session, room, height)),
        (_, Some(bot)) if app.session.waits_for_bot() => {
            thinking(game.say("thinks", &[("who", &words::entity(game, bot))]))
        }
        _ if app.thought.is_some() => thinking(game.say("seeks-a-hint", &[])),
        (Some((row, is_cut)), _) => {
            let (title, outcome) = outcome(app, row, outlook);
            let outcome: Vec<_> = outcome.iter().flat_map(|line| wrap(line, room, 0)).collect();
            let mut lines = if is_cut && row.text.width() > 0 { wrap(&row.text, room, 0) } else { Vec::new() };
            // However long the text is, the outcome has a line.
            let rest = lines.split_off(lines.len().min(height.saturating_sub(outcome.len().min(1))));
            if let (Some(last), Some(next)) = (lines.last_mut(), rest.first()) {
                last.extend([" ".into()].into_iter().chain(next.clone()));
            }
            (title, [lines, outcome].concat())
        }
        (None, _) => return,
    };
    let area = section(frame, area, &title, if lines.len() > height { "and more" } else { "" });
    put(frame, area, lines);
}

fn outcome(app: &App<'_>, row: &Row, outlook: Option<&Outlook>) -> (String, Vec<Line<'static>>) {
    let (game, summary) = (app.shown(), outlook.map(|it| it.summary.clone()));
    let name = match row.pick {
        Ok(Pick::Choose(choice)) if row.name.is_empty() => words::choices(game, &[choice]),
        _ => row.name.clone(),
    };
    match (&row.pick, row.action()) {
        (Err(why), _) => {
            let id = if row.card.is_some() && app.opened.is_empty() { "cannot-play" } else { "cannot-use" };
            (name, vec![Line::styled(game.say(id, &[("why", why)]), BAD)])
        }
        (_, Some(action)) => {
            let on = row.target().map(|target| words::entity(game, target));
            (game.say_on("preview", "", &words::action(game, action), on), summary.into_iter().collect())
        }
        _ if app.marks() => (name, summary.into_iter().chain([marked(app).into()]).collect()),
        // The menu's title may have been cut.
        (Ok(Pick::Pass), _) => {
            let asked = game.text().question_text().unwrap_or_default().to_string();
            (name, summary.into_iter().chain([asked.into()]).collect())
        }
        _ => (name, summary.into_iter().collect()),
    }
}

fn marked(app: &App<'_>) -> String {
    let (game, count) = (app.shown(), app.marked.len().to_string());
    let what = words::choices(game, &app.answer());
    let id = match () {
        () if app.is_asked(QuestionKind::Order) => "order",
        () if what.is_empty() => "marked",
        () => "marked-these",
    };
    game.say(id, &[("n", &count), ("what", &what)])
}
