//! The kinds of row, and the columns that each has. All follow from the schema.

use std::sync::LazyLock;

use crate::engine::language::schema::Definition;
use crate::formats::Shape;
use crate::formats::names::same;
use crate::formats::probe::names;

/// The columns that are no property.
pub(super) const ID: &str = "Id";
pub(super) const KIND: &str = "Kind";

pub(super) struct Kind {
    /// As a `Kind` cell says it.
    pub label: String,
    pub name: &'static str,
    pub is_patch: bool,
    /// The columns for the data that its message has between the id and any properties.
    pub positions: &'static [&'static str],
    pub has_properties: bool,
    /// Its positions and its properties.
    pub columns: Shape,
}

pub(super) static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let messages = names::<Definition>().iter().filter(|name| **name != "Patch");
    let kinds: Vec<_> = messages.map(|name| Kind::new(name, false)).collect();
    let patches: Vec<_> = kinds.iter().filter(|it| it.has_properties).map(|it| Kind::new(it.name, true)).collect();
    kinds.into_iter().chain(patches).collect()
});

impl Kind {
    fn new(name: &'static str, is_patch: bool) -> Self {
        let columns = || match (name, Shape::of_variant::<Definition>(name)) {
            ("Alias", Shape::Fields(mut fields)) => {
                fields.extend([("Parameters", Shape::List(Box::new(Shape::Word))), ("Script", Shape::Word)]);
                fields
            }
            (_, Shape::Fields(fields)) => fields,
            // A step is always Hex.
            (_, Shape::List(_)) => vec![("Steps", Shape::List(Box::new(Shape::Tree)))],
            _ => Vec::new(),
        };
        let positions: &[_] = match name {
            "Alias" if !is_patch => &["Parameters", "Script"],
            "Test" => &["Steps"],
            _ => &[],
        };
        let mut all = columns();
        all.extend(["Add", "Replace"].into_iter().filter(|_| is_patch).map(|how| (how, Shape::Fields(columns()))));
        let label = if is_patch { format!("Patch {name}") } else { name.into() };
        let has_properties = matches!(Shape::of_variant::<Definition>(name), Shape::Fields(_));
        Self { label, name, is_patch, positions, has_properties, columns: Shape::Fields(all) }
    }

    /// The place among [`KINDS`] of the one that a cell names.
    pub fn find(text: &str) -> Option<usize> {
        let exact = KINDS.iter().position(|kind| kind.label == text);
        exact.or_else(|| KINDS.iter().position(|kind| is_named(&kind.label, text)))
    }

    pub fn card() -> usize {
        Self::find("Card").unwrap_or_default()
    }

    pub fn has_id(&self) -> bool {
        self.name != "Settings"
    }

    pub fn column_names(&self) -> impl Iterator<Item = &'static str> {
        let fields = if let Shape::Fields(fields) = &self.columns { &fields[..] } else { &[] };
        fields.iter().map(|(name, _)| *name)
    }
}

/// Whether a cell has that name, whatever its letter case, spaces and underscores.
pub(super) fn is_named(name: &str, text: &str) -> bool {
    let joined = |text: &str| text.replace(|c: char| c.is_whitespace() || c == '-', "");
    text.len() < 100
        && if name.contains(' ') || text.contains(|c: char| !c.is_alphanumeric()) {
            same(&joined(name), &joined(text))
        } else {
            same(name, text)
        }
}

/// Every header up to its first dot.
pub(super) static HEADERS: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
    let all = [ID, KIND].into_iter().chain(KINDS.iter().flat_map(Kind::column_names));
    all.collect::<indexmap::IndexSet<_>>().into_iter().collect()
});

/// The name in [`HEADERS`] that a cell begins with.
pub(super) fn header_in(text: &str) -> Option<&'static str> {
    let first = text.split('.').next().filter(|first| first.len() < 100)?;
    let first = first.replace(|c: char| c.is_whitespace() || c == '-' || c == '_', "");
    HEADERS.iter().copied().find(|header| header.eq_ignore_ascii_case(&first))
}
