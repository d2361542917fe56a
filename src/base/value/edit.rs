//! Makes changed copies of a [`Value`].

use super::Value;

impl Value {
    /// A copy of this map with one key set.
    pub fn with(&self, key: &str, value: impl Into<Value>) -> Value {
        Self::map(
            self.entries()
                .iter()
                .cloned()
                .chain([(key.into(), value.into())]),
        )
    }

    /// A copy of this map with only the keys that pass. Anything else is returned as it is.
    pub fn retain(&self, keep: impl Fn(&str) -> bool) -> Value {
        match self {
            Self::Map(map) => Self::map(map.items.iter().filter(|(key, _)| keep(key)).cloned()),
            other => other.clone(),
        }
    }

    /// A copy of this map with only these keys.
    pub fn only(&self, keys: &[&str]) -> Value {
        self.retain(|key| keys.contains(&key))
    }

    /// A copy of this map without these keys, if it has any of them.
    pub fn without(&self, keys: &[&str]) -> Option<Value> {
        if keys.iter().all(|key| self.get(key).is_none()) {
            return None;
        }
        Some(self.retain(|key| !keys.contains(&key)))
    }

    /// A copy of this list with the elements replaced for which `edit` returns one, if there are any.
    pub fn edit_items<'a>(&'a self, edit: impl FnMut(&'a Value) -> Option<Value>) -> Option<Value> {
        replaced(self.list(), edit).map(Value::from)
    }

    /// A copy of this map with the values replaced for which `edit` returns one, if there are any.
    pub fn edit_entries(
        &self,
        mut edit: impl FnMut(&str, &Value) -> Option<Value>,
    ) -> Option<Value> {
        let entries = replaced(self.entries(), |(key, value)| {
            let new = edit(key, value)?;
            Some((key.clone(), new))
        });
        entries.map(Self::map)
    }

    /// A copy with the nodes replaced for which `edit` returns one, from the leaves up. It gets each
    /// node with the nearest key above it. Untouched branches are shared.
    pub fn rewrite(&self, edit: &impl Fn(&str, &Value) -> Option<Value>) -> Value {
        self.rewritten("", edit).unwrap_or(self.clone())
    }

    /// Like [`rewrite`](Self::rewrite) for a node under `key`, but `None` if nothing changes.
    pub fn rewritten(
        &self,
        key: &str,
        edit: &impl Fn(&str, &Value) -> Option<Value>,
    ) -> Option<Value> {
        let rebuilt = match self {
            Self::List(_) => self.edit_items(|item| item.rewritten(key, edit)),
            Self::Map(_) => self.edit_entries(|key, child| child.rewritten(key, edit)),
            _ => None,
        };
        edit(key, rebuilt.as_ref().unwrap_or(self)).or(rebuilt)
    }
}

/// The items with replacements made, or `None` (and no allocation) when there is none.
fn replaced<'a, T: Clone>(
    items: &'a [T],
    mut replace: impl FnMut(&'a T) -> Option<T>,
) -> Option<Vec<T>> {
    let mut copy: Option<Vec<T>> = None;
    for (position, item) in items.iter().enumerate() {
        if let Some(new) = replace(item) {
            copy.get_or_insert_with(|| items.to_vec())[position] = new;
        }
    }
    copy
}
