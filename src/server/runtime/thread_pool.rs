//! A fixed set of threads for work that takes long or needs much memory.
//!
//! The allocator keeps what a thread has freed for that same thread. On tokio's shared pool, each
//! thread in turn would come to hold the memory of the heaviest job.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::{Builder, Runtime};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub struct ThreadPool {
    /// It is taken only when the pool is dropped.
    runtime: Option<Runtime>,
    /// Jobs wait here and not in the runtime, so that one which is given up frees what it holds.
    idle_threads: Arc<Semaphore>,
}

impl ThreadPool {
    pub fn new(threads: usize) -> io::Result<Self> {
        let runtime = Builder::new_current_thread()
            .max_blocking_threads(threads)
            // On a small stack, each deep expression would have to map a new one.
            .thread_stack_size(16 << 20)
            // Compiled regexes are cached by thread, so a new thread would compile them again.
            .thread_keep_alive(Duration::from_secs(3600))
            .build()?;
        Ok(Self {
            runtime: Some(runtime),
            idle_threads: Arc::new(Semaphore::new(threads)),
        })
    }

    /// Waits until a thread is free.
    pub async fn reserve(&self) -> Thread<'_> {
        Thread {
            pool: self,
            permit: self.idle_threads.clone().acquire_owned().await.ok(),
        }
    }
}

/// The right to run one job on a [`ThreadPool`].
pub struct Thread<'a> {
    pool: &'a ThreadPool,
    permit: Option<OwnedSemaphorePermit>,
}

impl Thread<'_> {
    /// Returns `None` if the job panics.
    pub async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let Self { pool, permit } = self;
        let running = pool.runtime.as_ref()?.spawn_blocking(move || {
            let _permit = permit;
            job()
        });
        running.await.ok()
    }
}

impl Drop for ThreadPool {
    /// A runtime's own drop blocks, which async code may not do.
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}
