//! Decides when the jobs are diagnosed, and queues the corrections that follow.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot};
use tracing::warn;

use super::mirror::Input;
use super::pass;
use super::reader::Reader;
use crate::server::Server;
use crate::server::runtime::queue::Priority;

const TICK: Duration = Duration::from_secs(1);
/// Time alone can change a verdict, and so can objects that are not watched.
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// While things keep changing, the pause after a pass is this many times as long as the pass.
const PAUSE_PER_WORK: u32 = 4;
const LONGEST_BUSY_PAUSE: Duration = Duration::from_secs(4);
/// On a small stack, each deep expression would have to map a new one.
const STACK_BYTES: usize = 16 << 20;

/// Runs on the leader until the future is dropped.
pub async fn run(server: Arc<Server>) {
    tokio::join!(keep_judging(&server), keep_queueing(&server));
}

async fn keep_judging(server: &Arc<Server>) {
    let mirror = &server.verdicts.mirror;
    let mut reader = Reader::new(server.cluster.clone());
    let mut last_start = Instant::now();
    loop {
        tokio::time::sleep(TICK).await;
        if !mirror.lock().take_change(Instant::now()) && last_start.elapsed() < LONGEST_PAUSE {
            continue;
        }
        last_start = Instant::now();
        let Some(input) = mirror.lock().take_input(last_start) else {
            continue;
        };
        run_pass(server, input, &mut reader).await;
        let took = last_start.elapsed();
        server.metrics.verdict_passes.observe(took.as_secs_f64());
        let pause = (took * PAUSE_PER_WORK).clamp(TICK, LONGEST_BUSY_PAUSE);
        tokio::time::sleep(pause - TICK).await;
    }
}

/// The engine's snapshot cannot move between threads, and its work would hold up reviews. So a pass
/// has a thread of its own, which sends its queries here. It stops if this future is dropped.
async fn run_pass(server: &Arc<Server>, input: Input, reader: &mut Reader) {
    let (requests, mut incoming) = mpsc::unbounded_channel();
    let (done, finished) = oneshot::channel();
    let server = server.clone();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let spawned = thread.spawn(move || {
        pass::run(&server, input, requests);
        let _ = done.send(());
    });
    let thread = match spawned {
        Ok(thread) => thread,
        Err(error) => return warn!(%error, "cannot start a thread for verdicts"),
    };
    while let Some(request) = incoming.recv().await {
        reader.answer(request).await;
    }
    if finished.await.is_err()
        && let Err(panic) = thread.join()
    {
        std::panic::resume_unwind(panic);
    }
}

async fn keep_queueing(server: &Server) {
    let verdicts = &server.verdicts;
    loop {
        tokio::time::sleep(TICK).await;
        let due = verdicts.mirror.lock().take_corrections();
        // `Priority::Change` would end the back-off of a job whose patches are refused.
        verdicts.queue.add(due, Priority::Backlog);
    }
}
