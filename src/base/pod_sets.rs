//! The Pods that an object of any kind would run: each template in its spec, and how many of it.

use crate::base::text::tree;
use crate::base::value::Value;

/// The keys by which kinds say how many copies there are of what lies below.
const COUNT_KEYS: [&str; 3] = ["replicas", "parallelism", "numOfHosts"];

#[derive(Debug, PartialEq)]
pub struct PodSet<'a> {
    /// Where the template is, such as `spec.workers[gpu].template`.
    pub path: String,
    pub template: &'a Value,
    /// How many such Pods run at once.
    pub count: i64,
}

/// A template is a map that has `spec.containers`, so a Pod has none.
pub fn of(object: &Value) -> Vec<PodSet<'_>> {
    let mut sets = Vec::new();
    collect(&object["spec"], "spec", 1, &mut sets);
    sets
}

fn collect<'a>(node: &'a Value, path: &str, copies: i64, sets: &mut Vec<PodSet<'a>>) {
    if !node["spec"]["containers"].list().is_empty() {
        sets.push(PodSet {
            path: path.to_owned(),
            template: node,
            count: copies,
        });
        return;
    }
    for (index, item) in node.list().iter().enumerate() {
        let name = item["name"].or(&item["groupName"]).non_empty_str();
        let name = name.map_or(index.to_string(), str::to_owned);
        collect(item, &format!("{path}[{name}]"), copies, sets);
    }
    let copies = copies.saturating_mul(factor(node));
    for (key, child) in node.entries() {
        if child.is_scalar() {
            continue;
        }
        let mut copies = copies;
        // A group's size counts its leader, which may have a template of its own.
        if key == "workerTemplate"
            && let Some(size) = node["size"].int()
        {
            let leaders = i64::from(!node["leaderTemplate"].is_null());
            copies = copies.saturating_mul(size.max(1) - leaders);
        }
        collect(child, &tree::join(path, key), copies, sets);
    }
}

fn factor(node: &Value) -> i64 {
    let mut factor: i64 = 1;
    for key in COUNT_KEYS {
        factor = factor.saturating_mul(node[key].int().unwrap_or(1).max(0));
    }
    match node["completions"].int() {
        Some(completions) => factor.min(completions.max(0)),
        None => factor,
    }
}

#[cfg(test)]
mod tests {
    use crate::base::document;

    #[test]
    fn counts_multiply_on_the_way_down() {
        for (spec, expected) in [
            ("{template: POD}", "spec.template 1"),
            (
                "{parallelism: 8, completions: 3, template: POD}",
                "spec.template 3",
            ),
            (
                "{jobs: [{name: a, replicas: 2, template: {spec: {parallelism: 4, template: POD}}}]}",
                "spec.jobs[a].template.spec.template 8",
            ),
            (
                "{head: {template: POD}, workers: [{groupName: g, replicas: 2, numOfHosts: 3, template: POD}]}",
                "spec.head.template 1, spec.workers[g].template 6",
            ),
            (
                "{replicas: 2, group: {size: 4, leaderTemplate: POD, workerTemplate: POD}}",
                "spec.group.leaderTemplate 2, spec.group.workerTemplate 6",
            ),
            ("{containers: [{name: a}]}", ""),
        ] {
            let text = format!("spec: {spec}").replace("POD", "{spec: {containers: [{name: a}]}}");
            let object = document::parse(&text).unwrap().remove(0);
            let sets = super::of(&object);
            let found: Vec<_> = sets
                .iter()
                .map(|set| format!("{} {}", set.path, set.count))
                .collect();
            assert_eq!(found.join(", "), expected);
        }
    }
}
