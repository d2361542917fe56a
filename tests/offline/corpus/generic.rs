use crate::run::precis;

#[test]
#[ignore = "needs the corpus"]
fn real_objects_print_without_errors_or_bookkeeping() {
    let text = precis(&["--local", "-R", "-f", &super::path("health"), "-o", "wide"]).out;
    assert!(text.matches("\nStatus:").count() > 400);
    for unwanted in ["<error:", "managedFields", "last-applied-configuration"] {
        assert!(!text.contains(unwanted), "{unwanted}");
    }
}
