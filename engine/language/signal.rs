//! What a script tells the host.

use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

/// A message from a script to the host. It prints as its name and values, with spaces between.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signal {
    shape: Arc<Shape>,
    amounts: SmallVec<[i32; 4]>,
}

/// What all the signals of one statement share, so that sending one allocates nothing.
#[derive(Debug, PartialEq, Eq)]
struct Shape {
    name: String,
    /// `None` stands for the next amount.
    texts: Vec<Option<String>>,
}

/// A value of a [`Signal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SignalValue<'a> {
    /// A rounded amount.
    Amount(i32),
    /// A quoted text.
    Text(&'a str),
}

impl Signal {
    /// A signal of that name, which like every name ignores letter case and is kept in lower case.
    pub fn new<'a>(name: &str, values: impl IntoIterator<Item = SignalValue<'a>>) -> Self {
        let mut amounts = SmallVec::new();
        let texts = values.into_iter().map(|value| match value {
            SignalValue::Text(text) => Some(text.to_owned()),
            SignalValue::Amount(amount) => {
                amounts.push(amount);
                None
            }
        });
        Self { shape: Arc::new(Shape { name: name.to_lowercase(), texts: texts.collect() }), amounts }
    }

    /// The same signal with other amounts.
    pub(crate) fn with_amounts(&self, amount: impl FnMut(usize) -> i32) -> Self {
        Self { shape: self.shape.clone(), amounts: (0..self.amounts.len()).map(amount).collect() }
    }

    /// What it takes to hold a copy of its name and values.
    pub(crate) fn bytes(&self) -> usize {
        let value = |text: &Option<String>| size_of_val(text) + text.as_ref().map_or(0, String::len);
        self.shape.name.len() + self.shape.texts.iter().map(value).sum::<usize>()
    }

    /// Its name, in lower case.
    pub fn name(&self) -> &str {
        &self.shape.name
    }

    /// Its values, in order.
    pub fn values(&self) -> impl Iterator<Item = SignalValue<'_>> {
        let mut amounts = self.amounts.iter();
        self.shape.texts.iter().filter_map(move |text| match text {
            Some(text) => Some(SignalValue::Text(text)),
            None => amounts.next().copied().map(SignalValue::Amount),
        })
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.values().try_for_each(|value| match value {
            SignalValue::Amount(amount) => write!(f, " {amount}"),
            SignalValue::Text(text) => write!(f, " {text}"),
        })
    }
}
