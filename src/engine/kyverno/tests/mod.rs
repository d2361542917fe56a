mod applying;
mod recorded;
mod wording;

use crate::base::document;
use crate::base::object::Object;
use crate::base::value::Value;

fn yaml(text: &str) -> Value {
    document::parse(text).unwrap().remove(0)
}

fn object(text: &str) -> Object {
    Object::new(yaml(text))
}

/// A ClusterPolicy called `p`.
fn policy(spec: &str) -> Value {
    yaml("{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: p}}")
        .with("spec", yaml(spec))
}
