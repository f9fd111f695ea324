//! The plain tree of a file, before its types and links are resolved.

use crate::formats::{Span, Spanned, Value};

/// Names joined by `::`.
pub(super) type Path<'a> = Spanned<&'a str>;

#[derive(Default)]
pub(super) struct File<'a> {
    pub imports: Vec<Import>,
    pub items: Vec<Item<'a>>,
    /// Whether a `use` has a mistake, so that an unknown name may be one that it brings in.
    pub has_faulty_import: bool,
}

/// One path of a `use`, with its groups spelled out.
pub(super) struct Import {
    pub path: Spanned<String>,
    pub is_glob: bool,
}

/// `name = value`.
pub(super) struct Item<'a> {
    pub name: Path<'a>,
    pub is_copy: bool,
    pub annotation: Option<Path<'a>>,
    /// `None` if it has a mistake or is defined elsewhere. Its name can be linked to all the same.
    pub value: Option<Expression<'a>>,
}

pub(super) struct Expression<'a> {
    pub kind: Kind<'a>,
    /// Its elements, its alternating keys and values, its flags, or the tuple or map after its type.
    pub parts: Vec<Expression<'a>>,
    /// Alternating names and values.
    pub attributes: Vec<Expression<'a>>,
    pub span: Span,
}

pub(super) enum Kind<'a> {
    Scalar(Box<Value>),
    Tuple,
    List,
    Map,
    Flags,
    Link(&'a str),
    /// A type, a variant or a plain word.
    Named(Path<'a>),
}

impl<'a> Expression<'a> {
    pub fn new(kind: Kind<'a>, parts: Vec<Self>, span: Span) -> Self {
        Self { kind, parts, attributes: Vec::new(), span }
    }

    /// Adds the path of every link in it to `links`.
    pub fn links(&self, links: &mut Vec<Path<'a>>) {
        if let Kind::Link(value) = self.kind {
            links.push(Spanned { value, span: self.span });
        }
        self.attributes.iter().chain(&self.parts).for_each(|part| part.links(links));
    }
}
