//! `lsp`: a language server for Hex and Bauble files.

mod colour;
mod complete;
mod edit;
mod extent;
mod look;
mod scan;
mod slot;
mod text;
mod tidy;
mod workspace;

use std::io::{self, ErrorKind};
use std::sync::mpsc;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

use self::workspace::Workspace;
use super::output::{Done, Failure};
use super::pack::Packs;

/// Serve an editor, in the Language Server Protocol on standard input and output.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript lsp    (as the server's command in your editor's settings)")]
pub(super) struct Lsp {
    /// Changes nothing; some editors pass it
    #[arg(long)]
    stdio: bool,
}

type Answer = Result<Value, (ErrorCode, String)>;

impl Lsp {
    pub fn run(self, packs: &Packs) -> Done {
        let inbox = listen();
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
                            workspace = Some(Workspace::new(packs.builder.clone(), &params));
                            Ok(capabilities())
                        }
                        (None, _) => Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into())),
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

/// The editor's messages. One that cannot be read is passed over, where the library's own loop would end.
fn listen() -> mpsc::Receiver<Message> {
    let (sender, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        loop {
            match Message::read(&mut io::stdin().lock()).map(|message| message.map(|it| sender.send(it))) {
                Ok(Some(Ok(()))) => {}
                Err(error) if error.kind() == ErrorKind::InvalidData => {}
                _ => return,
            }
        }
    });
    inbox
}

fn send(message: impl Into<Message>) -> Done {
    Ok(message.into().write(&mut io::stdout().lock())?)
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
            "semanticTokensProvider": {"full": true, "legend": {"tokenTypes": colour::TYPES, "tokenModifiers": []}},
        },
    })
}

fn hear(workspace: &mut Workspace, Notification { method, params }: Notification) -> Done {
    match &*method {
        "initialized" if workspace.can_watch => {
            let watch = json!({
                "id": "files",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": {"watchers": [{"globPattern": "**/*.{hex,bauble,json,xml,bits}"}]},
            });
            send(Request::new(1.into(), "client/registerCapability".into(), json!({"registrations": [watch]})))?;
        }
        "textDocument/didOpen" => from_value(params).into_iter().for_each(|it| workspace.open(it)),
        "textDocument/didChange" => from_value(params).into_iter().for_each(|it| workspace.change(it)),
        "textDocument/didClose" => from_value(params).into_iter().for_each(|it| workspace.close(&it)),
        "textDocument/didSave" | "workspace/didChangeWatchedFiles" => workspace.regroup(),
        _ => {}
    }
    Ok(())
}

fn answer(workspace: &mut Workspace, method: &str, params: &Value) -> Answer {
    type Handler = fn(&workspace::View<'_>, &Value) -> Answer;
    let handler: Handler = match method.strip_prefix("textDocument/").unwrap_or_default() {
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
    workspace.view(&field(&params["textDocument"], "uri")?).map_or(Ok(Value::Null), |view| handler(&view, params))
}

fn field<T: DeserializeOwned>(params: &Value, name: &str) -> Result<T, (ErrorCode, String)> {
    T::deserialize(&params[name]).map_err(|error| (ErrorCode::InvalidParams, format!("`{name}`: {error}")))
}

fn refused(why: String) -> (ErrorCode, String) {
    (ErrorCode::RequestFailed, why)
}
