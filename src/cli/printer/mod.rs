//! `printer`: the commands for people who write Printers.

mod check;
mod list;
mod new;
mod places;
mod report;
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
    Show(list::ShowArgs),
    /// Print the JSON Schema of a Printer, for editors
    Schema,
}

pub fn run(command: &Command, console: &mut Console) {
    match command {
        Command::New(args) => new::run(args, console),
        Command::Check(args) => check::run(args, console),
        Command::Test(args) => test::run(args, console),
        Command::List(args) => list::run(args, console),
        Command::Show(args) => list::show(args, console),
        Command::Schema => match render::encode(&schema::for_editors(), Format::Json) {
            Ok(text) => drop(console.print(&text)),
            Err(error) => console.error(error),
        },
    }
}
