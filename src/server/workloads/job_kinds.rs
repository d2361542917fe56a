//! The job kinds are those that the server may patch, so one ClusterRole is all it takes to add one.

use k8s_openapi::api::authorization::v1::ResourceRule;
use kube::api::ApiResource;

use crate::server::runtime::api::Cluster;

#[derive(Clone, Debug, PartialEq)]
pub struct JobKind {
    pub resource: ApiResource,
    pub may_watch: bool,
}

/// The job kinds that the cluster serves and that we may list.
pub async fn read(cluster: &Cluster) -> kube::Result<Vec<JobKind>> {
    let rules = cluster.rights().await?;
    let mut kinds = Vec::new();
    for kind in cluster.kinds.preferred().await? {
        if kind.namespaced {
            kinds.extend(job_kind(&rules, kind.resource));
        }
    }
    Ok(kinds)
}

fn job_kind(rules: &[ResourceRule], resource: ApiResource) -> Option<JobKind> {
    let mut is_job_kind = false;
    let mut may_list = false;
    let mut may_watch = false;
    for rule in rules {
        let groups = rule.api_groups.as_deref().unwrap_or_default();
        let plurals = rule.resources.as_deref().unwrap_or_default();
        let covers_every_name = rule.resource_names.as_ref().is_none_or(Vec::is_empty);
        if !covers_every_name
            || !covers(groups, &resource.group)
            || !covers(plurals, &resource.plural)
        {
            continue;
        }
        // A wildcard makes no job kind, or an admin's kubeconfig would have us watch everything.
        let is_named = groups.contains(&resource.group) && plurals.contains(&resource.plural);
        is_job_kind |= is_named && covers(&rule.verbs, "patch");
        may_list |= covers(&rule.verbs, "list");
        may_watch |= covers(&rule.verbs, "watch");
    }
    (is_job_kind && may_list).then_some(JobKind {
        resource,
        may_watch,
    })
}

fn covers(names: &[String], name: &str) -> bool {
    names.iter().any(|one| one == name || one == "*")
}

#[cfg(test)]
mod tests {
    use kube::api::GroupVersionKind;
    use serde_json::json;

    use super::*;

    #[test]
    fn only_kinds_granted_outright_are_job_kinds() {
        let rules = json!([
            {"apiGroups": ["a.io"], "resources": ["jobs", "runs"], "verbs": ["patch"]},
            {"apiGroups": ["a.io"], "resources": ["runs", "plans"], "verbs": ["watch"]},
            {"apiGroups": ["*"], "resources": ["*"], "verbs": ["list", "patch"]},
            {"apiGroups": ["a.io"], "resources": ["tasks"], "verbs": ["*"], "resourceNames": ["a"]},
        ]);
        let rules: Vec<ResourceRule> = serde_json::from_value(rules).unwrap();
        let may_watch = ["Job", "Run", "Plan", "Task"].map(|kind| {
            let resource = ApiResource::from_gvk(&GroupVersionKind::gvk("a.io", "v1", kind));
            Some(job_kind(&rules, resource)?.may_watch)
        });
        assert_eq!(may_watch, [Some(false), Some(true), None, None]);
    }
}
