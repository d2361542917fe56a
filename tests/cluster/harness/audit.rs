//! Who asked the API server for what.

use std::path::Path;

use serde_json::Value;

/// Requests are recorded on arrival, so one that has been answered is already in the log.
pub const POLICY: &str = "
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [ResponseStarted, ResponseComplete]
rules:
  - {level: None, userGroups: ['system:masters']}
  - {level: Metadata}
";

/// One request. What does not apply, such as the resource of a discovery request, is empty.
#[derive(Debug)]
pub struct Request {
    pub verb: String,
    pub uri: String,
    pub resource: String,
    pub namespace: String,
    pub name: String,
}

pub fn requests(log: &Path, user: &str) -> Vec<Request> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    std::fs::read_to_string(log)
        .unwrap_or_default()
        .lines()
        .filter(|line| line.contains(user))
        // The last line may be half written.
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|event| event["user"]["username"] == user)
        .map(|event| Request {
            verb: text(&event["verb"]),
            uri: text(&event["requestURI"]),
            resource: text(&event["objectRef"]["resource"]),
            namespace: text(&event["objectRef"]["namespace"]),
            name: text(&event["objectRef"]["name"]),
        })
        .collect()
}
