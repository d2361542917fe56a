//! The harness gives other tests what they rely on.

use crate::harness::{ControlPlane, OutputExt};

#[test]
fn a_named_user_has_no_rights_and_is_audited() {
    let Some(plane) = ControlPlane::shared() else {
        return;
    };
    let user = plane.user("harness-user");

    let refusal = user.kubectl(&["get", "secrets"]).failure();

    assert!(
        refusal.contains(r#"User "harness-user" cannot list"#),
        "{refusal}"
    );
    let requests = plane.requests_by(&user);
    assert_eq!(
        requests
            .iter()
            .filter(|request| request.resource == "secrets")
            .count(),
        1
    );
}
