//! Completion of what only the cluster knows.

use std::path::Path;

use serde_json::json;

use super::{BINARY, Shop, create};
use crate::harness::{OutputExt, ROOT};

fn candidates(text: &str) -> String {
    text.lines()
        .filter(|line| !line.starts_with(':'))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn types_namespaces_and_names_are_completed() {
    let Some(shop) = Shop::open("completing") else {
        return;
    };
    shop.widget("bolt");
    shop.widget("nut");
    for name in ["plain:name", "$(reboot)", "a;b"] {
        let roles = "/apis/rbac.authorization.k8s.io/v1/namespaces/completing/roles";
        create(
            &shop.plane.admin,
            roles,
            &json!({"metadata": {"name": name}}),
        );
    }

    for (line, expected) in [
        ("wid", "widgets.shop.example.com"),
        ("get -A pods,wid", "pods,widgets.shop.example.com"),
        ("widgets -n completi", "completing"),
        ("get --namespace=completi", "completing"),
        ("-n completing wd ", "bolt nut"),
        ("describe -ncompleting widgets bolt ", "nut"),
        ("-n completing widget/b", "widget/bolt"),
        ("-n completing widget/bolt wd", "wd/"),
        ("-n completing roles ", "plain:name"),
        ("--context te", "test"),
    ] {
        let words: Vec<&str> = ["__complete"].into_iter().chain(line.split(' ')).collect();
        assert_eq!(
            candidates(&shop.plane.admin.precis(&words).success()),
            expected,
            "{line}"
        );
    }
}

#[test]
fn kubectl_completes_the_plugin_and_the_wrapper_completes_kubectl() {
    let Some(shop) = Shop::open("plugin-completion") else {
        return;
    };
    shop.widget("bolt");
    let complete = |program: &str, line: &str| {
        let mut command = shop.plane.admin.command(program);
        let usual = command
            .get_envs()
            .find(|(name, _)| *name == "PATH")
            .unwrap()
            .1
            .unwrap()
            .to_str()
            .unwrap();
        let path = format!(
            "{}:{ROOT}/packaging:{usual}",
            Path::new(BINARY).parent().unwrap().display()
        );
        candidates(
            &command
                .env("PATH", path)
                .args(line.split(' '))
                .output()
                .unwrap()
                .success(),
        )
    };

    assert_eq!(
        complete(
            "kubectl",
            "__complete precis -n plugin-completion widgets b"
        ),
        "bolt"
    );
    assert_eq!(
        complete(
            BINARY,
            "wrap __complete describe -n plugin-completion widgets b"
        ),
        "bolt"
    );
    assert!(complete(BINARY, "__complete wrap port-for").starts_with("port-forward"));
}
