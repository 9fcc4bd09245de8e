//! Commands for people who work on the course.

mod figures;
mod help_files;
mod known;
mod new;
mod package;
mod paperwork;
mod sync;
mod verify;

pub use figures::figures;
pub use new::new;
pub use package::package;
pub use sync::sync;
pub use verify::verify;
