//! Writing a tree as XML.

use std::fmt::Write;

use super::{ITEM, TYPE};
use crate::formats::Value;
use crate::formats::value::{Node, is_literal};

/// The text of an XML file.
pub(in crate::formats) fn to_document(value: &Value) -> String {
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    element("data", Content::Value(value), 0, &mut out);
    out
}

/// What an element holds.
#[derive(Clone, Copy)]
enum Content<'a> {
    Value(&'a Value),
    Items(&'a [Value]),
}

type Children<'a> = Vec<(&'a str, Content<'a>)>;

fn element(name: &str, content: Content, level: usize, out: &mut String) {
    let (kind, text, children) = match content {
        Content::Items(items) => list(items),
        Content::Value(value) => match &value.node {
            Node::Nothing => (Some("nothing"), String::new(), vec![]),
            Node::Bool(flag) => (None, flag.to_string(), vec![]),
            Node::Number(text) => (None, text.clone(), vec![]),
            Node::Text(text) if text.contains(needs_escape) => (Some("escaped"), escaped(text), vec![]),
            Node::Text(text) => ((is_literal(text) || text.trim().is_empty()).then_some("text"), text.clone(), vec![]),
            Node::Tuple(items) | Node::List(items) => list(items),
            Node::Term(name, _) => map(vec![(name, data(value))]),
            Node::Map(entries) => map(entries.iter().map(|(key, value)| (key, Content::Value(value))).collect()),
        },
    };
    let indent = "  ".repeat(level);
    let kind = kind.map(|kind| format!(" {TYPE}=\"{kind}\"")).unwrap_or_default();
    let _ = if !children.is_empty() {
        let _ = writeln!(out, "{indent}<{name}{kind}>");
        children.into_iter().for_each(|(name, child)| element(name, child, level + 1, out));
        writeln!(out, "{indent}</{name}>")
    } else if text.is_empty() {
        writeln!(out, "{indent}<{name}{kind}/>")
    } else {
        writeln!(out, "{indent}<{name}{kind}>{}</{name}>", quick_xml::escape::partial_escape(text))
    };
}

fn data(term: &Value) -> Content<'_> {
    term.sole_datum().map_or(Content::Items(term.items()), Content::Value)
}

/// A term in a list is an element of its own name.
fn list(items: &[Value]) -> (Option<&'static str>, String, Children<'_>) {
    let children = items.iter().map(|item| match &item.node {
        Node::Term(name, _) if let Some(name) = element_name(name).filter(|&name| name != ITEM) => (name, data(item)),
        _ => (ITEM, Content::Value(item)),
    });
    let children: Children = children.collect();
    let is_clear = !children.is_empty() && children.iter().all(|&(name, _)| name == ITEM);
    ((!is_clear).then_some("list"), String::new(), children)
}

fn map<'a>(entries: Vec<(&'a Value, Content<'a>)>) -> (Option<&'static str>, String, Children<'a>) {
    match entries.iter().map(|&(key, value)| Some((element_name(key)?, value))).collect::<Option<Children>>() {
        Some(children) => (children.iter().all(|&(name, _)| name == ITEM).then_some("map"), String::new(), children),
        None => {
            let pairs = entries.into_iter().flat_map(|(key, value)| [("key", Content::Value(key)), ("value", value)]);
            (Some("pairs"), String::new(), pairs.collect())
        }
    }
}

/// A key as a name that every XML parser takes.
fn element_name(key: &Value) -> Option<&str> {
    let Node::Text(name) = &key.node else { return None };
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    (starts_well && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))).then_some(name)
}

/// Whether XML forbids the character, or other programs would change it.
fn needs_escape(c: char) -> bool {
    c.is_control() && !matches!(c, '\t' | '\n') || matches!(c, '\u{fffe}' | '\u{ffff}')
}

fn escaped(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        if needs_escape(c) || c == '\\' { out.extend(c.escape_unicode()) } else { out.push(c) }
    }
    out
}
