//! The client's certificate. rustls's usual way to load one refuses X.509 version 1, which kubectl
//! takes and which `openssl x509 -req` makes.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use kube::config::AuthInfo;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use secrecy::ExposeSecret;

#[derive(Debug, thiserror::Error)]
pub enum IdentityError {
    #[error("cannot read {file}: {cause}")]
    File { file: String, cause: io::Error },
    #[error("the client's certificate or key is not base64")]
    Base64,
    #[error("the client's {0} is missing, or is not PEM")]
    Pem(&'static str),
    #[error("the client's key cannot be used: {0}")]
    Key(#[from] rustls::Error),
}

pub struct Identity {
    chain: Vec<CertificateDer<'static>>,
    key: PrivateKeyDer<'static>,
}

impl Identity {
    /// Moves the certificate out of `user`, so that kube does not load it too.
    pub fn take_from(user: &mut AuthInfo) -> Result<Option<Self>, IdentityError> {
        let certificate_data = user.client_certificate_data.take().unwrap_or_default();
        let certificate = load(&certificate_data, user.client_certificate.take())?;
        let key_data = user.client_key_data.take().unwrap_or_default();
        let key = load(key_data.expose_secret(), user.client_key.take())?;
        let Some(certificate) = certificate else {
            return Ok(None);
        };
        let chain: Result<Vec<_>, pem::Error> =
            CertificateDer::pem_slice_iter(&certificate).collect();
        let chain = chain.unwrap_or_default();
        if chain.is_empty() {
            return Err(IdentityError::Pem("certificate"));
        }
        let Ok(key) = PrivateKeyDer::from_pem_slice(&key.unwrap_or_default()) else {
            return Err(IdentityError::Pem("key"));
        };
        Ok(Some(Self { chain, key }))
    }

    pub fn signer(self, provider: &CryptoProvider) -> Result<SingleCertAndKey, IdentityError> {
        let key = provider.key_provider.load_private_key(self.key)?;
        Ok(CertifiedKey::new(self.chain, key).into())
    }
}

/// Decodes the kubeconfig's base64 `data` or, if that is empty, reads the file.
fn load(data: &str, file: Option<String>) -> Result<Option<Vec<u8>>, IdentityError> {
    if !data.is_empty() {
        return match BASE64_STANDARD.decode(data.replace(['\r', '\n'], "")) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(_) => Err(IdentityError::Base64),
        };
    }
    let file = file.unwrap_or_default();
    if file.is_empty() {
        return Ok(None);
    }
    match std::fs::read(&file) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) => Err(IdentityError::File { file, cause }),
    }
}
