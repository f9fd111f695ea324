//! Random numbers that are read as choices. Every tape gives something valid, so shrinking one never breaks that.

use proptest::collection::vec;
use proptest::prelude::{Strategy, any};

/// The choices for one thing, such as a statement. A lower number is a simpler choice, and a spent tape gives 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Tape(Vec<u16>);

pub(super) fn tapes() -> impl Strategy<Value = Tape> {
    // The first choice says what the thing is, so it stays in place while others are deleted.
    (any::<u16>(), vec(any::<u16>(), 0..28))
        .prop_map(|(first, rest)| Tape(rest.into_iter().rev().chain([first]).collect()))
}

impl Tape {
    pub fn below(&mut self, count: usize) -> usize {
        (usize::from(self.0.pop().unwrap_or(0)) * count) >> u16::BITS
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn among<T, const N: usize>(&mut self, options: [T; N]) -> T
    where
        T: Copy,
    {
        options[self.below(N)]
    }

    pub fn pick<T>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        let mut options: Vec<_> = options.into_iter().collect();
        let place = self.below(options.len());
        (place < options.len()).then(|| options.swap_remove(place))
    }

    /// One of the words that are allowed.
    pub fn word<'a>(&mut self, words: &[(&'a str, bool)]) -> Option<&'a str> {
        self.pick(words.iter().filter(|(_, allowed)| *allowed).map(|(word, _)| *word))
    }
}
