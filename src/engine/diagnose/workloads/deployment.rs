//! What a Deployment's strategy lets a rollout do.

use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::value::Value;

/// The command that lets a rollout stop an old Pod before a new one is ready.
pub fn stop_one_first(deployment: &Object) -> String {
    Reference::of(deployment).patch("strategy", r#"{"rollingUpdate":{"maxUnavailable":1}}"#)
}

/// How many of its Pods a rollout may take away, as the Deployment controller works it out.
pub fn max_unavailable(deployment: &Object) -> i64 {
    let wanted = deployment["spec"]["replicas"].int().unwrap_or(1);
    let strategy = &deployment["spec"]["strategy"];
    if strategy["type"].str() == "Recreate" {
        return wanted;
    }
    let rolling = &strategy["rollingUpdate"];
    let unavailable = scaled(&rolling["maxUnavailable"], wanted).floor() as i64;
    let surge = scaled(&rolling["maxSurge"], wanted).ceil() as i64;
    // With neither, no rollout could move at all.
    if surge == 0 {
        unavailable.max(1)
    } else {
        unavailable
    }
}

/// A number of Pods, or a percentage of `replicas`. Both settings are 25% unless given.
fn scaled(setting: &Value, replicas: i64) -> f64 {
    if let Some(pods) = setting.number() {
        return pods;
    }
    let percent: f64 = setting.str().trim_end_matches('%').parse().unwrap_or(25.0);
    percent * replicas as f64 / 100.0
}
