//! The engine of `editors/web`: one session, driven by calls in JSON. Only that page calls it, so
//! none of this is a stable interface.

mod cards;
mod exports;
mod offsets;
mod request;
#[cfg(test)]
mod tests;
mod views;

use serde_json::{Value, json};

use crate::algebra::Effort;
use crate::eval::{Notebook, Options, analyze};
use crate::ide::{self, PendingJobs, Priority, Reply, Session, Snapshot, TakenJob, UserCommand};
use crate::render::page;
use offsets::Offsets;
use request::{Call, ChosenTask, Request};

pub struct Engine {
    snapshot: Snapshot,
    offsets: Offsets,
    /// The job that `runJob` runs. One that is passed over counts as failed, and is not offered again.
    taken: Option<TakenJob>,
    /// The jobs that the user's last command waits for.
    awaited: PendingJobs,
}

impl Engine {
    pub fn new() -> Self {
        let snapshot = Session::new(Effort::MIN).edit(String::new());
        Self { snapshot, offsets: Offsets::of(""), taken: None, awaited: PendingJobs::default() }
    }

    /// Panics if the call is not one that the page makes.
    pub fn answer(&mut self, call: &[u8]) -> Value {
        let Call { text, request } = serde_json::from_slice(call).expect("the call can be read");
        if let Some(text) = text {
            self.offsets = Offsets::of(&text);
            self.snapshot = self.snapshot.session().edit(text);
        }
        match request {
            Request::TakeJob => self.take_job(),
            Request::RunJob => json!(self.taken.take().map(TakenJob::run)),
            Request::Json { text } => crate::check(&text).to_json().into(),
            request => {
                self.catch_up();
                self.query(request)
            }
        }
    }

    fn catch_up(&self) {
        self.snapshot.analysis();
        if self.snapshot.is_outdated() {
            self.snapshot.refresh();
        }
    }

    /// Analysing again after each of many small jobs would take longer than they do.
    fn take_job(&mut self) -> Value {
        self.taken = None;
        self.snapshot.analysis();
        let session = self.snapshot.session();
        let next = || session.take_job(Priority::High).or_else(|| session.take_job(Priority::Low));
        self.taken = next().or_else(|| {
            self.catch_up();
            next()
        });
        json!(
            self.taken
                .as_ref()
                .map(|job| json!({ "key": job.key().to_string(), "label": job.label() }))
        )
    }

    fn query(&mut self, request: Request) -> Value {
        let (snapshot, offsets) = (&self.snapshot, &self.offsets);
        let analysis = &*snapshot.analysis();
        match request {
            Request::Check => {
                let jobs: Vec<_> =
                    snapshot.session().wanted_jobs().iter().map(ToString::to_string).collect();
                let problems = views::problems(analysis, offsets);
                json!({ "problems": problems, "jobs": jobs, "isFinal": !analysis.has_pending() })
            }
            Request::Decorations(range) => {
                views::decorations(analysis, offsets, offsets.span(range))
            }
            Request::Hover { at } => {
                snapshot.query(|it, solver| views::hover(it, solver, offsets, at))
            }
            Request::Complete { at } => views::completions(analysis, offsets, at),
            Request::Format => offsets.edits(views::formatting(&analysis.notebook.text)),
            Request::Preview => page::preview(analysis).body.into(),
            Request::IsMaster => views::is_master(analysis).into(),
            Request::Step { statement, step } => {
                let edits =
                    snapshot.query(|it, solver| ide::add_step(it, solver, statement, &step));
                json!(edits.map(|edits| offsets.edits(edits)))
            }
            Request::Actions(range) => {
                let span = offsets.span(range);
                let actions = snapshot.try_query(
                    |it| !ide::is_pending_at(it, span.start),
                    |it, solver| ide::actions(it, solver, span),
                );
                let listed =
                    |all: Vec<_>| all.into_iter().map(|it| views::action(it, offsets)).collect();
                self.or_wait(actions.map(listed))
            }
            Request::Command { task } => {
                let command = task.map_or(UserCommand::WriteResults, |task| self.command_on(task));
                let reply = snapshot
                    .try_query(|it| command.is_ready(it), |it, solver| command.reply(it, solver));
                self.or_wait(reply.map(|reply| match reply {
                    Reply::Edits(edits) => json!({ "edits": offsets.edits(edits) }),
                    Reply::Message(message) => json!({ "message": message }),
                }))
            }
            Request::TakeJob | Request::RunJob | Request::Json { .. } => {
                unreachable!("these are no queries")
            }
        }
    }

    /// The task comes with the text that it was chosen in, since another worker may have shown that.
    fn command_on(&self, ChosenTask { text, statement, help }: ChosenTask) -> UserCommand {
        let solver = self.snapshot.session().blocking_solver().deferring();
        let analysis = analyze(&Notebook::parse(text), &Options::default(), &solver);
        UserCommand::on_task(&analysis, statement, help)
    }

    fn or_wait(&mut self, reply: Result<Value, PendingJobs>) -> Value {
        let (reply, awaited) = match reply {
            Ok(reply) => (reply, PendingJobs::default()),
            Err(jobs) => (Value::Null, jobs),
        };
        self.awaited = awaited;
        reply
    }
}
