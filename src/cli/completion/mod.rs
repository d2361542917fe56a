//! `completion`, and the requests that its scripts and kubectl send.
//!
//! The protocol is the one that kubectl uses with its plugins. The words so far go in. Out come the
//! candidates, one on each line, and then `:` and a number whose bits direct the shell. clap
//! completes verbs and flags, and `values` completes what comes from the kubeconfig or the cluster.

mod values;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::engine::{self, CompletionCandidate};

use super::console::Console;
use super::{Command, arguments, wrap};
use crate::engine::render::one_line;

pub const REQUEST: &str = "__complete";

/// Directs the shell to add no space after a candidate.
const NO_SPACE: u8 = 2;
/// Directs the shell not to fall back on file names.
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
    let (current, before) = match words.split_last() {
        Some((last, before)) => (last.clone(), before),
        None => (OsString::new(), words),
    };
    // zsh and fish expand the alias before they complete.
    if let [verb, ..] = before
        && verb == "wrap"
    {
        return wrap::hand_over(&[&[REQUEST.into()], &words[1..]].concat());
    }
    let typed = current.to_string_lossy();
    // For `--flag=val`, the shell wants the values without the flag.
    let flag_prefix = match typed.find('=') {
        Some(at) if typed.starts_with('-') => &typed[..=at],
        _ => "",
    };
    let mut text = String::new();
    let mut directions = NO_FILES;
    for candidate in candidates(before, &current) {
        let value = candidate.get_value().to_string_lossy();
        let is_unasked_flag = value.starts_with('-') && !typed.starts_with('-');
        if candidate.is_hide_set() || is_unasked_flag || one_line(&value) != value {
            continue;
        }
        if value.ends_with(['/', std::path::MAIN_SEPARATOR]) {
            directions |= NO_SPACE;
        }
        text += value.strip_prefix(flag_prefix).unwrap_or(&value);
        if let Some(help) = candidate.get_help() {
            text += &format!("\t{}", one_line(&help.to_string()));
        }
        text.push('\n');
    }
    Console::default().print(&format!("{text}:{directions}\n"));
    ExitCode::SUCCESS
}

fn candidates(before: &[OsString], current: &OsString) -> Vec<CompletionCandidate> {
    let command = Command::command();
    let mut args = [&["kubectl-precis".into()], before].concat();
    let mut found = Vec::new();
    // The first positional word may be a verb, or an object of the implied `describe`.
    let with_a_word = [&args[..], &["word".into()]].concat();
    if arguments::first_positional(&with_a_word, &command) == Some(args.len()) {
        for verb in command.get_subcommands() {
            if verb.get_name().starts_with(&*current.to_string_lossy()) {
                found.push(
                    CompletionCandidate::new(verb.get_name()).help(verb.get_about().cloned()),
                );
            }
        }
        args.insert(1, "describe".into());
    }
    let mut args = arguments::with_verb_first(args, &command);
    let mut command = values::attach(command, &args);

    // clap's engine would take the word after `-A` for its value, though that needs `-A=false`.
    let switches = switches_with_optional_values(&command);
    args.retain(|word| !switches.contains(word));

    let at = args.len();
    args.push(current.clone());
    let folder = std::env::current_dir().ok();
    found.extend(engine::complete(&mut command, args, at, folder.as_deref()).unwrap_or_default());
    found
}

/// Each spelling of the flags that take a value only after `=`.
fn switches_with_optional_values(command: &clap::Command) -> Vec<OsString> {
    let mut spellings = Vec::new();
    for flag in arguments::all_flags(command) {
        if !flag.is_require_equals_set() {
            continue;
        }
        if let Some(long) = flag.get_long() {
            spellings.push(format!("--{long}").into());
        }
        if let Some(short) = flag.get_short() {
            spellings.push(format!("-{short}").into());
        }
    }
    spellings
}
