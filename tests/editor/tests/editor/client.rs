//! One rust-analyzer for all tests, on a crate whose only file they replace.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::{env, fs};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

/// Stands for the cursor in a test's text.
pub const CURSOR: char = '$';

static SERVER: LazyLock<Mutex<Server>> = LazyLock::new(|| Mutex::new(Server::start()));

/// Opens the text, and makes a request at its cursor, if it has one. `params` gains the place.
pub fn ask(text: &str, method: &str, mut params: Value) -> Result<Value, String> {
    let mut server = SERVER.lock().unwrap_or_else(PoisonError::into_inner);
    server.serial += 1;
    let document = json!({ "uri": server.file, "version": server.serial });
    let changes = json!([{ "text": text.replace(CURSOR, "") }]);
    server.notify(
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": changes }),
    );
    params["textDocument"] = json!({ "uri": server.file });
    if let Some((before, _)) = text.split_once(CURSOR) {
        let lines: Vec<_> = before.split('\n').collect();
        params["position"] =
            json!({ "line": lines.len() - 1, "character": lines[lines.len() - 1].len() });
    }
    server.request(method, params)
}

struct Server {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    file: String,
    /// Numbers both requests and versions of the file.
    serial: i32,
}

impl Server {
    fn start() -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("editor");
        let hsm = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("src/lib.rs"), "").unwrap();
        let manifest = format!(
            "[workspace]\n[package]\nname = 'game'\nedition = '2024'\n[dependencies]\nhsm.path = {hsm:?}\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();

        #[allow(clippy::zombie_processes, reason = "it ends with its input, when the tests do")]
        let child = Command::new("rust-analyzer")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::create(folder.join("log")).unwrap())
            .spawn()
            .expect("rust-analyzer is installed");
        let (root, output) =
            (format!("file://{}", folder.display()), BufReader::new(child.stdout.unwrap()));
        let mut server = Self {
            input: child.stdin.unwrap(),
            output,
            file: format!("{root}/src/lib.rs"),
            serial: 0,
        };
        let settings = json!({
            "rootUri": root,
            "capabilities": { "experimental": { "serverStatusNotification": true } },
            "initializationOptions": {
                "checkOnSave": false,
                "cachePriming": { "enable": false },
                "diagnostics": { "experimental": { "enable": true } },
            },
        });
        server.request("initialize", settings).unwrap();
        server.notify("initialized", json!({}));
        loop {
            match server.receive() {
                Message::Notification(status) if status.params["quiescent"] == true => {
                    assert_eq!(status.params["health"], "ok", "{}", status.params);
                    break;
                }
                _ => {}
            }
        }
        let document =
            json!({ "uri": server.file, "languageId": "rust", "version": 0, "text": "" });
        server.notify("textDocument/didOpen", json!({ "textDocument": document }));
        server
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.serial += 1;
        self.send(Request::new(self.serial.into(), method.into(), &params).into());
        loop {
            let Message::Response(Response { result, error, .. }) = self.receive() else {
                continue;
            };
            let retried = [ErrorCode::ContentModified as i32, ErrorCode::ServerCancelled as i32];
            return match error {
                Some(error) if retried.contains(&error.code) => self.request(method, params),
                Some(error) => Err(error.message),
                None => Ok(result.unwrap_or_default()),
            };
        }
    }

    fn send(&mut self, message: Message) {
        message.write(&mut self.input).unwrap();
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.output).unwrap().expect("rust-analyzer is still running")
    }
}
