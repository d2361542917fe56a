//! Context entries: variables, and where their values come from.

use super::{Wording, join_present, say};
use crate::base::redact;
use crate::base::text::tree;
use crate::base::value::Value;

const LONGEST_SOURCE: usize = 400;

impl Wording {
    /// A line for each entry, such as `limits = ConfigMap kyverno/limits`.
    pub fn context(self, entries: &Value) -> Vec<String> {
        let mut lines = Vec::new();
        for entry in entries.one_or_many() {
            let mut from = <&Value>::default();
            for key in ["variable", "apiCall", "imageRegistry", "globalReference"] {
                from = from.or(&entry[key]);
            }
            let stages = [self.source(entry), self.path(&from["jmesPath"])];
            let mut value = self.cut(join_present(stages, " | "), LONGEST_SOURCE);
            if let Some(default) = from.get("default") {
                value += &format!(", or else {}", self.template(default));
            }
            lines.push(join_present([entry["name"].to_string(), value], " = "));
        }
        lines
    }

    fn source(self, entry: &Value) -> String {
        let (variable, config_map) = (&entry["variable"], &entry["configMap"]);
        if let Some(value) = variable.get("value") {
            self.operand(value)
        } else if !variable.is_null() && !variable.is_map() {
            self.template(variable)
        } else if let Some(call) = entry.get("apiCall") {
            self.api_call(call)
        } else if !config_map.is_null() {
            let namespace = config_map["namespace"].non_empty_str().unwrap_or("default");
            let name = self.template(&config_map["name"]);
            format!("ConfigMap {}/{name}", self.template_text(namespace))
        } else if let Some(registry) = entry.get("imageRegistry") {
            format!("registry data of {}", self.template(&registry["reference"]))
        } else {
            say("GlobalContextEntry ", &entry["globalReference"]["name"])
        }
    }

    /// Headers are left out, since they hold credentials. A `urlPath` goes to the API server, which takes none there.
    fn api_call(self, call: &Value) -> String {
        let method = call["method"].non_empty_str().unwrap_or("GET");
        let url = match call.get("urlPath") {
            Some(path) => self.template(path),
            None => redact::url_literals(&self.template(&call["service"]["url"])),
        };
        let mut data = Vec::new();
        for entry in call["data"].one_or_many() {
            let entry = Value::map([(entry["key"].to_string(), entry["value"].clone())]);
            for tree::Leaf { path, value } in tree::leaves(&entry) {
                let shown = self.template(value);
                let shown = if redact::suggests_credential(&format!("{path}={value}")) {
                    redact::literals(&shown)
                } else {
                    redact::url_literals(&shown)
                };
                data.push(format!("{path}={shown}"));
            }
        }
        format!("{method} {url}{}", say(" with ", data.join(", ")))
    }
}
