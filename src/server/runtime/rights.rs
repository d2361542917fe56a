//! What RBAC rules allow on every object of a resource.

use k8s_openapi::api::authorization::v1::ResourceRule;

pub fn allow(rules: &[ResourceRule], verb: &str, group: &str, plural: &str) -> bool {
    rules.iter().any(|rule| {
        let groups = rule.api_groups.as_deref().unwrap_or_default();
        let plurals = rule.resources.as_deref().unwrap_or_default();
        has_verb(rule, verb) && covers(groups, group) && covers(plurals, plural)
    })
}

/// Like [`allow`], but a wildcard for the group or the resource does not count.
pub fn name(rules: &[ResourceRule], verb: &str, group: &str, plural: &str) -> bool {
    rules.iter().any(|rule| {
        has_verb(rule, verb)
            && rule.api_groups.iter().flatten().any(|one| one == group)
            && rule.resources.iter().flatten().any(|one| one == plural)
    })
}

fn has_verb(rule: &ResourceRule, verb: &str) -> bool {
    rule.resource_names.as_ref().is_none_or(Vec::is_empty) && covers(&rule.verbs, verb)
}

fn covers(list: &[String], name: &str) -> bool {
    list.iter().any(|entry| entry == name || entry == "*")
}
