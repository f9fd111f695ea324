//! `--watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::support::Desk;

struct Watching(Child, Receiver<String>);

impl Watching {
    fn new(desk: &Desk, arguments: &[&str]) -> Self {
        let mut child = desk.command(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (lines, (sender, receiver)) = (BufReader::new(child.stdout.take().unwrap()).lines(), channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self(child, receiver)
    }

    /// The time limit only keeps a broken watch from hanging the tests.
    #[track_caller]
    fn prints(&self, line: &str) {
        while self.1.recv_timeout(Duration::from_secs(60)).expect(line) != line {}
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn check_follows_a_file_through_saves_by_rename_and_into_its_includes() {
    let desk = Desk::with(&[("a.hex", "Card(a)"), ("more/b.hex", "Card(b)")]);
    let watching = Watching::new(&desk, &["check", "a.hex", "--watch"]);
    watching.prints("a.hex: ok (1 card)");
    for (text, line) in
        [("Crad(a)", "a.hex: 1 error"), ("Card(a); IncludeResource('more/b.hex')", "a.hex: ok (2 cards)")]
    {
        desk.write("a.hex.tmp", text);
        fs::rename(desk.path("a.hex.tmp"), desk.path("a.hex")).unwrap();
        watching.prints(line);
    }
    desk.write("more/b.hex", "Card(b); Card(c)");
    watching.prints("a.hex: ok (3 cards)");
}

#[test]
fn a_mod_of_the_starter_game_is_followed() {
    let desk = Desk::with(&[("mine/a.hex", "Card(mine)")]);
    let watching = Watching::new(&desk, &["test", "--watch", "--mod", "mine", "--filter", "xyzzy"]);
    watching.prints("0 passed, 0 failed");
    desk.write("mine/b.hex", "Test(xyzzy, [Player(me, {Zones: {hand: [mine]}})])");
    watching.prints("1 passed, 0 failed");
}

#[test]
fn so_is_one_that_is_just_a_translation() {
    let desk = Desk::with(&[("a.hex", "Card(a)"), ("german/de.ftl", "card-a = Ah")]);
    let watching = Watching::new(&desk, &["check", "a.hex", "--watch", "--mod", "german"]);
    watching.prints("a.hex + german: ok (1 card)");
    desk.write("german/de.ftl", "card-a = {");
    watching.prints("a.hex + german: ok, with 1 warning (1 card)");
}

#[test]
fn test_follows_a_folder_that_grows_or_is_replaced() {
    let test = |name| format!("Test({name}, [Player(me)])");
    let desk = Desk::with(&[("pack/a.hex", &test("a"))]);
    let watching = Watching::new(&desk, &["test", "pack", "--watch"]);
    watching.prints("1 passed, 0 failed");
    desk.write("pack/new/b.hex", test("b"));
    watching.prints("2 passed, 0 failed");
    fs::remove_dir_all(desk.path("pack")).unwrap();
    watching.prints("pack does not load");
    desk.write("pack/c.hex", test("c"));
    watching.prints("ok    c");
    desk.write("pack/c.hex", test("d"));
    watching.prints("ok    d");
}

#[test]
fn each_of_two_packs_in_a_folder_is_followed_into_includes_of_any_name() {
    let one = "IncludeResource('deep/cards.txt'); IncludeIfResourceExists('.mine/er/extra')";
    let desk = Desk::with(&[("one.hex", one), ("deep/cards.txt", "Card(a)"), ("two.hex", "Card(z)")]);
    let watching = Watching::new(&desk, &["check", "one.hex", "two.hex", "--watch"]);
    watching.prints("one.hex: ok (1 card)");
    desk.write("deep/cards.txt", "Card(a); Card(b)");
    watching.prints("one.hex: ok (2 cards)");
    desk.write(".MINE/er/Extra", "Card(c)");
    watching.prints("one.hex: ok (3 cards)");
    desk.write("two.hex", "Card(y); Card(z)");
    watching.prints("two.hex: ok (2 cards)");
}

#[test]
fn folders_of_any_name_move_in_and_out() {
    let desk = Desk::with(&[("up/pack/a.hex", "Card(a)"), ("v1.2/b.hex", "Card(b)"), ("next/pack/a.hex", "Crad(a)")]);
    let watching = Watching::new(&desk, &["check", "up/pack", "--watch"]);
    let rename = |from, to| fs::rename(desk.path(from), desk.path(to)).unwrap();
    watching.prints("up/pack: ok (1 card)");
    rename("v1.2", "up/pack/v1.2");
    watching.prints("up/pack: ok (2 cards)");
    rename("up/pack/v1.2", "v1.2");
    watching.prints("up/pack: ok (1 card)");
    rename("up", "old");
    watching.prints("up/pack: 1 error");
    desk.write("next/pack/a.hex", "Card(a); Card(b); Card(c)");
    rename("next", "up");
    watching.prints("up/pack: ok (3 cards)");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_to_where_it_points_now() {
    let desk = Desk::with(&[("old/a.hex", "Card(a)"), ("new/a.hex", "Card(a); Card(b)")]);
    let point_at = |folder| {
        std::os::unix::fs::symlink(folder, desk.path("link")).unwrap();
        fs::rename(desk.path("link"), desk.path("pack")).unwrap();
    };
    point_at("old");
    let watching = Watching::new(&desk, &["check", "pack", "--watch"]);
    watching.prints("pack: ok (1 card)");
    point_at("new");
    watching.prints("pack: ok (2 cards)");
}

#[test]
fn a_workbook_is_followed_as_spreadsheets_save_it() {
    let files = [("game/a.hex", "IncludeResource('cards.xlsx')"), ("1.hex", "Card(a)"), ("2.hex", "Card(a); Card(b)")];
    let desk = Desk::with(&files);
    desk.run(&["convert", "1.hex", "game/cards.xlsx", "--force"]).exits(0);
    desk.run(&["convert", "2.hex", "next.xlsx"]).exits(0);
    let watching = Watching::new(&desk, &["check", "game", "--watch"]);
    watching.prints("game: ok (1 card)");
    for lock in ["game/~$cards.xlsx", "game/.~lock.cards.xlsx#"] {
        desk.write(lock, "someone");
    }
    fs::rename(desk.path("game/cards.xlsx"), desk.path("game/7A1C.tmp")).unwrap();
    fs::rename(desk.path("next.xlsx"), desk.path("game/cards.xlsx")).unwrap();
    watching.prints("game: ok (2 cards)");
    assert_eq!(desk.run(&["check", "game"]).exits(0).err, "");
}
