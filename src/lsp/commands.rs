//! The commands that the server carries out.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{
    CodeLens, Command, ExecuteCommandParams, MessageType, Url, WorkspaceEdit,
};

use super::convert;
use super::document::View;
use super::revision::Revision;
use super::server::{Server, refusal};
use crate::eval::{Analysis, Solver};
use crate::ide::{self, Action, Lens, LensKind};

const WRITE_RESULTS: &str = "puz.writeResults";
const APPLY_EDIT: &str = "puz.applyEdit";
const SOLVE: &str = "puz.solveTask";
const HINT: &str = "puz.hintTask";
const DESCRIBE: &str = "puz.describeTask";

pub const ALL: [&str; 5] = [WRITE_RESULTS, APPLY_EDIT, SOLVE, HINT, DESCRIBE];

/// A document, its version and the index of a statement.
type TaskAddress = (Url, i32, usize);

pub fn lens(revision: &Revision, lens: Lens) -> CodeLens {
    let name = match lens.kind {
        LensKind::Verdict => DESCRIBE,
        LensKind::Solution => SOLVE,
        LensKind::Hint => HINT,
    };
    let address = vec![json!(revision.uri), json!(revision.version), json!(lens.statement)];
    let command = Command::new(lens.title, name.into(), Some(address));
    CodeLens { range: revision.text.range(lens.span), command: Some(command), data: None }
}

/// A code action for an editor that takes only commands.
pub fn applying(title: String, edit: &WorkspaceEdit) -> Command {
    Command::new(title, APPLY_EDIT.into(), Some(vec![json!(edit)]))
}

impl Server {
    pub async fn execute(&self, params: ExecuteCommandParams) -> Result<()> {
        match params.command.as_str() {
            WRITE_RESULTS => self.write_results(arguments::<(Url,)>(params)?.0).await,
            APPLY_EDIT => self.apply(arguments::<(WorkspaceEdit,)>(params)?.0).await,
            SOLVE => {
                self.act(arguments(params)?, ide::solution, "There is no better answer to insert.")
                    .await
            }
            HINT => {
                self.act(
                    arguments(params)?,
                    ide::hint,
                    "No next step leads from this work to the goal.",
                )
                .await
            }
            DESCRIBE => {
                let (_, words) = self.ask_of_task(arguments(params)?, ide::describe_task).await?;
                self.tell(&words.unwrap_or_default()).await
            }
            other => Err(Error::invalid_params(format!("there is no command `{other}`"))),
        }
    }

    async fn write_results(&self, uri: Url) -> Result<()> {
        let view = self.view(&uri).ok_or_else(|| not_open(&uri))?;
        let is_complete = |analysis: &Analysis| !analysis.evaluated.iter().any(|one| one.pending);
        let edits = view.wait_for(is_complete, |it| it.analysis.result_edits(it.solver)).await?;
        if edits.is_empty() {
            return self.tell("There are no new results to write.").await;
        }
        self.apply(convert::workspace_edit(&view.revision, self.abilities(), edits)).await
    }

    async fn act(
        &self,
        address: TaskAddress,
        action: fn(&Analysis, &Solver, usize) -> Option<Action>,
        otherwise: &str,
    ) -> Result<()> {
        match self.ask_of_task(address, action).await? {
            (view, Some(action)) => {
                self.apply(convert::workspace_edit(&view.revision, self.abilities(), action.edits))
                    .await
            }
            (_, None) => self.tell(otherwise).await,
        }
    }

    async fn ask_of_task<T: Send + 'static>(
        &self,
        (uri, version, statement): TaskAddress,
        feature: fn(&Analysis, &Solver, usize) -> T,
    ) -> Result<(View, T)> {
        let view = self.view(&uri).ok_or_else(|| not_open(&uri))?;
        if view.revision.version != version {
            return Err(refusal("the file has changed since this was offered; try again".into()));
        }
        let is_enough = |analysis: &Analysis| {
            analysis.evaluated.get(statement).is_none_or(|task| !task.pending)
        };
        let answer = view.wait_for(is_enough, move |it| feature(it.analysis, it.solver, statement));
        let answer = answer.await?;
        Ok((view, answer))
    }

    async fn tell(&self, message: &str) -> Result<()> {
        self.client.show_message(MessageType::INFO, message).await;
        Ok(())
    }

    async fn apply(&self, edit: WorkspaceEdit) -> Result<()> {
        // In a task of its own, since tower-lsp panics on the answer to a request that was dropped.
        let client = self.client.clone();
        let applying = tokio::spawn(async move { client.apply_edit(edit).await });
        applying.await.map_err(|_| Error::internal_error())?.map(drop)
    }
}

fn arguments<T: DeserializeOwned>(params: ExecuteCommandParams) -> Result<T> {
    serde_json::from_value(Value::Array(params.arguments)).map_err(|error| {
        Error::invalid_params(format!("wrong arguments for `{}`: {error}", params.command))
    })
}

fn not_open(uri: &Url) -> Error {
    Error::invalid_params(format!("{uri} is not open"))
}
