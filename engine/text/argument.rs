//! Arguments that are names.

use super::english;
use super::writer::Writer;
use crate::engine::language::{ParamKind, Window};
use crate::engine::model::{Arg, Call, SignalValue};

impl Writer<'_> {
    /// An argument that is neither an amount nor a selector.
    pub fn named(&mut self, call: &Call, at: usize, kind: ParamKind) -> &mut Self {
        match (call.arguments.get(at).unwrap_or(&Arg::Missing), kind) {
            (Arg::Counter(counter), _) => self.counter(*counter),
            (Arg::Intensity, _) => self.put(self.intensity()),
            (Arg::Zone(zone), _) => self.zone(*zone),
            (Arg::Card(card), _) => self.card(*card),
            (Arg::Entity(entity), _) => self.entity(*entity),
            (Arg::Event(event) | Arg::Window(Window::Event(event)), _) => {
                self.put(self.pack.events[*event].about.name())
            }
            (Arg::Window(window), _) => self.moment(*window, &self.scene.me.clone(), None, false),
            (Arg::Tags(tags), _) => self.tags(tags),
            (Arg::Keyword(place), ParamKind::Keyword(words)) => {
                self.put(&words[*place].to_lowercase().replace('_', " "))
            }
            (Arg::Word(word), _) => self.put(&english::title(word)),
            (Arg::Signal(signal, first), _) => {
                let mut amounts = call.amounts[*first as usize..].iter();
                self.put(&english::title(signal.name()));
                for (index, value) in signal.values().enumerate() {
                    self.put(if index == 0 { " (" } else { ", " });
                    if let SignalValue::Text(text) = value {
                        self.put("“").put(text).put("”");
                    } else if let Some(amount) = amounts.next() {
                        self.amount(amount);
                    }
                }
                self.put_if(signal.values().next().is_some(), ")")
            }
            _ => self,
        }
    }
}
