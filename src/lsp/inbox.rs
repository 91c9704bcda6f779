//! The editor's messages. A thread reads ahead, so that a run can see that its text is out of date.

use std::collections::VecDeque;
use std::io::{BufReader, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver};

use lsp_server::Message;

pub enum Incoming {
    Message(Message),
    Unreadable,
}

pub struct Inbox {
    receiver: Receiver<Incoming>,
    waiting: VecDeque<Incoming>,
}

impl Inbox {
    pub fn new(input: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        // It may wait for input for ever, so it is not joined, and ends with the process.
        std::thread::spawn(move || {
            let mut input = BufReader::new(input);
            let mut incoming = std::iter::from_fn(|| match Message::read(&mut input) {
                Ok(message) => message.map(Incoming::Message),
                Err(error) => {
                    (error.kind() == ErrorKind::InvalidData).then_some(Incoming::Unreadable)
                }
            });
            incoming.try_for_each(|incoming| sender.send(incoming).ok())
        });
        Self { receiver, waiting: VecDeque::new() }
    }

    /// Waits for one. `None` at the end of the input.
    pub fn next(&mut self) -> Option<Incoming> {
        self.waiting.pop_front().or_else(|| self.receiver.recv().ok())
    }

    pub fn is_empty(&mut self) -> bool {
        self.waiting.extend(self.receiver.try_iter());
        self.waiting.is_empty()
    }

    /// Whether a message that waits will make a run on this document useless.
    pub fn outdates(&mut self, uri: &str) -> bool {
        !self.is_empty()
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
