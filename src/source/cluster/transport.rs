//! GET requests to the API server: one connection for all, limits on waiting, and few retries.

use std::cell::OnceCell;
use std::time::Duration;

use http::header::{ACCEPT, ACCEPT_ENCODING, ETAG, HeaderValue, IF_NONE_MATCH, RETRY_AFTER};
use http::{Request, Response, StatusCode};
use hyper_util::client::legacy::connect::capture_connection;
use kube::client::Body;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, timeout_at};

use super::answer::Answer;
use super::client::{self, ClientError};
use super::proxy;
use crate::base::value::Value;

pub const JSON: &str = "application/json";

/// The longest that a busy server is waited for, in all.
const LONGEST_BACKOFF: Duration = Duration::from_secs(15);
/// A loopback server that shakes hands this fast is on this machine, and not behind a tunnel.
const LOCAL_HANDSHAKE: Duration = Duration::from_millis(25);

#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error("{}", if .message.is_empty() { .code.to_string() } else { .message.clone() })]
    Status { code: StatusCode, message: String },
    #[error("{0}")]
    Connection(String),
    #[error("no answer in {0:?}")]
    Timeout(Duration),
    #[error("the answer is not the JSON that an API server sends")]
    Malformed,
}

impl RequestError {
    pub fn code(&self) -> Option<StatusCode> {
        match self {
            Self::Status { code, .. } => Some(*code),
            _ => None,
        }
    }

    /// The innermost cause, which is the one that says what happened.
    pub fn connection(error: impl std::error::Error + 'static) -> Self {
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| {
            error.source()
        });
        Self::Connection(causes.last().map(ToString::to_string).unwrap_or_default())
    }
}

/// How long a request is waited for.
#[derive(Clone, Copy, Debug)]
pub enum Patience {
    /// Between any two signs of life, so that a long list on a slow link still arrives.
    Silence(Duration),
    /// In all, from this moment.
    Total(Duration, Instant),
}

impl Patience {
    pub async fn wait<T>(self, work: impl Future<Output = T>) -> Result<T, RequestError> {
        let (length, since) = match self {
            Self::Silence(length) => (length, Instant::now()),
            Self::Total(length, since) => (length, since),
        };
        timeout_at(since + length, work)
            .await
            .map_err(|_| RequestError::Timeout(length))
    }
}

#[derive(Clone, Copy)]
pub struct Get<'a> {
    pub path: &'a str,
    pub accept: &'a str,
    /// The version that we have. If it still holds, the outcome is the status 304.
    pub etag: Option<&'a str>,
    /// The longest silence, unless `--request-timeout` sets a limit.
    pub silence: Duration,
}

impl<'a> Get<'a> {
    pub fn json(path: &'a str, silence: Duration) -> Self {
        Self {
            path,
            accept: JSON,
            etag: None,
            silence,
        }
    }
}

pub struct Transport {
    client: kube::Client,
    request_timeout: Option<Duration>,
    may_multiplex: bool,
    is_loopback: bool,
    /// Held by the request that opens the first connection.
    opening: Mutex<()>,
    /// How long the first connection took to open.
    handshake: OnceCell<Duration>,
}

impl Transport {
    pub fn new(
        config: kube::Config,
        request_timeout: Option<Duration>,
    ) -> Result<Self, ClientError> {
        Ok(Self {
            request_timeout: request_timeout.filter(|limit| !limit.is_zero()),
            may_multiplex: config.cluster_url.scheme_str() == Some("https"),
            is_loopback: config.proxy_url.is_none() && proxy::is_loopback(&config.cluster_url),
            opening: Mutex::default(),
            handshake: OnceCell::new(),
            client: client::build(config)?,
        })
    }

    pub async fn value(&self, get: Get<'_>) -> Result<Value, RequestError> {
        self.get(get).await?.whole().await
    }

    pub async fn get(&self, get: Get<'_>) -> Result<Answer<Body>, RequestError> {
        let start = Instant::now();
        let patience = self
            .request_timeout
            .map_or(Patience::Silence(get.silence), |all| {
                Patience::Total(all, start)
            });
        let give_up = start
            + self
                .request_timeout
                .unwrap_or(get.silence)
                .min(LONGEST_BACKOFF);
        loop {
            let response = match patience.wait(self.send(get)).await? {
                // A server may close a shared connection at any time, to spread its load.
                Err(_) if self.handshake.get().is_some() => patience.wait(self.send(get)).await??,
                outcome => outcome?,
            };
            let (head, body) = response.into_parts();
            let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
            let answer = Answer::new(body, patience, header(ETAG).map(str::to_owned));
            if head.status.is_success() {
                return Ok(answer);
            }
            let seconds = header(RETRY_AFTER).and_then(|seconds| seconds.parse::<u32>().ok());
            let pause = Duration::from_secs(seconds.unwrap_or(1).max(1).into());
            if head.status != StatusCode::TOO_MANY_REQUESTS || Instant::now() + pause > give_up {
                let message = answer.whole().await.unwrap_or_default()["message"].to_string();
                return Err(RequestError::Status {
                    code: head.status,
                    message,
                });
            }
            sleep(pause).await;
        }
    }

    /// A pool learns only from a handshake that it may share a connection, and until then opens one for each
    /// request. So the first request goes ahead, and the others follow as soon as it has a connection.
    async fn send(&self, get: Get<'_>) -> Result<Response<Body>, RequestError> {
        let turn = if self.may_multiplex {
            Some(self.opening.lock().await)
        } else {
            None
        };
        let turn = turn.filter(|_| self.handshake.get().is_none());
        let (start, mut request) = (Instant::now(), self.request(get)?);
        let mut connection = capture_connection(&mut request);
        let opened = async {
            if connection.wait_for_connection_metadata().await.is_some() {
                self.handshake.get_or_init(|| start.elapsed());
            }
            drop(turn);
            std::future::pending().await
        };
        tokio::select! {
            biased;
            never = opened => never,
            response = self.client.send(request) => response.map_err(RequestError::connection),
        }
    }

    fn request(&self, get: Get<'_>) -> Result<Request<Body>, RequestError> {
        let mut request = Request::get(get.path).header(ACCEPT, get.accept);
        if let Some(etag) = get.etag.and_then(|etag| HeaderValue::from_str(etag).ok()) {
            request = request.header(IF_NONE_MATCH, etag);
        }
        // With no network in between, gzip only costs time at both ends.
        if self.is_loopback
            && self
                .handshake
                .get()
                .is_some_and(|took| *took < LOCAL_HANDSHAKE)
        {
            request = request.header(ACCEPT_ENCODING, "identity");
        }
        request
            .body(Body::empty())
            .map_err(RequestError::connection)
    }
}
