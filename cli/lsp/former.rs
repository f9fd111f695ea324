//! Keeps a renamed definition's old id among its `FormerIds`.

use std::ops::Range;
use std::path::Path;

use cardscript::editor::{Mention, NameKind};
use cardscript::formats::{Format, Value, hex};

use crate::assist::slot::plain;

/// The edit of a definition in Hex that lists its present id as a former one, in place of `new` if that is listed.
/// Unless `always`, it needs a list to be there.
pub(super) fn edit(defined: &Mention, new: &str, always: bool) -> Option<(Range<usize>, String)> {
    const BEFORE: &str = "Of(";
    let whole = defined.definition().filter(|_| can_have_any(defined.kind()))?;
    Format::of_path(Path::new(whole.file())).is_none_or(|format| format == Format::Hex).then_some(())?;
    // An ability is a map, and so no message by itself.
    let message = hex::messages(&format!("{BEFORE}{})", whole.text())).next()?.ok()?;
    let definition = message.as_term()?.1.first()?;
    let (old, after) = (Value::text(defined.id()), |end: usize| end..end);
    let last = definition.as_term().map_or(Some(definition), |(_, data)| data.last())?;
    let entries = last.as_map();
    let is_the_list = |(key, _): &&(Value, Value)| key.as_text().is_some_and(|key| plain(key) == "formerids");
    let is_new = |id: &&Value| id.as_text().is_some_and(|id| id.to_lowercase() == new.to_lowercase());
    let (at, text) = match (entries, entries.and_then(|it| it.iter().find(is_the_list))) {
        (_, Some((_, list))) => match list.as_list() {
            Some(ids) if let Some(id) = ids.iter().find(is_new) => (id.span().range(), old.to_string()),
            Some([.., id]) => (after(id.span().end()), format!(", {old}")),
            None if !is_new(&list) => (list.span().range(), format!("[{list}, {old}]")),
            Some([]) | None => (list.span().range(), format!("[{old}]")),
        },
        _ if !always => return None,
        (Some([.., (key, value)]), None) => {
            (after(key.span().end().max(value.span().end())), format!(", FormerIds: [{old}]"))
        }
        (Some([]), None) => (after(last.span().start() + 1), format!("FormerIds: [{old}]")),
        (None, None) => (after(last.span().end()), format!(", {{FormerIds: [{old}]}}")),
    };
    let in_file = |at: usize| Some(whole.range().start + at.checked_sub(BEFORE.len())?);
    Some((in_file(at.start)?..in_file(at.end)?, text))
}

pub(super) fn can_have_any(kind: NameKind) -> bool {
    !matches!(kind, NameKind::Value | NameKind::Number)
}
