//! The line that takes token text, an answer, a file's name or a value for the inspector.

use cardscript::{Action, Context, Decision};
use ratatui::crossterm::event::{Event, KeyCode};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::app::{App, Told};
use super::words;

pub(super) struct Prompt {
    pub purpose: Purpose,
    pub input: Input,
    /// Why what was entered was refused. The prompt stays open, to mend it.
    pub refusal: String,
    /// The text that was refused. Entering a file's name twice replaces the file.
    refused: Option<String>,
    /// How many scripts back the line is.
    recalled: usize,
}

#[derive(Clone, PartialEq)]
pub(super) enum Purpose {
    Script,
    Answer,
    Save,
    Load,
    Replay,
    /// The value at that path of the inspector's tree.
    Edit(Vec<String>),
    /// A new element or entry there.
    Add(Vec<String>),
}

/// What was entered earlier.
#[derive(Default)]
pub(super) struct Recall {
    scripts: Vec<String>,
    pub saved: String,
}

impl Prompt {
    pub fn paste(&mut self, text: &str) {
        // A line end must stay one, since it ends a comment.
        for letter in text.trim().replace('\r', "\n").chars() {
            self.input.handle(InputRequest::InsertChar(letter));
        }
    }
}

impl App<'_> {
    pub fn ask(&mut self, purpose: Purpose, text: &str) {
        let input = Input::new(text.to_owned());
        self.prompt = Some(Prompt { purpose, input, refusal: String::new(), refused: None, recalled: 0 });
    }

    /// What the prompt asks for, and an example.
    pub fn label(&self, purpose: &Purpose) -> (String, String) {
        let formats = "The extension chooses the format: .hex, .json, .xml or .bits".to_owned();
        match purpose {
            Purpose::Script => {
                let me = self.session.viewer().map(|viewer| words::entity(self.shown(), viewer)).unwrap_or_default();
                let content = self.game().content();
                let card = content.all::<cardscript::CardKind>().last().map_or("id", |&it| content.about(it).id());
                (format!("Token text, run by {me}"), format!("Such as [GENERATECARD: {card}][MOVE: hand]"))
            }
            Purpose::Answer => {
                let wanted = self.game().question().map(|question| format!("It must be {}", question.wanted()));
                ("Answer".to_owned(), wanted.unwrap_or_default())
            }
            Purpose::Save => ("Save the game as".to_owned(), formats),
            Purpose::Replay => ("Write a replay to".to_owned(), formats),
            Purpose::Load => ("Load the game from".to_owned(), String::new()),
            Purpose::Edit(path) => (format!("Set {}", path.join(".")), String::new()),
            Purpose::Add(path) => {
                (format!("Add to {}", path.join(".")), "A value for a list, or `key: value` for a map".to_owned())
            }
        }
    }

    pub fn type_in(&mut self, key: KeyCode, event: &Event) {
        let Some(mut prompt) = self.prompt.take() else { return };
        match key {
            KeyCode::Esc => return,
            KeyCode::Enter if prompt.input.value().trim().is_empty() => return,
            KeyCode::Enter => {
                let text = prompt.input.value().trim().to_owned();
                match self.submit(&prompt.purpose, &text, prompt.refused.as_ref() == Some(&text)) {
                    Ok(news) => return self.notice = Ok(news),
                    Err(why) => (prompt.refusal, prompt.refused) = (why, Some(text)),
                }
            }
            KeyCode::Up | KeyCode::Down if prompt.purpose == Purpose::Script => {
                let scripts = &self.recall.scripts;
                let back = if key == KeyCode::Up { prompt.recalled + 1 } else { prompt.recalled.saturating_sub(1) };
                prompt.recalled = back.min(scripts.len());
                prompt.input = Input::new(scripts.get(scripts.len() - prompt.recalled).cloned().unwrap_or_default());
            }
            _ => drop(prompt.input.handle_event(event)),
        }
        self.prompt = Some(prompt);
    }

    fn submit(&mut self, purpose: &Purpose, text: &str, insists: bool) -> Told {
        match purpose {
            Purpose::Script => self.run_script(text),
            Purpose::Answer => {
                let pick = self.game().question().and_then(|question| question.plain_choice(text));
                self.decide(Decision::Answer(pick.into_iter().collect()))
            }
            Purpose::Save => self.save(text, insists),
            Purpose::Replay => self.write_replay(text, insists),
            Purpose::Load => self.load(text),
            Purpose::Edit(path) => self.set_value(path, text),
            Purpose::Add(path) => self.add_value(path, text),
        }
    }

    fn run_script(&mut self, text: &str) -> Told {
        let script = self.game().content().parse(text).map_err(|mistakes| mistakes.to_string())?;
        let me = self.session.viewer().ok_or("there is nobody to run it")?;
        let ready = script.bind(self.game(), Context::new(me)).map_err(|why| why.to_string())?;
        let told = self.decide(Decision::Act(Action::Run(ready)))?;
        self.recall.scripts.retain(|earlier| earlier != text);
        self.recall.scripts.push(text.to_owned());
        Ok(told)
    }
}
