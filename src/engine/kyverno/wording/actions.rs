//! A rule's action, by namespace.

use super::{Wording, labels, say};
use crate::engine::kyverno::action::Actions;

impl Wording {
    /// The usual action and then the overrides, such as `Enforce; Audit in namespaces dev-*`.
    pub(super) fn actions(self, actions: &Actions<'_>) -> String {
        let mut parts = vec![actions.usual.as_str().to_owned()];
        for entry in &actions.overrides {
            let names = say(" ", self.few(entry.namespaces.one_or_many()));
            let lead = if entry.needs_either && !names.is_empty() {
                " or labelled "
            } else {
                " labelled "
            };
            let labelled = say(lead, labels(entry.selector));
            let doubt = if entry.is_unreliable() {
                "perhaps "
            } else {
                ""
            };
            let action = entry.action.as_str();
            parts.push(format!("{doubt}{action} in namespaces{names}{labelled}"));
        }
        parts.join("; ")
    }
}
