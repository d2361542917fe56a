use super::grid::{Grid, Layout};
use super::wrap::width;
use super::{Style, height, truncate};
use crate::engine::model::Cell;

/// The lines of a table whose first row is its headings, and the columns that it left out.
fn fitted(table: &[&[&str]], room: usize) -> (Vec<String>, Vec<String>) {
    let cells: Vec<Vec<Cell>> = table[1..]
        .iter()
        .map(|row| row.iter().copied().map(Cell::text).collect())
        .collect();
    let mut grid = Grid {
        headings: table[0]
            .iter()
            .map(|heading| (*heading).to_owned())
            .collect(),
        rows: cells.iter().map(|row| row.iter().collect()).collect(),
        layout: Layout {
            name_columns: 1,
            max_row_width: room,
            ..Layout::default()
        },
    };
    let dropped = grid.drop_columns(&["Reason"], Style::default());
    (grid.lines(Style::default()), dropped)
}

#[test]
fn a_narrow_table_loses_what_says_least_and_keeps_the_reason() {
    let table: &[&[&str]] = &[
        &["Name", "Queue", "Owner", "Place", "Reason"],
        &[
            "job-a",
            "main",
            "nightly-training",
            "1",
            "needs 1 more nvidia.com/gpu",
        ],
        &[
            "job-b",
            "main",
            "evaluation",
            "2",
            "needs 2 more nvidia.com/gpu",
        ],
    ];
    for (room, expected) in [
        (66, &[][..]),
        (65, &["QUEUE"]),
        (50, &["OWNER"]),
        (41, &["QUEUE", "OWNER"]),
    ] {
        let (lines, dropped) = fitted(table, room);
        assert_eq!(dropped, expected, "at {room}");
        assert!(lines.iter().all(|line| width(line) <= room), "{lines:#?}");
        assert!(
            lines[1].ends_with("needs 1 more nvidia.com/gpu"),
            "{lines:#?}"
        );
    }
}

#[test]
fn columns_align_by_display_width_and_no_control_gets_through() {
    let table: &[&[&str]] = &[
        &["A", "B"],
        &["日本語", "|"],
        &["🇳🇿", "|"],
        &["ok\u{1b}[2J\rbad", "|"],
    ];
    let (lines, _) = fitted(table, usize::MAX);
    assert!(
        lines
            .iter()
            .all(|line| width(line) == width(&lines[0]) && !line.contains(char::is_control)),
        "{lines:#?}"
    );
    assert_eq!(truncate("🇳🇿🇳🇿🇳🇿🇳🇿", 6), "🇳🇿...");
}

#[test]
fn height_counts_wrapped_rows_but_not_colours() {
    assert_eq!(height("\x1b[1m12345\x1b[0m\n\n123456\n", 5), 4);
}

#[test]
fn prose_is_cut_before_a_name_is() {
    let (job, reason) = (
        "speech/job/a-very-long-nightly-retraining",
        "word ".repeat(9),
    );
    let (lines, _) = fitted(&[&["Place", "Job", "Reason"], &["1", job, &reason]], 76);
    assert!(
        lines[1].contains(job) && lines[1].ends_with("..."),
        "{lines:#?}"
    );
}

#[test]
fn a_rare_long_name_gets_its_own_line_only_to_save_columns() {
    let long = "a-policy-with-a-name-that-goes-on-and-on";
    let (usual, rare): (&[&str], &[&str]) = (&["require-labels", "Enforce"], &[long, "Audit"]);
    let table = [&[&["Name", "Action"][..], rare], &[usual; 10][..]].concat();
    assert_eq!(fitted(&table, 49).0[1], format!("{long}  Audit"));
    let (lines, dropped) = fitted(&table, 42);
    assert_eq!(
        (&*lines[1], &*lines[2]),
        (
            &*format!("{long}\n{:16}Audit", ""),
            "require-labels  Enforce"
        )
    );
    assert!(dropped.is_empty());
}

#[test]
fn a_last_column_that_wraps_keeps_its_words_whole() {
    let cells = ["a job whose name is long", "Pod is in ImagePullBackOff"].map(Cell::text);
    let grid = Grid {
        headings: vec!["Job".to_owned(), "Reason".to_owned()],
        rows: vec![cells.iter().collect()],
        layout: Layout {
            last_column_lines: 3,
            max_row_width: 34,
            ..Layout::default()
        },
    };
    let lines = grid.lines(Style::default());
    assert_eq!(lines[2].trim(), "ImagePullBackOff");
    assert!(lines.iter().all(|line| width(line) <= 34), "{lines:#?}");
}

#[test]
fn one_endless_grapheme_is_wrapped_in_whole_lines() {
    for unit in ["\u{1100}", "\u{915}\u{94d}"] {
        let text = unit.repeat(20_000);
        let lines = super::wrap::wrap(&text, 60, 0);
        assert_eq!(lines.concat(), text);
        assert!(lines.len() <= text.len() / 60, "{}", lines.len());
    }
}
