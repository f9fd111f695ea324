//! `lsp`: a language server for Hex and Bauble files.

mod assist;
mod extent;
mod former;
mod look;
mod overlay;
mod rename;
mod stack;
mod text;
mod uri;
mod wire;
mod workspace;

use std::path::PathBuf;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::stack::Stack;
use self::wire::{listen, send};
use self::workspace::Workspace;
use super::output::{Done, Failure, warn};
use super::pack::{ModFlag, Packs};

/// Serve an editor, in the Language Server Protocol on standard input and output.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript lsp    (as the server's command in your editor's settings)")]
pub(super) struct Lsp {
    /// The pack that the mods lie over [default: the starter game]
    pack: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFlag,
    /// Changes nothing; some editors pass it
    #[arg(long)]
    stdio: bool,
}

type Answer = Result<Value, Refusal>;
type Refusal = (ErrorCode, String);

impl Lsp {
    pub fn run(self, packs: &Packs) -> Done {
        let (inbox, here) = (listen(), std::env::current_dir().unwrap_or_default());
        let (mut workspace, mut is_shut_down) = (None::<Workspace>, false);
        loop {
            // Checking waits for a pause, so that a burst of edits costs one check.
            let message = match inbox.try_recv() {
                Ok(message) => message,
                Err(_) => {
                    for news in workspace.iter_mut().flat_map(Workspace::news) {
                        send(Notification::new("textDocument/publishDiagnostics".into(), news))?;
                    }
                    let Ok(message) = inbox.recv() else { return Ok(()) };
                    message
                }
            };
            let message = match message {
                Ok(message) => message,
                Err(fault) => {
                    fault.answer()?;
                    continue;
                }
            };
            match message {
                Message::Notification(note) if note.method == "exit" => {
                    return if is_shut_down { Ok(()) } else { Err(Failure::Reported) };
                }
                Message::Notification(note) => {
                    if let Some(workspace) = &mut workspace {
                        hear(workspace, note)?;
                    }
                }
                Message::Request(Request { id, method, params }) => {
                    let answer = match (&mut workspace, &*method) {
                        _ if is_shut_down => Err((ErrorCode::InvalidRequest, "the server has shut down".into())),
                        (None, "initialize") => {
                            let stack = Stack::new(&here, self.pack.as_deref(), &self.mods.mods);
                            workspace = Some(Workspace::new(packs.builder.clone(), stack, &params));
                            Ok(capabilities())
                        }
                        (None, _) => Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into())),
                        (Some(_), "initialize") => Err((ErrorCode::InvalidRequest, "`initialize` comes once".into())),
                        (Some(_), "shutdown") => {
                            (workspace, is_shut_down) = (None, true);
                            Ok(Value::Null)
                        }
                        (Some(workspace), _) => answer(workspace, &method, &params),
                    };
                    send(match answer {
                        Ok(result) => Response::new_ok(id, result),
                        Err((code, message)) => Response::new_err(id, code as i32, message),
                    })?;
                }
                Message::Response(_) => {}
            }
        }
    }
}

fn capabilities() -> Value {
    json!({
        "serverInfo": {"name": "cardscript", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "textDocumentSync": {"openClose": true, "change": 2, "save": true},
            "completionProvider": {"triggerCharacters": ["[", ":", ".", "{"]},
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": {"prepareProvider": true},
            "codeActionProvider": {"codeActionKinds": ["quickfix"]},
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "semanticTokensProvider": {"full": true, "legend": {"tokenTypes": assist::TYPES, "tokenModifiers": []}},
        },
    })
}

fn hear(workspace: &mut Workspace, Notification { method, params }: Notification) -> Done {
    match &*method {
        "initialized" if workspace.can_watch => {
            let watch = json!({
                "id": "files",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": {"watchers": [{"globPattern": "**/*.{hex,bauble,json,xml,bits,csv,tsv,xlsx}"}]},
            });
            send(Request::new(1.into(), "client/registerCapability".into(), json!({"registrations": [watch]})))?;
        }
        // A notification has no reply to carry the fault.
        _ => follow(workspace, &method, &params).unwrap_or_else(|(_, why)| warn(format_args!("{method}: {why}"))),
    }
    Ok(())
}

fn follow(workspace: &mut Workspace, method: &str, params: &Value) -> Result<(), Refusal> {
    let document = &params["textDocument"];
    let version = document["version"].as_i64();
    match method {
        "textDocument/didOpen" => workspace.open(uri(params)?, version, field(document, "text")?),
        "textDocument/didChange" => workspace.change(&uri(params)?, version, field(params, "contentChanges")?),
        "textDocument/didClose" => workspace.close(&uri(params)?),
        "textDocument/didSave" | "workspace/didChangeWatchedFiles" => workspace.regroup(),
        _ => {}
    }
    Ok(())
}

fn answer(workspace: &mut Workspace, method: &str, params: &Value) -> Answer {
    type Handler = fn(&workspace::View<'_>, &Value) -> Answer;
    let feature = method.strip_prefix("textDocument/").unwrap_or_default();
    // These reach into closed files, and not every editor tells when those change.
    match feature {
        "rename" => workspace.regroup(),
        "definition" | "references" => workspace.reread(),
        _ => {}
    }
    let handler: Handler = match feature {
        "completion" => |view, it| Ok(json!(view.complete(field(it, "position")?))),
        "hover" => |view, it| Ok(json!(view.hover(field(it, "position")?))),
        "definition" => |view, it| Ok(json!(view.definition(field(it, "position")?))),
        "references" => {
            |view, it| Ok(json!(view.references(field(it, "position")?, it["context"]["includeDeclaration"] == true)))
        }
        "prepareRename" => |view, it| Ok(json!(view.renamable(field(it, "position")?).map_err(refused)?.1)),
        "rename" => |view, it| view.rename(field(it, "position")?, &field::<String>(it, "newName")?).map_err(refused),
        "codeAction" => |view, it| Ok(json!(view.fixes(field(it, "range")?))),
        "documentSymbol" => |view, _| Ok(json!(view.outline())),
        "semanticTokens/full" => |view, _| Ok(json!({"data": view.colours()})),
        "formatting" => |view, _| Ok(json!(view.tidied())),
        _ => return Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
    };
    workspace.view(&uri(params)?).map_or(Ok(Value::Null), |view| handler(&view, params))
}

fn uri(params: &Value) -> Result<String, Refusal> {
    field(&params["textDocument"], "uri")
}

fn field<T: DeserializeOwned>(params: &Value, name: &str) -> Result<T, Refusal> {
    T::deserialize(&params[name]).map_err(|error| (ErrorCode::InvalidParams, format!("`{name}`: {error}")))
}

fn refused(why: String) -> Refusal {
    (ErrorCode::RequestFailed, why)
}
