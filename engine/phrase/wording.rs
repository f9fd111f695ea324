//! Words a tree of phrases, from the top down. Each message is formatted with stand-ins for its slots, and those are
//! worded next, in the forms that it asked for.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use fluent_bundle::{FluentArgs, FluentValue};

use super::catalogue::{Catalogue, Message};
use super::message::{Form, Gives, Trait, Variable, Variant};
use super::output::Output;
use super::tree::{Kind, is_head};
use super::{Phrase, Phrases, PieceKind, RulesText, english};
use crate::engine::base::limits;

/// A translation may use a slot twice, and so double the text at each level. These bound what it can make of a tree.
const STEPS_FOR_A_PHRASE: usize = 64;
const TRAIT_DEPTH: u32 = 16;

enum Task {
    Phrase(Phrase, Form, PieceKind),
    /// A stretch of [`Wording::words`].
    Words(Range<usize>, PieceKind),
    /// A message has ended in a comma.
    Comma,
}

struct Wording<'w> {
    catalogue: &'w Catalogue,
    phrases: &'w Phrases<'w>,
    /// What is left to write, the next last.
    tasks: Vec<Task>,
    /// The messages' own words.
    words: String,
    steps_left: usize,
}

impl Catalogue {
    pub fn word(&self, phrases: &Phrases<'_>, phrase: impl Into<Option<Phrase>>) -> RulesText {
        phrase.into().map(|phrase| self.word_as(phrases, phrase, Form::default())).unwrap_or_default()
    }

    /// Each reminder is a term and its text. Together they have the room of one text.
    pub fn word_with_reminders(
        &self,
        phrases: &Phrases<'_>,
        phrase: Option<Phrase>,
        reminders: impl Iterator<Item = (Phrase, Option<Phrase>)>,
    ) -> RulesText {
        let mut bytes = 0;
        let worded = reminders.map(|(term, text)| (self.word(phrases, term), self.word(phrases, text)));
        self.word(phrases, phrase).with_reminders(worded.take_while(|(term, text)| {
            bytes += term.as_str().len() + text.as_str().len();
            bytes <= limits::TEXT_BYTES
        }))
    }

    /// A name as it stands in a heading.
    pub fn word_title(&self, phrases: &Phrases<'_>, name: Phrase) -> String {
        self.word_as(phrases, name, Form::TITLE).into_string()
    }

    pub fn word_plural_title(&self, phrases: &Phrases<'_>, name: Phrase) -> String {
        self.word_as(phrases, name, Form::CAPITAL | Form::PLURAL).into_string()
    }

    fn word_as(&self, phrases: &Phrases<'_>, phrase: Phrase, form: Form) -> RulesText {
        let (tasks, words) = (Vec::with_capacity(16), String::with_capacity(128));
        let steps_left = STEPS_FOR_A_PHRASE * (phrases.size() + 16);
        let (mut wording, mut out) =
            (Wording { catalogue: self, phrases, tasks, words, steps_left }, Output::new(self));
        wording.tasks.push(Task::Phrase(phrase, form, PieceKind::Plain));
        while let Some(task) = wording.tasks.pop() {
            if wording.steps_left == 0 || wording.words.len().max(out.size()) > limits::TEXT_BYTES {
                out.put(" …", PieceKind::Plain);
                break;
            }
            match task {
                Task::Phrase(phrase, form, piece) => wording.phrase(phrase, form, piece, &mut out),
                Task::Words(range, piece) => out.put(&wording.words[range], piece),
                Task::Comma => out.put_comma(),
            }
        }
        out.finish()
    }
}

