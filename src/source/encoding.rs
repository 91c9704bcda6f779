//! Bytes to text and back, exactly. An encoding is never guessed.

use super::{Code, Problem, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || std::iter::once(0xFEFF).chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithMark => ["\u{FEFF}", text].concat().into(),
            Self::Utf16Le => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The text as far as it could be read, and the problem at its end.
type Undecodable = (String, Box<Problem>);

pub fn decode(mut bytes: Vec<u8>) -> Result<(String, Encoding), Undecodable> {
    match bytes.as_slice() {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            Err(stop(String::new(), "the file is UTF-32, not UTF-8"))
        }
        [0xFF, 0xFE, rest @ ..] => Ok((utf16(rest, u16::from_le_bytes)?, Encoding::Utf16Le)),
        [0xFE, 0xFF, rest @ ..] => Ok((utf16(rest, u16::from_be_bytes)?, Encoding::Utf16Be)),
        [0xEF, 0xBB, 0xBF, ..] => {
            bytes.drain(..3);
            Ok((utf8(bytes)?, Encoding::Utf8WithMark))
        }
        [1..=255, 0, _, 0, ..] | [0, 1..=255, 0, _, ..] => {
            Err(stop(String::new(), "the file looks like UTF-16 without a byte order mark"))
        }
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => Err(stop(
            String::new(),
            "the file is a spreadsheet, a document or an archive, not text",
        )),
        _ => Ok((utf8(bytes)?, Encoding::Utf8)),
    }
}

fn utf8(bytes: Vec<u8>) -> Result<String, Undecodable> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = error.utf8_error().valid_up_to();
        let mut bytes = error.into_bytes();
        bytes.truncate(valid);
        stop(String::from_utf8(bytes).unwrap_or_default(), "the file is not UTF-8")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Undecodable> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match character {
            Ok(character) => text.push(character),
            Err(_) => return Err(stop(text, "the file's UTF-16 is damaged")),
        }
    }
    match odd_byte {
        [] => Ok(text),
        _ => Err(stop(text, "the file's UTF-16 ends in the middle of a character")),
    }
}

fn stop(mut readable: String, message: &str) -> Undecodable {
    let span = Span::of_char(readable.len(), char::REPLACEMENT_CHARACTER);
    readable.push(char::REPLACEMENT_CHARACTER);
    let problem = Problem::error(Code::Encoding, message).at(span, "unreadable from here").help(
        "save it as UTF-8 text (Notepad: Save As, then Encoding); \"ANSI\" and CP949 are not read",
    );
    (readable, Box::new(problem))
}
