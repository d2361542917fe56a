//! The webhook's TLS certificate, which can be replaced while the server runs.
//!
//! It comes from one of two places. `files` reads a pair that someone else renews. `secret` keeps
//! the server's own certificate authorities in a Secret, and `authority` decides when they rotate.
//! All times here are in seconds since 1970.

mod authority;
mod files;
mod secret;

use std::sync::Arc;

use parking_lot::RwLock;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tracing::info;

pub use self::files::follow_files;
pub use self::secret::follow_secret;

/// A certificate chain and its key, in PEM.
#[derive(PartialEq, Eq)]
struct Pair {
    chain: String,
    key: String,
}

#[derive(Debug, thiserror::Error)]
enum Unusable {
    #[error("bad PEM: {0}")]
    Pem(#[from] rustls::pki_types::pem::Error),
    #[error("the certificate and key make no pair: {0}")]
    Mismatched(#[from] rustls::Error),
    #[error("the certificate cannot be parsed")]
    Unparsable,
    #[error("the certificate has expired")]
    Expired,
}

/// Gives each TLS handshake the last usable pair.
#[derive(Debug, Default)]
pub struct CertificateResolver(RwLock<Option<Loaded>>);

#[derive(Debug)]
struct Loaded {
    key: Arc<CertifiedKey>,
    expiry: i64,
}

impl CertificateResolver {
    pub fn tls_config(self: &Arc<Self>) -> Result<rustls::ServerConfig, rustls::Error> {
        Ok(
            rustls::ServerConfig::builder_with_provider(provider().into())
                .with_safe_default_protocol_versions()?
                .with_no_client_auth()
                .with_cert_resolver(self.clone()),
        )
    }

    /// When the certificate expires, if there is one.
    pub fn expiry(&self) -> Option<i64> {
        Some(self.0.read().as_ref()?.expiry)
    }

    /// Serves `pair` from the next handshake on. If it is unusable, the last pair stays.
    fn replace(&self, pair: &Pair, now: i64) -> Result<(), Unusable> {
        let chain = CertificateDer::pem_slice_iter(pair.chain.as_bytes());
        let key = PrivateKeyDer::from_pem_slice(pair.key.as_bytes())?;
        let key = CertifiedKey::from_der(chain.collect::<Result<_, _>>()?, key, &provider())?;
        let (_, leaf) = x509_parser::parse_x509_certificate(key.end_entity_cert()?)
            .map_err(|_| Unusable::Unparsable)?;
        let expiry = leaf.validity().not_after;
        if expiry.timestamp() <= now {
            return Err(Unusable::Expired);
        }
        info!(expires = %expiry, "serving a new certificate");
        *self.0.write() = Some(Loaded {
            key: Arc::new(key),
            expiry: expiry.timestamp(),
        });
        Ok(())
    }
}

impl ResolvesServerCert for CertificateResolver {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(self.0.read().as_ref()?.key.clone())
    }
}

#[expect(
    deprecated,
    reason = "kube's client uses ring, and one provider is enough"
)]
fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

#[cfg(test)]
mod tests {
    use super::authority::Authorities;
    use super::*;

    const NOW: i64 = 1_800_000_000;

    fn pair(issued: i64) -> Pair {
        let mut authorities = Authorities::default();
        authorities.renew(issued).unwrap();
        authorities
            .signer(issued)
            .unwrap()
            .issue("a.b.svc")
            .unwrap()
    }

    #[test]
    fn a_bad_pair_leaves_the_last_good_one() {
        let serving = CertificateResolver::default();
        serving.replace(&pair(NOW), NOW).unwrap();
        let good = serving.expiry();

        let mismatched = Pair {
            key: pair(NOW).key,
            ..pair(NOW + 1)
        };
        assert!(matches!(
            serving.replace(&mismatched, NOW),
            Err(Unusable::Mismatched(_))
        ));
        assert!(matches!(
            serving.replace(&pair(NOW / 2), NOW),
            Err(Unusable::Expired)
        ));
        assert!(
            serving
                .replace(
                    &Pair {
                        chain: String::new(),
                        ..pair(NOW)
                    },
                    NOW
                )
                .is_err()
        );
        assert_eq!(serving.expiry(), good);
    }
}
