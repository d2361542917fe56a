//! Signatures and attestations, of images and of manifests.

use super::{Wording, aside, chain, join_present, list, say, squashed};
use crate::base::value::Value;

/// Before attestors, the signer was given on the entry itself.
const OLD_SIGNER_KEYS: [&str; 6] = [
    "additionalExtensions",
    "annotations",
    "issuer",
    "key",
    "roots",
    "subject",
];

impl Wording {
    /// The record of one entry of `verifyImages`.
    pub(super) fn image_record(self, entry: &Value) -> Value {
        let references = [&entry["image"], &entry["imageReferences"]];
        let title = [
            self.few(references.into_iter().flat_map(Value::one_or_many)),
            say(
                " except ",
                self.few(entry["skipImageReferences"].one_or_many()),
            ),
            aside(&entry["type"]),
        ];
        let mut signers = self.signers(&entry["attestors"]);
        signers.push(self.pairs(&entry.only(&OLD_SIGNER_KEYS)));
        signers.retain(|signer| !signer.is_empty());
        let mut options = Vec::new();
        for key in ["required", "verifyDigest", "mutateDigest"] {
            if entry[key].is_false() {
                options.push(format!("{key}=false"));
            }
        }
        options.push(say("signatures in ", &entry["repository"]));
        Value::map([
            ("attested", list(self.attestations(&entry["attestations"]))),
            ("denies", list(self.denies(&entry["validate"]))),
            ("message", squashed(&entry["validate"]["message"]).into()),
            ("options", list(options)),
            ("signedBy", list(chain("and", signers))),
            ("title", title.concat().into()),
        ])
    }

    fn attestations(self, attestations: &Value) -> Vec<String> {
        let mut lines = Vec::new();
        for attestation in attestations.one_or_many() {
            let signers = self.signers(&attestation["attestors"]).join(" and ");
            let parts = [
                attestation["type"]
                    .or(&attestation["predicateType"])
                    .to_string(),
                say(" as ", &attestation["name"]),
                say("\nsigned by ", signers),
                say(
                    "\nwhere ",
                    self.inline_conditions(&attestation["conditions"]),
                ),
            ];
            lines.push(parts.concat());
        }
        lines
    }

    /// A line for each set of attestors, all of which must be met. Within a set, `count` says how many.
    fn signers(self, sets: &Value) -> Vec<String> {
        let mut lines = Vec::new();
        for set in sets.one_or_many() {
            let mut attestors = Vec::new();
            for attestor in set["entries"].one_or_many() {
                let mut parts = Vec::new();
                for (key, settings) in attestor.entries() {
                    if settings.str() != "sha256" {
                        parts.push(format!("{key}{}", aside(self.pairs(settings))));
                    }
                }
                attestors.push(parts.join(" with "));
            }
            lines.push(match set["count"].int() {
                Some(count @ 1..) if attestors.len() > 1 => {
                    format!("any {count} of {}", attestors.join(", "))
                }
                _ => attestors.join(" and "),
            });
        }
        lines
    }

    pub(super) fn signed_manifests(self, manifests: &Value) -> Vec<String> {
        let mut lines = Vec::new();
        for signer in self.signers(&manifests["attestors"]) {
            lines.push(format!("a manifest signed by {signer}"));
        }
        for ignored in manifests["ignoreFields"].one_or_many() {
            let fields = self.few(ignored["fields"].one_or_many());
            let objects = ignored["objects"].one_or_many().iter();
            let objects = join_present(objects.map(|object| self.pairs(object)), ", ");
            lines.push(format!("except {fields}{}", say(" of ", objects)));
        }
        lines
    }
}

/// Where a rule finds the images of kinds other than Pods.
pub(super) fn extractors(by_kind: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    for (kind, extractors) in by_kind.entries() {
        for extractor in extractors.one_or_many() {
            let steps = ["path", "value"].map(|key| extractor[key].to_string());
            let filter = say(" | ", &extractor["jmesPath"]);
            lines.push(format!("{kind} {}{filter}", join_present(steps, "/")));
        }
    }
    lines
}
