//! The anchors of a pattern or a strategic merge patch: what is demanded, and under which conditions.
//!
//! A condition that fails makes Kyverno pass over the nearest list element around it, or else over
//! the whole pattern. [`Scope::of`] sorts a tree's leaves by that.

use crate::base::value::Value;

/// What wraps a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    None,
    /// `(key)`: what is beside it counts only if this holds.
    Condition,
    /// `<(key)`: the whole rule counts only if this holds.
    Global,
    /// `^(key)`: one element of the list is enough.
    Existence,
    /// `=(key)`: it may be absent.
    Equality,
    /// `X(key)`: it must be absent.
    Negation,
    /// `+(key)`: it is added if it is absent.
    Addition,
}

impl Anchor {
    /// The anchor of a key, and the key without it.
    pub fn parse(key: &str) -> (Self, &str) {
        let Some((modifier, name)) = key.trim().strip_suffix(')').and_then(|k| k.split_once('('))
        else {
            return (Self::None, key);
        };
        let anchor = match modifier {
            _ if name.is_empty() => return (Self::None, key),
            "" => Self::Condition,
            "<" => Self::Global,
            "^" => Self::Existence,
            "=" => Self::Equality,
            "X" => Self::Negation,
            "+" => Self::Addition,
            _ => return (Self::None, key),
        };
        (anchor, name)
    }

    pub fn is_condition(self) -> bool {
        matches!(self, Self::Condition | Self::Global)
    }
}

/// How many keys of a tree have an anchor.
pub fn count(tree: &Value) -> usize {
    let mut total = 0;
    for (key, child) in tree.entries() {
        total += count(child) + usize::from(Anchor::parse(key).0 != Anchor::None);
    }
    total + tree.list().iter().map(count).sum::<usize>()
}

/// What Kyverno does with a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Pattern,
    Patch,
    /// It is taken as it stands, and has no anchors.
    Data,
}

/// One step from a tree's root towards a leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    Key(Anchor, &'a str),
    EveryElement,
    SomeElement,
    /// A pattern's list counts only by its first element, and this is a later one.
    IgnoredElement(usize),
    /// An element that a patch adds, or merges into its namesake.
    AddedElement(usize),
    Element(usize),
}

/// A scalar, an empty container or a list of scalars, and the way to it from the root.
#[derive(Clone, Debug)]
pub struct Leaf<'a> {
    pub steps: Vec<Step<'a>>,
    pub value: &'a Value,
}

impl Leaf<'_> {
    pub fn has(&self, anchor: Anchor) -> bool {
        let mut steps = self.steps.iter();
        steps.any(|step| matches!(step, Step::Key(found, _) if *found == anchor))
    }

    /// A `name` of `*` on a container is the usual way to write "every container", and asks for nothing.
    fn is_every_container(&self) -> bool {
        let [
            ..,
            Step::Key(_, list),
            Step::EveryElement,
            Step::Key(anchor, "name"),
        ] = self.steps[..]
        else {
            return false;
        };
        matches!(self.value.str(), "*" | "?*")
            && anchor != Anchor::Negation
            && (list == "containers" || list.ends_with("Containers"))
    }
}

/// Leaves that count under the same conditions.
#[derive(Debug, Default)]
pub struct Scope<'a> {
    /// The way to the map or the element that this is about. The paths of its leaves start with it.
    pub steps: Vec<Step<'a>>,
    pub conditions: Vec<Leaf<'a>>,
    pub leaves: Vec<Leaf<'a>>,
    pub inner: Vec<Scope<'a>>,
}

impl<'a> Scope<'a> {
    /// The whole of a tree. Its paths start with `root`, if there is one.
    pub fn of(tree: &'a Value, usage: Usage, root: Option<&'a str>) -> Self {
        let mut walk = Walk {
            usage,
            steps: Vec::from_iter(root.map(|root| Step::Key(Anchor::None, root))),
        };
        let mut scope = Self::default();
        if !tree.is_empty() {
            walk.node(tree, &mut scope);
        }
        scope
    }

    pub fn has_global_condition(&self) -> bool {
        self.conditions.iter().any(|one| one.has(Anchor::Global))
    }

    pub fn has_content(&self) -> bool {
        !self.leaves.is_empty() || !self.inner.is_empty()
    }

    fn absorb(&mut self, other: Self) {
        self.conditions.extend(other.conditions);
        self.leaves.extend(other.leaves);
        self.inner.extend(other.inner);
    }