impl<'w> Wording<'w> {
    fn message_of(&self, phrase: Phrase) -> Option<&'w Message> {
        match &self.phrases.node(phrase).kind {
            Kind::Message(id) => Some(self.catalogue.message(id).expect("English has the engine's messages")),
            Kind::Own { id, .. } => self.catalogue.message(self.phrases.text(id)),
            Kind::Sequence
            | Kind::Verbatim(_)
            | Kind::Number(_)
            | Kind::Name(_)
            | Kind::Noun { .. }
            | Kind::Verb(_) => None,
        }
    }

    fn phrase(&mut self, phrase: Phrase, form: Form, outer: PieceKind, out: &mut Output<'_>) {
        self.steps_left -= 1;
        if form.has(Form::CAPITAL) {
            out.capitalise_next();
        }
        let (phrases, form) = (self.phrases, form.without(Form::CAPITAL));
        let node = phrases.node(phrase);
        let piece = if node.piece == PieceKind::Plain { outer } else { node.piece };
        if node.piece != PieceKind::Plain {
            out.start_piece();
        }
        if let Some(message) = self.message_of(phrase) {
            return self.message(message, phrase, form, piece);
        }
        match &node.kind {
            Kind::Message(_) => {}
            Kind::Own { english, .. } => self.tasks.push(Task::Phrase(*english, form, piece)),
            Kind::Sequence => {
                self.tasks.extend(
                    phrases.slots(phrase).iter().rev().map(|&(slot, part)| {
                        Task::Phrase(part, if is_head(slot) { form } else { Form::default() }, piece)
                    }),
                )
            }
            Kind::Number(number) if number.is_whole() => out.put(&number.to_string(), piece),
            Kind::Number(number) => {
                out.put(&number.to_string().replace('.', &self.catalogue.line("decimal-mark", &[])), piece)
            }
            Kind::Name(name) if form.has(Form::TITLE) => out.put(name.name, PieceKind::Plain),
            Kind::Name(name) => {
                let words = match form {
                    _ if form.has(Form::PLURAL) => name.plural().into(),
                    _ if form.has(Form::SINGLE) => name.single(),
                    _ => if form.has(Form::BARE) { name.bare() } else { name.plain() }.into(),
                };
                out.put(&if name.is_common { words.to_lowercase().into() } else { words }, piece);
            }
            Kind::Noun { words, is_countable: true } if form.has(Form::PLURAL) => {
                out.put(&english::plural(phrases.text(words)), piece);
            }
            Kind::Verb(verb) if form.has(Form::THIRD) => out.put(&english::third_person(phrases.text(verb)), piece),
            Kind::Verbatim(words) | Kind::Noun { words, .. } | Kind::Verb(words) => out.put(phrases.text(words), piece),
        }
    }

    fn message(&mut self, message: &'w Message, phrase: Phrase, form: Form, piece: PieceKind) {
        let variant = self.variant(message, form);
        let (values, first) = (self.values(variant, phrase, form, 0), self.tasks.len());
        let mut splitter = Splitter { wording: self, variant, phrase, form, piece, first };
        splitter.wording.catalogue.write(message, variant, &values, &mut splitter);
        splitter.finish();
    }

    fn variant(&self, message: &'w Message, form: Form) -> &'w Variant {
        let variants = self.catalogue.variants(message);
        let rank = |variant: &Variant| match variant.gives {
            Gives::Form(words) if form.has(words) => Some(words.rank()),
            Gives::Form(_) | Gives::Trait(_) => None,
        };
        variants.iter().rev().max_by_key(|variant| rank(variant)).unwrap_or(&variants[0])
    }

    fn is_empty(&self, phrase: Phrase, form: Form) -> bool {
        self.message_of(phrase).is_some_and(|message| self.variant(message, form).is_empty)
    }

    fn slot(&self, phrase: Phrase, variable: &Variable) -> Option<Phrase> {
        self.phrases.slots(phrase).iter().find(|(slot, _)| *slot == variable.slot).map(|(_, phrase)| *phrase)
    }

    fn values(&mut self, variant: &'w Variant, phrase: Phrase, form: Form, depth: u32) -> FluentArgs<'w> {
        let mut values = FluentArgs::with_capacity(variant.variables.len());
        for variable in &variant.variables {
            let value = match (self.slot(phrase, variable), variable.asks) {
                (Some(_), None) => Some(variable.stand_in.as_str().into()),
                (Some(inner), Some(asked)) => self.trait_of(inner, asked, variable.form.within(form), depth + 1),
                (None, Some(Trait::Is)) => Some("nothing".into()),
                (None, _) => variable.keys.iter().find(|(word, _)| form.has(*word)).map(|(_, key)| key.as_str().into()),
            };
            values.set(variable.name(), value);
        }
        values
    }

    fn trait_of(&mut self, mut phrase: Phrase, asked: Trait, form: Form, depth: u32) -> Option<FluentValue<'w>> {
        let phrases = self.phrases;
        loop {
            self.steps_left = self.steps_left.checked_sub(1).filter(|_| depth < TRAIT_DEPTH)?;
            let node = phrases.node(phrase);
            if asked == Trait::Is {
                return Some(if let Kind::Message(id) = node.kind { id } else { "own" }.into());
            }
            let message = self.message_of(phrase);
            let variants = message.map_or(&[][..], |message| self.catalogue.variants(message));
            if let Some((message, variant)) = message.zip(variants.iter().find(|it| it.gives == Gives::Trait(asked))) {
                let (values, mut text) = (self.values(variant, phrase, form, depth), String::new());
                self.catalogue.write(message, variant, &values, &mut text);
                let count = text.parse::<i32>().ok().filter(|_| asked == Trait::Count);
                return Some(count.map_or_else(|| Cow::from(text).into(), FluentValue::from));
            }
            phrase = match (&node.kind, asked) {
                (_, Trait::Count) => return Some(node.count.map_or("other".into(), FluentValue::from)),
                (Kind::Own { english, .. }, Trait::Article) => *english,
                (Kind::Sequence, Trait::Article) => phrases.slots(phrase).first()?.1,
                (Kind::Name(name), Trait::Article) => return Some(name.article().into()),
                (Kind::Verbatim(words) | Kind::Noun { words, .. }, Trait::Article) => {
                    return Some(english::article(phrases.text(words)).into());
                }
                _ => phrases.head(phrase)?,
            };
        }
    }
}

