//! The certificate authorities that the replicas share, and when each is used.
//!
//! The replicas need to agree on nothing but the list of authorities. When the newest has a third
//! of its life left, a successor joins the list, and the API server trusts both. Halfway from then
//! to the old one's expiry, the replicas start to sign with the successor. An authority leaves the
//! list when it expires.

use std::time::Duration;

use rcgen::{
    BasicConstraints, CertificateParams, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair,
    KeyUsagePurpose, PublicKeyData,
};

use super::Pair;

const LIFETIME: i64 = 365 * 24 * 3600;

/// Validity starts early, for an API server whose clock is behind ours.
const BACKDATE: i64 = 3600;

pub struct Authority {
    /// In PEM.
    pub certificate: String,
    key: KeyPair,
    not_before: i64,
    not_after: i64,
}

impl Authority {
    fn generate(now: i64) -> Result<Self, rcgen::Error> {
        let not_before = now - BACKDATE;
        let not_after = now + LIFETIME;
        let mut params = valid_between(not_before, not_after);
        params
            .distinguished_name
            .push(DnType::CommonName, format!("kubectl-precis CA {now}"));
        params.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        params.key_usages = vec![KeyUsagePurpose::KeyCertSign];
        let key = KeyPair::generate()?;
        Ok(Self {
            certificate: params.self_signed(&key)?.pem(),
            key,
            not_before,
            not_after,
        })
    }

    /// Returns `None` unless the certificate is a CA's and the key belongs to it.
    fn parse(certificate: &pem::Pem, key: &pem::Pem) -> Option<Self> {
        let key = KeyPair::try_from(key.contents()).ok()?;
        let (_, parsed) = x509_parser::parse_x509_certificate(certificate.contents()).ok()?;
        let unix = pem::EncodeConfig::new().set_line_ending(pem::LineEnding::LF);
        if !parsed.is_ca() || parsed.public_key().raw != key.subject_public_key_info() {
            return None;
        }
        Some(Self {
            certificate: pem::encode_config(certificate, unix),
            key,
            not_before: parsed.validity().not_before.timestamp(),
            not_after: parsed.validity().not_after.timestamp(),
        })
    }

    /// Issues a pair for `host` that lasts as long as this authority. Its key never leaves the process.
    pub fn issue(&self, host: &str) -> Result<Pair, rcgen::Error> {
        let mut params = valid_between(self.not_before, self.not_after);
        params.subject_alt_names = vec![rcgen::SanType::DnsName(host.try_into()?)];
        params
            .distinguished_name
            .push(DnType::CommonName, "kubectl-precis");
        params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        params.use_authority_key_identifier_extension = true;
        let key = KeyPair::generate()?;
        let issuer = Issuer::from_ca_cert_pem(&self.certificate, &self.key)?;
        Ok(Pair {
            chain: params.signed_by(&key, &issuer)?.pem(),
            key: key.serialize_pem(),
        })
    }

    fn wants_successor_at(&self) -> i64 {
        self.not_after - (self.not_after - self.not_before) / 3
    }

    fn hands_over_at(&self, successor: &Self) -> i64 {
        (successor.not_before + BACKDATE).midpoint(self.not_after)
    }
}

fn valid_between(not_before: i64, not_after: i64) -> CertificateParams {
    let epoch = rcgen::date_time_ymd(1970, 1, 1);
    let mut params = CertificateParams::default();
    params.not_before = epoch + Duration::from_secs(not_before.try_into().unwrap_or(0));
    params.not_after = epoch + Duration::from_secs(not_after.try_into().unwrap_or(0));
    params
}

/// The trusted authorities, oldest first.
#[derive(Default)]
pub struct Authorities(Vec<Authority>);

impl Authorities {
    /// Reads two PEM lists in the same order, and leaves out what is not a usable pair.
    pub fn parse(certificates: &[u8], keys: &[u8]) -> Self {
        let certificates = pem::parse_many(certificates).unwrap_or_default();
        let keys = pem::parse_many(keys).unwrap_or_default();
        let mut usable = Vec::new();
        for (certificate, key) in certificates.iter().zip(&keys) {
            usable.extend(Authority::parse(certificate, key));
        }
        Self(usable)
    }

    /// The certificates in PEM, which is the bundle that the API server should trust.
    pub fn certificates(&self) -> String {
        self.0
            .iter()
            .map(|authority| authority.certificate.as_str())
            .collect()
    }

    pub fn keys(&self) -> String {
        self.0
            .iter()
            .map(|authority| authority.key.serialize_pem())
            .collect()
    }

    /// Drops the expired and adds a successor if one is due. Returns whether anything changed.
    pub fn renew(&mut self, now: i64) -> Result<bool, rcgen::Error> {
        let before = self.0.len();
        self.0.retain(|authority| now < authority.not_after);
        let due = self
            .0
            .last()
            .is_none_or(|newest| newest.wants_successor_at() <= now);
        if due {
            self.0.push(Authority::generate(now)?);
        }
        Ok(due || self.0.len() != before)
    }

    /// The authority that should sign the serving certificate at this time.
    pub fn signer(&self, now: i64) -> Option<&Authority> {
        for [old, new] in self.0.array_windows() {
            if now < old.hands_over_at(new) {
                return Some(old);
            }
        }
        self.0.last()
    }

    /// When `renew` or `signer` will next give another answer.
    pub fn next_change(&self, now: i64) -> Option<i64> {
        let mut times = Vec::new();
        for authority in &self.0 {
            times.push(authority.not_after);
        }
        for [old, new] in self.0.array_windows() {
            times.push(old.hands_over_at(new));
        }
        times.extend(self.0.last().map(Authority::wants_successor_at));
        times.into_iter().filter(|time| now < *time).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: i64 = 1_800_000_000;
    const DAY: i64 = 24 * 3600;

    fn fresh() -> Authorities {
        let mut authorities = Authorities::default();
        assert!(authorities.renew(START).unwrap());
        authorities
    }

    #[test]
    fn a_signer_is_trusted_for_weeks_before_and_after_it_signs() {
        let mut authorities = fresh();
        let days: Vec<_> = (0..1000)
            .map(|day| {
                let now = START + day * DAY;
                authorities.renew(now).unwrap();
                assert!(authorities.0.len() <= 2);
                (
                    authorities.signer(now).unwrap().certificate.clone(),
                    authorities.certificates(),
                )
            })
            .collect();

        assert_ne!(days[0].0, days[999].0);
        for (earlier, later) in days.iter().zip(&days[50..]) {
            assert!(earlier.1.contains(&later.0) && later.1.contains(&earlier.0));
        }
    }

    #[test]
    fn nothing_changes_before_the_announced_time() {
        let mut authorities = fresh();
        let due = authorities.next_change(START).unwrap();
        assert!(!authorities.renew(due - 1).unwrap());
        assert!(authorities.renew(due).unwrap());
    }

    #[test]
    fn after_a_long_outage_a_new_authority_signs_at_once() {
        let (mut authorities, now) = (fresh(), START + 2 * LIFETIME);
        assert!(authorities.renew(now).unwrap());
        assert_eq!(authorities.signer(now).unwrap().not_after, now + LIFETIME);
    }

    #[test]
    fn only_sound_pairs_are_read_back() {
        let (ours, other) = (fresh(), fresh());
        let certificates = ours.certificates();
        let read = |keys: &str| Authorities::parse(certificates.as_bytes(), keys.as_bytes());
        assert_eq!(read(&ours.keys()).certificates(), certificates);
        assert_eq!(read(&other.keys()).certificates(), "");
        assert_eq!(read("-----BEGIN nonsense").certificates(), "");
    }
}
