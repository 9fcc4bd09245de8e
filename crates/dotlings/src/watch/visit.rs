//! One exercise with one text: its verdict, and the keys that are pressed until the next save.

use std::cell::Cell;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use console::style;

use super::introduction::{self, Introduction};
use super::list::{Choice, List};
use super::{Watch, hints, menu};
use crate::answer::Answer;
use crate::course::Exercise;
use crate::guide::Guide;
use crate::judge::Verdict;
use crate::notebook::lab;
use crate::process::{self, Interrupted};
use crate::terminal::screen::{self, Page};
use crate::terminal::{self, Key, POLL, say, tell};
use crate::{book, commands, editor, help, report};

pub struct Visit<'w, 'c> {
    watch: &'w Watch<'c>,
    exercise: &'c Exercise,
    /// The learner's files, if they could be read.
    files: Option<Answer>,
    /// Whether the files were ever seen to differ. A save of the same text differs only for a moment,
    /// but that is enough to cut a check short.
    saved: Cell<bool>,
    /// `None` until a check has come to its end.
    verdict: Cell<Option<Verdict>>,
}

/// What a key leads to.
enum Next<'c> {
    Stay,
    Open(&'c Exercise),
    Quit,
}

impl<'w, 'c> Visit<'w, 'c> {
    pub fn new(watch: &'w Watch<'c>, exercise: &'c Exercise) -> Self {
        let mut visit = Self {
            watch,
            exercise,
            files: None,
            saved: Cell::new(false),
            verdict: Cell::new(None),
        };
        // Editors empty or remove a file for a moment as they save it, so wait until it is still.
        while visit.read() != visit.files {
            visit.files = visit.read();
            thread::sleep(Duration::from_millis(20));
        }
        visit
    }

