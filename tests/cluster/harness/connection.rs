//! HTTP/1.1 by hand, for tests that must see single connections, or misbehave on them.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use super::{HANG_LIMIT, SERVICE_HOST};

/// The server drops a client that takes this long over a handshake, a head or a body.
pub const CLIENT_TIMEOUT: Duration = Duration::from_secs(3);

/// Repeats an exchange with the server for as long as it fails only after [`CLIENT_TIMEOUT`]. On a
/// busy machine a test can be a slow client without meaning to. A quicker failure is returned.
pub fn retry_if_too_slow<T>(mut exchange: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let first_start = Instant::now();
    loop {
        let start = Instant::now();
        let outcome = exchange();
        if outcome.is_ok() || start.elapsed() < CLIENT_TIMEOUT || first_start.elapsed() > HANG_LIMIT
        {
            return outcome;
        }
    }
}

trait Stream: Read + Write + Send {}
impl<T: Read + Write + Send> Stream for T {}

pub struct Connection(BufReader<Box<dyn Stream>>);

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    /// Whether the server asked to close the connection.
    pub close: bool,
    pub body: String,
}

impl Connection {
    pub fn plain(address: SocketAddr) -> io::Result<Self> {
        Ok(Self(BufReader::new(Box::new(dial(address)?))))
    }

    /// Completes a handshake as the API server would, trusting only `bundle`.
    pub fn tls(address: SocketAddr, bundle: &str) -> io::Result<Self> {
        let mut roots = RootCertStore::empty();
        roots
            .add_parsable_certificates(CertificateDer::pem_slice_iter(bundle.as_bytes()).flatten());
        #[expect(deprecated, reason = "the provider that the server uses")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_root_certificates(roots)
            .with_no_client_auth();
        let mut tls =
            ClientConnection::new(config.into(), SERVICE_HOST.try_into().unwrap()).unwrap();
        let mut socket = dial(address)?;
        tls.complete_io(&mut socket)?;
        Ok(Self(BufReader::new(Box::new(StreamOwned::new(
            tls, socket,
        )))))
    }

    pub fn request(&mut self, method: &str, path: &str, body: &str) -> io::Result<Response> {
        self.send(&(Self::head(method, path, body.len()) + body))?;
        self.receive()
    }

    pub fn head(method: &str, path: &str, length: usize) -> String {
        format!(
            "{method} {path} HTTP/1.1\r\nhost: {SERVICE_HOST}\r\ncontent-length: {length}\r\n\r\n"
        )
    }

    pub fn send(&mut self, text: &str) -> io::Result<()> {
        self.0.get_mut().write_all(text.as_bytes())?;
        self.0.get_mut().flush()
    }

    pub fn receive(&mut self) -> io::Result<Response> {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if self.0.read_line(&mut head)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        let header = |name| head.lines().find_map(|line| line.strip_prefix(name));
        let mut body = vec![0; header("content-length: ").unwrap().parse().unwrap()];
        self.0.read_exact(&mut body)?;
        Ok(Response {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            close: header("connection: ") == Some("close"),
            body: String::from_utf8(body).unwrap(),
        })
    }
}

fn dial(address: SocketAddr) -> io::Result<TcpStream> {
    let socket = TcpStream::connect(address)?;
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(HANG_LIMIT))?;
    Ok(socket)
}
