//! A plain HTTP proxy in front of the real API server, for what that server cannot be made to do.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use http::{Request, Response};

use crate::harness::User;

/// Lifts the command's own limits on a request, which a busy machine could otherwise exceed.
pub const NO_HURRY: &str = "--request-timeout=10m";

pub enum Reply {
    Forward,
    Answer(Response<bytes::Bytes>),
    Hang,
}

pub fn answer(status: u16, body: impl ToString) -> Reply {
    Reply::Answer(
        Response::builder()
            .status(status)
            .header("retry-after", "1")
            .body(body.to_string().into())
            .unwrap(),
    )
}

#[derive(Default)]
struct Log {
    /// Each request, and the length of the longest chain of round trips that it ends.
    requests: Vec<(String, usize)>,
    longest_answered: usize,
    delay: Duration,
}

pub struct Front {
    /// The flag that sends a command here.
    pub flag: String,
    log: Arc<Mutex<Log>>,
}

impl Front {
    pub fn start(
        upstream: &'static User,
        rule: impl Fn(&mut Request<()>) -> Reply + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let front = Self {
            flag: format!("--server=http://{}", listener.local_addr().unwrap()),
            log: Arc::default(),
        };
        let (log, rule) = (front.log.clone(), Arc::new(rule));
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let (log, rule) = (log.clone(), rule.clone());
                thread::spawn(move || serve(&socket, upstream, &*rule, &log));
            }
        });
        front
    }

    pub fn paths(&self) -> Vec<String> {
        self.log
            .lock()
            .unwrap()
            .requests
            .iter()
            .map(|(path, _)| path.clone())
            .collect()
    }

    /// Asserts how many round trips in sequence `run` needs. A request counts as following every
    /// answer that was sent before it came. On a busy machine that can count too many, never too
    /// few, so the delay may grow. It grows past the command's own limits, so `run` must pass
    /// [`NO_HURRY`].
    #[track_caller]
    pub fn assert_round_trips(&self, most: usize, run: impl Fn()) {
        let holds = [200, 1000, 5000, 25_000].into_iter().any(|millis| {
            *self.log.lock().unwrap() = Log {
                delay: Duration::from_millis(millis),
                ..Log::default()
            };
            run();
            (1..=most).contains(&self.log.lock().unwrap().longest_answered)
        });
        assert!(
            holds,
            "more than {most} round trips: {:#?}",
            self.log.lock().unwrap().requests
        );
    }
}

fn serve(
    mut socket: &TcpStream,
    upstream: &User,
    rule: &dyn Fn(&mut Request<()>) -> Reply,
    log: &Mutex<Log>,
) {
    let mut lines = BufReader::new(socket)
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty());
    let Some(first) = lines.next() else { return };
    let path = first.split(' ').nth(1).unwrap();
    let mut request = Request::get(path);
    for line in lines {
        let (name, value) = line.split_once(": ").unwrap();
        if name != "host" {
            request = request.header(name, value);
        }
    }
    let (depth, delay) = {
        let mut log = log.lock().unwrap();
        let depth = log.longest_answered + 1;
        log.requests.push((path.to_owned(), depth));
        (depth, log.delay)
    };
    let mut request = request.body(()).unwrap();
    let response = match rule(&mut request) {
        Reply::Forward => {
            request.headers_mut().remove("accept-encoding");
            upstream.forward(request)
        }
        Reply::Answer(response) => response,
        Reply::Hang => return drop(socket.read(&mut [0])),
    };
    thread::sleep(delay);
    let mut head = format!("HTTP/1.1 {}\r\nconnection: close\r\n", response.status());
    for name in ["etag", "retry-after"]
        .into_iter()
        .filter(|name| response.headers().contains_key(*name))
    {
        head += &format!("{name}: {}\r\n", response.headers()[name].to_str().unwrap());
    }
    head += &format!("content-length: {}\r\n\r\n", response.body().len());
    let mut log = log.lock().unwrap();
    log.longest_answered = log.longest_answered.max(depth);
    drop(log);
    let _ = socket.write_all(&[head.as_bytes(), response.body()].concat());
}
