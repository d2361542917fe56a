//! Named formats of text, as in `format.dns1123Label().validate(name)`. A format is its name.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use jiff::Timestamp;
use jiff::civil::Date;

use super::{function, urls};
use crate::base::value::Value;
use crate::engine::expr::library::signature::CelType::{List, Text};
use crate::engine::expr::library::signature::Returns::OptionalOf;
use crate::engine::expr::library::signature::signature;
use crate::engine::expr::library::{Arguments, LibraryFunction, Outcome};

#[rustfmt::skip]
pub const FUNCTIONS: &[LibraryFunction] = &[
    function("format.named", &["name"], &[signature(&[Text], OptionalOf(Text))], named),
    function("validate", &["format", "text"], &[signature(&[Text, Text], OptionalOf(List))], validate),
];

struct Format {
    name: &'static str,
    accepts: fn(&str) -> bool,
}

#[rustfmt::skip]
const FORMATS: &[Format] = &[
    Format { name: "dns1123Label", accepts: is_label },
    Format { name: "dns1123Subdomain", accepts: is_subdomain },
    Format { name: "dns1035Label", accepts: is_1035_label },
    Format { name: "dns1123LabelPrefix", accepts: |text| is_label(&completed(text)) },
    Format { name: "dns1123SubdomainPrefix", accepts: |text| is_subdomain(&completed(text)) },
    Format { name: "dns1035LabelPrefix", accepts: |text| is_1035_label(&completed(text)) },
    Format { name: "qualifiedName", accepts: is_qualified_name },
    Format { name: "labelValue", accepts: |text| text.is_empty() || is_name_part(text) },
    Format { name: "uri", accepts: urls::is_url },
    Format { name: "uuid", accepts: is_uuid },
    Format { name: "byte", accepts: |text| !text.is_empty() && BASE64_STANDARD.decode(text).is_ok() },
    Format { name: "date", accepts: |text| text.len() == 10 && text.parse::<Date>().is_ok() },
    Format { name: "datetime", accepts: is_date_time },
];

const LONGEST_LABEL: usize = 63;
const LONGEST_SUBDOMAIN: usize = 253;

fn find(name: &str) -> Option<&'static Format> {
    FORMATS.iter().find(|format| format.name == name)
}

/// The format that a function such as `format.uuid` gives.
pub fn format_of(function: &str) -> Option<&'static str> {
    Some(find(function.strip_prefix("format.")?)?.name)
}

fn named(args: &Arguments<'_>) -> Outcome {
    Ok(match find(args.text(0)?) {
        Some(format) => format.name.into(),
        None => Value::Null,
    })
}

/// What is wrong with the text, or nothing.
fn validate(args: &Arguments<'_>) -> Outcome {
    let Some(format) = find(args.text(0)?) else {
        return Err(args.wrong(0, "a format, such as format.dns1123Label()"));
    };
    if (format.accepts)(args.text(1)?) {
        return Ok(Value::Null);
    }
    let complaint = format!("does not have the format {}", format.name);
    Ok(vec![complaint.into()].into())
}

/// Whether it starts and ends with a letter or a digit, and has only these `others` between.
fn is_word(text: &str, others: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric();
    text.starts_with(is_plain)
        && text.ends_with(is_plain)
        && text.chars().all(|c| is_plain(c) || others.contains(c))
}

fn is_lower_word(text: &str) -> bool {
    is_word(text, "-") && !text.contains(char::is_uppercase)
}

fn is_label(text: &str) -> bool {
    text.len() <= LONGEST_LABEL && is_lower_word(text)
}

fn is_1035_label(text: &str) -> bool {
    is_label(text) && text.starts_with(char::is_alphabetic)
}

fn is_subdomain(text: &str) -> bool {
    text.len() <= LONGEST_SUBDOMAIN && text.split('.').all(is_lower_word)
}

/// A prefix may end in a dash, since more will follow.
fn completed(prefix: &str) -> String {
    match prefix.strip_suffix('-') {
        Some(start) if !start.is_empty() => format!("{start}a"),
        _ => prefix.to_owned(),
    }
}

fn is_name_part(text: &str) -> bool {
    text.len() <= LONGEST_LABEL && is_word(text, "-_.")
}

fn is_qualified_name(text: &str) -> bool {
    match text.split_once('/') {
        Some((prefix, name)) => is_subdomain(prefix) && is_name_part(name),
        None => is_name_part(text),
    }
}

/// Each dash may be left out.
fn is_uuid(text: &str) -> bool {
    let mut rest = text;
    for (position, length) in [8, 4, 4, 4, 12].into_iter().enumerate() {
        if position > 0 {
            rest = rest.strip_prefix('-').unwrap_or(rest);
        }
        match rest.split_at_checked(length) {
            Some((group, after)) if group.bytes().all(|b| b.is_ascii_hexdigit()) => rest = after,
            _ => return false,
        }
    }
    rest.is_empty()
}

/// RFC 3339, which is narrower than what jiff parses.
fn is_date_time(text: &str) -> bool {
    let has_separators = matches!(
        text.as_bytes().get(10..17),
        Some([b'T' | b't', _, _, b':', _, _, b':'])
    );
    has_separators && text.parse::<Timestamp>().is_ok()
}
