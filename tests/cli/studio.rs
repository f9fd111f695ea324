//! A released game moves to a workbook, is balanced, modded and renamed, and its players' saves still open.

use calamine::{Data, Reader, Xlsx};
use cardscript::save::{Opened, Save};
use cardscript::{Action, CardId, Content, Game, Setup, formats};

use crate::support::Desk;

const STARTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/content/starter");

/// The one tab of a workbook, as a designer edits it.
struct Grid(Vec<Vec<Data>>);

impl Grid {
    fn edit(desk: &Desk, name: &str, edit: impl FnOnce(&mut Self)) {
        let mut old: Xlsx<_> = calamine::open_workbook(desk.path(name)).unwrap();
        let mut grid = Self(old.worksheet_range_at(0).unwrap().unwrap().rows().map(<[_]>::to_vec).collect());
        edit(&mut grid);
        let mut new = rust_xlsxwriter::Workbook::new();
        let tab = new.add_worksheet();
        for (cells, row) in grid.0.iter().zip(0..) {
            for (cell, column) in cells.iter().zip(0..) {
                match cell {
                    Data::Float(number) => tab.write(row, column, *number),
                    Data::Bool(flag) => tab.write(row, column, *flag),
                    other => tab.write(row, column, other.to_string()),
                }
                .unwrap();
            }
        }
        new.save(desk.path(name)).unwrap();
    }

    /// It adds the column if there is none.
    fn cell(&mut self, id: &str, header: &str) -> &mut Data {
        if !self.0[0].iter().any(|cell| cell == header) {
            self.0.iter_mut().for_each(|row| row.push(Data::Empty));
            *self.0[0].last_mut().unwrap() = Data::String(header.into());
        }
        let column = self.0[0].iter().position(|cell| cell == header).unwrap();
        &mut self.0.iter_mut().find(|row| row[0] == *id).unwrap()[column]
    }
}

fn card_ids(game: &Game) -> Vec<String> {
    game.state().cards().map(|(_, card)| game.content().about(card.kind()).id().to_owned()).collect()
}

#[test]
fn the_starter_game_goes_through_a_workbook_a_mod_and_a_rename_and_an_older_save_opens() {
    let desk = Desk::with(&[("game/README.md", "")]);
    let mut released = Game::new(&Content::builder().load(STARTER).unwrap(), Setup::encounter("cave"), 7).unwrap();
    released.act(Action::Start).unwrap();
    formats::save(desk.path("slot.bits"), &released.save()).unwrap();
    let described = |arguments: &[&str]| desk.run(&[&["describe", "--json"], arguments].concat()).exits(0).json();
    let text = |id: &str, mods: &[&str]| described(&[&["game", "--id", id], mods].concat())["cards"][0]["text"].take();

    desk.run(&["convert", STARTER, "game/cards.xlsx", "--rest", "game/game.hex"]).exits(0);
    assert_eq!(described(&["game"]), described(&[STARTER]));
    desk.run(&["test", "game"]).exits(0);

    Grid::edit(&desk, "game/cards.xlsx", |grid| *grid.cell("cut", "Numbers.damage") = Data::Float(8.0));
    assert_eq!(text("cut", &[]), "Deal 8 damage.");

    desk.write("sturdy/cards.hex", "Patch(Card, brace, {Numbers: {amount: 7}, Data: {art: 'wall.png'}})");
    assert_eq!([text("brace", &[]), text("brace", &["--mod", "sturdy"])], ["Gain 5 Block.", "Gain 7 Block."]);

    let (old, new) = ("raise_the_lamp", "lantern");
    desk.write(
        "game/game.hex",
        desk.read("game/game.hex").replace(old, new).replace("lantern_plus", "raise_the_lamp_plus"),
    );
    Grid::edit(&desk, "game/cards.xlsx", |grid| {
        grid.0.iter_mut().flatten().filter(|cell| **cell == *old).for_each(|cell| *cell = Data::String(new.into()));
    });
    let modded = || Content::builder().with_mod(desk.path("sturdy")).load(desk.path("game")).unwrap();
    let save: Save = formats::load(desk.path("slot.bits")).unwrap();
    assert!(Game::load(&modded(), &save).unwrap_err().message().contains("no card `raise_the_lamp`"));
    Grid::edit(&desk, "game/cards.xlsx", |grid| *grid.cell(new, "FormerIds") = Data::String(old.into()));
    desk.run(&["check", "game", "--mod", "sturdy", "--deny-warnings"]).exits(0);

    let (game, opened) = Game::load(&modded(), &save).unwrap();
    assert_eq!(opened, Opened::WithChangedContent);
    assert!(card_ids(&game).contains(&new.to_owned()));
    assert_eq!(card_ids(&game).join(" "), card_ids(&released).join(" ").replace(old, new));

    // The fight goes on with the workbook's number and the mod's.
    let after = |id: &str, amount: &str| {
        let id_of = |card: CardId| game.content().about(game.state()[card].kind()).id();
        let is_it = |action: &Action| matches!(action, Action::Play { card, .. } if id_of(*card) == id);
        let mut game = game.clone();
        game.act(game.legal_actions().into_iter().find(is_it).unwrap()).unwrap();
        let lines = game.narrator().lines(game.delta().changes()).collect::<Vec<_>>().join("\n");
        assert!(lines.contains(amount), "{lines}");
    };
    after("cut", "HEALTH 30 → 22");
    after("brace", "block 0 → 7");

    let unmodded = Content::builder().load(desk.path("game")).unwrap();
    assert_eq!(Game::load(&unmodded, &game.save()).unwrap_err().missing_mods(), ["sturdy"]);
}
