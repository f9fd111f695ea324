//! Writing a tree in the binary format.

use indexmap::IndexSet;

use super::Writer;
use super::tag::{LETTERS, MAGIC, Tag, VERSION, index_width};
use crate::formats::Value;
use crate::formats::value::{Form, Node};

/// The bytes of a binary file.
pub(in crate::formats) fn pack(value: &Value) -> Vec<u8> {
    let mut packer = Packer::default();
    MAGIC.iter().chain([&VERSION]).for_each(|&byte| packer.bits.put(byte.into(), 8));
    packer.value(value);
    let mut bytes = packer.bits.into_bytes();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[derive(Default)]
struct Packer<'a> {
    bits: Writer,
    texts: IndexSet<&'a str>,
    records: IndexSet<Vec<&'a str>>,
}

impl<'a> Packer<'a> {
    fn value(&mut self, value: &'a Value) {
        match (&value.node, value.form) {
            (Node::Nothing, _) => self.tag(Tag::Nothing),
            (Node::Bool(_), Form::Implied) => self.tag(Tag::Implied),
            (Node::Bool(flag), Form::Letter) => self.tag(if *flag { Tag::True } else { Tag::False }),
            (Node::Bool(flag), _) => self.tag(if *flag { Tag::TrueWord } else { Tag::FalseWord }),
            (Node::Number(text), _) => self.number(text),
            (Node::Text(text), _) => self.text(text),
            (Node::Tuple(items), _) => self.items(Tag::Tuple, None, items),
            (Node::List(items), _) => self.items(Tag::List, None, items),
            (Node::Term(name, data), Form::Spread) => self.items(Tag::SpreadTerm, Some(name), data),
            (Node::Term(name, data), _) => self.items(Tag::Term, Some(name), data),
            (Node::Map(entries), _) => self.map(entries),
        }
    }

    fn tag(&mut self, tag: Tag) {
        self.bits.var_uint(tag as u64);
    }

    fn tagged(&mut self, tag: Tag, number: u64) {
        self.tag(tag);
        self.bits.var_uint(number);
    }

    fn items(&mut self, tag: Tag, name: Option<&'a Value>, items: &'a [Value]) {
        self.tag(tag);
        name.into_iter().for_each(|name| self.value(name));
        self.bits.var_uint(items.len() as u64);
        items.iter().for_each(|item| self.value(item));
    }

    fn number(&mut self, text: &'a str) {
        const SHORT: i128 = 1 << 32;
        let whole = text.parse::<i128>().ok().filter(|whole| whole.to_string() == text);
        let float = || text.parse::<f64>().ok().filter(|float| text.len() > 7 && format!("{float:?}") == text);
        if let Some(whole) = whole.filter(|whole| (-SHORT..SHORT).contains(whole)) {
            self.tagged(if whole < 0 { Tag::Negative } else { Tag::Natural }, whole.max(-1 - whole) as u64);
        } else if let Some(Ok(wide)) = whole.map(u64::try_from) {
            self.tag(Tag::Wide);
            self.bits.put(wide, 64);
        } else if let Some(float) = float() {
            self.tag(Tag::Float);
            self.bits.f64(float);
        } else {
            self.tag(Tag::Digits);
            self.text(text);
        }
    }

    fn text(&mut self, text: &'a str) {
        if let (index, false) = self.texts.insert_full(text) {
            self.tag(Tag::KnownText);
            return self.bits.put(index as u64, index_width(self.texts.len()));
        }
        let letters = text.bytes().map(|byte| LETTERS.iter().position(|&letter| letter == byte));
        if letters.clone().all(|letter| letter.is_some()) {
            self.tag(Tag::Word);
            letters.flatten().chain([LETTERS.len()]).for_each(|letter| self.bits.put(letter as u64, 6));
        } else {
            self.tagged(Tag::Text, text.len() as u64);
            text.bytes().for_each(|byte| self.bits.put(byte.into(), 8));
        }
    }

    fn map(&mut self, entries: &'a [(Value, Value)]) {
        let keys = entries.iter().map(|(key, _)| key.as_text().filter(|_| matches!(key.node, Node::Text(_))));
        let Some(keys) = keys.collect::<Option<Vec<_>>>() else {
            self.tagged(Tag::Map, entries.len() as u64);
            return entries.iter().flat_map(|(key, value)| [key, value]).for_each(|part| self.value(part));
        };
        if let (index, false) = self.records.insert_full(keys) {
            self.tag(Tag::KnownRecord);
            self.bits.put(index as u64, index_width(self.records.len()));
        } else {
            self.tagged(Tag::Record, entries.len() as u64);
            entries.iter().for_each(|(key, _)| self.value(key));
        }
        entries.iter().for_each(|(_, value)| self.value(value));
    }
}
