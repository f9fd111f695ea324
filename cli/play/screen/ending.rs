//! Who has won, and the final scores.

use cardscript::{EntityId, Outcome};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::text::{columns, fit, wrap};
use crate::cli::play::words::{self, BAD, GOOD, Shown};

/// The verdict, and each player's score from the best down.
pub(super) fn lines(game: Shown<'_>, outcome: Outcome, room: usize) -> Vec<Line<'static>> {
    let has_won = |player: EntityId| outcome == Outcome::Won(game.state()[player].side());
    let style = match outcome {
        Outcome::Draw => Style::new(),
        _ if game.viewer.is_some_and(has_won) => GOOD,
        _ => BAD,
    };
    let round = game.state().turn().round.to_string();
    let verdict = game.say("verdict", &[("what", &words::verdict(game, outcome)), ("n", &round)]);
    let mut scores = game.viewer.map(|viewer| game.scores(viewer)).unwrap_or_default();
    scores.sort_by(
        |one, other| if game.content().lowest_score_wins() { one.1.cmp(&other.1) } else { other.1.cmp(&one.1) },
    );
    // A tie may have been broken, or the game won in another way.
    scores.sort_by_key(|(player, _)| !has_won(*player));
    let names = scores.iter().map(|(player, _)| columns(&words::entity(game, *player))).max().unwrap_or(0);
    let standings = scores.iter().map(|&(player, score)| {
        let name = fit(words::entity(game, player), names.min(room / 2) + 2);
        let mark = Span::styled(if has_won(player) { "★ " } else { "  " }, words::RESOURCE);
        let line: Line<'_> =
            [mark].into_iter().chain(name).chain([words::score(game, &score.to_string()).into()]).collect();
        if Some(player) == game.viewer { line.bold() } else { line }
    });
    wrap(&Line::styled(verdict, style.bold()), room, 0).into_iter().chain(standings).collect()
}
