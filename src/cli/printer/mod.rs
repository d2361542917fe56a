//! `printer`: the commands for people who write Printers.
//!
//! Each has a module, but for the one-line `schema`. `report` lays out the findings of `check`.

mod check;
mod list;
mod new;
mod report;
mod show;
mod test;

use super::console::Console;
use crate::engine::printer::schema;
use crate::engine::render::{self, Format};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Print a commented draft of a Printer, from a kind's schema
    New(new::Args),
    /// Check Printers against the schemas of their kinds
    Check(check::Args),
    /// Render sample objects and compare them with the expected text
    #[command(after_help = test::HELP)]
    Test(test::Args),
    /// Show which Printer each kind gets, and where it comes from
    List(list::Args),
    /// Print a Printer, to copy and change
    Show(show::Args),
    /// Print the JSON Schema of a Printer, for editors
    Schema,
}

pub fn run(command: &Command, console: &mut Console) {
    match command {
        Command::New(args) => new::run(args, console),
        Command::Check(args) => check::run(args, console),
        Command::Test(args) => test::run(args, console),
        Command::List(args) => list::run(args, console),
        Command::Show(args) => show::run(args, console),
        Command::Schema => match render::encode(&schema::for_editors(), Format::Json) {
            Ok(text) => {
                console.print(&text);
            }
            Err(error) => console.error(error),
        },
    }
}
