//! The manual's links lead somewhere, and every snippet in the README and under `docs/` works. A snippet's fence says
//! what it is:
//!
//! | Fence | The block |
//! |---|---|
//! | `hex` | is a pack by itself, and passes its tests |
//! | `hex,continued` | does so together with the page's blocks since the last `hex` |
//! | `hex,mod` | loads over the starter game without a warning |
//! | `hex,data` | reads as Hex messages |
//! | `hex,faulty` | does not load |
//! | `cardscript` | has a card's script on each line, for the page's pack so far or else the starter game |

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Component, Path, PathBuf};

use cardscript::Content;
use cardscript::formats::hex;
use cardscript::script::Place;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// The folders that the packaged crate leaves out.
const UNPACKAGED: [&str; 3] = ["bindings", "editors", "playground"];

/// The files of a folder and of its subfolders, in the order of their names.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries: BTreeSet<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The pages under `docs/`, and then those named.
fn pages_with(others: &[&str]) -> Vec<PathBuf> {
    let files = files_under(Path::new("docs")).into_iter().chain(others.iter().map(PathBuf::from));
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

#[test]
fn every_snippet_works() {
    let (mut snippets, mut faults) = (0, Vec::new());
    for path in pages_with(&["README.md"]) {
        let text = fs::read_to_string(&path).unwrap();
        snippets += blocks(&text).iter().filter(|block| block.fence == "hex").count();
        faults.extend(check(&text).into_iter().map(|(line, fault)| format!("{}:{line}: {fault}", path.display())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(snippets >= 75, "only {snippets} packs were found");
}

#[test]
fn a_snippet_that_breaks_its_fence_is_caught() {
    let page = |blocks: &[(&str, &str)]| -> String {
        blocks.iter().map(|(fence, text)| format!("```{fence}\n{text}\n```\n")).collect()
    };
    let (resource, card) = ("Resource(ink)", "Card(pen, {Cost: {ink: 1}})");
    let sound = [("hex", resource), ("hex,continued", card), ("cardscript", "[GAIN: 1 ink]\n[APPLY: 1 poison FOE]")];
    assert_eq!(check(&page(&sound)), []);

    for broken in [
        ("hex", card),
        ("hex", "Test('no', [Player(hero), Expect(hero, 'HEALTH = 1')])"),
        ("hex,continued", resource),
        ("hex,data", "Build(1, ["),
        ("hex,mod", "Patch(Card, pen, {Name: Quill})"),
        ("hex,faulty", resource),
        ("hex,contnued", card),
        ("cardscript", "[DRAW: 1]\n[GAIN: 1 paper]"),
    ] {
        let lines: Vec<_> = check(&page(&[("hex", resource), broken])).into_iter().map(|(line, _)| line).collect();
        assert_eq!(lines, [4], "{broken:?}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    let mut faults = Vec::new();
    for page in pages_with(&["README.md", "CHANGELOG.md", "ARCHITECTURE.md"]) {
        let dead = links(&fs::read_to_string(&page).unwrap()).into_iter().filter(|link| !leads_somewhere(&page, link));
        faults.extend(dead.map(|link| format!("{}: {link}", page.display())));
    }
    assert!(faults.is_empty(), "these lead nowhere:\n{}", faults.join("\n"));
}

#[test]
fn the_front_page_links_to_every_page() {
    let front = Path::new("docs/README.md");
    let links = links(&fs::read_to_string(front).unwrap());
    let linked: Vec<_> = links.iter().filter_map(|link| file_of(front, link)).collect();
    let missing: Vec<_> = pages_with(&[]).into_iter().filter(|page| page != front && !linked.contains(page)).collect();
    assert!(missing.is_empty(), "add these to {}: {missing:?}", front.display());
}

#[test]
fn a_dead_link_is_caught() {
    let page = "[a](a.md#b) ![c](c.svg) [d](https://example.org) `[e](e.md)` [f][g]\n\n[g]: #h";
    assert_eq!(links(page), ["a.md#b", "c.svg", "#h"]);
    let page = "# In `C#`, re-run\n## Limits\n```sh\n# a comment\n```\n## Limits";
    assert_eq!(anchors(page), ["in-c-re-run", "limits", "limits-1"]);

    let page = Path::new("docs/language/flow.md");
    for sound in ["#else", "./game.md", "../mechanics.md#pay", "../../examples"] {
        assert!(leads_somewhere(page, sound), "{sound}");
    }
    for dead in ["#pay", "mechanics.md", "../mechanics.md#else", "../../examples#else", "../../../README.md"] {
        assert!(!leads_somewhere(page, dead), "{dead}");
    }
}

/// Where a page's relative links and pictures point.
fn links(page: &str) -> Vec<String> {
    let all = Parser::new(page).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    });
    all.filter(|link| !link.contains(':')).collect()
}

/// The file that a link names, unless it is outside the repository.
fn file_of(page: &Path, link: &str) -> Option<PathBuf> {
    let path = link.split_once('#').map_or(link, |(path, _)| path);
    let mut file = if path.is_empty() { page } else { page.parent()? }.to_owned();
    for part in Path::new(path).components() {
        match part {
            Component::Normal(name) => file.push(name),
            Component::ParentDir => file = file.parent()?.to_owned(),
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(file)
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let Some(file) = file_of(page, link) else { return false };
    if UNPACKAGED.iter().any(|folder| file.starts_with(folder) && !Path::new(folder).exists()) {
        return true;
    }
    match link.split_once('#') {
        Some((_, anchor)) => fs::read_to_string(file).is_ok_and(|text| anchors(&text).iter().any(|it| it == anchor)),
        None => file.exists(),
    }
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let (mut anchors, mut uses, mut heading) = (Vec::new(), HashMap::new(), String::new());
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                let words = heading.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
                let anchor = words.replace(' ', "-");
                let earlier = *uses.entry(anchor.clone()).and_modify(|count| *count += 1).or_insert(0);
                anchors.push(if earlier == 0 { anchor } else { format!("{anchor}-{earlier}") });
            }
            _ => {}
        }
    }
    anchors
}

/// The faults of a page, each with the line of its fence.
fn check(page: &str) -> Vec<(usize, String)> {
    let mut pack = String::new();
    let mut check = |Block { fence, text, .. }: &Block| match fence.as_str() {
        "hex" | "hex,continued" => {
            if fence == "hex" {
                pack.clear();
            }
            pack.push_str(text);
            passes_its_tests(&pack)
        }
        "hex,mod" => is_a_mod(text),
        "hex,data" => hex::messages(text).try_for_each(|message| message.map(drop).map_err(|error| error.to_string())),
        "hex,faulty" => load(text).map_or(Ok(()), |_| Err("this loads, but should not".to_owned())),
        "cardscript" => are_scripts(text, &pack),
        _ if fence.starts_with("hex") || fence.starts_with("cardscript") => Err(format!("`{fence}` is no known fence")),
        _ => Ok(()),
    };
    blocks(page).iter().filter_map(|block| Some((block.line, check(block).err()?))).collect()
}

fn load(pack: &str) -> Result<Content, String> {
    Content::builder().load_text(pack).map_err(|mistakes| mistakes.to_string())
}

fn passes_its_tests(pack: &str) -> Result<(), String> {
    load(pack)?.tests().try_for_each(|test| test.run().map_err(|failure| format!("{}\n{failure}", test.name())))
}

fn is_a_mod(text: &str) -> Result<(), String> {
    let builder = Content::builder().with_mod_from("page", vec![("page.hex", text.to_owned())]);
    let content = builder.load("content/starter").map_err(|mistakes| mistakes.to_string())?;
    content.warnings().first().map_or(Ok(()), |warning| Err(warning.to_string()))
}

fn are_scripts(lines: &str, pack: &str) -> Result<(), String> {
    let (own, starter) = (load(pack)?, Content::builder().load("content/starter").unwrap());
    lines.lines().try_for_each(|line| {
        let parse = |content: &Content| content.parse_for(Place::Card, line).map(drop);
        parse(&own).or_else(|_| parse(&starter)).map_err(|mistakes| mistakes.to_string())
    })
}

struct Block {
    line: usize,
    fence: String,
    text: String,
}

fn blocks(page: &str) -> Vec<Block> {
    let (mut events, mut blocks) = (Parser::new(page).into_offset_iter(), Vec::new());
    while let Some((event, range)) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(fence))) = event {
            let pieces = events.by_ref().map_while(|(event, _)| match event {
                Event::Text(text) => Some(text.into_string()),
                _ => None,
            });
            let line = page[..range.start].matches('\n').count() + 1;
            blocks.push(Block { line, fence: fence.into_string(), text: pieces.collect() });
        }
    }
    blocks
}
