//! Semantic versions. `amounts` compares them.

use semver::{BuildMetadata, Version};

use super::function;
use crate::base::value::Value;
use crate::engine::expr::EvalError;
use crate::engine::expr::library::signature::{TEXT_TEST, TEXT_TO_INT, TEXT_TO_TEXT};
use crate::engine::expr::library::{Arguments, LibraryFunction, Outcome};

#[rustfmt::skip]
pub const FUNCTIONS: &[LibraryFunction] = &[
    function("isSemver", &["text", "normalize?"], TEXT_TEST, |args| Ok(parse(args)?.is_some().into())),
    function("semver", &["text", "normalize?"], TEXT_TO_TEXT, semver),
    function("major", &["version"], TEXT_TO_INT, |args| Ok(part(version(args, 0)?.major))),
    function("minor", &["version"], TEXT_TO_INT, |args| Ok(part(version(args, 0)?.minor))),
    function("patch", &["version"], TEXT_TO_INT, |args| Ok(part(version(args, 0)?.patch))),
];

const EXPECTED: &str = "a version such as 1.2.3; semver(x, true) also takes v1.2";

pub fn version(args: &Arguments<'_>, position: usize) -> Result<Version, EvalError> {
    Version::parse(args.text(position)?).map_err(|_| args.wrong(position, EXPECTED))
}

fn parse(args: &Arguments<'_>) -> Result<Option<Version>, EvalError> {
    let text = args.text(0)?;
    if args.get(1).is_true() {
        return Ok(Version::parse(&normalised(text)).ok());
    }
    Ok(Version::parse(text).ok())
}

/// Drops a `v` and leading zeros, and fills in a missing minor and patch.
fn normalised(text: &str) -> String {
    let text = text.strip_prefix('v').unwrap_or(text);
    let mut parts = ["0"; 3];
    for (part, mut written) in parts.iter_mut().zip(text.splitn(3, '.')) {
        while let [b'0', b'0'..=b'9', ..] = written.as_bytes() {
            written = &written[1..];
        }
        *part = written;
    }
    parts.join(".")
}

/// Build metadata is dropped, since two versions that differ only in it are equal.
fn semver(args: &Arguments<'_>) -> Outcome {
    let Some(mut version) = parse(args)? else {
        return Err(args.wrong(0, EXPECTED));
    };
    version.build = BuildMetadata::EMPTY;
    Ok(version.to_string().into())
}

fn part(number: u64) -> Value {
    Value::Int(i64::try_from(number).unwrap_or(i64::MAX))
}
