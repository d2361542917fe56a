//! Rewrites the arguments before clap parses them. As with kubectl, flags may stand before the verb
//! and a switch may be written `--watch=true`. The verb `describe` may be left out.

use std::ffi::OsString;

use crate::base::text::did_you_mean;

/// Moves the verb to the front, or puts `describe` there. `args` starts with the program's name.
pub fn with_verb_first(mut args: Vec<OsString>, command: &clap::Command) -> Vec<OsString> {
    let verb = match first_positional(&args, command) {
        Some(at) if args[at] == "help" || command.find_subcommand(&args[at]).is_some() => {
            args.remove(at)
        }
        None if args.iter().skip(1).all(asks_about_the_program) => return args,
        _ => "describe".into(),
    };
    args.insert(1.min(args.len()), verb);
    args.into_iter()
        .filter_map(|word| bare_switch(word, command))
        .collect()
}

fn asks_about_the_program(word: &OsString) -> bool {
    matches!(word.to_str(), Some("-h" | "--help" | "-V" | "--version"))
}

/// The end of the message for a word that is no type, since it may have been meant as a verb.
pub fn verb_hint(word: &str) -> String {
    match word {
        "wait" | "watch" | "version" => format!("; did you mean --{word}?"),
        _ => did_you_mean(
            word,
            [
                "describe",
                "get",
                "triage",
                "preflight",
                "printer",
                "completion",
            ],
        ),
    }
}

/// The flags of all verbs.
pub fn all_flags(command: &clap::Command) -> impl Iterator<Item = &clap::Arg> {
    command
        .get_subcommands()
        .flat_map(clap::Command::get_arguments)
}

/// `--switch=true` as `--switch`, `--switch=false` as nothing, and any other word as it is.
fn bare_switch(word: OsString, command: &clap::Command) -> Option<OsString> {
    if let Some(text) = word.to_str()
        && let Some(flag) = text.strip_prefix("--")
        && let Some((long, value @ ("true" | "false"))) = flag.split_once('=')
        && all_flags(command).any(|flag| flag.get_long() == Some(long) && takes_no_value(flag))
    {
        return (value == "true").then_some(format!("--{long}").into());
    }
    Some(word)
}

fn takes_no_value(flag: &clap::Arg) -> bool {
    !flag.get_action().takes_values() && !flag.is_require_equals_set()
}

/// The position of the first word that is neither a flag nor a flag's value.
pub fn first_positional(args: &[OsString], command: &clap::Command) -> Option<usize> {
    let mut at = 1;
    loop {
        let word = args.get(at)?.to_string_lossy();
        if !word.starts_with('-') {
            return Some(at);
        }
        at += if takes_next_word(&word, command) {
            2
        } else {
            1
        };
    }
}

/// Whether the word after this flag, or this run of short flags, is its value.
fn takes_next_word(word: &str, command: &clap::Command) -> bool {
    let mut letters = Vec::new();
    for flag in all_flags(command) {
        if !flag.get_action().takes_values() || flag.is_require_equals_set() {
            continue;
        }
        match word.strip_prefix("--") {
            Some(long) if flag.get_long() == Some(long) => return true,
            Some(_) => {}
            None => letters.extend(flag.get_short()),
        }
    }
    // In `-Anx`, all that follows the first letter that takes a value is that value.
    word.find(&letters[..]) == Some(word.len() - 1)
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
