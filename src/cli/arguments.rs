//! Lets flags stand before the verb, the verb `describe` go unsaid, and a switch be written `--watch=true`.

use std::ffi::OsString;

use crate::base::text::did_you_mean;

pub fn with_verb_first(mut args: Vec<OsString>, command: &clap::Command) -> Vec<OsString> {
    let is_verb = |word: &OsString| word == "help" || command.find_subcommand(word).is_some();
    let is_about_us = |word: &OsString| {
        ["-h", "--help", "-V", "--version"]
            .iter()
            .any(|flag| word == flag)
    };
    let verb = match first_positional(&args, command) {
        Some(at) if is_verb(&args[at]) => args.remove(at),
        None if args.iter().skip(1).all(is_about_us) => return args,
        _ => "describe".into(),
    };
    args.insert(1.min(args.len()), verb);
    args.into_iter()
        .filter_map(|word| bare_switch(word, command))
        .collect()
}

/// For a word that is no type, since it may have been meant as a verb.
pub fn verb_hint(word: &str) -> String {
    match word {
        "wait" | "watch" | "version" => format!("; did you mean --{word}?"),
        _ => did_you_mean(word, ["describe", "get", "printer", "completion"]),
    }
}

/// `--switch=true` as `--switch`, `--switch=false` as nothing, and any other word as it is.
fn bare_switch(word: OsString, command: &clap::Command) -> Option<OsString> {
    let is_switch = |long: &str| {
        let mut flags = command
            .get_subcommands()
            .flat_map(clap::Command::get_arguments);
        flags.any(|flag| {
            flag.get_long() == Some(long)
                && !flag.get_action().takes_values()
                && !flag.is_require_equals_set()
        })
    };
    match word
        .to_str()
        .and_then(|word| word.strip_prefix("--")?.split_once('='))
    {
        Some((long, "true")) if is_switch(long) => Some(format!("--{long}").into()),
        Some((long, "false")) if is_switch(long) => None,
        _ => Some(word),
    }
}

/// Where the first word stands that is neither a flag nor a flag's value.
pub fn first_positional(args: &[OsString], command: &clap::Command) -> Option<usize> {
    let flags = || {
        let all = command
            .get_subcommands()
            .flat_map(clap::Command::get_arguments);
        all.filter(|flag| flag.get_action().takes_values() && !flag.is_require_equals_set())
    };
    let wants_next = |word: &str| match word.strip_prefix("--") {
        Some(long) => flags().any(|flag| flag.get_long() == Some(long)),
        // In `-Anx`, all that follows the first letter that takes a value is that value.
        None => {
            word.find(|c| flags().any(|flag| flag.get_short() == Some(c))) == Some(word.len() - 1)
        }
    };
    let mut words = args
        .iter()
        .map(|word| word.to_string_lossy())
        .enumerate()
        .skip(1);
    while let Some((at, word)) = words.next() {
        if !word.starts_with('-') {
            return Some(at);
        } else if wants_next(&word) {
            words.next();
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_verb_is_found_past_flags_and_their_values() {
        for (given, meant) in [
            ("cpol a", "describe cpol a"),
            ("-n get get pods", "get -n get pods"),
            ("-An get pods", "describe -An get pods"),
            ("--show-events -nx get pods", "get --show-events -nx pods"),
            ("--local -f -", "describe --local -f -"),
            ("--help", "--help"),
            (
                "get a --watch=true --no-headers=false --show-events=false",
                "get a --watch --show-events=false",
            ),
        ] {
            let args = ["precis"]
                .into_iter()
                .chain(given.split(' '))
                .map(Into::into)
                .collect();
            let args = super::with_verb_first(args, &crate::cli::Command::command());
            assert_eq!(args[1..].join(" ".as_ref()), meant);
        }
    }
}
