//! What holds for the whole program.

use crate::support::Desk;

#[test]
fn every_subcommand_has_help_with_an_example() {
    let desk = Desk::with(&[]);
    let help = desk.run(&["--help"]).exits(0).out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line[2..].split(' ').next()).filter(|name| !matches!(*name, "" | "help"));
    assert!(names.clone().count() >= 7);
    for name in names {
        let help = desk.run(&[name, "--help"]).exits(0).out;
        assert!(help.contains("Example") && help.contains(&format!("cardscript {name}")), "{help}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly_but_hides_no_failure() {
    let desk = Desk::with(&[("a.hex", "Test(t, [Player(me), Expect(me, '0')])")]);
    let cases: [(&[&str], _); 6] = [
        (&["run", "[HEAL: 1]"], 0),
        (&["run", "[HEAL: 1]", "--json"], 0),
        (&["check", "a.hex"], 0),
        (&["completions", "bash"], 0),
        (&["test", "a.hex"], 1),
        (&["test", "a.hex", "--json"], 1),
    ];
    for (arguments, code) in cases {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(code), &b""[..]), "{arguments:?}");
    }
}

#[test]
fn completions_know_the_flags() {
    let desk = Desk::with(&[]);
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        assert!(desk.run(&["completions", shell]).exits(0).out.contains("deny-warnings"), "{shell}");
    }
    desk.run(&["completions", "teletype"]).exits(2);
}
