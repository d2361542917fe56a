//! The client's certificate. rustls's usual way to load one refuses X.509 version 1, which kubectl takes and which
//! `openssl x509 -req` makes.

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
        let certificate = load(
            user.client_certificate_data.take().as_deref(),
            user.client_certificate.take(),
        )?;
        let key = load(
            user.client_key_data
                .take()
                .as_ref()
                .map(ExposeSecret::expose_secret),
            user.client_key.take(),
        )?;
        let Some(certificate) = certificate else {
            return Ok(None);
        };
        let chain =
            CertificateDer::pem_slice_iter(&certificate).collect::<Result<Vec<_>, pem::Error>>();
        Ok(Some(Self {
            chain: chain
                .ok()
                .filter(|chain| !chain.is_empty())
                .ok_or(IdentityError::Pem("certificate"))?,
            key: PrivateKeyDer::from_pem_slice(&key.unwrap_or_default())
                .map_err(|_| IdentityError::Pem("key"))?,
        }))
    }

    pub fn signer(self, provider: &CryptoProvider) -> Result<SingleCertAndKey, IdentityError> {
        Ok(CertifiedKey::new(
            self.chain,
            provider.key_provider.load_private_key(self.key)?,
        )
        .into())
    }
}

fn load(data: Option<&str>, file: Option<String>) -> Result<Option<Vec<u8>>, IdentityError> {
    match (
        data.filter(|data| !data.is_empty()),
        file.filter(|file| !file.is_empty()),
    ) {
        (Some(data), _) => BASE64_STANDARD
            .decode(data.replace(['\r', '\n'], ""))
            .map_err(|_| IdentityError::Base64),
        (None, Some(file)) => {
            std::fs::read(&file).map_err(|cause| IdentityError::File { file, cause })
        }
        (None, None) => return Ok(None),
    }
    .map(Some)
}
