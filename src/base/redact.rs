//! Masks what looks like a credential in a generic summary, an Event or a snapshot.

use std::sync::LazyLock;

use regex::Regex;

use crate::base::object::{MASK, Object};
use crate::base::value::Value;

const SECRET_ENDINGS: [&str; 16] = [
    "password",
    "passwd",
    "passphrase",
    "pwd",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "licensekey",
    "encryptionkey",
    "credential",
    "authorization",
    "connectionstring",
    "dsn",
];

/// A password in a URL, or after a telling name in a flag or a line of settings.
static INLINE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(
        r#"(?i)(://[^/:@\s]*:)[^/@\s]+(@)|((?:password|passwd|secret|token|api[-_]?key)"?(?: *= *|: *)"?|--(?:password|token|api-key) +|bearer +)[^\s"&;,]+"#,
    )
    .ok()
});

/// The same in a sentence, where "secret: not found" gives nothing away.
static IN_PROSE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r#"(?i)(://[^/:@\s]*:)[^/@\s]+(@)|((?:password|passwd|secret|token|api[-_]?key)="?)[^\s"&;,)]+"#).ok()
});

pub fn object(object: &Object) -> Object {
    let edit = |key: &str, node: &Value| match node {
        _ if matches!(
            key,
            "env" | "envs" | "envVars" | "extraEnv" | "extraEnvs" | "environment"
        ) =>
        {
            variable(node)
        }
        Value::Str(text) if is_secret(key) && !text.is_empty() => Some(MASK.into()),
        Value::Str(text) if text.contains("PRIVATE KEY-----") => Some(MASK.into()),
        Value::Int(_) if is_secret(key) && !key.ends_with('s') => Some(MASK.into()),
        Value::Str(text) if key == "message" || key.ends_with("Message") => {
            message(text).map(Value::from)
        }
        Value::Str(text) => inline(&INLINE, text).map(Value::from),
        Value::List(_) => after_flags(node),
        Value::Map(_) if is_secret(node["name"].or(&node["key"]).str()) || is_secret(key) => {
            masked_value(node)
        }
        _ => None,
    };
    Object::new(object.rewrite(&edit))
}

pub fn is_secret(key: &str) -> bool {
    let letters: String = key
        .chars()
        .filter(char::is_ascii_alphabetic)
        .map(|c| c.to_ascii_lowercase())
        .collect();
    let word = letters.strip_suffix('s').unwrap_or(&letters);
    letters.ends_with("pass") && !letters.ends_with("bypass")
        || SECRET_ENDINGS.iter().any(|end| word.ends_with(end))
}

fn masked_value(pair: &Value) -> Option<Value> {
    (!pair["value"].is_empty()).then(|| pair.with("value", MASK))
}

/// An environment is a list of `{name, value}`, a list of `NAME=value`, or a map.
fn variable(node: &Value) -> Option<Value> {
    match node {
        Value::Str(text) => text
            .split_once('=')
            .map(|(name, _)| format!("{name}={MASK}").into()),
        Value::Map(_) if node.get("name").is_some() => masked_value(node),
        Value::Map(_) => {
            let mask = |value: &Value| {
                if value.is_scalar() {
                    MASK.into()
                } else {
                    value.clone()
                }
            };
            Some(Value::map(
                node.entries()
                    .iter()
                    .map(|(name, value)| (name.clone(), mask(value))),
            ))
        }
        _ => None,
    }
}

/// A controller's message with its credentials masked, if it has any.
pub fn message(text: &str) -> Option<String> {
    inline(&IN_PROSE, text)
}

fn inline(pattern: &LazyLock<Option<Regex>>, text: &str) -> Option<String> {
    // Most texts need no pattern, and compiling one takes longer than a whole summary.
    let lower = text
        .contains([':', '=', ' '])
        .then(|| text.to_ascii_lowercase())?;
    let is_suspect = ["@", "passw", "secret", "token", "key", "bearer"]
        .iter()
        .any(|part| lower.contains(part));
    let pattern = is_suspect.then(|| pattern.as_ref()).flatten()?;
    pattern.is_match(text).then(|| {
        pattern
            .replace_all(text, format!("${{1}}${{3}}{MASK}${{2}}"))
            .into_owned()
    })
}

/// `["--password", "x"]`.
fn after_flags(list: &Value) -> Option<Value> {
    let is_flag = |word: &Value| {
        word.str().starts_with('-') && !word.str().contains('=') && is_secret(word.str())
    };
    let before = std::iter::once(&Value::Null).chain(list.list());
    let words = list.list().iter().zip(before).map(|(word, before)| {
        if is_flag(before) {
            MASK.into()
        } else {
            word.clone()
        }
    });
    list.list().iter().any(is_flag).then(|| words.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::value::value;

    #[test]
    fn credentials_go_and_references_to_them_stay() {
        let object = |secret: &str| {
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
        };
        assert_eq!(
            *super::object(&Object::new(object("hunter2"))),
            object(MASK)
        );
    }
}
