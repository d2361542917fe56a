//! kuberc's policy for credential plugins. The plugin says that it ran, and gives no credential.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::connecting::{kubeconfig, silent_server};
use crate::run::{command, finish};

const HEAD: &str = "apiVersion: kubectl.config.k8s.io/v1beta1\nkind: Preference\n";
const DENY: &str = "credentialPluginPolicy: DenyAll";
const RAN: &str = "the plugin ran";

/// A home folder with `bin/login`, which is in PATH, and `other/login`, which is not.
struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        for folder in ["bin", "other", ".kube"] {
            fs::create_dir(home.path(folder)).unwrap();
        }
        symlink("/bin/sh", home.path("bin/login")).unwrap();
        symlink("/bin/false", home.path("other/login")).unwrap();
        home
    }

    fn path(&self, file: &str) -> String {
        self.0.path().join(file).display().to_string()
    }

    fn prefer(&self, text: &str) {
        fs::write(self.path(".kube/kuberc"), format!("{HEAD}{text}\n")).unwrap();
    }

    fn allow(&self, entry: &str) {
        self.prefer(&format!(
            "credentialPluginPolicy: Allowlist\ncredentialPluginAllowlist: [{{{entry}}}]"
        ));
    }

    /// Standard error of a command whose kubeconfig has this user.
    fn run(&self, user: &Value, args: &str, variables: &[(&str, &str)]) -> String {
        let (_listener, url) = silent_server();
        let file = kubeconfig(&url, user);
        let mut command = command();
        command
            .env("HOME", self.path(""))
            .env("PATH", self.path("bin"))
            .env("KUBECONFIG", file.path())
            .envs(variables.iter().copied())
            .args(args.split(' '))
            .arg("--request-timeout=100ms");
        finish(&mut command, b"").err
    }

    #[track_caller]
    fn assert_says(&self, plugin: &str, words: &str) {
        let said = self.run(&user(plugin), "widgets", &[]);
        assert!(said.contains(words), "{said}");
        assert_eq!(said.contains(RAN), words == RAN, "{said}");
    }
}

fn user(plugin: &str) -> Value {
    json!({"exec": {"command": plugin, "args": ["-c", format!("echo {RAN} >&2")]}})
}

#[test]
fn no_command_starts_a_plugin_that_is_denied() {
    let home = Home::new();
    home.assert_says("login", RAN);
    home.prefer(DENY);
    let provider = json!({"auth-provider": {"name": "gcp", "config": {"cmd-path": "login"}}});
    for user in [user("login"), provider] {
        for args in [
            "get widgets",
            "triage",
            "printer new widgets",
            "wrap describe widgets -o wide",
            "serve --listen=127.0.0.1:0 --admin-listen=127.0.0.1:0",
        ] {
            let said = home.run(&user, args, &[]);
            assert!(
                said.contains("login may not run") && !said.contains(RAN),
                "{args}: {said}"
            );
        }
    }
    let said = home.run(&user("login"), "widgets --token=t", &[]);
    assert!(said.contains("cannot reach the server"), "{said}");
}

#[test]
fn an_allow_list_compares_the_files_that_would_start() {
    let home = Home::new();
    let (listed, other) = (home.path("bin/login"), home.path("other/login"));
    for entry in [
        "command: login",
        "name: login",
        &format!("command: {listed}"),
    ] {
        home.allow(entry);
        for plugin in ["login", &listed, &home.path("other/../bin/login")] {
            home.assert_says(plugin, RAN);
        }
        for plugin in [&other, "/bin/sh"] {
            home.assert_says(plugin, "does not have it in credentialPluginAllowlist");
        }
    }
    let mut redirected = user("login");
    redirected["exec"]["env"] = json!([{"name": "PATH", "value": home.path("other")}]);
    assert!(home.run(&redirected, "widgets", &[]).contains(RAN));
}

#[test]
fn a_policy_with_a_mistake_allows_nothing() {
    let home = Home::new();
    for (text, words) in [
        ("credentialPluginPolicy: denyall", "and not \"denyall\""),
        ("credentialPluginPolicy: Allowlist", "needs entries"),
        (
            "credentialPluginAllowlist: [{command: a}]",
            "needs credentialPluginPolicy",
        ),
        ("credentialPluginPolicy: [DenyAll", "line "),
    ] {
        home.prefer(text);
        home.assert_says("login", words);
    }
    for entry in ["", "command: ./login", "command: login, name: other"] {
        home.allow(entry);
        home.assert_says("login", "entry 1 of");
    }
    home.prefer("aliases: [");
    home.assert_says("login", RAN);
}

#[test]
fn the_file_is_found_as_kubectl_finds_it() {
    let home = Home::new();
    home.prefer(DENY);
    let lax = home.path("lax");
    fs::write(&lax, HEAD).unwrap();
    let with_flag = format!("widgets --kuberc={lax}");
    for (args, variable, words) in [
        ("widgets", ("KUBERC", "off"), RAN),
        ("widgets", ("KUBECTL_KUBERC", "false"), RAN),
        ("widgets", ("KUBERC", &lax), RAN),
        ("widgets", ("KUBERC", ""), "may not run"),
        (
            "widgets",
            ("KUBERC", "absent"),
            "cannot use the kuberc absent",
        ),
        (&with_flag, ("KUBERC", "absent"), RAN),
        (&with_flag, ("KUBERC", "off"), "while KUBERC is off"),
    ] {
        let said = home.run(&user("login"), args, &[variable]);
        assert!(said.contains(words), "{args} {variable:?}: {said}");
    }
}
