//! Tells from the name of a field, a flag or a variable whether its value is a credential.

/// How the name of a credential ends, ignoring case, punctuation and a plural's `s`.
const CREDENTIAL_ENDINGS: &[&str] = &[
    "password",
    "passwd",
    "passphrase",
    "pwd",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "accountkey",
    "secretkey",
    "privatekey",
    "licensekey",
    "encryptionkey",
    "signingkey",
    "masterkey",
    "sharedkey",
    "keydata",
    "dockerconfigjson",
    "credential",
    "authorization",
    "connectionstring",
    "dsn",
];

/// The words before `Secret` which say that a Secret is named, as in `tlsSecret` and unlike `clientSecret`.
const SECRET_PURPOSES: &[&str] = &[
    "pull",
    "tls",
    "ssl",
    "ca",
    "cert",
    "certs",
    "certificate",
    "credential",
    "credentials",
    "creds",
    "password",
    "registry",
    "config",
    "kubeconfig",
    "env",
    "from",
    "source",
    "target",
    "external",
];

/// Whether a name is that of a credential, or of the Secret that holds one.
pub fn is_secret(name: &str) -> bool {
    if ends_with_letters(name, "pass") {
        return !ends_with_letters(name, "bypass");
    }
    let singular = name.strip_suffix(['s', 'S']).unwrap_or(name);
    CREDENTIAL_ENDINGS
        .iter()
        .any(|ending| ends_with_letters(singular, ending))
}

/// Whether the letters of `name` end in `ending`, which is in lower case.
fn ends_with_letters(name: &str, ending: &str) -> bool {
    let mut letters = name.bytes().rev().filter(u8::is_ascii_alphabetic);
    for wanted in ending.bytes().rev() {
        if letters.next().unwrap_or_default().to_ascii_lowercase() != wanted {
            return false;
        }
    }
    true
}

/// Whether this value is a credential, given its name.
pub(super) fn is_credential(name: &str, value: &str) -> bool {
    if name == "auth" {
        // A registry login is "user:password" in base64. Elsewhere the key names a method.
        return value.len() >= 12 && is_base64(value) && !is_word(value);
    }
    is_secret(name) && !names_a_secret(name, value)
}

/// Whether a number is a credential. Under a plural, as in `maxTokens`, it is a count.
pub(super) fn is_numeric_credential(name: &str) -> bool {
    is_secret(name) && !name.ends_with(['s', 'S'])
}

/// Whether the value only says which Secret to read, as in `existingSecret: db-creds`.
fn names_a_secret(name: &str, value: &str) -> bool {
    if !is_object_name(value) {
        return false;
    }
    // Of an annotation's key, only the part after the domain counts.
    let last_part = name.rsplit(['/', '.']).next().unwrap_or(name);
    let words = words(last_part);
    let words: Vec<&str> = words.split_whitespace().collect();
    match words.as_slice() {
        _ if words.contains(&"existing") && words.contains(&"secret") => true,
        ["secret" | "secrets"] => value.split(['-', '.', '/']).all(is_readable),
        ["auth", "secret"] => name.contains('/'),
        [.., purpose, "secret" | "secrets"] => SECRET_PURPOSES.contains(purpose),
        _ => false,
    }
}

/// A name in camel, snake or kebab case as lower-case words with spaces between them.
fn words(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut words = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let follows_lower = letters[..at].last().is_some_and(char::is_ascii_lowercase);
        let precedes_lower = letters.get(at + 1).is_some_and(char::is_ascii_lowercase);
        if !letter.is_alphanumeric() || letter.is_uppercase() && (follows_lower || precedes_lower) {
            words.push(' ');
        }
        if letter.is_alphanumeric() {
            words.push(letter.to_ascii_lowercase());
        }
    }
    words
}

/// Whether an object could have this `name` or `namespace/name`.
fn is_object_name(text: &str) -> bool {
    text.len() <= 253
        && text
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.' | b'/'))
}

/// Whether a part of a name is a word, a short tag such as `k8s` or `oauth2`, or the suffix that
/// `generateName` adds. `hunter2` and a hash are none of these.
fn is_readable(part: &str) -> bool {
    let digits = part.bytes().filter(u8::is_ascii_digit).count();
    match digits {
        0 => part.len() <= 20,
        1 => part.len() <= 6,
        _ => part.len() <= 5,
    }
}

fn is_base64(text: &str) -> bool {
    text.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
}

/// Whether a text could be a word of a sentence.
pub(super) fn is_word(text: &str) -> bool {
    let word = text.trim_end_matches(['.', ':']);
    let letters = word.bytes().filter(u8::is_ascii_alphabetic).count();
    letters < 16 && letters == word.bytes().filter(u8::is_ascii).count()
}

/// Whether any name before a `=` or a `:` in the text hints at a credential. This casts a much wider
/// net than [`is_secret`], for data that is sent to an outside service.
pub fn suggests_credential(text: &str) -> bool {
    const HINTS: &[&str] = &[
        "pass",
        "pwd",
        "secret",
        "token",
        "key",
        "auth",
        "credential",
        "signature",
        "cookie",
        "bearer",
        "jwt",
    ];
    for word in text.to_ascii_lowercase().split(' ') {
        if let Some((names, _)) = word.rsplit_once(['=', ':'])
            && contains_any(names, HINTS)
        {
            return true;
        }
    }
    false
}

pub(super) fn contains_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}
