//! Walks the syntax tree of a Fluent file.

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Message, Pattern, PatternElement, Variant, VariantKey};

/// An expression in braces, with the variants that it chooses among if it is a selector.
pub(crate) type Placeable<'t, 's> = (&'t InlineExpression<&'s str>, &'t [Variant<&'s str>]);

/// Every expression of a pattern, at any depth.
pub(crate) fn placeables<'t, 's>(pattern: &'t Pattern<&'s str>) -> Vec<Placeable<'t, 's>> {
    let inside = |pattern: &'t Pattern<&'s str>| {
        pattern.elements.iter().filter_map(|element| match element {
            PatternElement::Placeable { expression } => Some(expression),
            PatternElement::TextElement { .. } => None,
        })
    };
    let (mut found, mut pending) = (Vec::new(), inside(pattern).collect::<Vec<_>>());
    while let Some(expression) = pending.pop() {
        let (inline, variants) = match expression {
            Expression::Inline(inline) => (inline, &[][..]),
            Expression::Select { selector, variants } => (selector, &variants[..]),
        };
        pending.extend(variants.iter().flat_map(|variant| inside(&variant.value)));
        match inline {
            InlineExpression::Placeable { expression } => pending.push(expression),
            _ => found.push((inline, variants)),
        }
    }
    found
}

/// Whether it is `{""}`, which is how Fluent writes nothing.
pub(crate) fn is_empty(pattern: &Pattern<&str>) -> bool {
    let nothing = Expression::Inline(InlineExpression::StringLiteral { value: "" });
    matches!(&pattern.elements[..], [PatternElement::Placeable { expression }] if *expression == nothing)
}

/// The keys of variants that are words rather than numbers.
pub(crate) fn keys<'s>(variants: &[Variant<&'s str>]) -> impl Iterator<Item = &'s str> {
    variants
        .iter()
        .filter_map(|variant| if let VariantKey::Identifier { name } = variant.key { Some(name) } else { None })
}

/// A message's value, which has no name, and then its attributes.
pub(crate) fn patterns<'t, 's>(message: &'t Message<&'s str>) -> impl Iterator<Item = (&'s str, &'t Pattern<&'s str>)> {
    let attributes = message.attributes.iter().map(|attribute| (attribute.id.name, &attribute.value));
    message.value.iter().map(|value| ("", value)).chain(attributes)
}

/// Each with its place among the file's entries.
pub(crate) fn messages(resource: &FluentResource) -> impl Iterator<Item = (usize, &Message<&str>)> {
    let entries = resource.entries().enumerate();
    entries.filter_map(|(at, entry)| if let Entry::Message(message) = entry { Some((at, message)) } else { None })
}

/// Every expression of a file's messages and terms.
pub(crate) fn all_placeables(resource: &FluentResource) -> impl Iterator<Item = Placeable<'_, '_>> {
    let terms = resource.entries().filter_map(|entry| if let Entry::Term(term) = entry { Some(term) } else { None });
    let of_terms = terms.flat_map(|term| term.attributes.iter().map(|it| &it.value).chain([&term.value]));
    messages(resource).flat_map(|(_, message)| patterns(message)).map(|it| it.1).chain(of_terms).flat_map(placeables)
}

/// Where in a file's text one of its words starts.
pub(crate) fn offset(resource: &FluentResource, word: &str) -> usize {
    word.as_ptr().addr() - resource.source().as_ptr().addr()
}
