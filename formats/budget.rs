//! The limits that a reader keeps while it builds a tree.

use super::{DEPTH_LIMIT, Error, FILE_LIMIT, VALUE_LIMIT, Value};

/// Counts a tree's values and text, which may be far more than its file where the format can repeat them.
#[derive(Default)]
pub(super) struct Budget {
    values: usize,
    bytes: usize,
}

impl Budget {
    /// Counts one value, without those inside it.
    pub fn admit(&mut self, value: Value) -> Result<Value, Error> {
        self.count(&value).map(|()| value)
    }

    /// Counts a value and all that is inside it.
    pub fn admit_whole(&mut self, value: Value) -> Result<Value, Error> {
        self.count_whole(&value).map(|()| value)
    }

    pub fn count_whole(&mut self, value: &Value) -> Result<(), Error> {
        self.count(value)?;
        value.parts().try_for_each(|part| self.count_whole(part))
    }

    fn count(&mut self, value: &Value) -> Result<(), Error> {
        self.values += 1;
        self.bytes += value.as_text().map_or(0, str::len);
        if self.values > VALUE_LIMIT {
            Err(Error::too_many_values().at(value.span))
        } else if self.bytes > FILE_LIMIT {
            Err(Error::too_large().at(value.span))
        } else {
            Ok(())
        }
    }

    /// Whether a limit has been passed.
    pub fn is_spent(&self) -> bool {
        self.values > VALUE_LIMIT || self.bytes > FILE_LIMIT
    }

    /// The depth of what is inside a value at `depth`.
    pub fn deeper(depth: usize) -> Result<usize, Error> {
        if depth < DEPTH_LIMIT { Ok(depth + 1) } else { Err(Error::too_deep()) }
    }
}
