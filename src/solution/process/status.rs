//! Exit statuses in words.

use std::process::ExitStatus;

pub fn describe(status: ExitStatus) -> String {
    match status.code().map(i32::cast_unsigned) {
        Some(0xC000_00FD) => "status 0xC00000FD (stack overflow)".to_owned(),
        Some(0xC000_0005) => "status 0xC0000005 (access violation)".to_owned(),
        Some(code @ 0x8000_0000..) => format!("status {code:#X}"),
        Some(code) => format!("exit status {code}"),
        None => status.to_string().replace(": ", " "),
    }
}