    /// Returns the exercise to show next, which after a save is the same one, or `None` to quit.
    pub fn run(&self) -> Result<Option<&'c Exercise>> {
        let introduction = Introduction::of(self.watch.guide, self.exercise)?;
        loop {
            if self.verdict.get().is_none() {
                self.check(&introduction)?;
                self.ask_clippy()?;
                self.rerun()?;
            }
            self.show_frame()?;
            let Some(key) = self.next_key()? else {
                clear_reply();
                return Ok(Some(self.exercise));
            };
            clear_reply();
            let stops = |pressed| pressed == Key::Char('q') || pressed == Key::Escape;
            let next = match key {
                Key::Char('r') => self.run_program().map(|()| None)?,
                _ => self.work(stops, |guide| self.answer(guide, key))?,
            };
            match next.unwrap_or(Next::Stay) {
                Next::Stay => {}
                Next::Open(exercise) => return Ok(Some(exercise)),
                Next::Quit => return Ok(None),
            }
        }
    }

    /// Shows everything around the verdict.
    fn show_frame(&self) -> Result<()> {
        let guide = self.watch.guide;
        let done = guide.known_done()?.len();
        let all = guide.course.exercises().count();
        screen::update(|screen| {
            screen.title = introduction::title(self.exercise);
            screen.corner = report::progress_within(done, all, 24);
            screen.subtitle = Page::new(format!("Edit  {}", style(self.exercise.path()).bold()));
            screen.menu = menu::for_exercise(self.exercise, self.has_passed());
        });
        Ok(())
    }

    fn check(&self, introduction: &Introduction) -> Result<()> {
        let show = |verdict: &str| {
            let page = Page::new(introduction.around(self.exercise, verdict));
            screen::update(|screen| screen.home = page);
        };
        self.show_frame()?;
        show("Checking…");
        // Keys that leave this exercise need not wait for its verdict.
        let stops = |key| matches!(key, Key::Char('q' | 'k' | 'b' | 'g' | 'x'));
        match self.interruptibly(stops, |guide| guide.check(self.exercise))? {
            Some(Ok(finding)) => {
                self.verdict.set(Some(finding.verdict()));
                let advice = help::advice(self.watch.guide, self.exercise, &finding);
                let advice = advice.unwrap_or_else(|error| describe(&error));
                show(&report::briefly(self.exercise, &finding, &advice));
            }
            Some(Err(error)) => {
                self.verdict.set(Some(Verdict::CompileError));
                show(&format!("{}\nEnter checks the exercise again.", describe(&error)));
            }
            None => {}
        }
        // The last hint stays until the verdict tells whether its gap is still the failing one.
        self.work(|_| false, |guide| hints::pin(guide, self.exercise))?;
        self.show_frame()
    }

    /// Adds Clippy's advice to a pass. It gives way to any key, and to a program that is to restart.
    fn ask_clippy(&self) -> Result<()> {
        if self.has_passed() && !self.watch.reruns.get() && self.watch.pending.get().is_none() {
            let advice = self.work(|_| true, |guide| help::clippy(guide, self.exercise))?;
            if let Some(advice) = advice.filter(|advice| !advice.is_empty()) {
                screen::update(|screen| screen.home.add(&format!("\n\n{advice}")));
            }
        }
        Ok(())
    }

    /// Starts the learner's program again, if a save ended it and the new text can run.
    fn rerun(&self) -> Result<()> {
        let can_run = matches!(self.verdict.get(), Some(Verdict::Passed | Verdict::Failed));
        if self.watch.reruns.get() && can_run && self.watch.pending.get().is_none() {
            self.run_program()?;
        }
        Ok(())
    }

    /// Any key that has to wait ends the run, whose program would otherwise go on for ever.
    fn run_program(&self) -> Result<()> {
        let succeeded =
            self.work(|_| true, |guide| commands::run_captured(guide, self.exercise))?;
        // An edit that makes the program crash does not mean that the learner is done with it.
        let crashed_again = self.watch.reruns.get() && succeeded == Some(false);
        self.watch.reruns.set(self.was_saved() || crashed_again);
        Ok(())
    }

    /// Does what a key asks for.
    fn answer(&self, guide: &Guide<'_>, key: Key) -> Result<Next<'c>> {
        let exercise = self.exercise;
        let course = self.watch.guide.course;
        let letter = match key {
            Key::Char(letter) => letter,
            Key::Enter => return Ok(Next::Open(exercise)),
            Key::Escape | Key::Scroll(_) => return Ok(Next::Stay),
        };
        match letter {
            'q' => return Ok(Next::Quit),
            'n' if !self.has_passed() => {
                tell("This exercise has not passed yet. Press k to skip it.")
            }
            'n' | 'k' => return self.next_unfinished(guide),
            'b' => {
                match course.exercises().take_while(|other| other.name != exercise.name).last() {
                    Some(before) => return Ok(Next::Open(before)),
                    None => tell("This is the first exercise."),
                }
            }
            'g' => return Ok(self.watch.offered.get().map_or(Next::Stay, Next::Open)),
            'l' => {
                match List::new(guide, &course.lessons, exercise)?.choose(|| self.was_saved())? {
                    Choice::Exercise(chosen) => return Ok(Next::Open(chosen)),
                    Choice::Key(key) => self.watch.pending.set(Some(key)),
                }
            }
            'c' => {
                tell(format!(
                    "The first time, this compiles mdBook, which takes a minute or so. \
                     You can also read {} in your editor.",
                    exercise.chapter_path()
                ));
                book::book(guide, Some(exercise), true)?;
            }
            'p' if !lab::ask(guide, exercise.id(), &exercise.questions)? => {
                tell("Your prediction, for your notebook:");
                let words = terminal::line()?;
                if !words.is_empty() {
                    commands::predict(guide, Some(&exercise.name), &words)?;
                }
            }
            'o' => commands::notebook(guide, false, false)?,
            'a' => drop(commands::asm(guide, exercise, None)?),
            't' => drop(commands::race(guide, exercise, false)?),
            's' if self.has_passed()
                || terminal::confirm("You have not passed yet. Show the solution anyway?")? =>
            {
                commands::solution(guide, exercise, true)?;
            }
            'x' if commands::reset(guide, exercise, false)? => return Ok(Next::Open(exercise)),
            'h' => hints::show_more(guide, exercise)?,
            'e' => {
                let line = help::first_open_line(guide, exercise)?;
                editor::open(&course.root.join(exercise.path()), line)?;
            }
            '?' => say(menu::explanation()),
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn next_unfinished(&self, guide: &Guide) -> Result<Next<'c>> {
        for other in self.watch.guide.course.exercises_after(self.exercise) {
            if other.name != self.exercise.name && !guide.is_done(other)? {
                return Ok(Next::Open(other));
            }
        }
        tell(if self.has_passed() {
            "That was the last one: you have finished the course. Well done!"
        } else {
            "This is the only exercise left."
        });
        Ok(Next::Stay)
    }

    /// Waits for a key that means something. Returns `None` if the file is saved first.
    fn next_key(&self) -> Result<Option<Key>> {
        while !self.was_saved() {
            if let Some(key) = self.watch.pending.take() {
                return Ok(Some(key));
            }
            self.listen(POLL)?;
        }
        Ok(None)
    }

    /// Draws the screen, and keeps any key that comes within `patience` as the pending one.
    fn listen(&self, patience: Duration) -> Result<()> {
        self.watch.offer_other_saves(self.exercise);
        if let Some(key) = terminal::key(patience)?.filter(|&key| menu::has(key)) {
            self.watch.pending.set(Some(key));
        }
        Ok(())
    }

    /// As [`interruptibly`](Self::interruptibly), but an error becomes the reply.
    fn work<T>(
        &self,
        stops: impl Fn(Key) -> bool,
        task: impl FnOnce(&Guide) -> Result<T>,
    ) -> Result<Option<T>> {
        let result = self.interruptibly(stops, task)?;
        Ok(result.and_then(|result| result.inspect_err(|error| say(describe(error))).ok()))
    }

    /// Does `task`. Returns `None` if a save or a key for which `stops` is true cuts it short.
    /// The outer error means that the guide has to end.
    fn interruptibly<T>(
        &self,
        stops: impl Fn(Key) -> bool,
        task: impl FnOnce(&Guide) -> Result<T>,
    ) -> Result<Option<Result<T>>> {
        let pending = &self.watch.pending;
        let stop = || {
            if self.listen(Duration::ZERO).is_err() {
                pending.set(Some(Key::Char('q')));
            }
            self.answer_at_once();
            pending.get().is_some_and(&stops) || self.was_saved()
        };
        match task(&Guide::new(self.watch.guide.course, &stop)) {
            Err(error) if process::signalled() => Err(error),
            Err(error) if error.is::<Interrupted>() => Ok(None),
            result => Ok(Some(result)),
        }
    }

    /// Answers the pending key, if that needs no build. The work in hand goes on.
    fn answer_at_once(&self) {
        let Some(key) = self.watch.pending.get() else { return };
        let is_quick = match key {
            Key::Char('?' | 'e') => true,
            // The hint depends on the verdict.
            Key::Char('h') => self.verdict.get().is_some(),
            // Esc closes a page if one is open, and only otherwise stops the work.
            Key::Escape => screen::update(|screen| screen.reply_is_open()) == Some(true),
            _ => false,
        };
        if is_quick {
            self.watch.pending.set(None);
            clear_reply();
            if let Err(error) = self.answer(self.watch.guide, key) {
                say(describe(&error));
            }
        }
    }

    fn has_passed(&self) -> bool {
        self.verdict.get() == Some(Verdict::Passed)
    }

    fn was_saved(&self) -> bool {
        self.saved.update(|saved| saved || self.read() != self.files);
        self.saved.get()
    }

    fn read(&self) -> Option<Answer> {
        self.watch.guide.answer(self.exercise).ok()
    }
}

fn clear_reply() {
    screen::update(|screen| screen.reply = Page::default());
}

fn describe(error: &anyhow::Error) -> String {
    format!("{} {error:#}", style("error:").red().bold())
}
