//! Starts the server, and sees that it ends. tower-lsp alone outlives `exit` while its input is
//! open, and outlives its input while a request is unanswered.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, ReadBuf, Stdin};
use tokio::sync::Notify;
use tower_lsp::jsonrpc::Request;
use tower_service::Service;

use super::searches::Lanes;
use super::{STACK_BYTES, server};

/// How long the last answers have to get out.
const GRACE: Duration = Duration::from_millis(50);

pub enum Ending {
    AfterShutdown,
    Abrupt,
}

#[derive(Default)]
struct Life {
    shut_down: AtomicBool,
    over: Notify,
}

/// Serves one editor on standard input and output, until it says `exit` or goes away.
pub fn serve() -> anyhow::Result<Ending> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .thread_stack_size(STACK_BYTES)
        .build()?;
    let lanes = Lanes::start()?;
    let life = Arc::<Life>::default();
    runtime.block_on(async {
        let (service, socket) = server::service(lanes);
        let input = Watched { inner: tokio::io::stdin(), life: life.clone() };
        // With any limit, requests that wait for searches could hold up the edits behind them.
        let serving = tower_lsp::Server::new(input, tokio::io::stdout(), socket)
            .concurrency_level(usize::MAX)
            .serve(Watched { inner: service, life: life.clone() });
        let over = async {
            life.over.notified().await;
            tokio::time::sleep(GRACE).await;
        };
        tokio::select! {
            () = serving => {}
            () = over => {}
        }
    });
    runtime.shutdown_background();
    Ok(if life.shut_down.load(Relaxed) { Ending::AfterShutdown } else { Ending::Abrupt })
}

/// The input or the service, watched for signs of the end.
struct Watched<T> {
    inner: T,
    life: Arc<Life>,
}

impl AsyncRead for Watched<Stdin> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let room = buffer.remaining();
        let outcome = ready!(Pin::new(&mut self.inner).poll_read(context, buffer));
        if room > 0 && buffer.remaining() == room {
            self.life.over.notify_one();
        }
        Poll::Ready(outcome)
    }
}

impl<S: Service<Request>> Service<Request> for Watched<S> {
    type Response = S::Response;
    type Error = S::Error;
    type Future = S::Future;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, mut request: Request) -> S::Future {
        match (request.method(), request.id()) {
            ("exit", _) => self.life.over.notify_one(),
            ("shutdown", Some(id)) => {
                self.life.shut_down.store(true, Relaxed);
                // Some editors send `null` or `{}` for no parameters, which tower-lsp refuses.
                request = Request::build("shutdown").id(id.clone()).finish();
            }
            _ => {}
        }
        self.inner.call(request)
    }
}
