//! Finding a function's loops, from its control-flow graph.
//!
//! A jump back does not prove a loop, and a loop need not be in one piece: the compiler moves rare
//! cases out of the way, and often puts the end of a loop above its start.

use std::collections::HashMap;
use std::ops::Range;

use super::Line;
use super::flow::Flow;

/// A loop that has no other loop inside it.
#[derive(Debug, PartialEq)]
pub struct Loop {
    /// Indices of the function's lines, in ascending order.
    pub lines: Vec<usize>,
    /// How many loops are around it.
    pub depth: usize,
}

/// In the order of their first instructions to run.
pub fn innermost(lines: &[Line]) -> Vec<Loop> {
    let graph = Graph::new(lines);
    let reachable = flood(&graph.successors, vec![0], None);
    let with_body = |header| Some((header, graph.body(header, &reachable)?));
    let loops = Vec::from_iter((0..graph.blocks.len()).filter_map(with_body));

    let mut innermost = Vec::new();
    for (header, body) in &loops {
        let others = || loops.iter().filter(|(other, _)| other != header);
        if !others().any(|&(other, _)| body[other]) {
            let blocks = graph.blocks.iter().zip(body).filter(|&(_, &is_inside)| is_inside);
            innermost.push(Loop {
                lines: blocks.flat_map(|(block, _)| block.clone()).collect(),
                depth: others().filter(|(_, outer)| outer[*header]).count(),
            });
        }
    }
    innermost
}

/// The basic blocks of a function, and the ways between them. Block 0 is the function's entry.
struct Graph {
    /// The lines of each block. Control enters only at its first, and leaves only at its last.
    blocks: Vec<Range<usize>>,
    successors: Vec<Vec<usize>>,
    predecessors: Vec<Vec<usize>>,
    /// The blocks that end with a jump through a table.
    switches: Vec<usize>,
}

impl Graph {
    fn new(lines: &[Line]) -> Self {
        let blocks = basic_blocks(lines);
        let mut labels = HashMap::new();
        for (index, block) in blocks.iter().enumerate() {
            if let Line::Label(label) = &lines[block.start] {
                labels.insert(label.trim_end_matches(':'), index);
            }
        }

        let count = blocks.len();
        let mut graph = Self {
            blocks,
            successors: vec![Vec::new(); count],
            predecessors: vec![Vec::new(); count],
            switches: Vec::new(),
        };
        for block in 0..count {
            let flow = lines[graph.blocks[block].end - 1].flow();
            if let Flow::Branch(label) | Flow::Jump(label) = flow
                && let Some(&target) = labels.get(label)
            {
                graph.connect(block, target);
            }
            match flow {
                Flow::Next | Flow::Call | Flow::Branch(_) if block + 1 < count => {
                    graph.connect(block, block + 1);
                }
                Flow::Table => graph.switches.push(block),
                _ => {}
            }
        }
        graph.connect_switches();
        graph
    }

    fn connect(&mut self, from: usize, to: usize) {
        self.successors[from].push(to);
        self.predecessors[to].push(from);
    }

    /// The tables are not read. A block that nothing else leads to is taken for an entry of each.
    fn connect_switches(&mut self) {
        for block in 1..self.blocks.len() {
            if self.predecessors[block].is_empty() {
                for switch in self.switches.clone() {
                    self.connect(switch, block);
                }
            }
        }
    }

    /// For each block, whether it is in the loop that starts at `header`, if a loop starts there.
    fn body(&self, header: usize, reachable: &[bool]) -> Option<Vec<bool>> {
        // A loop ends in the blocks that lead to the header, and can be reached only through it.
        let avoids_header = flood(&self.successors, vec![0], Some(header));
        let mut ends = self.predecessors[header].clone();
        ends.retain(|end| reachable[*end] && !avoids_header[*end] && !self.switches.contains(end));
        if ends.is_empty() {
            return None;
        }
        let leads_to_an_end = flood(&self.predecessors, ends, Some(header));
        let is_inside = |block| block == header || (leads_to_an_end[block] && reachable[block]);
        Some((0..self.blocks.len()).map(is_inside).collect())
    }
}

fn basic_blocks(lines: &[Line]) -> Vec<Range<usize>> {
    let stay_together = |line: &Line, next: &Line| {
        matches!(line.flow(), Flow::Next | Flow::Call) && !matches!(next, Line::Label(_))
    };
    let mut blocks: Vec<Range<usize>> = Vec::new();
    for block in lines.chunk_by(stay_together) {
        let start = blocks.last().map_or(0, |last| last.end);
        blocks.push(start..start + block.len());
    }
    blocks
}

/// For each block, whether `edges` lead to it from one of the `pending` blocks, without `barrier`.
fn flood(edges: &[Vec<usize>], mut pending: Vec<usize>, barrier: Option<usize>) -> Vec<bool> {
    let mut reached = vec![false; edges.len()];
    while let Some(block) = pending.pop() {
        if Some(block) != barrier && reached.get(block) == Some(&false) {
            reached[block] = true;
            pending.extend(&edges[block]);
        }
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The innermost loops in lines that are separated by semicolons.
    fn loops(code: &str) -> Vec<Loop> {
        let line = |text: &str| match text.ends_with(':') {
            true => Line::Label(text.to_owned()),
            false => Line::Instruction(text.to_owned(), None),
        };
        innermost(&Vec::from_iter(code.split_terminator("; ").map(line)))
    }

    #[test]
    fn only_the_inner_of_two_loops_is_innermost() {
        let code = "A:; nop; B:; je D; jne B; jne A; C:; ret; D:; jmp C";
        assert_eq!(loops(code), [Loop { lines: vec![2, 3, 4], depth: 1 }]);
    }

    #[test]
    fn a_loop_is_whole_when_its_end_is_above_its_start() {
        let code = "b B; A:; add; cbz x0, C; B:; b.eq A; sub; b A; C:; ret";
        assert_eq!(loops(code), [Loop { lines: vec![1, 2, 3, 4, 5, 6, 7], depth: 0 }]);
    }

    #[test]
    fn a_loop_has_its_rare_case_but_not_its_panic() {
        let code = "A:; jae P; je R; B:; jne A; ret; P:; call core::panicking::panic; R:; jmp B";
        assert_eq!(loops(code), [Loop { lines: vec![0, 1, 2, 3, 4, 8, 9], depth: 0 }]);
    }

    #[test]
    fn a_loop_has_the_arms_of_its_match() {
        let code = "A:; jmp rax; B:; jmp D; C:; nop; D:; jne A; ret";
        assert_eq!(loops(code), [Loop { lines: (0..8).collect(), depth: 0 }]);
    }

    #[test]
    fn a_jump_back_to_shared_code_or_in_a_clean_up_after_a_panic_is_no_loop() {
        assert_eq!(loops("je B; A:; jmp toy::other; B:; nop; jmp A"), []);
        assert_eq!(loops("ret; A:; call drop; jne A; ud2"), []);
        assert_eq!(loops(""), []);
    }
}
