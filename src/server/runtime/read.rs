//! Reads the API server's answers one object at a time, within a bound in bytes.
//!
//! kube's own calls hold a whole page several times over, and a page of a tenant's objects can be
//! hundreds of megabytes.

use std::io;
use std::pin::Pin;

use futures::{AsyncBufRead, AsyncBufReadExt};
use http::{HeaderValue, header};
use kube::api::{GetParams, ListParams, Patch, PatchParams, WatchEvent, WatchParams};
use kube::core::{Request, request};
use kube::{Api, Resource};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::sync::{Semaphore, SemaphorePermit};
use tracing::{debug, warn};

use super::splitter::{Layout, Part, Splitter};

/// The API server takes objects of up to 3 MiB, and JSON may spell one byte with six.
const LARGEST_OBJECT: usize = 32 << 20;

/// Only two objects above this size are held at once. Ordinary ones never wait.
const ORDINARY_OBJECT: usize = 128 << 10;
static LARGE_OBJECTS: Semaphore = Semaphore::const_new(2);

pub async fn get<T: Resource + Clone + DeserializeOwned>(
    api: &Api<T>,
    name: &str,
) -> kube::Result<T> {
    let (path, params) = (Request::new(api.resource_url()), GetParams::default());
    let request = if T::metadata_api() {
        path.get_metadata(name, &params)
    } else {
        path.get(name, &params)
    };
    Answer::to(api, request, Layout::Sequence)
        .await?
        .only()
        .await
}

/// Sends a merge patch, and returns the object as it then is.
pub async fn patched<T: Resource + Clone + DeserializeOwned>(
    api: &Api<T>,
    name: &str,
    params: &PatchParams,
    patch: &serde_json::Value,
) -> kube::Result<T> {
    let (path, patch) = (Request::new(api.resource_url()), Patch::Merge(patch));
    let request = if T::metadata_api() {
        path.patch_metadata(name, params, &patch)
    } else {
        path.patch(name, params, &patch)
    };
    Answer::to(api, request, Layout::Sequence)
        .await?
        .only()
        .await
}

