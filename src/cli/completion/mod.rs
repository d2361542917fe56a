//! Completion, in the protocol that kubectl uses with its plugins and with shells: the words so far go in, and out
//! come candidates, one a line, and then `:` and a number whose bits are directions.

mod values;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::engine::{self, CompletionCandidate};

use super::console::Console;
use super::{Command, arguments, wrap};
use crate::engine::render::one_line;

pub const REQUEST: &str = "__complete";

const NO_SPACE: u8 = 2;
const NO_FILES: u8 = 4;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Shell {
    Bash,
    Zsh,
    Fish,
}

impl Shell {
    pub fn script(self) -> &'static str {
        match self {
            Self::Bash => include_str!("script.bash"),
            Self::Zsh => include_str!("script.zsh"),
            Self::Fish => include_str!("script.fish"),
        }
    }
}

/// The last word is the one to complete, and may be empty.
pub fn run(words: &[OsString]) -> ExitCode {
    let (current, before) = words
        .split_last()
        .map_or_else(Default::default, |(last, rest)| (last.clone(), rest));
    // zsh and fish expand the alias before they complete.
    if before.first().is_some_and(|verb| verb == "wrap") {
        return wrap::hand_over(&[&[REQUEST.into()], &words[1..]].concat());
    }
    let typed = current.to_string_lossy();
    let flag = typed
        .split_inclusive('=')
        .next()
        .filter(|flag| flag.starts_with('-') && flag.ends_with('='));
    let (mut text, mut directions) = (String::new(), NO_FILES);
    for candidate in candidates(before, &current) {
        let value = candidate.get_value().to_string_lossy();
        let is_unasked_flag = value.starts_with('-') && !typed.starts_with('-');
        if candidate.is_hide_set() || is_unasked_flag || one_line(&value) != value {
            continue;
        }
        if value.ends_with(['/', std::path::MAIN_SEPARATOR]) {
            directions |= NO_SPACE;
        }
        text += value
            .strip_prefix(flag.unwrap_or_default())
            .unwrap_or(&value);
        let help = candidate
            .get_help()
            .map(|help| format!("\t{}", one_line(&help.to_string())));
        text += &(help.unwrap_or_default() + "\n");
    }
    Console::default().print(&format!("{text}:{directions}\n"));
    ExitCode::SUCCESS
}

fn candidates(before: &[OsString], current: &OsString) -> Vec<CompletionCandidate> {
    let command = Command::command();
    let mut args: Vec<OsString> = ["kubectl-precis".into()]
        .into_iter()
        .chain(before.iter().cloned())
        .collect();
    let mut found = Vec::new();
    if arguments::first_positional(&[&args[..], &["word".into()]].concat(), &command)
        == Some(args.len())
    {
        let verbs = command
            .get_subcommands()
            .filter(|verb| verb.get_name().starts_with(&*current.to_string_lossy()));
        found.extend(
            verbs.map(|verb| {
                CompletionCandidate::new(verb.get_name()).help(verb.get_about().cloned())
            }),
        );
        args.insert(1, "describe".into());
    }
    let mut args = arguments::with_verb_first(args, &command);
    let mut command = values::attach(command, &args);

    // The engine takes the word after `-A` for its value, which only `-A=false` can give.
    let flags = || {
        command
            .get_subcommands()
            .flat_map(clap::Command::get_arguments)
    };
    let spellings = flags()
        .filter(|flag| flag.is_require_equals_set())
        .flat_map(|flag| {
            [
                flag.get_long().map(|long| format!("--{long}")),
                flag.get_short().map(|short| format!("-{short}")),
            ]
        });
    let switches: Vec<String> = spellings.flatten().collect();
    args.retain(|word| switches.iter().all(|switch| word != switch.as_str()));

    let at = args.len();
    args.push(current.clone());
    found.extend(
        engine::complete(
            &mut command,
            args,
            at,
            std::env::current_dir().ok().as_deref(),
        )
        .unwrap_or_default(),
    );
    found
}
