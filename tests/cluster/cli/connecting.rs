//! Kubeconfigs, credentials, TLS and proxies.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::front::{Front, Reply};
use super::relay::Relay;
use super::{Shop, assert_has, edit_kubeconfig, kubeconfig, one_line, write_script};
use crate::harness::{Authority, OutputExt, User};

const LINE: &str = "widget/one --no-cluster-printers";

fn shop(name: &'static str) -> Option<(Shop, User)> {
    let shop = Shop::open(name)?;
    shop.widget("one");
    let user = shop.reader(&["widgets"]);
    Some((shop, user))
}

#[track_caller]
fn assert_connects(shop: &Shop, user: &User, flags: &str) {
    assert_has(
        &shop
            .command(user, &format!("{LINE} {flags}"))
            .output()
            .unwrap()
            .success(),
        &["Status: Ready"],
    );
}

fn refusal(shop: &Shop, user: &User, flags: &str) -> String {
    one_line(
        shop.command(user, &format!("{LINE} {flags}"))
            .output()
            .unwrap(),
    )
}

/// A token of the ServiceAccount that has the same rights as the shop's reader.
pub fn token(shop: &Shop) -> String {
    let (admin, accounts) = (
        &shop.plane.admin,
        format!("/api/v1/namespaces/{}/serviceaccounts", shop.name),
    );
    admin.create(&accounts, &json!({"metadata": {"name": shop.name}}));
    admin.create(&format!("{accounts}/{}/token", shop.name), &json!({}))["status"]["token"]
        .as_str()
        .unwrap()
        .to_owned()
}

/// Makes the user log in with a plugin beside the kubeconfig, which adds a line to `runs` each time.
pub fn use_plugin(user: &User, status: &Value) -> std::path::PathBuf {
    let (script, runs) = (
        user.kubeconfig.with_file_name("login.sh"),
        user.kubeconfig.with_file_name("runs"),
    );
    let version = "client.authentication.k8s.io/v1";
    let credential = json!({"apiVersion": version, "kind": "ExecCredential", "status": status});
    fs::write(
        user.kubeconfig.with_file_name("credential"),
        credential.to_string(),
    )
    .unwrap();
    write_script(
        &script,
        r#"echo "$1 $REALM $KUBERNETES_EXEC_INFO" >> "$HOME/runs"; cat "$HOME/credential""#,
    );
    edit_kubeconfig(user, |_, login| {
        *login = json!({"exec": {
            "apiVersion": version, "command": "./login.sh", "args": ["get-token"], "interactiveMode": "IfAvailable",
            "env": [{"name": "REALM", "value": "lab"}], "provideClusterInfo": true,
        }});
    });
    runs
}

fn decoded(data: &Value) -> String {
    String::from_utf8(BASE64_STANDARD.decode(data.as_str().unwrap()).unwrap()).unwrap()
}

#[test]
fn a_kubeconfig_list_may_have_gaps_and_its_first_file_wins() {
    let Some((shop, user)) = shop("gaps") else {
        return;
    };
    let (whole, folder) = (kubeconfig(&user), shop.plane.scratch());
    let context = |namespace| json!([{"name": "test", "context": {"cluster": "test", "user": "test", "namespace": namespace}}]);
    let a = json!({"current-context": "", "contexts": context("gaps")});
    let b = json!({"current-context": "test", "contexts": context("other"), "clusters": whole["clusters"], "users": whole["users"]});
    fs::write(folder.join("a"), a.to_string()).unwrap();
    fs::write(folder.join("b"), b.to_string()).unwrap();

    let mut command = user.command(super::BINARY);
    let output = command
        .current_dir(folder)
        .env("KUBECONFIG", "a:missing::b")
        .arg("widget/one")
        .output()
        .unwrap();

    assert_has(&output.success(), &["gaps/one"]);
}

#[test]
fn a_plugin_runs_once_from_the_kubeconfigs_folder() {
    let Some((shop, user)) = shop("plugin-token") else {
        return;
    };
    // So near its end that kube alone would fetch a new one for every request.
    let soon = jiff::Timestamp::now() + jiff::SignedDuration::from_secs(50);
    let runs = use_plugin(
        &user,
        &json!({"token": token(&shop), "expirationTimestamp": soon}),
    );

    assert_connects(&shop, &user, "");

    let runs = fs::read_to_string(runs).unwrap();
    assert_eq!(runs.lines().count(), 1, "{runs}");
    assert_has(
        &runs,
        &[
            "get-token lab",
            r#""interactive":false"#,
            r#""server":"https://127.0.0.1:"#,
        ],
    );
}

#[test]
fn a_plugin_may_give_a_certificate_and_is_not_run_when_a_flag_gives_a_token() {
    let Some((shop, user)) = shop("plugin-certificate") else {
        return;
    };
    let login = &kubeconfig(&user)["users"][0]["user"];
    let (certificate, key) = (
        decoded(&login["client-certificate-data"]),
        decoded(&login["client-key-data"]),
    );
    let runs = use_plugin(
        &user,
        &json!({"clientCertificateData": certificate, "clientKeyData": key}),
    );

    assert_connects(&shop, &user, "");
    assert_connects(&shop, &user, &format!("--token {}", token(&shop)));

    assert_eq!(fs::read_to_string(runs).unwrap().lines().count(), 1);
}

