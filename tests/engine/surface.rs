//! Every exported name is in the manual or in an example. One that no user needs should be private.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use cardscript::Content;
use cardscript::editor::NameKind;
use cardscript::editor::Vocabulary::{
    self, AfterDot, CardSelectors, EntitySelectors, Functions, Modified, Steps, Tests, Values,
};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::docs::files_under;

fn words(code: &str) -> impl Iterator<Item = String> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).map(str::to_owned)
}

/// The names that a module's file exports, with those of its public modules.
fn exports(file: &Path) -> Vec<String> {
    let source = fs::read_to_string(file).unwrap();
    let (mut names, mut lines) = (Vec::new(), source.lines());
    while let Some(line) = lines.next() {
        if let Some(start) = line.trim_start().strip_prefix("pub use ") {
            let mut paths = start.to_owned();
            while !paths.contains(';') {
                paths.push_str(lines.next().unwrap());
            }
            assert!(!paths.contains('*'), "a glob hides what {} exports", file.display());
            names.extend(paths.split(',').filter_map(|path| words(path).last()));
        } else if let Some(module) = line.strip_prefix("pub mod ").and_then(|rest| rest.strip_suffix(';')) {
            let path = file.with_file_name(module);
            names.extend(exports(&if path.is_dir() { path.join("mod.rs") } else { path.with_extension("rs") }));
        } else if line.starts_with("pub ") {
            const KEYWORDS: &[&str] = &["pub", "const", "static", "fn", "struct", "enum", "trait", "type", "mod"];
            names.extend(words(line).find(|word| !KEYWORDS.contains(&word.as_str())));
        }
    }
    names
}

/// The words of a page's Rust and of its inline code. "Card" in a sentence or a pack does not show the type.
fn shown_in(page: &str) -> Vec<String> {
    let (mut shown, mut in_rust) = (Vec::new(), false);
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(fence))) => in_rust = fence.starts_with("rust"),
            Event::End(TagEnd::CodeBlock) => in_rust = false,
            Event::Text(code) if in_rust => shown.extend(words(&code)),
            Event::Code(code) => shown.extend(words(&code)),
            _ => {}
        }
    }
    shown
}

#[test]
fn every_exported_name_is_in_a_page_or_an_example() {
    let files = ["docs", "examples"].into_iter().flat_map(|folder| files_under(Path::new(folder)));
    let mut shown = BTreeSet::new();
    for path in files.chain([PathBuf::from("README.md")]) {
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("md") => shown.extend(shown_in(&fs::read_to_string(path).unwrap())),
            Some("rs") => shown.extend(words(&fs::read_to_string(path).unwrap())),
            _ => {}
        }
    }
    // `lib.rs` exports the public modules of the private `engine`.
    let names = [exports(Path::new("lib.rs")), exports(Path::new("engine/mod.rs"))].concat();
    for known in ["Game", "Whereabouts", "FILE_LIMIT", "module_path", "Greedy", "Viewer"] {
        assert!(names.iter().any(|name| name == known), "the search has missed `{known}`");
    }
    let unknown: Vec<_> = names.iter().filter(|name| !shown.contains(*name)).collect();
    assert!(unknown.is_empty(), "put these in the manual, or make them private: {unknown:?}");
}

#[test]
fn every_word_and_window_of_the_language_is_in_its_pages() {
    let pages = files_under(Path::new("docs/language")).into_iter().chain([PathBuf::from("docs/mechanics.md")]);
    let shown: BTreeSet<_> =
        pages.flat_map(|page| words(&fs::read_to_string(page).unwrap()).collect::<Vec<_>>()).collect();
    let index = Content::builder().index(&[("a.hex", "")][..]);
    let listed = [Steps, EntitySelectors, CardSelectors, Values, Functions, Tests, AfterDot, Modified];
    let mut all = [listed.map(Vocabulary::words).concat(), index.ids(NameKind::Window)].concat();
    all.retain(|word| !shown.contains(*word));
    assert_eq!(all, [""; 0]);
}

#[test]
fn only_code_shows_a_name() {
    let page = "A Card, `Op::heal`.\n\n```hex\nStatus(rust)\n```\n\n```rust\nGame\n```\nThe end";
    assert_eq!(shown_in(page), ["Op", "heal", "Game"]);
}
