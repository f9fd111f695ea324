//! Looking into a tree and changing it by path, as an inspector does.

use std::borrow::Cow;

use super::names::{quoted, same, suggestion};
use super::value::Node;
use super::{DEPTH_LIMIT, Error, Value};

/// A path is a series of steps, each a map's key or a position from 0 in a list, a tuple or a term.
///
/// ```
/// use cardscript::formats::{Value, from_value};
///
/// let mut hero: Value = "{Health: 50, Deck: [strike, guard]}".parse()?;
/// hero.set("deck.1".split('.'), "meteor".parse()?)?;
/// hero.remove(["Health"])?;
/// assert_eq!(hero.to_string(), "{Deck: [strike, meteor]}");
/// assert_eq!(from_value::<String>(hero.get(["Deck", "0"])?)?, "strike");
/// # Ok::<(), cardscript::formats::Error>(())
/// ```
impl Value {
    /// The values directly inside this one, each with the step that leads to it.
    pub fn children(&self) -> impl Iterator<Item = (Cow<'_, str>, &Value)> {
        let entries = self.as_map().unwrap_or_default().iter().map(|(key, value)| (key.as_key(), value));
        self.items().iter().enumerate().map(|(index, item)| (index.to_string().into(), item)).chain(entries)
    }

    /// Its text, or else itself as Hex.
    pub(super) fn as_key(&self) -> Cow<'_, str> {
        self.as_text().map_or_else(|| self.to_string().into(), Cow::from)
    }

    /// The value at `path`. A key matches whatever its letter case and underscores.
    pub fn get(&self, path: impl IntoIterator<Item: AsRef<str>>) -> Result<&Value, Error> {
        path.into_iter().try_fold(self, |value, step| {
            let index = value.index(step.as_ref()).ok_or_else(|| value.lacks(step.as_ref()))?;
            Ok(value.as_map().map_or_else(|| &value.items()[index], |entries| &entries[index].1))
        })
    }

    /// Puts `new` at `path`. The last step may be a key that the map lacks, or the position after a list's last.
    pub fn set(&mut self, path: impl IntoIterator<Item: AsRef<str>>, new: Value) -> Result<(), Error> {
        let path: Vec<_> = path.into_iter().collect();
        if path.len() + new.depth() > DEPTH_LIMIT {
            return Err(Error::too_deep());
        }
        let Some((step, leading)) = path.split_last() else {
            *self = new;
            return Ok(());
        };
        let (parent, step) = (self.descend(leading)?, step.as_ref());
        match (parent.index(step), &mut parent.node) {
            (Some(_), _) => *parent.descend(&[step])? = new,
            (None, Node::Map(entries)) => entries.push((Value::text(step), new)),
            (None, Node::List(items) | Node::Tuple(items) | Node::Term(_, items))
                if step.parse() == Ok(items.len()) =>
            {
                items.push(new);
            }
            _ => return Err(parent.lacks(step)),
        }
        Ok(())
    }

    /// Takes out the map entry or element at `path`, and gives its value.
    pub fn remove(&mut self, path: impl IntoIterator<Item: AsRef<str>>) -> Result<Value, Error> {
        let path: Vec<_> = path.into_iter().collect();
        let (step, leading) = path.split_last().ok_or_else(|| Error::new("the whole value cannot be removed"))?;
        let (parent, step) = (self.descend(leading)?, step.as_ref());
        match (parent.index(step), &mut parent.node) {
            (Some(index), Node::Map(entries)) => Ok(entries.remove(index).1),
            (Some(index), Node::List(items) | Node::Tuple(items) | Node::Term(_, items)) => Ok(items.remove(index)),
            _ => Err(parent.lacks(step)),
        }
    }

    fn descend(&mut self, path: &[impl AsRef<str>]) -> Result<&mut Value, Error> {
        path.iter().try_fold(self, |value, step| {
            let index = value.index(step.as_ref()).ok_or_else(|| value.lacks(step.as_ref()))?;
            match &mut value.node {
                Node::Map(entries) => Ok(&mut entries[index].1),
                Node::List(items) | Node::Tuple(items) | Node::Term(_, items) => Ok(&mut items[index]),
                _ => Err(Error::new("there is nothing inside this value")),
            }
        })
    }

    /// The position among the children that `step` leads to.
    fn index(&self, step: &str) -> Option<usize> {
        if self.as_map().is_none() {
            return step.parse().ok().filter(|&index| index < self.items().len());
        }
        let exact = self.children().position(|(key, _)| key == step);
        exact.or_else(|| self.children().position(|(key, _)| same(&key, step)))
    }

    fn lacks(&self, step: &str) -> Error {
        let steps: Vec<_> = self.children().map(|(step, _)| step).collect();
        let steps: Vec<&str> = steps.iter().map(AsRef::as_ref).collect();
        let error = Error::new(format!("there is no {} in {}", quoted(step), self.described()));
        match self.as_map() {
            Some(_) => error.with_hint(suggestion(step, &steps)),
            None if steps.is_empty() => error,
            None => error.with_hint(format!("its positions are 0 to {}", steps.len() - 1)),
        }
    }
}
