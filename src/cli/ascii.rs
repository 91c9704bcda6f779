//! When to print only ASCII. The old Windows console draws `─ │ → ·` two columns wide under an East
//! Asian code page, which breaks every picture, and its users will not know of a flag.

use std::env;

/// Japanese, Simplified Chinese, Korean, Traditional Chinese, and Korean Johab.
const EAST_ASIAN_CODE_PAGES: [u32; 5] = [932, 936, 949, 950, 1361];
/// Windows Terminal, VS Code, ConEmu and mintty each set one of these.
const NEWER_TERMINALS: [&str; 4] = ["WT_SESSION", "TERM_PROGRAM", "ConEmuPID", "TERM"];

/// What the user has asked for, if anything.
pub fn choice(flag: bool) -> Option<bool> {
    if flag {
        return Some(true);
    }
    let value = env::var_os("PUZZLE_ASCII")?;
    if value.is_empty() { None } else { Some(value != "0" && value != "false") }
}

pub fn has_wide_symbols() -> bool {
    #[cfg(windows)]
    let code_page = win32console::console::WinConsole::get_output_code_page().ok();
    #[cfg(not(windows))]
    let code_page = None;
    is_old_east_asian_console(code_page, |name| env::var_os(name).is_some())
}

fn is_old_east_asian_console(code_page: Option<u32>, is_set: impl Fn(&str) -> bool) -> bool {
    code_page.is_some_and(|page| EAST_ASIAN_CODE_PAGES.contains(&page))
        && !NEWER_TERMINALS.into_iter().any(is_set)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_old_console_on_an_east_asian_code_page_gets_ascii() {
        assert!(is_old_east_asian_console(Some(949), |_| false));
        assert!(!is_old_east_asian_console(Some(949), |name| name == "WT_SESSION"));
        assert!(!is_old_east_asian_console(Some(437), |_| false));
        assert!(!is_old_east_asian_console(None, |_| false));
    }
}
