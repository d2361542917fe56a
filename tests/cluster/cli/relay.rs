//! Passes bytes to the real API server: as a port forward, or as a SOCKS5, HTTP or HTTPS proxy.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio_rustls::TlsAcceptor;

use crate::harness::{Authority, User};

trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

pub struct Relay {
    pub address: SocketAddr,
    /// For each connection, what it asked of the proxy, if anything.
    connections: Arc<Mutex<Vec<String>>>,
    _runtime: Runtime,
}

impl Relay {
    /// Whatever a client asks for, it gets this user's server.
    pub fn start(user: &User) -> Self {
        Self::listen(user, None)
    }

    /// One that is itself spoken to over TLS.
    pub fn signed_by(authority: &Authority, user: &User) -> Self {
        let pair = authority.server("127.0.0.1");
        let chain = vec![CertificateDer::from_pem_slice(pair.certificate.as_bytes()).unwrap()];
        let key = PrivateKeyDer::from_pem_slice(pair.key.as_bytes()).unwrap();
        #[expect(deprecated, reason = "the provider that the command uses")]
        let config = rustls::ServerConfig::builder()
            .with_no_client_auth()
            .with_single_cert(chain, key)
            .unwrap();
        Self::listen(user, Some(Arc::new(config).into()))
    }

    fn listen(user: &User, tls: Option<TlsAcceptor>) -> Self {
        let server = super::kubeconfig(user)["clusters"][0]["cluster"]["server"]
            .as_str()
            .unwrap()
            .replace("https://", "");
        let (runtime, connections) = (
            Runtime::new().unwrap(),
            Arc::<Mutex<Vec<String>>>::default(),
        );
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (address, log) = (listener.local_addr().unwrap(), connections.clone());
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let (server, log, tls) = (server.clone(), log.clone(), tls.clone());
                tokio::spawn(async move {
                    let mut client = BufReader::<Box<dyn Stream>>::new(match tls {
                        Some(tls) => Box::new(tls.accept(client).await?),
                        None => Box::new(client),
                    });
                    let request = match client.fill_buf().await?.first() {
                        Some(b'C') => connect(&mut client).await?,
                        Some(5) => socks(&mut client).await?,
                        _ => String::new(),
                    };
                    log.lock().unwrap().push(request);
                    tokio::io::copy_bidirectional(
                        &mut client,
                        &mut TcpStream::connect(server).await?,
                    )
                    .await
                });
            }
        });
        Self {
            address,
            connections,
            _runtime: runtime,
        }
    }

    pub fn take_connections(&self) -> Vec<String> {
        std::mem::take(&mut self.connections.lock().unwrap())
    }
}

async fn connect(client: &mut impl Stream) -> io::Result<String> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        head.push(client.read_u8().await?.into());
    }
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
    Ok(head)
}

/// RFC 1928, for a client that gives a password and a host's name.
async fn socks(client: &mut impl Stream) -> io::Result<String> {
    async fn counted(client: &mut impl Stream, skipped: usize) -> io::Result<String> {
        client.read_exact(&mut vec![0; skipped]).await?;
        let mut text = vec![0; client.read_u8().await?.into()];
        client.read_exact(&mut text).await?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }
    let _methods = counted(client, 1).await?;
    client.write_all(&[5, 2]).await?;
    let (user, password) = (counted(client, 1).await?, counted(client, 0).await?);
    client.write_all(&[1, 0]).await?;
    let (host, port) = (counted(client, 4).await?, client.read_u16().await?);
    client.write_all(&[5, 0, 0, 1, 127, 0, 0, 1, 0, 0]).await?;
    Ok(format!("SOCKS5 {host}:{port} as {user}:{password}"))
}
