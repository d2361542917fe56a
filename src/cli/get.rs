//! `get`: a table with a row for each object.

use super::console::Console;
use super::output::Output;
use super::show::{self, Verb};
use crate::engine::model::Summary;
use crate::engine::render::{self, Listing};
use crate::source::gather::Gathered;

pub const EXAMPLES: &str = "\
Examples:
  # All that needs a person, in every namespace
  kubectl precis get workloads -A --state Blocked,Failed
  # Oldest first, with nothing cut
  kubectl precis get cpol --sort-by .metadata.creationTimestamp -o wide
  # Keep the table up to date
  kubectl precis get jobs -w";

pub fn run(args: &show::Args, console: &mut Console) {
    show::run(Verb::Get, args, console);
}

/// The table. With `only`, it holds just those rows, laid out as they would be in the whole table.
pub fn table(
    args: &show::Args,
    rows: &[Summary],
    only: Option<&dyn Fn(&Summary) -> bool>,
    gathered: &Gathered,
    console: &Console,
) -> String {
    let listing = Listing {
        headings: !args.no_headers,
        namespaces: any_outside(rows, gathered.namespace.as_deref()),
        kinds: gathered.selection.has_several_kinds(),
        label_columns: &args.label_columns,
        all_labels: args.show_labels,
        only,
    };
    let style = console.style(args.output == Output::Wide);
    render::listing(rows, gathered.source.snapshot.now, listing, style)
}

/// Whether some row is in another namespace than the one that was searched.
fn any_outside(rows: &[Summary], searched: Option<&str>) -> bool {
    rows.iter().any(|row| {
        let namespace = row.object.namespace();
        namespace.is_some() && namespace != searched
    })
}
