//! Every snippet in the README and under `docs/` works. Its fence says what it is:
//!
//! | Fence | The block |
//! |---|---|
//! | `hex` | is a pack by itself, and passes its tests |
//! | `hex,continued` | does so together with the page's blocks since the last `hex` |
//! | `hex,mod` | loads over the starter game without a warning |
//! | `hex,data` | reads as Hex messages |
//! | `hex,faulty` | does not load |
//! | `cardscript` | has a card's script on each line, for the page's pack so far or else the starter game |

use std::fs;
use std::path::PathBuf;

use cardscript::Content;
use cardscript::formats::hex;
use cardscript::script::Place;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

#[test]
fn every_snippet_works() {
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()).chain([PathBuf::from("README.md")]);
    let (mut snippets, mut faults) = (0, Vec::new());
    for path in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md") && path.exists()) {
        let text = fs::read_to_string(&path).unwrap();
        snippets += blocks(&text).iter().filter(|block| block.fence == "hex").count();
        faults.extend(check(&text).into_iter().map(|(line, fault)| format!("{}:{line}: {fault}", path.display())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(snippets >= 25, "only {snippets} packs were found");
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
