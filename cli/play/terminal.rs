//! Takes over the terminal, runs the table in it, and gives it back however that ends.

use std::io::stdout;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste};
use ratatui::crossterm::execute;
use ratatui::crossterm::style::Colored;

use super::app::App;
use super::bots::Thought;
use super::screen;
use crate::cli::output::Done;
use crate::cli::watch::Watch;

/// How long to wait for a key before looking after the bot, the files and the signals.
const BEAT: Duration = Duration::from_millis(25);

struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        let _ = execute!(stdout(), DisableBracketedPaste);
        let _ = ratatui::try_restore();
    }
}

pub(super) fn run(app: &mut App<'_>, mut watch: Watch<'_>) -> Done {
    let stopped = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, stopped.clone())?;
    }
    let _restore = Restore;
    let mut terminal = ratatui::try_init()?;
    // Otherwise the line ends of a pasted script would be keys. Old consoles lack it, and do without.
    let _ = execute!(stdout(), EnableBracketedPaste);
    let (colour, mut stale, mut spinner) = (!Colored::ansi_color_disabled(), true, None);
    while !app.quit && !stopped.load(Ordering::Relaxed) {
        app.wake_bot();
        let turned = app.thought.as_ref().map(screen::spinner);
        if stale || turned != spinner {
            terminal.draw(|frame| screen::draw(frame, app, colour))?;
        }
        (stale, spinner) = (event::poll(BEAT)?, turned);
        if stale {
            app.handle(&event::read()?);
        } else if app.thought.as_ref().is_some_and(Thought::is_due) {
            stale = app.conclude();
        }
        if watch.changed() {
            app.reload();
            stale = true;
        }
    }
    Ok(())
}
