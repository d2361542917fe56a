//! A few words in place of a certificate, or of other text that nobody reads.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use jiff::Timestamp;

use crate::base::text::{count, quantity, time};

/// Encoded text that is shorter than this may be an id or a digest, which people do compare.
const SHORTEST_BLOB: usize = 160;
const SHORTEST_ENCODED_LINE: usize = 60;

/// The words for a text, such as `<certificate for example.com, expires in 30d>`. `None` if it is
/// not a blob.
pub fn describe(text: &str, now: Timestamp) -> Option<String> {
    if text.len() < SHORTEST_BLOB {
        return None;
    }
    if let Some(words) = describe_pem(text.as_bytes(), now) {
        return Some(words);
    }
    // A list of short words, one on each line, may decode by chance.
    if text.lines().next()?.len() < SHORTEST_ENCODED_LINE {
        return None;
    }
    let decoded = STANDARD.decode(text.trim().replace('\n', "")).ok()?;
    let size = quantity::bytes(decoded.len() as f64);
    Some(describe_pem(&decoded, now).unwrap_or(format!("<{size} of base64>")))
}

fn describe_pem(bytes: &[u8], now: Timestamp) -> Option<String> {
    // A settings file that has a certificate somewhere in it is still worth reading.
    if !bytes.trim_ascii_start().starts_with(b"-----BEGIN ") {
        return None;
    }
    let blocks = pem::parse_many(bytes).ok()?;
    let first = blocks.first()?;
    let mut words = describe_certificate(first.contents(), now)
        .unwrap_or(format!("PEM {}", first.tag().to_lowercase()));
    if blocks.len() > 1 {
        words = format!("{words}; {}", count(blocks.len() - 1, "more block"));
    }
    Some(format!("<{words}>"))
}

fn describe_certificate(der: &[u8], now: Timestamp) -> Option<String> {
    let (_, certificate) = x509_parser::parse_x509_certificate(der).ok()?;
    let expiry = Timestamp::from_second(certificate.validity().not_after.timestamp()).ok()?;
    let verb = if expiry > now { "expires" } else { "expired" };
    let when = time::relative(expiry, now);
    let name = certificate.subject().iter_common_name().next();
    Some(match name.and_then(|name| name.as_str().ok()) {
        Some(name) => format!("certificate for {name}, {verb} {when}"),
        None => format!("certificate, {verb} {when}"),
    })
}
