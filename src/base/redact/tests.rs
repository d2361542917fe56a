use super::*;
use crate::base::value::value;

const LEAK: &str = "hunter2x";

/// Checks that redacting masks exactly the places that `build` fills, and that doing so again changes nothing.
#[track_caller]
fn assert_masks(build: impl Fn(&str) -> Value) {
    let redacted = object(&Object::new(build(LEAK)));
    assert_eq!(*redacted, build(MASK));
    assert_eq!(object(&redacted), redacted);
}

#[test]
fn credentials_go_and_references_to_them_stay() {
    assert_masks(|secret| {
        value!({"spec": {
            "adminPassword": secret,
            "api_key": secret,
            "secretName": "db",
            "tls": {"key": if secret == MASK { MASK } else { "-----BEGIN EC PRIVATE KEY-----" }},
            "script": format!("mysql --password {secret}\npassword = {secret}\nAuthorization: Bearer {secret}"),
            "tokenSecretRef": {"name": "db", "key": "token"},
            "url": format!("postgres://app:{secret}@db/app"),
            "args": ["--token", secret, format!("--password={secret}"), "--port=80"],
            "params": [{"name": "DB_PASSWORD", "value": secret}, {"name": "size", "value": "3"}],
            "a": {"env": [{"name": "MODE", "value": secret}, {"name": "B", "valueFrom": {"x": "y"}}]},
            "b": {"env": {"MODE": secret}},
            "c": {"env": [format!("MODE={secret}")]},
            "d": {"env": "production"},
        }})
    });
}

#[test]
fn the_names_of_secrets_stay() {
    assert_masks(|secret| {
        value!({
            "metadata": {"annotations": {"example.com/auth-secret": "basic-auth"}},
            "existingSecret": "db-creds",
            "imagePullSecrets": ["registry-1", {"name": "other"}],
            "secret": "my-tls",
            "tlsSecret": "edge/wildcard",
            "serverCASecret": "ca",
            "args": ["--tls-secret", "edge", "--image-pull-secret=registry"],
            "values": "auth:\n  existingSecret: db-creds\n",
            "webhook": {"secret": secret},
            "clientSecret": if secret == MASK { MASK } else { "abc" },
        })
    });
}

#[test]
fn probes_and_hooks_lose_their_commands_and_headers() {
    assert_masks(|secret| {
        let http = value!({"httpGet": {"path": "/", "httpHeaders": [{"name": "X-Tenant", "value": secret}]}});
        let exec = value!({"exec": {"command": [secret, secret]}});
        value!({"livenessProbe": exec, "startupProbe": http, "lifecycle": {"preStop": exec, "postStart": http}})
    });
}

#[test]
fn a_sentence_loses_its_credentials() {
    for text in [
        "clone https://@@@git.example.com/a: denied",
        "dial postgres://app:@@@db/app",
        "dial redis://@@@cache:6379",
        "sent Authorization: Basic @@ twice",
        "sent Authorization: token @@",
        "map[Authorization:[Bearer @@]]",
        r#"body {"Authorization":"Token @@","password":"@@"}"#,
        r#"body "{\"client_secret\":\"@@\"}""#,
        "GET https://b.example.com/o?X-Amz-Credential=@@&X-Amz-Expires=60&X-Amz-Signature=@@ failed",
        "GET https://b.example.com/o?X-Goog-Signature=@@",
        r"GET https://b.example.com/o?sv=1\u0026sig=@@",
        "Endpoint=x;AccountKey=@@;Suffix=y",
        "bad password: @@",
        "sent X-Api-Key: @@",
        "in <password>@@</password>",
        "ran curl -u bot:@@ --api-key @@ (token=@@)",
        "sent Cookie: @@",
    ] {
        let leak = if text.contains("Cookie") {
            "a=b; c=d"
        } else {
            LEAK
        };
        let masked = text.replace("@@", MASK);
        assert_eq!(message(&text.replace("@@", leak)), Some(masked.clone()));
        assert_eq!(message(&masked), None);
    }
    for (text, masked) in [
        ("db://u:a/b@h/d", "db://u:***@h/d"),
        ("db://u:a@b/c@h/d", "db://u:***@h/d"),
        ("https://t0ken:x-oauth-basic@h/a@b", "https://***@h/a@b"),
        ("bad password: red-horse-battery", "bad password: ***"),
        ("got eyJhbGc.eyJzdWI.c2ln!", "got ***!"),
        (
            "a -----BEGIN PRIVATE KEY-----\nb\n-----END PRIVATE KEY----- c",
            "a *** c",
        ),
    ] {
        assert_eq!(message(text).as_deref(), Some(masked));
    }
}