/// Takes what Fluent writes of one message, and makes tasks of it. A space beside a slot that is empty is left out.
struct Splitter<'s, 'w> {
    wording: &'s mut Wording<'w>,
    variant: &'w Variant,
    phrase: Phrase,
    form: Form,
    piece: PieceKind,
    /// Where its tasks start.
    first: usize,
}

impl fmt::Write for Splitter<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if text.starts_with(Variable::MARK) {
            let variable = self.variant.variables.iter().find(|variable| variable.stand_in == text);
            let inner = variable.and_then(|it| Some((self.wording.slot(self.phrase, it)?, it.form.within(self.form))));
            let inner = inner.filter(|&(inner, form)| !self.wording.is_empty(inner, form));
            self.wording.tasks.extend(inner.map(|(inner, form)| Task::Phrase(inner, form, self.piece)));
            return Ok(());
        }
        let Wording { tasks, words, .. } = &mut *self.wording;
        match tasks[self.first..].last_mut() {
            Some(Task::Words(range, _)) => {
                words.push_str(if words.ends_with(' ') { text.trim_start_matches(' ') } else { text });
                range.end = words.len();
            }
            last => {
                let (start, text) = (words.len(), if last.is_none() { text.trim_start_matches(' ') } else { text });
                words.push_str(text);
                tasks.extend((!text.is_empty()).then_some(Task::Words(start..words.len(), self.piece)));
            }
        }
        Ok(())
    }
}

impl Splitter<'_, '_> {
    fn finish(self) {
        let Wording { tasks, words, .. } = self.wording;
        if let Some(Task::Words(range, _)) = tasks[self.first..].last_mut() {
            let text = words[range.clone()].trim_end_matches(' ');
            let without_comma = text.strip_suffix(',');
            range.end = range.start + without_comma.unwrap_or(text).len();
            tasks.extend(without_comma.map(|_| Task::Comma));
        }
        tasks[self.first..].reverse();
    }
}
