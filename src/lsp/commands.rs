//! The commands that the server carries out.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Command, ExecuteCommandParams, MessageType, Url, WorkspaceEdit};

use super::convert;
use super::server::Server;
use crate::eval::Analysis;

const WRITE_RESULTS: &str = "puz.writeResults";
const APPLY_EDIT: &str = "puz.applyEdit";

pub const ALL: [&str; 2] = [WRITE_RESULTS, APPLY_EDIT];

/// A code action for an editor that takes only commands.
pub fn applying(title: String, edit: &WorkspaceEdit) -> Command {
    Command::new(title, APPLY_EDIT.into(), Some(vec![json!(edit)]))
}

impl Server {
    pub async fn execute(&self, params: ExecuteCommandParams) -> Result<()> {
        match params.command.as_str() {
            WRITE_RESULTS => self.write_results(arguments::<(Url,)>(params)?.0).await,
            APPLY_EDIT => self.apply(arguments::<(WorkspaceEdit,)>(params)?.0).await,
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
