//! The layout of the archive's binary format.
//!
//! A file is `MAGIC`, a version byte, one value, zeros up to a whole byte, and the CRC-32 of all that.
//! A value is a tag and its data. Tags and counts are `var_uint`s. Each text and each record's list of keys is
//! written once, and from then on as its index, in as many bits as the table so far needs.

pub(super) const MAGIC: &[u8] = b"\xCB\x17";
pub(super) const VERSION: u8 = 1;

/// The letters of a `Word`, in six bits each. The next number ends it.
pub(super) const LETTERS: &[u8; 63] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

macro_rules! tags {
    ($($(#[$doc:meta])* $tag:ident,)*) => {
        /// The most common come first, since their codes are shortest. Files depend on this order: only add at the end.
        #[derive(Clone, Copy)]
        pub(super) enum Tag {
            $($(#[$doc])* $tag,)*
        }

        pub(super) const TAGS: &[Tag] = &[$(Tag::$tag,)*];
    };
}

tags! {
    /// A `var_uint`.
    Natural,
    /// The index of an earlier text.
    KnownText,
    /// The index of an earlier record's keys, then the values.
    KnownRecord,
    /// A count, then the elements.
    List,
    /// A new text of `LETTERS`.
    Word,
    /// The value of a key that stands alone.
    Implied,
    Tuple,
    /// A name, a count, then the data.
    Term,
    SpreadTerm,
    /// A map whose keys are all text: a count, the keys, then the values.
    Record,
    Nothing,
    False,
    True,
    /// A `var_uint`, which is one less than the magnitude.
    Negative,
    /// A new text: a count, then its bytes.
    Text,
    /// A count, then each key and its value.
    Map,
    /// An unsigned integer of 64 bits.
    Wide,
    /// An f64.
    Float,
    /// Any other number, as the text that follows.
    Digits,
    /// Booleans that were spelled out, and read so as text.
    FalseWord,
    TrueWord,
}

/// The bits of an index into a table of `length`.
pub(super) fn index_width(length: usize) -> u32 {
    length.next_power_of_two().ilog2()
}
