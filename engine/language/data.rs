//! A game's own state, as it is declared.

use crate::engine::base::Data;

/// A named part of a game's own state, such as its map. Every new game starts with it.
///
/// No player may know it, unless it is [open](GameData::open). Nor may they know a part that nothing declares.
///
/// ```
/// use cardscript::command::GameData;
/// use cardscript::{Content, Game, Setup};
///
/// let builder = Content::builder().data(GameData::new("weather", "rain").open());
/// let content = builder.load_text("Entity(hero, {Player, Health: 9}); Encounter(camp, {Sides: hero})")?;
/// let game = Game::new(&content, Setup::encounter("camp"), 0)?;
/// assert_eq!(game.state().data().get("weather").text(), Some("rain"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GameData {
    pub(crate) name: Data,
    /// With its bytes, as a guess is too, so that no game has to count them.
    pub(crate) start: (Data, usize),
    pub(crate) is_open: bool,
    pub(crate) guess: Option<(Data, usize)>,
}

impl GameData {
    /// The part of that name, with what it is until a [setup](crate::Setup::data) or an edit says otherwise.
    pub fn new(name: &str, start: impl Into<Data>) -> Self {
        Self { name: name.into(), start: counted(start.into()), is_open: false, guess: None }
    }

    /// Lets every player know it.
    pub fn open(self) -> Self {
        Self { is_open: true, ..self }
    }

    /// Gives what an [imagined](crate::Game::imagine) game has in place of a hidden part, which is otherwise missing.
    pub fn guessed_as(self, guess: impl Into<Data>) -> Self {
        Self { guess: Some(counted(guess.into())), ..self }
    }
}

fn counted(data: Data) -> (Data, usize) {
    let bytes = data.bytes();
    (data, bytes)
}
