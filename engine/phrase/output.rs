//! Puts words one after another, and sees to what no one message can: how its ends meet those of its neighbours.

use super::{Catalogue, PieceKind, RulesText};
use crate::engine::base::limits;

pub(super) struct Output<'a> {
    catalogue: &'a Catalogue,
    text: RulesText,
    capitalises: bool,
    /// Words that come with the kind of the latest piece are more of it, until another starts.
    starts_piece: bool,
    /// A clause has ended in a comma, which gives way to other punctuation.
    owes_comma: bool,
    /// Where a number ends, while only spaces have followed it.
    number_end: Option<usize>,
}

impl<'a> Output<'a> {
    pub fn new(catalogue: &'a Catalogue) -> Self {
        Self {
            catalogue,
            text: RulesText::roomy(),
            capitalises: false,
            starts_piece: true,
            owes_comma: false,
            number_end: None,
        }
    }

    pub fn size(&self) -> usize {
        self.text.as_str().len()
    }

    pub fn capitalise_next(&mut self) {
        self.capitalises = true;
    }

    pub fn start_piece(&mut self) {
        self.starts_piece = true;
    }

    pub fn put_comma(&mut self) {
        self.owes_comma = true;
    }

    pub fn put(&mut self, words: &str, piece: PieceKind) {
        let is_amount = matches!(piece, PieceKind::Amount(_));
        let is_name = !is_amount && !matches!(piece, PieceKind::Plain | PieceKind::Keyword(_));
        // A name can come thousands of times, so a huge one would make a small script's text huge.
        let words = if is_name { &words[..words.floor_char_boundary(4 * limits::NAME_LENGTH)] } else { words };
        let Some(first) = words.chars().next() else { return };
        if std::mem::take(&mut self.owes_comma) && !",.:;?!)".contains(first) {
            self.text.put(",", PieceKind::Plain, true);
            self.number_end = None;
        }
        let starts_piece = std::mem::take(&mut self.starts_piece);
        // Two numbers side by side would read as one.
        if let Some(end) = self.number_end.filter(|_| starts_piece && (is_amount || is_name && first.is_ascii_digit()))
        {
            self.text
                .insert(end, &self.catalogue.line(if is_amount { "between-numbers" } else { "before-digits" }, &[]));
        }
        if std::mem::take(&mut self.capitalises) && first.is_lowercase() {
            self.text.put(&first.to_uppercase().chain(words.chars().skip(1)).collect::<String>(), piece, starts_piece);
        } else {
            self.text.put(words, piece, starts_piece);
        }
        if is_amount || is_name && words.ends_with(|last: char| last.is_ascii_digit()) {
            self.number_end = Some(self.size());
        } else if words != " " {
            self.number_end = None;
        }
    }

    pub fn finish(self) -> RulesText {
        self.text
    }
}
