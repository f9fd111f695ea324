//! Putting together trees that come from several files.

use std::collections::HashMap;

use super::names::folded;
use super::value::{Form, Node};
use super::{Span, Value};

impl Value {
    /// The map of those entries.
    pub(crate) fn map(entries: Vec<(Value, Value)>) -> Self {
        Self::new(Node::Map(entries))
    }

    /// Moves every place in it on by so many bytes.
    pub(crate) fn shift(&mut self, by: usize) {
        self.change_all(&mut |value| value.span = Span::new(value.span.start() + by, value.span.end() + by));
    }

    /// Changes every word and string in it.
    pub(crate) fn change_texts(&mut self, change: impl Fn(&str) -> String) {
        self.change_all(&mut |value| {
            if let Node::Text(text) = &mut value.node {
                *text = change(text);
            }
        });
    }

    pub(super) fn change_all(&mut self, change: &mut impl FnMut(&mut Self)) {
        change(self);
        match &mut self.node {
            Node::Nothing | Node::Bool(_) | Node::Number(_) | Node::Text(_) => {}
            Node::Tuple(items) | Node::List(items) => items.iter_mut().for_each(|item| item.change_all(change)),
            Node::Term(name, data) => data.iter_mut().chain([&mut **name]).for_each(|item| item.change_all(change)),
            Node::Map(entries) => {
                entries.iter_mut().flat_map(|(key, value)| [key, value]).for_each(|item| item.change_all(change));
            }
        }
    }

    /// Without the name of the type that Bauble may have given it.
    pub(crate) fn untyped(&self) -> &Self {
        self.as_typed().map_or(self, |(_, inner)| inner.untyped())
    }

    fn untyped_mut(&mut self) -> &mut Self {
        if self.as_typed().is_none() {
            return self;
        }
        let Node::Term(_, inner) = &mut self.node else { unreachable!("a typed value is a term") };
        inner[0].untyped_mut()
    }

    /// Maps merge by key, at every depth. Anything else is replaced, but with `adds` a list comes after what is there.
    pub(crate) fn merge(&mut self, over: &Self, adds: bool) {
        let is_nothing = self.node == Node::Nothing || self.form == Form::Blank;
        match (&mut self.untyped_mut().node, &over.untyped().node) {
            (Node::Map(under), Node::Map(entries)) => {
                // As for a struct's fields, an exact match comes before one in another letter case.
                let places = |spelling: fn(&str) -> String| -> HashMap<_, _> {
                    under.iter().zip(0..).map(|((key, _), at)| (spelling(&key.as_key()), at)).collect()
                };
                let (exact, alike) = (places(str::to_owned), places(folded));
                for (key, value) in entries {
                    match exact.get(&*key.as_key()).or_else(|| alike.get(&folded(&key.as_key()))) {
                        Some(&at) => under[at].1.merge(value, adds),
                        None => under.push((key.clone(), value.clone())),
                    }
                }
                // What it lacks is shown where it was last added to.
                (self.span, self.untyped_mut().span) = (over.span, over.span);
            }
            (Node::List(under), Node::List(more)) if adds => under.extend_from_slice(more),
            // One value stands for a list of one.
            (_, Node::List(more)) if adds && !is_nothing => {
                *self = Self::new(Node::List([std::slice::from_ref(self), more].concat())).at(self.span);
            }
            (Node::List(under), _) if adds => under.push(over.clone()),
            _ => self.clone_from(over),
        }
    }
}