#[test]
fn a_token_file_may_end_in_a_newline() {
    let Some((shop, user)) = shop("token-file") else {
        return;
    };
    fs::write(user.kubeconfig.with_file_name("token"), token(&shop) + "\n").unwrap();
    edit_kubeconfig(&user, |_, login| *login = json!({"tokenFile": "token"}));
    assert_connects(&shop, &user, "");
}

#[test]
fn a_token_file_comes_before_a_token_unless_it_cannot_be_read() {
    let Some((shop, user)) = shop("token-order") else {
        return;
    };
    let token = token(&shop);
    fs::write(user.kubeconfig.with_file_name("token"), &token).unwrap();
    edit_kubeconfig(&user, |_, login| {
        *login = json!({"tokenFile": "token", "token": "stale"})
    });
    assert_connects(&shop, &user, "");
    assert_has(&refusal(&shop, &user, "--token stale"), &["log in again"]);
    edit_kubeconfig(&user, |_, login| {
        *login = json!({"tokenFile": "absent", "token": token})
    });
    assert_connects(&shop, &user, "");
}

#[test]
fn flags_alone_are_enough() {
    let Some((shop, user)) = shop("flags") else {
        return;
    };
    let (config, folder) = (kubeconfig(&user), shop.plane.scratch());
    let (cluster, login) = (
        &config["clusters"][0]["cluster"],
        &config["users"][0]["user"],
    );
    let flag = |name: &str, holder: &Value| {
        fs::write(folder.join(name), decoded(&holder[format!("{name}-data")])).unwrap();
        format!("--{name}={}", folder.join(name).display())
    };
    let (server, authority) = (
        cluster["server"].as_str().unwrap(),
        flag("certificate-authority", cluster),
    );
    let certificate = format!(
        "{} {}",
        flag("client-certificate", login),
        flag("client-key", login)
    );
    let token = token(&shop);
    fs::remove_file(&user.kubeconfig).unwrap();

    assert_connects(
        &shop,
        &user,
        &format!("-s {server} {authority} {certificate} --request-timeout 5m"),
    );
    let bare = server.replace("https://", "");
    assert_connects(
        &shop,
        &user,
        &format!("-s {bare} --insecure-skip-tls-verify --token {token} --chunk-size 0"),
    );
}

#[test]
fn in_a_pod_the_service_account_is_used() {
    let Some((shop, user)) = shop("in-cluster") else {
        return;
    };
    // The files of a ServiceAccount have a fixed path, so the command gets mounts of its own.
    let isolated = |script: &str| {
        let mut command = user.command("unshare");
        command.args([
            "--map-root-user",
            "--mount",
            "sh",
            "-ec",
            &format!("mount -t tmpfs none /var/run; {script}"),
        ]);
        command
    };
    if !isolated("true")
        .status()
        .is_ok_and(|status| status.success())
    {
        return eprintln!("left out: this system gives no private mounts");
    }
    let (cluster, account) = (
        kubeconfig(&user)["clusters"][0]["cluster"].take(),
        shop.plane.scratch(),
    );
    let authority = decoded(&cluster["certificate-authority-data"]);
    for (name, text) in [
        ("token", &*token(&shop)),
        ("ca.crt", &authority),
        ("namespace", shop.name),
    ] {
        fs::write(account.join(name), text).unwrap();
    }
    fs::remove_file(&user.kubeconfig).unwrap();
    let folder = "/var/run/secrets/kubernetes.io";
    let mut command = isolated(&format!(
        r#"mkdir -p {folder}; cp -r "$1" {folder}/serviceaccount; "$0" {LINE}"#
    ));
    command
        .arg(super::BINARY)
        .arg(&account)
        .env("KUBERNETES_SERVICE_HOST", "127.0.0.1");
    command.env(
        "KUBERNETES_SERVICE_PORT",
        cluster["server"]
            .as_str()
            .unwrap()
            .rsplit(':')
            .next()
            .unwrap(),
    );

    assert_has(
        &command.output().unwrap().success(),
        &["in-cluster/one", "Status: Ready"],
    );
}

#[test]
fn impersonation_brings_the_others_rights() {
    let Some((shop, user)) = shop("impersonation") else {
        return;
    };
    let admin = &shop.plane.admin;
    assert_connects(&shop, admin, "--as impersonation --as-uid 7");
    assert_connects(&shop, admin, "--as stranger --as-group system:masters");
    assert_has(
        &refusal(&shop, admin, "--as stranger"),
        &["you may not get widgets.shop.example.com"],
    );
    assert_has(
        &refusal(&shop, &user, "--as admin"),
        &["cannot impersonate"],
    );
}

