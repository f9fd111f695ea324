//! `new`.

use crate::support::Desk;

#[test]
fn a_new_pack_checks_tests_plays_and_is_tidy() {
    let desk = Desk::with(&[]);
    let made = desk.run(&["new", "my game"]).exits(0);
    assert!(made.out.contains("cardscript test \"my game\" "), "{}", made.out);
    let checked = desk.run(&["check", "my game", "--deny-warnings"]).exits(0);
    assert_eq!(checked.out, "my game: ok (4 cards, 2 statuses, 2 entities, 1 encounter, 3 tests)\n");
    assert!(desk.run(&["test", "my game"]).exits(0).out.ends_with("\n3 passed, 0 failed\n"));
    desk.run(&["run", "[APPLY: 2 burn FOE]", "--content", "my game"]).exits(0);
    desk.run(&["fmt", "--check", "my game"]).exits(0);
    let played = desk.run(&["simulate", "my game", "--bot", "random", "--games", "10", "--json"]).exits(0);
    assert_eq!(played.json()["failed"], 0);
}

#[test]
fn it_overwrites_nothing() {
    let desk = Desk::with(&[("old/tests.hex", "# mine"), ("notes/README.md", "mine"), ("file", "mine")]);
    let refused = desk.run(&["new", "old"]).exits(1);
    assert_eq!(refused.err, "error: cannot start a pack in old: old/tests.hex is already there\n");
    assert_eq!(desk.read("old/tests.hex"), "# mine");
    assert!(!desk.path("old/cards.hex").exists());
    assert_eq!(desk.run(&["new", "file"]).exits(1).err, "error: cannot start a pack in file: it is a file\n");
    assert_eq!(desk.run(&["new", "notes", "--json"]).exits(0).json()["files"][0], "notes/cards.hex");
    assert_eq!(desk.read("notes/README.md"), "mine");
}
