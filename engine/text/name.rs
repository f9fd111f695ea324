//! The names of definitions, and other words that a pack or a command brings.

use super::source::escaped;
use super::writer::Writer;
use crate::engine::base::name::title;
use crate::engine::base::{CardKind, CounterId, EntityKind, Id, TagId, ZoneId};
use crate::engine::language::{Expr, Label, Param, ParamKind, Sort, Window};
use crate::engine::model::{About, Arg, Defined, SignalValue};
use crate::engine::phrase::english::{self, Name};
use crate::engine::phrase::{Phrase, PieceKind, say};

/// The message for a built-in zone or counter that the pack has given no `Name`.
pub(super) fn built_in_name(kind: &str, about: &About) -> Option<&'static str> {
    const NAMES: [(&str, &str, &str); 7] = [
        ("zone", "deck", "noun-deck"),
        ("zone", "hand", "noun-hand"),
        ("zone", "discard", "noun-discard-pile"),
        ("zone", "exile", "noun-exile-pile"),
        ("zone", "play", "noun-play-area"),
        ("resource", "health", "noun-health"),
        ("resource", "maxhealth", "noun-max-health"),
    ];
    let found = NAMES.iter().find(|(of, id, _)| *of == kind && about.id().eq_ignore_ascii_case(id))?;
    (kind == "resource" || !has_own_name(about)).then_some(found.2)
}

/// Only its name tells whether a link is meant for one or for several.
pub(super) fn is_plural(about: &About) -> bool {
    english::plural(about.name()) == about.name()
}

fn has_own_name(about: &About) -> bool {
    about.name() != title(about.id())
}

impl<'a> Writer<'a> {
    pub fn any_name(&mut self, id: impl Defined) -> Phrase {
        let (kind, about) = (id.kind_name(self.content), self.content.about(id));
        if self.pack.table.is_some_and(|table| std::ptr::eq(about, self.content.about(table))) {
            return say!(self, "noun-table");
        }
        // What a language does not say of a name, such as its gender, is taken from the word for its kind.
        let (like, is_countable) = match kind {
            "card" => ("noun-card", true),
            "entity" => ("noun-character", true),
            "zone" => ("noun-zone", true),
            "resource" => ("noun-resource", false),
            "status" => ("noun-status", false),
            "ability" => ("noun-ability", false),
            "link" => (if is_plural(about) { "noun-links" } else { "noun-link" }, false),
            "value" => ("noun-value", false),
            _ => ("noun-tag", true),
        };
        let built_in = built_in_name(kind, about);
        let like = say!(self, built_in.unwrap_or(like));
        if self.names_each(kind, about) {
            return self.any_of_each(about, like);
        }
        let is_common = kind == "zone" && !has_own_name(about);
        let name = Name { name: about.name(), inflection: &about.inflection, is_countable, is_common };
        let english = if built_in.is_some() { like } else { self.phrases.english_name(name) };
        let of_each = self.name_of_each(kind, about, like, english);
        let variant = self.variant(kind, about, |it| Some(it.name()));
        let id = [kind, about.id(), &variant];
        if of_each.is_some() {
            self.allow(&id, || escaped(about.name()));
        } else if built_in.is_none() && matches!(kind, "card" | "entity" | "zone" | "resource" | "status") {
            self.want_name(&id, name);
        } else if built_in.is_none() {
            self.want(&id, || escaped(about.name()));
        }
        self.phrases.own(&id, &[("noun", of_each.unwrap_or(like))], of_each.unwrap_or(english))
    }

    /// After IS, a card with `Each` goes by its id, since its `Name` is that of its cards.
    fn any_of_each(&mut self, about: &About, like: Phrase) -> Phrase {
        let (id, words) = (["card", about.id(), "any"], title(about.id()));
        self.want(&id, || format!("{}\n    .plural = {}", escaped(&words), escaped(&english::plural(&words))));
        let english = self.phrases.english_noun(&words, true);
        self.phrases.own(&id, &[("noun", like)], english)
    }

    fn marked_name(&mut self, id: impl Defined, piece: PieceKind) -> Phrase {
        let name = self.any_name(id);
        self.phrases.marked(name, piece)
    }

