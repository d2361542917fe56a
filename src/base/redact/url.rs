//! Finds the credentials in a URL: its login, and the parameters that sign it.

use std::ops::Range;

use super::names::is_secret;

/// In these schemes the user may itself be a token, so the whole login is masked.
const WEB_SCHEMES: &[&str] = &["http", "https", "ws", "wss"];
/// In these, a login with no colon is a token or a password. In others it is a user, as in `ssh://git@host`.
const TOKEN_SCHEMES: &[&str] = &["nats", "tls", "redis", "rediss", "amqp", "amqps", "oci"];

/// The part of a login to mask, as a range of `rest`, which is the text after `scheme://`.
pub(super) fn login(scheme: &str, rest: &str) -> Option<Range<usize>> {
    let url = &rest[..url_length(rest)];
    let scheme = scheme.to_ascii_lowercase();
    let is_web = WEB_SCHEMES.contains(&scheme.as_str());
    let mut end = login_length(url)?;
    if !is_web && url[..end].contains(':') {
        // A database's password may hold both `@` and `/`, and its path holds no `@`.
        let before_query = url[end..].split('?').next()?;
        end += before_query.rfind('@')?;
    }
    if url[end..].starts_with("@sha256:") {
        return None;
    }
    match url[..end].find(':') {
        _ if is_web => Some(0..end),
        Some(colon) => Some(colon + 1..end),
        None if TOKEN_SCHEMES.contains(&scheme.as_str()) => Some(0..end),
        None => None,
    }
}

/// A URL ends at a space or a quote, or where the next one starts.
fn url_length(rest: &str) -> usize {
    for (at, byte) in rest.bytes().enumerate() {
        let starts_next = byte == b':' && rest[at..].starts_with("://");
        if byte.is_ascii_whitespace() || byte == b'"' || starts_next {
            return at;
        }
    }
    rest.len()
}

/// Where the `@` that ends the login is.
fn login_length(url: &str) -> Option<usize> {
    let authority = url.split(['/', '?', '#']).next()?;
    if let Some(at) = authority.rfind('@') {
        return Some(at);
    }
    // People leave `/`, `?` and `#` unescaped in passwords. What follows the colon is then no port.
    let (host, port) = authority.split_once(':')?;
    let is_port = !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
    if is_port || host.starts_with('[') || port.starts_with(['$', '{']) {
        return None;
    }
    url.find('@')
}

/// Whether a query parameter grants access, as those of a presigned URL or a shared access signature do.
pub(super) fn is_signing_parameter(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    matches!(
        name.as_str(),
        "sig" | "key" | "code" | "auth" | "jwt" | "hmac"
    ) || name.ends_with("signature")
        || name.ends_with("accesskeyid")
        || name.ends_with("accessid")
        || is_secret(&name)
}
