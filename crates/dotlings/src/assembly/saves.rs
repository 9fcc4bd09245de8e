//! Telling the saving and restoring of registers from vector code.
//!
//! On Windows, a function must leave `xmm6` to `xmm15` as it found them. So even scalar code saves
//! those whole registers, with the instructions that vector code uses for its loads and stores.
//! AArch64 saves only `d8` to `d15`, the halves that hold one float, so it needs no such care.

use super::Line;

/// The directive that follows each save, to describe it to Windows's unwinder.
pub const DIRECTIVE: &str = ".seh_savexmm";

/// Whether `instruction` loads a register from the place where the instruction `save` stored it.
pub fn restores(instruction: &str, save: &str) -> bool {
    let reversed = operands(save).map(|(place, register)| (register, place));
    instruction.contains("mov") && reversed.is_some() && operands(instruction) == reversed
}

/// Takes the vector mark from the last of `lines`, which is a save, and returns its text.
pub fn unmark_last(lines: &mut [Line]) -> Option<String> {
    let Line::Instruction(text, width) = lines.last_mut()? else { return None };
    *width = None;
    Some(text.clone())
}

fn operands(instruction: &str) -> Option<(&str, &str)> {
    let (_, operands) = instruction.split_once(' ')?;
    operands.trim().split_once(", ")
}
