//! Finds what admission changed in an object, by comparing what was sent with what came back.
//!
//! Most differences are only defaults. The API server records `managedFields` after it has filled
//! those in and before admission runs, so a new field that no manager owns was added by admission.
//! Where that record does not reach, in an update and inside a list or map that is owned as a whole,
//! a new field cannot be told from a default, and is left out.

use super::Attempt;
use crate::base::document;
use crate::base::object::Object;
use crate::base::redact;
use crate::base::text::{cut, quantity, squash, tree};
use crate::base::value::Value;

const LONGEST_VALUE: usize = 100;

/// What the API server itself fills in, whatever the cluster's policies: a kind, and the end of a path.
const ROUTINE: &[(&str, &str)] = &[
    ("Pod", "spec.serviceAccount"),
    ("Pod", "spec.serviceAccountName"),
    ("Pod", "spec.priority"),
    ("Pod", "spec.preemptionPolicy"),
    ("Job", "controller-uid"),
    ("Job", "job-name"),
    ("DaemonSet", "deprecated.daemonset.template.generation"),
    ("Namespace", "spec.finalizers"),
    ("Service", "spec.clusterIP"),
    ("Service", "spec.clusterIPs"),
    ("Service", "spec.ipFamilies"),
    ("Service", "spec.ipFamilyPolicy"),
    ("Service", "odePort"),
];

/// One line for each change, such as `sets metadata.labels.team to shop`.
pub fn of(attempt: &Attempt) -> Vec<String> {
    let Some(stored) = attempt.accepted() else {
        return Vec::new();
    };
    let owned = match stored["metadata"]["managedFields"].list() {
        [only] if !attempt.sent.is_update => Some(&only["fieldsV1"]),
        _ => None,
    };
    let mut comparison = Comparison {
        kind: stored["kind"].str(),
        lines: Vec::new(),
    };
    comparison.compare(
        "",
        &comparable(&attempt.sent.body),
        &comparable(stored),
        owned,
    );
    comparison.lines
}

/// The part of an object that a policy may change, with credentials masked.
fn comparable(object: &Value) -> Value {
    let object = redact::object(&Object::new(object.clone()));
    let metadata = object["metadata"].only(&["labels", "annotations", "finalizers"]);
    let is_secret = object.is("", "Secret");
    let rest = object.retain(|key| !is_secret && !matches!(key, "apiVersion" | "kind" | "status"));
    rest.with("metadata", metadata)
}

struct Comparison<'a> {
    kind: &'a str,
    lines: Vec<String>,
}

impl Comparison<'_> {
    /// `owned` is the record of this place: null if it has no owner, and `None` if that is unknown.
    fn compare(&mut self, path: &str, sent: &Value, stored: &Value, owned: Option<&Value>) {
        if sent == stored || self.is_routine(path) {
            return;
        }
        let is_new = sent.is_null();
        if stored.is_map() || stored.is_null() && sent.is_map() {
            self.compare_maps(path, sent, stored, owned);
        } else if is_new && !owned.is_some_and(Value::is_null) {
            // It is a default, or may be one.
        } else if !stored.list().is_empty() || !sent.list().is_empty() {
            self.compare_lists(path, sent.list(), stored.list(), owned);
        } else if stored.is_null() {
            if !is_zero(sent) {
                self.lines.push(format!("removes {path}"));
            }
        } else if is_new {
            // The API server writes some fields even when they are empty.
            if !stored.is_empty() {
                self.lines.push(format!("sets {path} to {}", shown(stored)));
            }
        } else if !is_respelled(sent, stored) && !sent.is_empty() {
            let (from, to) = (shown(sent), shown(stored));
            self.lines
                .push(format!("changes {path} from {from} to {to}"));
        }
    }

    fn compare_maps(&mut self, path: &str, sent: &Value, stored: &Value, owned: Option<&Value>) {
        // A node selector is owned as a whole too, but has no defaults.
        let is_whole = owned.is_some_and(is_leaf) && !sent.is_empty();
        let owned = owned.filter(|_| !is_whole || path.ends_with("nodeSelector"));
        for (key, value) in stored.entries() {
            let inner = owned.map(|owned| &owned[format!("f:{key}").as_str()]);
            self.compare(&tree::join(path, key), &sent[key], value, inner);
        }
        for (key, value) in sent.entries() {
            if stored.get(key).is_none() {
                self.compare(&tree::join(path, key), value, &Value::Null, None);
            }
        }
    }

    fn compare_lists(
        &mut self,
        path: &str,
        sent: &[Value],
        stored: &[Value],
        owned: Option<&Value>,
    ) {
        let mut unpaired: Vec<&Value> = sent.iter().collect();
        for (index, item) in stored.iter().enumerate() {
            let is_same = |earlier: &&Value| match item["name"].as_str() {
                Some(name) => earlier["name"].str() == name,
                None => sent.len() == stored.len() || holds(item, earlier),
            };
            if let Some(position) = unpaired.iter().position(is_same) {
                let name = item["name"]
                    .as_str()
                    .map_or(index.to_string(), str::to_owned);
                let record = owned.and_then(|owned| record_of(item, owned));
                self.compare(
                    &format!("{path}[{name}]"),
                    unpaired.remove(position),
                    item,
                    record,
                );
            } else if owned.is_some() && !is_routine_item(item) {
                self.lines.push(format!("adds {} to {path}", shown(item)));
            }
        }
        for item in unpaired {
            self.lines
                .push(format!("removes {} from {path}", shown(item)));
        }
    }

    fn is_routine(&self, path: &str) -> bool {
        let path = path.trim_end_matches(['"', ']']);
        ROUTINE
            .iter()
            .any(|(kind, end)| *kind == self.kind && path.ends_with(end))
    }
}

fn is_leaf(record: &Value) -> bool {
    record.is_map() && record.is_empty()
}

/// A list's record has an entry for each item, under a key such as `k:{"name":"app"}`.
fn record_of<'a>(item: &Value, list: &'a Value) -> Option<&'a Value> {
    for (key, record) in list.entries() {
        if let Some(json) = key.strip_prefix("k:")
            && let Ok(keys) = document::parse(json)
            && keys.first().is_some_and(|keys| holds(item, keys))
        {
            return Some(record);
        }
    }
    None
}

/// Whether `whole` has all that `part` has.
fn holds(whole: &Value, part: &Value) -> bool {
    if !part.is_map() {
        return whole == part || is_respelled(part, whole);
    }
    let mut entries = part.entries().iter();
    entries.all(|(key, value)| is_zero(value) || holds(&whole[key], value))
}

/// The token volume, the usual tolerations and the finalizers that protect volumes.
fn is_routine_item(item: &Value) -> bool {
    item["name"].str().starts_with("kube-api-access-")
        || item["key"].str().starts_with("node.kubernetes.io/")
            && !item["tolerationSeconds"].is_null()
        || item.str().starts_with("kubernetes.io/pv")
}

/// The API server leaves out such values.
fn is_zero(value: &Value) -> bool {
    value.is_empty() || value.is_false() || value.int() == Some(0)
}

/// The API server writes `0.5` as `500m`.
fn is_respelled(sent: &Value, stored: &Value) -> bool {
    quantity::of(sent).is_some() && quantity::of(sent) == quantity::of(stored)
}

/// A value in full or, if it is long, by its name.
fn shown(value: &Value) -> String {
    let text = squash(&value.to_string());
    match value["name"].non_empty_str() {
        Some(name) if text.len() > LONGEST_VALUE => name.to_owned(),
        _ => cut(&text, LONGEST_VALUE),
    }
}
