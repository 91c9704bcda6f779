//! The editor's messages. A thread reads ahead, so that a run can see that its text is out of date.

use std::collections::VecDeque;
use std::io::{BufReader, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use lsp_server::Message;

/// How long a run may go on once the editor is leaving. A script that sends all its messages at
/// once still gets its replies.
const GRACE: Duration = Duration::from_secs(1);

pub enum Incoming {
    Message(Message),
    Unreadable,
}

impl Incoming {
    fn says_goodbye(&self) -> bool {
        match self {
            Self::Message(Message::Request(it)) => it.method == "shutdown",
            Self::Message(Message::Notification(it)) => it.method == "exit",
            _ => false,
        }
    }
}

pub struct Inbox {
    receiver: Receiver<Incoming>,
    waiting: VecDeque<Incoming>,
    /// When `shutdown`, `exit` or the end of the input came.
    left_at: Arc<OnceLock<Instant>>,
}

impl Inbox {
    pub fn new(input: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let left_at = Arc::new(OnceLock::new());
        let leaving = Arc::clone(&left_at);
        // It may wait for input for ever, so it is not joined, and ends with the process.
        std::thread::spawn(move || {
            let mut input = BufReader::new(input);
            let mut incoming = std::iter::from_fn(|| match Message::read(&mut input) {
                Ok(message) => message.map(Incoming::Message),
                Err(error) => {
                    (error.kind() == ErrorKind::InvalidData).then_some(Incoming::Unreadable)
                }
            });
            incoming.try_for_each(|incoming| {
                if incoming.says_goodbye() {
                    leaving.get_or_init(Instant::now);
                }
                sender.send(incoming).ok()
            });
            leaving.get_or_init(Instant::now);
        });
        Self { receiver, waiting: VecDeque::new(), left_at }
    }

    /// Waits for one. `None` at the end of the input.
    pub fn next(&mut self) -> Option<Incoming> {
        self.waiting.pop_front().or_else(|| self.receiver.recv().ok())
    }

    pub fn is_empty(&mut self) -> bool {
        self.waiting.extend(self.receiver.try_iter());
        self.waiting.is_empty()
    }

    /// Whether a run on this document is useless, as it has changed or the editor has left.
    pub fn outdates(&mut self, uri: &str) -> bool {
        self.left_at.get().is_some_and(|at| at.elapsed() > GRACE)
            || !self.is_empty()
                && self.waiting.iter().any(|incoming| match incoming {
                    Incoming::Message(Message::Notification(it)) => match it.method.as_str() {
                        "textDocument/didChange" | "textDocument/didClose" => {
                            it.params["textDocument"]["uri"] == uri
                        }
                        _ => false,
                    },
                    _ => false,
                })
    }
}