    pub fn counter(&mut self, id: CounterId) -> Phrase {
        let is_status = self.pack.counters[id].is_status;
        self.marked_name(id, if is_status { PieceKind::Status(id) } else { PieceKind::Resource(id) })
    }

    pub fn card(&mut self, kind: CardKind) -> Phrase {
        self.marked_name(kind, PieceKind::Card(kind))
    }

    pub fn entity(&mut self, kind: EntityKind) -> Phrase {
        self.marked_name(kind, PieceKind::Entity(kind))
    }

    pub fn zone(&mut self, zone: ZoneId) -> Phrase {
        self.marked_name(zone, PieceKind::Zone(zone))
    }

    /// A tag's name, or else a card's or an entity's.
    pub fn label(&mut self, label: Label, sort: Sort) -> Phrase {
        match (label.tag, label.id.unwrap_or_default() as usize, sort) {
            (Some(tag), ..) => self.any_name(tag),
            (None, id, Sort::Cards) => self.card(CardKind::at(id)),
            (None, id, Sort::Entities) => self.entity(EntityKind::at(id)),
        }
    }

    /// "Attack damage", "Steel Attack card".
    pub fn tagged(&mut self, tags: &[TagId], noun: Phrase) -> Phrase {
        tags.iter().rev().fold(noun, |noun, &tag| say!(self, "tagged", tag = self.any_name(tag), noun))
    }

    pub fn tags(&mut self, tags: &[TagId]) -> Phrase {
        let names: Vec<_> =
            indexmap::IndexSet::<_>::from_iter(tags).into_iter().map(|&tag| self.any_name(tag)).collect();
        self.phrases.joined("tags", names).unwrap_or_else(|| self.phrases.verbatim(""))
    }

    /// A name that only a script has, such as a LET's or a signal's.
    pub fn word(&mut self, word: &str) -> Phrase {
        self.word_as(word, &title(&word.to_lowercase()))
    }

    fn word_as(&mut self, word: &str, english: &str) -> Phrase {
        self.want(&["word", word], || escaped(english));
        let english = self.phrases.verbatim(english);
        self.phrases.own(&["word", word], &[], english)
    }

    /// An argument that is neither an amount nor a selector. `amounts` are those of its call.
    pub fn named(&mut self, argument: &Arg, amounts: &[Expr], param: &Param) -> Option<Phrase> {
        Some(match (argument, param.kind()) {
            (Arg::Counter(counter), ParamKind::Values) => say!(self, "a-value", noun = self.counter(*counter)),
            (Arg::Counter(counter), _) => self.counter(*counter),
            (Arg::Link(link), _) => self.any_name(*link),
            (Arg::Intensity, _) => self.intensity(),
            (Arg::Zone(zone), _) => self.zone(*zone),
            (Arg::Card(card), _) => self.card(*card),
            (Arg::Entity(entity), _) => self.entity(*entity),
            (Arg::Event(event) | Arg::Window(Window::Event(event)), _) => self.any_name(*event),
            (Arg::Window(window), _) => self.plain_moment(*window, self.scene.me, false),
            (Arg::Tags(tags), _) => self.tags(tags),
            (Arg::Keyword(place), ParamKind::Keyword(words)) => {
                self.word_as(words[*place], &words[*place].to_lowercase().replace('_', " "))
            }
            (Arg::Word(text), ParamKind::Text) => say!(self, "quoted", text = self.quotation("word", text)),
            (Arg::Word(word), _) => self.word(word),
            (Arg::Signal(signal, first), _) => {
                let mut amounts = amounts[*first as usize..].iter();
                let values = signal.values().filter_map(|value| match value {
                    SignalValue::Text(text) => Some(say!(self, "quoted", text = self.phrases.verbatim(text))),
                    SignalValue::Amount(_) => amounts.next().map(|amount| self.amount(amount)),
                });
                let (values, noun) = (values.collect::<Vec<_>>(), self.word(signal.name()));
                self.phrases.joined("list", values).map_or(noun, |note| say!(self, "noun-with-note", noun, note))
            }
            (Arg::Missing | Arg::Constant(_) | Arg::Amount(_) | Arg::Things | Arg::Keyword(_), _) => return None,
        })
    }
}
