//! The job kinds are those that the server may patch, so one ClusterRole is all it takes to add one.

use k8s_openapi::api::authorization::v1::ResourceRule;
use kube::api::ApiResource;

use crate::server::runtime::api::Cluster;
use crate::server::runtime::rights;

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
    let ApiResource { group, plural, .. } = &resource;
    // A wildcard makes no job kind, or an admin's kubeconfig would have us watch everything.
    if !rights::name(rules, "patch", group, plural) || !rights::allow(rules, "list", group, plural)
    {
        return None;
    }
    let may_watch = rights::allow(rules, "watch", group, plural);
    Some(JobKind {
        resource,
        may_watch,
    })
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