    /// All of its leaves as conditions, for what lies under a conditional anchor.
    fn flatten_into(self, conditions: &mut Vec<Leaf<'a>>) {
        conditions.extend(self.conditions);
        conditions.extend(self.leaves);
        for inner in self.inner {
            inner.flatten_into(conditions);
        }
    }
}

struct Walk<'a> {
    usage: Usage,
    steps: Vec<Step<'a>>,
}

impl<'a> Walk<'a> {
    fn node(&mut self, node: &'a Value, scope: &mut Scope<'a>) {
        if !node.entries().is_empty() {
            self.map(node, scope);
        } else if node.list().iter().all(Value::is_scalar) {
            self.leaf(node, scope);
        } else {
            for (index, element) in node.list().iter().enumerate() {
                self.element(index, element, scope);
            }
        }
    }

    fn leaf(&self, value: &'a Value, scope: &mut Scope<'a>) {
        let steps = self.steps.clone();
        let leaf = Leaf { steps, value };
        let may_be_idiom = self.usage == Usage::Pattern || leaf.has(Anchor::Condition);
        if !(may_be_idiom && leaf.is_every_container()) {
            scope.leaves.push(leaf);
        }
    }

    fn map(&mut self, map: &'a Value, scope: &mut Scope<'a>) {
        let mut found = Scope::default();
        let mut own_conditions = Vec::new();
        for (key, child) in map.entries() {
            let (anchor, name) = match self.usage {
                Usage::Data => (Anchor::None, key.as_str()),
                _ => Anchor::parse(key),
            };
            self.steps.push(Step::Key(anchor, name));
            if anchor.is_condition() {
                let mut below = Scope::default();
                self.node(child, &mut below);
                below.flatten_into(match anchor {
                    Anchor::Global => &mut found.conditions,
                    _ => &mut own_conditions,
                });
            } else if anchor == Anchor::Negation {
                self.leaf(child, &mut found);
            } else {
                self.node(child, &mut found);
            }
            self.steps.pop();
        }
        // The root's conditions are the whole tree's, and an element gathers its own.
        let is_named = matches!(self.steps.last(), Some(Step::Key(..)));
        if is_named && !own_conditions.is_empty() && found.has_content() {
            scope.conditions.append(&mut found.conditions);
            found.conditions = own_conditions;
            found.steps = self.steps.clone();
            scope.inner.push(found);
        } else {
            scope.conditions.append(&mut own_conditions);
            scope.absorb(found);
        }
    }

    fn element(&mut self, index: usize, element: &'a Value, scope: &mut Scope<'a>) {
        let position = self.steps.len();
        let step = self.step_to(index, element);
        self.steps.push(step);
        let mut found = Scope::default();
        self.node(element, &mut found);
        found.steps = self.steps.clone();
        self.steps.pop();

        if !found.has_content() && matches!(step, Step::IgnoredElement(_)) {
            scope.leaves.append(&mut found.conditions);
        }
        // One element is enough for a condition that reaches beyond its list.
        for condition in &found.conditions {
            let is_alone = self.usage == Usage::Pattern && !found.has_content();
            let reaches_beyond = is_alone || condition.has(Anchor::Global);
            if reaches_beyond && !matches!(step, Step::IgnoredElement(_)) {
                let mut condition = condition.clone();
                condition.steps[position] = Step::SomeElement;
                scope.conditions.push(condition);
            }
        }
        if !found.has_content() {
            return;
        }
        // What is asked of "some element" is asked of one and the same.
        let is_one_element =
            step == Step::SomeElement && found.leaves.len() + found.inner.len() > 1;
        if is_one_element || !found.conditions.is_empty() {
            scope.inner.push(found);
        } else {
            scope.absorb(found);
        }
    }

    fn step_to(&self, index: usize, element: &Value) -> Step<'a> {
        let mut is_in_condition = false;
        for step in &self.steps {
            is_in_condition |= matches!(step, Step::Key(anchor, _) if anchor.is_condition());
        }
        match self.usage {
            Usage::Data => Step::Element(index),
            Usage::Patch if count(element) > 0 => Step::EveryElement,
            Usage::Patch if !is_in_condition => Step::AddedElement(index),
            _ if matches!(self.steps.last(), Some(Step::Key(Anchor::Existence, _))) => {
                Step::SomeElement
            }
            _ if index == 0 => Step::EveryElement,
            _ => Step::IgnoredElement(index),
        }
    }
}
