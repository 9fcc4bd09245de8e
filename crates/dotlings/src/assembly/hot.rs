//! Guessing where a function spends its time: in which callee, and in which loop.

use std::cmp::Reverse;
use std::ptr;

use super::vector::widest_register;
use super::{Function, Line, Listing, Loop};

/// Functions with these words in their names have loops that wait, allocate or clean up.
const PLUMBING: [&str; 7] =
    ["rayon_core::", "crossbeam", "std::", "drop_in_place", "::raw_vec::", "::sync::", "::fmt::"];

/// The modules of `dispatch!`'s instruction sets, from the best down, with the bits that each needs.
const INSTRUCTION_SETS: [(&str, u32); 3] =
    [("::avx512::", 512), ("::avx2::", 256), ("::sse4_2::", 128)];

/// The innermost loop that probably takes the most time.
pub struct HotLoop<'a> {
    /// The function that has the loop.
    pub function: &'a Function,
    /// Whether that is another function than the one that was asked for.
    pub is_in_callee: bool,
    pub body: Loop,
}

impl Listing {
    /// A function, and the one where its work is done, if that is another.
    ///
    /// `dispatch!` and rayon both move a loop into a function with a name of theirs. The one to see
    /// is the widest that this processor can run, and of those the one with the most arithmetic on
    /// vectors.
    pub fn with_its_kernel(&self, program: &str, name: &str) -> Vec<&Function> {
        let mut shown = Vec::new();
        for function in self.find(program, name) {
            let kernel = self.kernel(program, function);
            // A function that dispatches holds only the narrow version, which this processor never runs.
            let dispatches =
                kernel.is_some_and(|kernel| kernel.widest() > function.widest().max(128));
            shown.extend((!dispatches).then_some(function).into_iter().chain(kernel));
        }
        shown
    }

    /// The hot loop of the functions called `name`, or of a function that they call.
    pub fn hot_loop(&self, program: &str, name: &str) -> Option<HotLoop<'_>> {
        let named = self.find(program, name);
        let shown = self.with_its_kernel(program, name);
        let callees = named.iter().flat_map(|function| self.runnable_callees(function));
        let mut callees = Vec::from_iter(callees);
        callees.retain(|callee| !PLUMBING.iter().any(|part| callee.name.contains(part)));
        let dispatched = dispatched_to(&callees, widest_register());
        [dispatched, shown, callees].iter().find_map(|functions| heaviest(functions, &named))
    }

    fn kernel<'a>(&'a self, program: &str, function: &'a Function) -> Option<&'a Function> {
        let weight = |function: &&Function| {
            let arithmetic =
                function.lines.iter().filter(|line| is_vector_arithmetic(line)).count();
            let is_the_learners = function.name.trim_start_matches('<').starts_with(program);
            let width = if arithmetic > 0 { function.widest() } else { 0 };
            (width, arithmetic, if is_the_learners { function.lines.len() } else { 0 })
        };
        let heaviest = self.runnable_callees(function).max_by_key(weight);
        heaviest.filter(|kernel| weight(kernel) > weight(&function))
    }

    fn runnable_callees<'a>(
        &'a self,
        function: &'a Function,
    ) -> impl Iterator<Item = &'a Function> {
        self.reached_from(function).into_iter().filter(|callee| callee.can_run_here())
    }
}

impl HotLoop<'_> {
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.body.lines.iter().map(|&index| &self.function.lines[index])
    }

    /// A guess at the loop's share of the work.
    ///
    /// A vector instruction counts once for each byte, so a main loop outweighs the narrower loops
    /// that handle its tail. That does not apply in a loop that only fills or copies memory, which is
    /// usually set-up. Each loop around this one makes it count four times as much.
    fn weight(&self) -> u64 {
        let calculates = self.lines().any(is_vector_arithmetic);
        let work = self.lines().map(|line| match line {
            Line::Label(_) => 0,
            Line::Instruction(_, Some(bits)) if calculates => u64::from(bits / 8),
            Line::Instruction(..) => 1,
        });
        (0..self.body.depth).fold(work.sum(), |work: u64, _| work.saturating_mul(4))
    }
}

/// The copies that `dispatch!` chooses on a processor whose widest vector has `widest` bits. Only
/// their names tell them apart if the code is scalar.
fn dispatched_to<'a>(callees: &[&'a Function], widest: u32) -> Vec<&'a Function> {
    let available = INSTRUCTION_SETS.iter().filter(|&&(_, bits)| bits <= widest);
    let mut copies = available.map(|(module, _)| {
        let is_copy = |name: &str| name.contains("fearless_simd::") && name.contains(module);
        Vec::from_iter(callees.iter().copied().filter(|callee| is_copy(&callee.name)))
    });
    copies.find(|copies| !copies.is_empty()).unwrap_or_default()
}

/// Of loops with the same weight, this takes the first.
fn heaviest<'a>(functions: &[&'a Function], named: &[&Function]) -> Option<HotLoop<'a>> {
    let loops = functions.iter().flat_map(|&function| {
        let is_in_callee = !named.iter().any(|&named| ptr::eq(named, function));
        let loops = function.innermost_loops().into_iter();
        loops.map(move |body| HotLoop { function, is_in_callee, body })
    });
    loops.min_by_key(|candidate| Reverse(candidate.weight()))
}

fn is_vector_arithmetic(line: &Line) -> bool {
    matches!(line, Line::Instruction(text, Some(_))
        if !["mov", "vmov", "ld", "st"].iter().any(|moves| text.starts_with(moves)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assembly::Processor;

    /// The first label of the hot loop in lines that are separated by semicolons.
    fn hot_label(code: &str) -> String {
        let text = format!("_ZN3toy4step17h0123456789abcdefE:\n{}", code.replace("; ", "\n"));
        let listing = Listing::parse(&text, Processor::X86);
        let hot = listing.hot_loop("toy", "step").unwrap();
        let Some(Line::Label(label)) = hot.lines().next() else { panic!("no label") };
        label.clone()
    }

    #[test]
    fn a_loop_that_only_fills_memory_is_not_hotter_than_a_longer_scalar_loop() {
        let fill = "LBB1:; movups xmmword ptr [rdi], xmm0; jne LBB1";
        assert_eq!(hot_label(&format!("{fill}; LBB2:; add al, 1; inc rax; jne LBB2")), "LBB2:");
    }

    #[test]
    fn the_dispatched_copy_is_the_best_that_the_processor_has() {
        let copies = ["sse4_2", "avx512", "avx2"].map(|set| Function {
            name: format!("<fearless_simd::generated::{set}::Set as Simd>::vectorize"),
            ..Function::default()
        });
        for (widest, index) in [(128, 0), (512, 1), (256, 2)] {
            let [chosen] = dispatched_to(&copies.each_ref(), widest)[..] else { panic!("not one") };
            assert_eq!(chosen.name, copies[index].name);
        }
    }

    #[test]
    fn a_nested_loop_is_hotter_than_a_longer_one_before_it() {
        let set_up = "LBB1:; nop; nop; nop; jne LBB1";
        let nested = "LBB2:; nop; LBB3:; nop; jne LBB3; jne LBB2";
        assert_eq!(hot_label(&format!("{set_up}; {nested}")), "LBB3:");
    }
}
