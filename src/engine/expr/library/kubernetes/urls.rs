//! URLs, as Go reads them: an absolute one, or an absolute path.
//!
//! The crates at hand read them as a browser or an HTTP server would. They drop a default port,
//! add a path or refuse `file:///a`, and each would change a rule's result.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use super::function;
use crate::base::value::Value;
use crate::engine::expr::EvalError;
use crate::engine::expr::library::signature::CelType::{Map, Text};
use crate::engine::expr::library::signature::Returns::Is;
use crate::engine::expr::library::signature::{TEXT_TEST, TEXT_TO_TEXT, signature};
use crate::engine::expr::library::{Arguments, LibraryFunction, Outcome};
use crate::engine::expr::meter::charge;

#[rustfmt::skip]
pub const FUNCTIONS: &[LibraryFunction] = &[
    function("isURL", &["text"], TEXT_TEST, |args| Ok(is_url(args.text(0)?).into())),
    function("url", &["text"], TEXT_TO_TEXT, |args| url(args).and(Ok(args.get(0).clone()))),
    function("getScheme", &["url"], TEXT_TO_TEXT, |args| Ok(url(args)?.scheme.to_lowercase().into())),
    function("getHost", &["url"], TEXT_TO_TEXT, |args| Ok(url(args)?.host.into())),
    function("getHostname", &["url"], TEXT_TO_TEXT, |args| Ok(url(args)?.hostname.into())),
    function("getPort", &["url"], TEXT_TO_TEXT, |args| Ok(url(args)?.port.into())),
    function("getEscapedPath", &["url"], TEXT_TO_TEXT, escaped_path),
    function("getQuery", &["url"], &[signature(&[Text], Is(Map))], query),
];

/// What may stand unescaped in a host and in a path, besides letters and digits.
const IN_HOST: &str = "-._~!$&'()*+,;=:[]<>\"%";
const IN_PATH: &str = "-._~!$&'()*+,;=:@/[]%";

/// What Go escapes in a path that needs escaping.
#[rustfmt::skip]
const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'$').remove(b'&').remove(b'+')
    .remove(b',').remove(b'/').remove(b':').remove(b';').remove(b'=').remove(b'@');

#[derive(Default)]
struct Url<'a> {
    scheme: &'a str,
    /// With its port, and with the brackets of an IPv6 address.
    host: &'a str,
    hostname: &'a str,
    port: &'a str,
    path: &'a str,
    query: &'a str,
}

impl<'a> Url<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        if text.contains(|c: char| c.is_ascii_control()) {
            return None;
        }
        let mut url = Self::default();
        let (text, _fragment) = text.split_once('#').unwrap_or((text, ""));
        let rest;
        (rest, url.query) = text.split_once('?').unwrap_or((text, ""));
        url.path = rest;
        if !rest.starts_with('/') {
            (url.scheme, url.path) = rest.split_once(':')?;
            let starts_well = url.scheme.starts_with(|c: char| c.is_ascii_alphabetic());
            if !starts_well || !url.scheme.chars().all(|c| is_among(c, "+-.")) {
                return None;
            }
        }
        if let Some(rest) = url.path.strip_prefix("//") {
            let authority;
            (authority, url.path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            url.read_host(authority)?;
        } else if !url.path.starts_with('/') {
            // It is opaque, as in `mailto:a@example.com`.
            url.path = "";
        }
        has_whole_escapes(url.path).then_some(url)
    }

    fn read_host(&mut self, authority: &'a str) -> Option<()> {
        let (_login, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        if authority.contains(' ') || !host.chars().all(|c| !c.is_ascii() || is_among(c, IN_HOST)) {
            return None;
        }
        self.host = host;
        if let Some(bracketed) = host.strip_prefix('[') {
            let rest;
            (self.hostname, rest) = bracketed.split_once(']')?;
            if !rest.is_empty() {
                self.port = rest.strip_prefix(':')?;
            }
        } else {
            (self.hostname, self.port) = host.rsplit_once(':').unwrap_or((host, ""));
        }
        let is_number = self.port.bytes().all(|byte| byte.is_ascii_digit());
        (is_number && has_whole_escapes(authority)).then_some(())
    }
}

fn is_among(c: char, others: &str) -> bool {
    c.is_ascii_alphanumeric() || others.contains(c)
}

/// Whether two hexadecimal digits follow each `%`.
fn has_whole_escapes(text: &str) -> bool {
    text.split('%').skip(1).all(|rest| match rest.as_bytes() {
        [high, low, ..] => high.is_ascii_hexdigit() && low.is_ascii_hexdigit(),
        _ => false,
    })
}

pub fn is_url(text: &str) -> bool {
    Url::parse(text).is_some()
}

fn url<'a>(args: &'a Arguments<'_>) -> Result<Url<'a>, EvalError> {
    Url::parse(args.text(0)?).ok_or_else(|| args.wrong(0, "an absolute URL or an absolute path"))
}

fn escaped_path(args: &Arguments<'_>) -> Outcome {
    let path = url(args)?.path;
    if path.chars().all(|c| is_among(c, IN_PATH)) {
        return Ok(path.into());
    }
    let bytes: Vec<u8> = percent_decode_str(path).collect();
    Ok(percent_encode(&bytes, ESCAPED_IN_PATH).to_string().into())
}

/// Each key has the list of its values.
fn query(args: &Arguments<'_>) -> Outcome {
    let mut values: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for (key, value) in form_urlencoded::parse(url(args)?.query.as_bytes()) {
        charge(1)?;
        values
            .entry(key.into())
            .or_default()
            .push(value.as_ref().into());
    }
    Ok(Value::map(
        values.into_iter().map(|(key, list)| (key, list.into())),
    ))
}