#[test]
fn a_sentence_about_credentials_stays() {
    for text in [
        "secret: not found",
        "install failed: secret=db-tls not found",
        r#"secret "db-password": not found"#,
        "cannot get token: x509: unknown authority",
        "the bearer token has expired, and --password is required",
        "authorization: token expired",
        r#"Bearer realm="https://auth.example.com""#,
        "ssh://git@example.com/a oci://nginx:1@sha256:ab https://example.com:8443/@me",
        "arn:aws:secretsmanager:eu:1:secret:db-1a2b3c",
        "pass=3, maxTokens=100, automountToken=false, token={{ a }}, password=$(PASSWORD)",
        "set `automountToken=false`, or automountToken=true.",
        "run date -u +%H:%M with your <token>, as <user>",
        "object.token == 'a1b2c3d4'",
    ] {
        assert_eq!(message(text), None);
    }
}

#[test]
fn embedded_documents_are_searched() {
    for text in [
        "env_vars:\n  MODE: @@\n",
        "params:\n  - name: DB_PASSWORD\n    value: @@\n",
        "password: two @@\nuser: a\n",
        "{{ if .a }}\npassword: |\n  one\n  @@\nuser: a\n",
        "a: 1\n---\nkind: Secret\ndata:\n  k: @@\n",
        r#"{"kind":"Secret","data":{"k":"@@"}}"#,
        r#"[{"op":"add","path":"/data/password","value":"@@"}]"#,
        r#"{"inner":"{\"env\":[{\"name\":\"A\",\"value\":\"@@\"}]}"}"#,
    ] {
        let redacted = object(&Object::new(value!({"config": text.replace("@@", LEAK)})));
        let config = redacted["config"].str();
        assert!(config.contains(MASK) && !config.contains(LEAK), "{config}");
        assert_eq!(object(&redacted), redacted);
    }
    assert_masks(|secret| value!({"config": format!("# kept\nz: 1\npassword: {secret}\na: 2\n")}));
}

#[test]
fn no_object_holds_a_copy_of_a_secret() {
    let secret = |value: &str, copy: &str| {
        let annotations =
            value!({"a.io/original": copy, "a.io/state": copy, "a.io/same": value, "team": "db"});
        value!({"kind": "Secret", "metadata": {"annotations": annotations}, "data": {"k": value}})
    };
    for copy in [r#"{"data":{"k":"x"}}"#, &"H4sI".repeat(40)] {
        assert_eq!(*Object::new(secret(LEAK, copy)), secret(MASK, MASK));
    }
}

#[test]
fn containers_lose_what_they_run_but_patterns_do_not() {
    let pod = |secret: &str| value!({"containers": [{"name": "a", "args": [secret], "env": [{"name": "KEY", "value": secret}]}]});
    assert_eq!(containers(&pod(LEAK)), pod(MASK));
    let pattern = value!({"containers": [{"name": "*", "command": ["!sh"]}]});
    assert_eq!(containers(&pattern), pattern);
}

#[test]
fn a_template_keeps_its_variables() {
    assert_eq!(literals("a{{ b({{c}}) }}d{{e"), "***{{ b({{c}}) }}***");
    assert_eq!(
        url_literals("https://u:{{p}}@h/x?a=1&b={{ c&d }}e&f="),
        "https://***{{p}}@h/x?a=***&b={{ c&d }}***&f="
    );
}

#[test]
fn any_text_is_redacted_without_a_panic() {
    let pieces = [
        "password",
        "Authorization",
        "Bearer",
        "Cookie",
        "--token",
        "-u",
        "https",
        "://",
        "@",
        ":",
        "=",
        " ",
        "\n",
        "\"",
        "'",
        "\\",
        "|",
        "{{",
        "}}",
        "[",
        "?",
        "&",
        "/",
        "é",
        "<",
        ">",
        "a1",
        "-----BEGIN",
        "PRIVATE KEY",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String = (0..10).filter_map(|_| random.choice(pieces)).collect();
        object(&Object::new(value!({"a": text, "message": text})));
        url_literals(&text);
    }
}
