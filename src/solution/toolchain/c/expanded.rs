//! Reads the preprocessor's output.

use std::collections::BTreeSet;

/// The source's own lines in their places, followed by those of
/// its headers, and the paths of those headers. The system's headers are left out.
pub fn own_code(expanded: &[u8], source: &str) -> (String, BTreeSet<String>) {
    let mut lines: Vec<String> = Vec::new();
    let mut header_lines = Vec::new();
    let mut headers = BTreeSet::new();
    let mut file = String::new();
    let mut number = 0;
    for line in String::from_utf8_lossy(expanded).lines() {
        if let Some((next, name, flags)) = line_marker(line) {
            let is_users_header = flags == " 1" && !name.starts_with('<');
            if is_users_header {
                headers.insert(name.clone());
            }
            number = next;
            file = name;
            continue;
        }
        // `#line` can set any number.
        if file == source && (1..1_000_000).contains(&number) {
            lines.resize(lines.len().max(number), String::new());
            lines[number - 1] += line;
        } else if headers.contains(&file) {
            header_lines.push(line.to_owned());
        }
        number += 1;
    }
    ([lines, header_lines].concat().join("\n"), headers)
}

/// The parts of `# 12 "main.cpp" 1 3`.
fn line_marker(line: &str) -> Option<(usize, String, &str)> {
    let (number, rest) = line.strip_prefix("# ")?.split_once(" \"")?;
    let (name, flags) = rest.rsplit_once('"')?;
    Some((number.parse().ok()?, unescape(name), flags))
}

fn unescape(name: &str) -> String {
    let mut bytes = Vec::new();
    let mut rest = name.as_bytes();
    loop {
        // clang writes the bytes of a Korean name in octal.
        let (byte, length) = match *rest {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a & 7) << 6 | (b & 7) << 3 | c & 7, 4)
            }
            [b'\\', escaped, ..] => (escaped, 2),
            [byte, ..] => (byte, 1),
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
