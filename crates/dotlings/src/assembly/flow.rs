//! Where the processor goes after an instruction.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow<'a> {
    /// To the next instruction.
    Next,
    /// Into another function, and then to the next instruction.
    Call,
    /// To this label, or else to the next instruction.
    Branch(&'a str),
    /// To this label. A tail call has the name of a function here.
    Jump(&'a str),
    /// To an address in a register, which a `match` takes from a jump table.
    Table,
    /// Out of the function.
    Exit,
}

impl<'a> Flow<'a> {
    /// The two processors have no mnemonic in common that means different things here.
    pub fn of(instruction: &'a str) -> Self {
        let mnemonic = instruction.split_whitespace().next().unwrap_or_default();
        let target = instruction.split_whitespace().last().unwrap_or_default();
        let is_register = target.starts_with('r') && target.len() <= "r15".len();
        match mnemonic {
            // Windows writes an indirect tail call as `rex64 jmp`.
            "ret" | "ud2" | "int3" | "brk" | "rex64" => Self::Exit,
            "call" | "bl" | "blr" if never_returns(instruction) => Self::Exit,
            "call" | "bl" | "blr" => Self::Call,
            "br" => Self::Table,
            "jmp" if is_register => Self::Table,
            "jmp" | "b" => Self::Jump(target),
            "cbz" | "cbnz" | "tbz" | "tbnz" => Self::Branch(target),
            _ if mnemonic.starts_with('j') || mnemonic.starts_with("b.") => Self::Branch(target),
            _ => Self::Next,
        }
    }
}

/// Whether a call starts a panic. The compiler puts unrelated code directly after such a call.
fn never_returns(call: &str) -> bool {
    let is_failed_check = call.contains("core::") && call.contains("_fail");
    let others = ["core::panicking::", "raw_vec::handle_error", "alloc::handle_alloc_error"];
    is_failed_check || others.iter().any(|name| call.contains(name))
}
