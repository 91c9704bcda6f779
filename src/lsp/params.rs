//! The parts of the protocol's parameters that we read.
//!
//! A URI stays a string. Editors differ in what they escape, and each must get its own back.

use serde::Deserialize;

use super::lines::{Position, Range};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct About<D = Named> {
    pub text_document: D,
}

#[derive(Deserialize)]
pub struct Named {
    pub uri: String,
}

#[derive(Deserialize)]
pub struct Opened {
    pub uri: String,
    pub version: i64,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Changed {
    pub text_document: Versioned,
    pub content_changes: Vec<Change>,
}

#[derive(Deserialize)]
pub struct Versioned {
    pub uri: String,
    pub version: i64,
}

#[derive(Deserialize)]
pub struct Change {
    /// `None` for the whole text.
    pub range: Option<Range>,
    pub text: String,
}

#[derive(Deserialize)]
pub struct At {
    pub position: Position,
}

#[derive(Deserialize)]
pub struct Within {
    pub range: Range,
}

#[derive(Deserialize)]
pub struct Whole {}
