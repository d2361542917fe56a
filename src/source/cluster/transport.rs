//! Requests to the API server: one connection for all, limits on waiting, and few retries.

use std::cell::Cell;
use std::time::Duration;

use http::header::{ACCEPT, ETAG, HeaderName, HeaderValue, IF_NONE_MATCH, RETRY_AFTER};
use http::response::Parts;
use http::{Request, Response, StatusCode};
use hyper_util::client::legacy::connect::capture_connection;
use kube::client::Body;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, timeout_at};

use super::answer::Answer;
use super::client::{self, ClientError};
use crate::base::value::Value;

pub const JSON: &str = "application/json";

/// The longest that a busy server is waited for, in all.
const LONGEST_BACKOFF: Duration = Duration::from_secs(15);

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
    #[error("the server sends the same page again and again")]
    RepeatedPage,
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
        let mut cause: &dyn std::error::Error = &error;
        while let Some(source) = cause.source() {
            cause = source;
        }
        Self::Connection(cause.to_string())
    }
}

/// How long a request is waited for.
#[derive(Clone, Copy, Debug)]
pub enum Timeout {
    /// Between any two signs of life, so that a long list on a slow link still arrives.
    Idle(Duration),
    /// In all, from this moment.
    Total(Duration, Instant),
}

impl Timeout {
    pub async fn wait<T>(self, work: impl Future<Output = T>) -> Result<T, RequestError> {
        let (length, since) = match self {
            Self::Idle(length) => (length, Instant::now()),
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
    /// The longest that the server may be silent, unless `--request-timeout` sets a limit.
    pub idle_timeout: Duration,
}

impl<'a> Get<'a> {
    pub fn json(path: &'a str, idle_timeout: Duration) -> Self {
        Self {
            path,
            accept: JSON,
            etag: None,
            idle_timeout,
        }
    }

    fn request(self) -> Result<Request<Body>, RequestError> {
        let mut request = Request::get(self.path).header(ACCEPT, self.accept);
        if let Some(etag) = self.etag
            && let Ok(etag) = HeaderValue::from_str(etag)
        {
            request = request.header(IF_NONE_MATCH, etag);
        }
        request
            .body(Body::empty())
            .map_err(RequestError::connection)
    }
}

pub struct Transport {
    client: kube::Client,
    request_timeout: Option<Duration>,
    /// Whether the server may speak HTTP/2, which needs TLS.
    may_multiplex: bool,
    /// This is held by the request that opens the first connection.
    opening: Mutex<()>,
    has_connected: Cell<bool>,
}

impl Transport {
    /// A `request_timeout` of zero sets no limit, as in kubectl.
    pub fn new(
        config: kube::Config,
        request_timeout: Option<Duration>,
    ) -> Result<Self, ClientError> {
        Ok(Self {
            request_timeout: request_timeout.filter(|limit| !limit.is_zero()),
            may_multiplex: config.cluster_url.scheme_str() == Some("https"),
            opening: Mutex::default(),
            has_connected: Cell::new(false),
            client: client::build(config)?,
        })
    }

    pub async fn value(&self, get: Get<'_>) -> Result<Value, RequestError> {
        self.get(get).await?.into_value().await
    }

    pub async fn get(&self, get: Get<'_>) -> Result<Answer<Body>, RequestError> {
        let (head, answer) = self.exchange(|| get.request(), get.idle_timeout).await?;
        if head.status.is_success() {
            return Ok(answer);
        }
        Err(RequestError::Status {
            code: head.status,
            message: answer.into_value().await.unwrap_or_default()["message"].to_string(),
        })
    }

    /// Sends the request that `build` makes, and sends it again for as long as a busy server asks
    /// for that. So it must be one that changes nothing.
    pub async fn exchange(
        &self,
        build: impl Fn() -> Result<Request<Body>, RequestError>,
        idle_timeout: Duration,
    ) -> Result<(Parts, Answer<Body>), RequestError> {
        let start = Instant::now();
        let timeout = match self.request_timeout {
            Some(length) => Timeout::Total(length, start),
            None => Timeout::Idle(idle_timeout),
        };
        let backoff = self
            .request_timeout
            .unwrap_or(idle_timeout)
            .min(LONGEST_BACKOFF);
        loop {
            let response = match timeout.wait(self.send(build()?)).await? {
                Ok(response) => response,
                // A server may close a shared connection at any time, to spread its load.
                Err(_) if self.has_connected.get() => {
                    let second_try = timeout.wait(self.send(build()?)).await?;
                    second_try?
                }
                Err(error) => return Err(error),
            };
            let pause = retry_after(&response);
            let is_busy = response.status() == StatusCode::TOO_MANY_REQUESTS;
            if !is_busy || start.elapsed() + pause > backoff {
                let etag = header(&response, ETAG).map(str::to_owned);
                let (head, body) = response.into_parts();
                return Ok((head, Answer::new(body, timeout, etag)));
            }
            sleep(pause).await;
        }
    }

    /// The pool learns only from a handshake that it may share a connection, and until then opens
    /// one for each request. So the first request goes ahead, and the others follow as soon as it
    /// has a connection. A `get` of one object then opens one connection in place of three.
    async fn send(&self, mut request: Request<Body>) -> Result<Response<Body>, RequestError> {
        let mut turn = None;
        if self.may_multiplex {
            let guard = self.opening.lock().await;
            if !self.has_connected.get() {
                turn = Some(guard);
            }
        }
        let mut connection = capture_connection(&mut request);
        let end_turn_once_connected = async {
            if connection.wait_for_connection_metadata().await.is_some() {
                self.has_connected.set(true);
            }
            drop(turn);
            std::future::pending().await
        };
        tokio::select! {
            biased;
            never = end_turn_once_connected => never,
            response = self.client.send(request) => response.map_err(RequestError::connection),
        }
    }
}

fn header(response: &Response<Body>, name: HeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

/// How long a busy server wants to be left alone. It is at least a second.
fn retry_after(response: &Response<Body>) -> Duration {
    let seconds: u32 = header(response, RETRY_AFTER)
        .unwrap_or_default()
        .parse()
        .unwrap_or(1);
    Duration::from_secs(seconds.max(1).into())
}
