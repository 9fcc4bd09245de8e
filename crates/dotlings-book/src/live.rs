//! Handing the live figures' module to `book/live-engine.js`.

use base64::prelude::{BASE64_STANDARD, Engine};
use mdbook_driver::book::Chapter;

const SCRIPT: &str = "live-module.js";

/// The module as a script: a page that was opened from `file://` may load one, but may fetch nothing.
pub fn script(module: &[u8]) -> (String, String) {
    (
        SCRIPT.to_owned(),
        format!("window.dotlingsModule = \"{}\";\n", BASE64_STANDARD.encode(module)),
    )
}

/// Marks a chapter's figures as having a module. Without the mark they stay still pictures.
pub fn enable(chapter: &mut Chapter) {
    let marked = format!("\n<div class=\"live\" data-module=\"{SCRIPT}\"");
    chapter.content = chapter.content.replace("\n<div class=\"live\"", &marked);
}
