//! `printer`: the commands for people who write Printers.

mod test;

use super::console::Console;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Render sample objects and compare them with the expected text
    #[command(after_help = test::HELP)]
    Test(test::Args),
}

pub fn run(command: &Command, console: &mut Console) {
    match command {
        Command::Test(args) => test::run(args, console),
    }
}
