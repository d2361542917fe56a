//! What is known of Kubernetes' own kinds with no cluster to ask.

use std::sync::LazyLock;

use k8s_openapi::Resource;
use k8s_openapi::api::{
    admissionregistration, apps, autoscaling, batch, certificates, coordination, core, discovery,
    networking, node, policy, rbac, scheduling, storage,
};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use crate::base::object::GroupKind;
use crate::base::value::Value;

macro_rules! kinds {
    ($($group:ident::{$($kind:ident),*})*) => {
        &[$($((<$group::v1::$kind>::GROUP, <$group::v1::$kind>::KIND)),*),*]
    };
}

/// Groups and kinds. The groups below `k8s.io` have more kinds than these.
const KINDS: &[(&str, &str)] = kinds! {
    core::{
        Binding, ComponentStatus, ConfigMap, Endpoints, Event, LimitRange, Namespace, Node,
        PersistentVolume, PersistentVolumeClaim, Pod, PodTemplate, ReplicationController,
        ResourceQuota, Secret, Service, ServiceAccount
    }
    admissionregistration::{
        MutatingWebhookConfiguration, ValidatingAdmissionPolicy, ValidatingWebhookConfiguration
    }
    apiextensions::{CustomResourceDefinition}
    apps::{ControllerRevision, DaemonSet, Deployment, ReplicaSet, StatefulSet}
    autoscaling::{HorizontalPodAutoscaler}
    batch::{CronJob, Job}
    certificates::{CertificateSigningRequest}
    coordination::{Lease}
    discovery::{EndpointSlice}
    networking::{Ingress, IngressClass, NetworkPolicy}
    node::{RuntimeClass}
    policy::{PodDisruptionBudget}
    rbac::{ClusterRole, ClusterRoleBinding, Role, RoleBinding}
    scheduling::{PriorityClass}
    storage::{CSIDriver, CSINode, StorageClass, VolumeAttachment}
};

pub fn kinds() -> impl Iterator<Item = GroupKind> {
    KINDS
        .iter()
        .map(|(group, kind)| GroupKind::new(group, kind))
}

/// The schema of `metadata`, which every CRD leaves out.
pub static METADATA: LazyLock<Value> =
    LazyLock::new(|| schemars::schema_for!(ObjectMeta).to_value().into());
