//! An entry of `kinds`, such as `Pod`, `apps/v1/Deployment`, `Pod/exec` or `*`.

use crate::base::text::wildcard;

/// Each part may have wildcards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KindSelector<'a> {
    pub group: &'a str,
    pub version: &'a str,
    pub kind: &'a str,
    pub subresource: &'a str,
}

impl<'a> KindSelector<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut parts: Vec<&str> = text.split('/').collect();
        // A subresource may also follow a dot.
        let last = parts.pop().unwrap_or_default();
        parts.extend(last.split('.'));
        let [group, version, kind, subresource] = match parts[..] {
            [kind] => ["*", "*", kind, ""],
            ["*", subresource] if !subresource.contains(char::is_uppercase) => {
                ["*", "*", "*", subresource]
            }
            [version, kind] if is_version(version) => ["*", version, kind, ""],
            [kind, subresource] => ["*", "*", kind, subresource],
            [version, kind, subresource] if is_version(version) => {
                ["*", version, kind, subresource]
            }
            [group, version, kind] => [group, version, kind, ""],
            [group, version, kind, subresource] => [group, version, kind, subresource],
            _ => [""; 4],
        };
        Self {
            group,
            version,
            kind,
            subresource,
        }
    }

    /// Whether it selects objects of this kind themselves, and not only a subresource of them.
    pub fn selects(&self, group: &str, version: &str, kind: &str) -> bool {
        wildcard::matches(self.kind, kind)
            && wildcard::matches(self.group, group)
            && wildcard::matches(self.version, version)
            && wildcard::matches(self.subresource, "")
    }

    /// Whether some object may be of a kind that both select.
    pub fn overlaps(&self, other: &Self) -> bool {
        let parts = [(self.group, other.group), (self.kind, other.kind)];
        let mut parts = parts.into_iter();
        parts.all(|(a, b)| wildcard::matches(a, b) || wildcard::matches(b, a))
    }

    /// The kind and any subresource, without the group and the version.
    pub fn short(&self) -> String {
        if self.subresource.is_empty() {
            return self.kind.to_owned();
        }
        format!("{}/{}", self.kind, self.subresource)
    }
}

/// `*`, `v1` or `v2beta1`. Kyverno allows only one digit in each place.
fn is_version(text: &str) -> bool {
    match text.as_bytes() {
        b"*" | [b'v', b'0'..=b'9'] => true,
        [b'v', b'0'..=b'9', stage @ .., b'0'..=b'9'] => stage == b"alpha" || stage == b"beta",
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_kind_is_read() {
        for text in [
            "Deployment",
            "v1/Deployment",
            "apps/v1/Deployment",
            "apps/*/Deploy*",
            "*",
            "*/*",
        ] {
            assert!(
                KindSelector::parse(text).selects("apps", "v1", "Deployment"),
                "{text}"
            );
        }
        for text in [
            "deployment",
            "apps/Deployment",
            "v2/Deployment",
            "Deployment/scale",
            "Deployment.scale",
            "*/scale",
        ] {
            assert!(
                !KindSelector::parse(text).selects("apps", "v1", "Deployment"),
                "{text}"
            );
        }
        assert_eq!(KindSelector::parse("v1/Pod/exec").short(), "Pod/exec");
    }
}
