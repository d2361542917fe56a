//! A cohort as a tree, and the Cohort that stands for one that has no object.

use std::collections::BTreeSet;

use super::cohort::{Node, Tree};
use super::keys;
use super::queues::cohort_of;
use super::quota::{self, Quota};
use crate::base::object::Object;
use crate::base::resources::spell;
use crate::base::text::quantity;
use crate::base::value::{Value, value};
use crate::engine::snapshot::{Gap, Query, Reader, Snapshot};

/// Marks a Cohort that we made up. Its Printer says so.
const IMPLIED: &str = "kubectl-precis.dev/implied";

/// A Cohort for each name that a ClusterQueue or a Cohort gives, whether or not it has an object.
pub fn implied_cohorts(snapshot: &Snapshot) -> Result<Vec<Object>, Gap> {
    let cohorts = snapshot.find(&Query::all(keys::kind("Cohort")));
    let mut members = snapshot.find(&Query::all(keys::kind("ClusterQueue")))?;
    members.extend(cohorts.unwrap_or_default());
    let names: BTreeSet<&str> = members.iter().filter_map(cohort_of).collect();
    let mut implied = Vec::new();
    if let Some(member) = members.first() {
        for name in names {
            implied.push(Object::new(value!({
                "apiVersion": member["apiVersion"],
                "kind": "Cohort",
                "metadata": {"name": name, "annotations": {IMPLIED: "true"}},
            })));
        }
    }
    Ok(implied)
}

/// A row for each member of the tree that holds a ClusterQueue or a Cohort, from its root down.
pub fn tree_rows(reader: &Reader<'_>, queue: &Object) -> Value {
    let Some(tree) = Tree::around(reader, queue) else {
        return Value::Null;
    };
    let (Some(root), Some(_)) = (tree.ancestry().last(), tree.others().next()) else {
        return Vec::new().into();
    };
    let rows = reader.memoize(&root.name, |_| {
        let mut rows = Vec::new();
        draw(&tree, root, "", "", &mut rows);
        Rows(rows.into())
    });
    rows.0.clone()
}

/// The rows of a tree, which are the same for all its members.
struct Rows(Value);

/// `branch` goes before the node's name, and `trunk` before those of all below it.
fn draw(tree: &Tree, node: &Node, branch: &str, trunk: &str, rows: &mut Vec<Value>) {
    rows.push(row(tree, node, branch));
    let mut children: Vec<&Node> = tree.children(node).collect();
    children.sort_by_key(|child| &child.name);
    for (place, child) in children.iter().enumerate() {
        let (branch, below) = if place + 1 == children.len() {
            ("└─ ", "   ")
        } else {
            ("├─ ", "│  ")
        };
        draw(
            tree,
            child,
            &format!("{trunk}{branch}"),
            &format!("{trunk}{below}"),
            rows,
        );
    }
}

fn row(tree: &Tree, node: &Node, branch: &str) -> Value {
    let subtree = tree.subtree(node);
    let mut usage = Vec::new();
    for total in quota::totals(subtree.iter().flat_map(|part| &part.quotas)) {
        let nominal = spell(total.nominal, &total.resource);
        usage.push(format!("{}/{nominal}", quantity::format(total.used)));
    }
    let object = match &node.object {
        Some(object) => object.value(),
        None => &Value::Null,
    };
    value!({
        "name": node.name,
        "kind": node.kind(),
        "branch": branch,
        "usage": usage,
        "limits": limits(&node.quotas),
        "weight": object.at("spec.fairSharing.weight"),
        "share": object.at("status.fairSharing.weightedShare"),
        "waiting": object["status"]["pendingWorkloads"],
    })
}

/// Such as `may lend 8 cpu`, with the flavor if there are several.
fn limits(quotas: &[Quota]) -> Vec<String> {
    let has_one_flavor = quotas
        .windows(2)
        .all(|pair| pair[0].flavor == pair[1].flavor);
    let mut limits = Vec::new();
    for quota in quotas {
        for (verb, limit) in [
            ("borrow", quota.borrowing_limit),
            ("lend", quota.lending_limit),
        ] {
            let Some(limit) = limit else {
                continue;
            };
            let mut text = format!("may {verb} {}", spell(limit, &quota.resource));
            if !has_one_flavor {
                text += &format!(" of {}", quota.flavor);
            }
            limits.push(text);
        }
    }
    limits
}