#[test]
fn a_refused_login_is_one_line_with_a_warm_cache_or_a_cold_one() {
    let Some((shop, user)) = shop("expired") else {
        return;
    };
    assert_connects(&shop, &user, "");
    edit_kubeconfig(&user, |_, login| *login = json!({"token": "expired"}));
    for cache in [
        String::new(),
        format!("--cache-dir {}", shop.plane.scratch().display()),
    ] {
        assert_has(
            &refusal(&shop, &user, &cache),
            &["does not accept your credentials"],
        );
    }
}

#[test]
fn parallel_requests_share_one_connection() {
    let Some((shop, user)) = shop("one-connection") else {
        return;
    };
    let relay = Relay::start(&user);
    for cache in ["cold", "warm"] {
        assert_connects(&shop, &user, &format!("--server https://{}", relay.address));
        assert_eq!(relay.take_connections().len(), 1, "with a {cache} cache");
    }
}

#[test]
fn proxy_url_always_applies_and_the_environments_proxy_not_to_loopback() {
    let Some((shop, user)) = shop("proxies") else {
        return;
    };
    let proxy = Relay::start(&user);
    let url = format!("http://me:s%40id@{}", proxy.address);
    let run = |flags: &str| {
        let mut command = shop.command(&user, &format!("{LINE} {flags}"));
        command
            .env("HTTPS_PROXY", &url)
            .env("NO_PROXY", "127.0.0.1")
            .output()
            .unwrap()
            .success();
        proxy.take_connections()
    };

    assert_eq!(run(""), [""; 0]);
    // Only the proxy is told this name, and it dials loopback whatever it is told.
    let tunnels = run("--server https://api.test:6443 --tls-server-name 127.0.0.1");
    assert_has(
        &tunnels[0],
        &["CONNECT api.test:6443", &BASE64_STANDARD.encode("me:s@id")],
    );
    edit_kubeconfig(&user, |cluster, _| cluster["proxy-url"] = json!(url));
    assert_has(&run("")[0], &["CONNECT 127.0.0.1:"]);
}

#[test]
fn each_kind_of_proxy_gets_its_password_and_one_connection() {
    let Some((shop, user)) = shop("proxy-kinds") else {
        return;
    };
    let authority = Authority::generate();
    let (plain, secure) = (Relay::start(&user), Relay::signed_by(&authority, &user));
    let set_proxy =
        |url: String| edit_kubeconfig(&user, |cluster, _| cluster["proxy-url"] = json!(url));
    set_proxy(format!("https://{}", secure.address));
    assert_has(
        &refusal(&shop, &user, ""),
        &["cannot trust", "through the proxy"],
    );
    set_proxy(format!("ftp://me:secret@{}", plain.address));
    assert!(
        refusal(&shop, &user, "")
            .trim_end()
            .ends_with("http, https or socks5, not ftp")
    );

    edit_kubeconfig(&user, |cluster, _| {
        let both = decoded(&cluster["certificate-authority-data"]) + &authority.certificate();
        cluster["certificate-authority-data"] = json!(BASE64_STANDARD.encode(both));
    });
    let basic = BASE64_STANDARD.encode("me:s@id");
    for (scheme, proxy, password) in [
        ("http", &plain, &*basic),
        ("https", &secure, &basic),
        ("socks5", &plain, "me:s@id"),
    ] {
        set_proxy(format!("{scheme}://me:s%40id@{}", proxy.address));
        assert_connects(
            &shop,
            &user,
            "--server https://api.test:6443 --tls-server-name 127.0.0.1",
        );
        let [request] = &proxy.take_connections()[..] else {
            panic!("{scheme} took several connections")
        };
        assert_has(request, &["api.test:6443", password]);
    }
}

#[test]
fn a_certificate_that_is_not_trusted_is_explained() {
    let Some((shop, user)) = shop("trust") else {
        return;
    };
    let relay = Relay::start(&user);
    let elsewhere = format!("--server https://localhost:{}", relay.address.port());
    assert_has(
        &refusal(&shop, &user, &elsewhere),
        &["cannot trust", "tls-server-name"],
    );
    assert_connects(
        &shop,
        &user,
        &format!("{elsewhere} --tls-server-name 127.0.0.1"),
    );

    let leaf = Authority::generate().server("127.0.0.1").certificate;
    edit_kubeconfig(&user, |cluster, _| {
        cluster["certificate-authority-data"] = json!(BASE64_STANDARD.encode(leaf))
    });
    assert_has(
        &refusal(&shop, &user, ""),
        &["cannot trust", "not that certificate itself"],
    );
}

#[test]
fn no_credential_is_sent_in_the_clear() {
    let Some((shop, user)) = shop("cleartext") else {
        return;
    };
    let front = Front::start(&shop.plane.admin, |request| {
        match request.headers().get("authorization") {
            Some(_) => super::front::answer(400, "{}"),
            None => Reply::Forward,
        }
    });
    assert_connects(&shop, &user, &format!("{} --token secret", front.flag));
}
