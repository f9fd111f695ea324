//! Data formats, for any serde type.