/// Passes each object of a list to `each`, and returns the version from which to watch. An object
/// that cannot be read is skipped, and one whose page broke off is passed again.
pub async fn list<T: Resource + Clone + DeserializeOwned>(
    api: &Api<T>,
    params: &ListParams,
    mut each: impl FnMut(T),
) -> kube::Result<String> {
    let mut params = params.clone();
    loop {
        let page = match page(api, &params, &mut each).await {
            Ok(page) => page,
            // The API server gives a request one minute, which a page of large objects can exceed.
            Err(kube::Error::ReadEvents(error)) if params.limit > Some(1) => {
                params.limit = params.limit.map(|limit| limit.div_ceil(4));
                debug!(%error, limit = params.limit, "a page broke off; asking for a smaller one");
                continue;
            }
            Err(error) => return Err(error),
        };
        if page.r#continue.is_empty() {
            return Ok(page.resource_version);
        }
        params.continue_token = Some(page.r#continue);
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PageMeta {
    #[serde(default)]
    resource_version: String,
    #[serde(default)]
    r#continue: String,
}

async fn page<T: Resource + Clone + DeserializeOwned>(
    api: &Api<T>,
    params: &ListParams,
    each: &mut impl FnMut(T),
) -> kube::Result<PageMeta> {
    #[derive(Deserialize)]
    struct Envelope {
        metadata: PageMeta,
    }

    let path = Request::new(api.resource_url());
    let request = if T::metadata_api() {
        path.list_metadata(params)
    } else {
        path.list(params)
    };
    let mut answer = Answer::to(api, request, Layout::List).await?;
    while let Some(text) = answer.next().await? {
        text.pass_to(api, &mut *each);
    }
    match serde_json::from_slice::<Envelope>(&answer.envelope) {
        Ok(envelope) => Ok(envelope.metadata),
        Err(error) if error.is_eof() => Err(broke_off()),
        Err(error) => Err(kube::Error::SerdeError(error)),
    }
}

/// Passes each event after `version` to `each`, until the API server ends the watch. An event that
/// cannot be read is skipped.
pub async fn watch<T: Resource + Clone + DeserializeOwned>(
    api: &Api<T>,
    params: &WatchParams,
    version: &str,
    mut each: impl FnMut(WatchEvent<T>),
) -> kube::Result<()> {
    let path = Request::new(api.resource_url());
    let request = if T::metadata_api() {
        path.watch_metadata(params, version)
    } else {
        path.watch(params, version)
    };
    let mut answer = Answer::to(api, request, Layout::Sequence).await?;
    while let Some(text) = answer.next().await? {
        text.pass_to(api, &mut each);
    }
    Ok(())
}

fn broke_off() -> kube::Error {
    kube::Error::ReadEvents(io::ErrorKind::UnexpectedEof.into())
}

/// The body of a successful answer, as it arrives.
struct Answer {
    body: Pin<Box<dyn AsyncBufRead + Send>>,
    splitter: Splitter,
    envelope: Vec<u8>,
}

impl Answer {
    async fn to<T: Resource + Clone>(
        api: &Api<T>,
        request: Result<http::Request<Vec<u8>>, request::Error>,
        layout: Layout,
    ) -> kube::Result<Self> {
        let mut request = request.map_err(kube::Error::BuildRequest)?;
        // Inside a cluster compression only costs time, and the client cannot follow it in a watch.
        let identity = HeaderValue::from_static("identity");
        request
            .headers_mut()
            .insert(header::ACCEPT_ENCODING, identity);
        let client = api.clone().into_client();
        Ok(Self {
            body: Box::pin(client.request_stream(request).await?),
            splitter: Splitter::new(layout),
            envelope: Vec::new(),
        })
    }

    /// The next object's text, or `None` at the end of the answer.
    async fn next(&mut self) -> kube::Result<Option<ObjectText>> {
        let mut object = ObjectText::default();
        loop {
            let arrived = self.body.fill_buf().await;
            let arrived = arrived.map_err(kube::Error::ReadEvents)?;
            if arrived.is_empty() {
                return Ok(None);
            }
            let piece = self.splitter.next_piece(arrived);
            let bytes = &arrived[..piece.length];
            match piece.part {
                Part::Object | Part::ObjectEnd => object.append(bytes).await,
                Part::Envelope => self.envelope.extend_from_slice(bytes),
                Part::Separator => {}
            }
            self.body.consume_unpin(piece.length);
            if piece.part == Part::ObjectEnd {
                // Many objects may have arrived together, and they must not hog the thread.
                tokio::task::consume_budget().await;
                return Ok(Some(object));
            }
        }
    }

    /// Parses an answer that is one object.
    async fn only<T: DeserializeOwned>(mut self) -> kube::Result<T> {
        let object = self.next().await?.ok_or_else(broke_off)?.parse();
        // A connection is used again only if its answer was read to the end.
        self.next().await?;
        object.map_err(kube::Error::SerdeError)
    }
}

/// One object's text. A large one holds a permit of [`LARGE_OBJECTS`] until it is dropped.
#[derive(Default)]
struct ObjectText {
    /// The start of the text, if it is longer than [`LARGEST_OBJECT`].
    bytes: Vec<u8>,
    length: usize,
    permit: Option<SemaphorePermit<'static>>,
}

impl ObjectText {
    async fn append(&mut self, bytes: &[u8]) {
        self.length += bytes.len();
        if self.length > ORDINARY_OBJECT && self.permit.is_none() {
            self.permit = LARGE_OBJECTS.acquire().await.ok();
            // Pages that are never touched cost nothing, and the allocator returns a block of this
            // size to the system. It would keep the smaller ones of a buffer that grew in steps.
            self.bytes.reserve_exact(LARGEST_OBJECT - self.bytes.len());
        }
        if self.length <= LARGEST_OBJECT {
            self.bytes.extend_from_slice(bytes);
        }
    }

    fn parse<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        if self.length > LARGEST_OBJECT {
            let cause = format!("it is over {} MiB", LARGEST_OBJECT >> 20);
            return Err(serde::de::Error::custom(cause));
        }
        serde_json::from_slice(&self.bytes)
    }

    /// One object that cannot be read must not hide the others of its kind, so it is only logged.
    fn pass_to<T: DeserializeOwned>(self, api: &Api<impl Resource>, each: impl FnOnce(T)) {
        match self.parse() {
            Ok(object) => each(object),
            Err(error) => {
                let cause = crate::base::text::cut(&error.to_string(), 200);
                warn!(path = api.resource_url(), cause, "skipped an object");
            }
        }
    }
}
