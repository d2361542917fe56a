//! Every CEL function that a Printer may call, with the keys of `kueue(x)` and `queue(x)`.

use serde_json::json;

use super::{NOW, file_of, frozen, list, path, printer, text};
use crate::run::precis;

#[test]
fn every_function_gives_the_released_value() {
    for case in list(&frozen("cel.json")) {
        let values = case["values"].as_object().unwrap();
        let mut fields = Vec::new();
        for expression in values.keys() {
            fields.push(json!({"name": expression, "expression": expression}));
        }
        let spec = json!({"match": case["match"], "related": case["related"], "fields": fields});
        let printers = file_of(&[printer("calls", spec)]);
        let (file, target) = (path(text(&case["file"])), text(&case["target"]));
        let objects = [
            "--local",
            "-f",
            &file,
            target,
            "-n",
            text(&case["namespace"]),
        ];
        let flags = [
            "-o",
            "json",
            "--now",
            NOW,
            "--printers",
            printers.path().to_str().unwrap(),
        ];
        let items = precis(&[objects, flags].concat()).items();
        for (expression, value) in values {
            assert_eq!(
                &items[0]["fields"][expression], value,
                "{expression} on {target}"
            );
        }
    }
}
