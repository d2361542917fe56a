//! Compiles `related` entries, and limits how many rounds of requests they can take.

use std::collections::{BTreeSet, HashMap};

use super::Compiler;
use crate::engine::expr::Read;
use crate::engine::printer::{Code, Entry, Expression, KindPattern, Related, Variable, spec};

const MAX_RELATED: usize = 20;
/// How long a chain of lookups may be, in which each needs the result of the one before.
const MAX_ROUNDS: usize = 3;

/// For each variable, the related lists that it reads, directly or through other variables.
type ListsByVariable<'a> = HashMap<&'a str, BTreeSet<&'a str>>;

impl Compiler<'_> {
    pub(super) fn declare_related(&mut self, Entry { site, value }: &Entry<'_, spec::Related>) {
        let is_taken = self.related.contains(&value.name);
        self.check_name(site, &value.name, is_taken);
        self.related.push(value.name.clone());
    }

    pub(super) fn related(&mut self, Entry { site, value }: &Entry<'_, spec::Related>) -> Related {
        let pattern =
            KindPattern::of_related(&value.group, value.kind.as_deref(), &value.categories);
        if value.kind_expression.is_some() && (value.kind.is_some() || pattern.is_some()) {
            self.fail(
                site,
                "takes kindExpression in place of a kind, a pattern or categories",
            );
        }
        if value.kind.is_none()
            && value.kind_expression.is_none()
            && value.categories.is_empty()
            && value.refs.is_none()
            && value.owns.is_none()
            && value.owned_by.is_none()
        {
            self.fail(site, "needs a kind");
        }
        let exclusive = [&value.refs, &value.owned_by, &value.owns];
        if exclusive.into_iter().flatten().count() > 1 {
            self.fail(site, "takes only one of refs, ownedBy and owns");
        }
        self.locals.push("item".to_owned());
        let filter = self.cel(site, "filter", &value.filter);
        self.locals.pop();
        // Printers that are older than `role` say by the name alone where their Pods are.
        let role = match value.role {
            None if value.name == "pods" => Some(spec::Role::Pods),
            role => role,
        };
        Related {
            name: value.name.clone(),
            group: value.group.clone(),
            kind: value.kind.clone(),
            kind_expression: self.cel(site, "kindExpression", &value.kind_expression),
            categories: value.categories.clone(),
            refs: self.cel(site, "refs", &value.refs),
            selector: self.cel(site, "selector", &value.selector),
            field_selector: self.cel(site, "fieldSelector", &value.field_selector),
            owned_by: self.cel(site, "ownedBy", &value.owned_by),
            owns: self.cel(site, "owns", &value.owns),
            filter,
            name_paths: name_paths(value.filter.as_deref().unwrap_or_default()).unwrap_or_default(),
            all_namespaces: value.all_namespaces,
            on_demand: value.on_demand,
            role,
        }
    }

    /// Checks that each related entry reads only earlier ones, directly or through variables, and
    /// that the limits hold. `compiled` has the same entries as `written`.
    pub(super) fn check_rounds(
        &mut self,
        written: &[Entry<'_, spec::Related>],
        compiled: &[Related],
        variables: &[Variable],
    ) {
        let mut by_variable = ListsByVariable::new();
        for variable in variables {
            let lists = lists_read(&variable.value, &by_variable);
            by_variable.insert(&variable.name, lists);
        }

        // The round in which each entry so far can be looked up.
        let mut rounds: HashMap<&str, usize> = HashMap::new();
        for (Entry { site, .. }, related) in written.iter().zip(compiled) {
            let mut needed = BTreeSet::new();
            for expression in related.expressions() {
                needed.extend(lists_read(expression, &by_variable));
            }
            let mut round = 1;
            let mut first_later = None;
            for name in needed {
                match rounds.get(name) {
                    Some(earlier) => round = round.max(earlier + 1),
                    None => first_later = first_later.or(Some(name)),
                }
            }
            if let Some(later) = first_later {
                let cause = format!("reads related.{later}, but may build only on earlier entries");
                self.fail(site, cause);
            } else if round > MAX_ROUNDS {
                let cause = format!("is {round} lookups deep; the limit is {MAX_ROUNDS}");
                self.fail(site, cause);
            } else if rounds.len() == MAX_RELATED {
                let cause = format!("more than the limit of {MAX_RELATED} related entries");
                self.fail(site, cause);
            }
            rounds.insert(&related.name, round);
        }
    }
}

/// The paths of a filter each of whose alternatives starts with `item.PATH == self.metadata.name`.
/// An index finds those objects, so a table need not test every one for each of its rows.
fn name_paths(filter: &str) -> Option<Vec<String>> {
    // A conditional binds more loosely than `||`.
    if filter.contains(':') {
        return None;
    }
    let mut paths = Vec::new();
    for alternative in filter.split("||") {
        let (left, right) = alternative.split("&&").next()?.split_once("==")?;
        let path = left.trim().strip_prefix("item.")?;
        let is_plain = path.chars().all(|c| c.is_ascii_alphanumeric() || c == '.');
        if !is_plain || right.trim() != "self.metadata.name" {
            return None;
        }
        paths.push(path.to_owned());
    }
    Some(paths)
}

/// The names of the related lists that an expression reads, directly or through variables.
fn lists_read<'a>(
    expression: &'a Expression,
    by_variable: &ListsByVariable<'a>,
) -> BTreeSet<&'a str> {
    let mut lists = BTreeSet::new();
    let Code::Cel(cel) = &expression.code else {
        return lists;
    };
    for read in &cel.reads {
        match read {
            Read::Related(name) => {
                lists.insert(name.as_str());
            }
            Read::Variable(name) => {
                if let Some(indirect) = by_variable.get(name.as_str()) {
                    lists.extend(indirect);
                }
            }
        }
    }
    lists
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_filter_that_cannot_keep_other_objects_is_indexed() {
        for (filter, paths) in [
            ("item.spec.a == NAME", "spec.a"),
            (
                "item.a == NAME && item.?b.hasValue() || item.c == NAME",
                "a c",
            ),
            ("item.a == NAME || item.b", ""),
            ("item.a == NAME && true ? false : true", ""),
            ("item.a == NAME + '-x'", ""),
            ("item.a.lowerAscii() == NAME", ""),
            ("!(item.a == NAME)", ""),
        ] {
            let found = super::name_paths(&filter.replace("NAME", "self.metadata.name"));
            assert_eq!(found.unwrap_or_default().join(" "), paths, "{filter}");
        }
    }
}
