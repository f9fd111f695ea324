//! Each module imports only from the layers before its own.

use std::fs;
use std::path::{Path, PathBuf};

/// Modules of one layer do not import each other either, so there is no circle.
const LAYERS: &[&[&str]] = &[
    &["formats"],
    &["engine/base"],
    &["engine/syntax", "engine/phrase"],
    &["engine/language"],
    &["engine/model"],
    &["engine/compile", "engine/state"],
    &["engine/executor"],
    &["engine/text"],
    &["engine/game"],
    &["engine/card_test", "engine/fuzz", "engine/save", "engine/view"],
    &["engine/index"],
    // From here on, code has only the public API, which it names as `cardscript::`.
    &[PUBLIC],
    &["bots", "commands"],
    &["assist", "simulation", "story"],
    &["protocol"],
    &["cli"],
];
const PUBLIC: &str = "lib.rs";

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => {
            path.extension().filter(|extension| *extension == "rs").map(|_| path.to_owned()).into_iter().collect()
        }
    }
}

/// The module that a path such as `engine/state/card` lies in, and its layer. Any other is a name of the public API.
fn module_of(path: &Path) -> (usize, &'static str) {
    let modules = LAYERS.iter().enumerate().flat_map(|(layer, modules)| modules.iter().map(move |it| (layer, *it)));
    let find = |path: &Path| modules.clone().find(|(_, module)| path.starts_with(module));
    find(path).or_else(|| find(Path::new(PUBLIC))).unwrap()
}

/// What a file names through `crate::`, `super::` and `cardscript::`, as paths from the top.
fn imports(file: &Path, source: &str) -> Vec<PathBuf> {
    let own = if file.ends_with("mod.rs") { file.parent().unwrap().to_owned() } else { file.with_extension("") };
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let outside_strings = code.flat_map(|line| line.split('"').step_by(2));
    let words = outside_strings.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)));
    let resolve = |word: &str| match word.split_once("::")? {
        // The crate's own name reaches its private modules too. `formats` is the one that is both low and public.
        ("cardscript", rest) if rest.starts_with("formats") => Some(PUBLIC.into()),
        ("crate" | "cardscript", rest) => Some(rest.split("::").collect()),
        ("super", _) => Some(word.split("::").fold(own.clone(), |path, step| match step {
            "super" => path.parent().unwrap_or(&path).to_owned(),
            _ => path.join(step),
        })),
        _ => None,
    };
    words.filter_map(resolve).collect()
}

fn is_allowed(file: &Path, import: &Path) -> bool {
    let ((layer, module), (imported_layer, imported)) = (module_of(file), module_of(import));
    let public = module_of(Path::new(PUBLIC)).0;
    imported == module || imported_layer < layer && (layer < public || imported_layer >= public)
}

#[test]
fn no_module_imports_against_the_layers() {
    let files = ["formats", "engine", "bots", "commands", "assist", "simulation", "story", "protocol", "cli"]
        .into_iter()
        .flat_map(|it| rust_files(Path::new(it)));
    let mut wrong = Vec::new();
    for file in files {
        let source = fs::read_to_string(&file).unwrap();
        let is_code = |line: &str| !(line.is_empty() || line.starts_with(['/', '#']) || line.contains("mod "));
        let only_lists_modules = !source.lines().any(is_code);
        assert!(module_of(&file).1 != PUBLIC || only_lists_modules, "{} is in no layer", file.display());
        let imports = imports(&file, &source);
        let against = imports.iter().filter(|import| !is_allowed(&file, import));
        wrong.extend(against.map(|import| format!("{} imports {}", file.display(), import.display())));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_import_against_the_layers_is_noticed_however_it_is_written() {
    let is_refused =
        |file: &str, source| imports(file.as_ref(), source).iter().any(|it| !is_allowed(file.as_ref(), it));
    assert!(!is_refused("engine/state/card.rs", "use super::Age; use crate::engine::model::Pack;"));
    assert!(is_refused("engine/state/card.rs", "use crate::engine::game::Game;"));
    assert!(is_refused("engine/state/card.rs", "use crate::engine::{base, game};"));
    assert!(is_refused("engine/state/card.rs", "fn play(game: &crate::Game) {}"));
    assert!(is_refused("engine/state/mod.rs", "use super::compile::link;"));
    assert!(is_refused("bots/mod.rs", "use cardscript::engine::state::Facts;"));
    assert!(is_refused("bots/mod.rs", "use cardscript::protocol::Server;"));
    assert!(is_refused("commands/health.rs", "use crate::engine::executor::Op;"));
}
