//! Running a program with the kit's profiler, and showing where its frames go.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{fs, io};

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::run::compiled;
use crate::cli::{ProfileOptions, Which};
use crate::course::Course;
use crate::guide::{Guide, Purpose};
use crate::profile::{Frames, Profile, milliseconds, table};
use crate::source::Source;
use crate::terminal::{note, say, tell};
use crate::{chart, files, names, process};

/// What the compiler says about a program with two global allocators.
const TWO_ALLOCATORS: &str = "conflicts with global allocator";
/// About what it costs to open and close one span, in milliseconds.
const COST_OF_A_SPAN: f64 = 0.000_1;
const HOW_TO_MARK: &str =
    "Put `let _span = dotlings_kit::trace::span(\"name\");` at the top of a block to measure it.";

/// What is profiled.
struct Subject<'a> {
    name: &'a str,
    /// Where the guide builds it.
    target: PathBuf,
    /// The name of the kit among its dependencies.
    kit: &'a str,
    /// Builds it with one more feature. Returns `None` if the learner's code does not compile.
    build: &'a dyn Fn(&str) -> Result<Option<PathBuf>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    calls: u64,
    self_ms: f64,
    allocations: Option<u64>,
}

pub fn profile(options: &ProfileOptions) -> Result<ExitCode> {
    if let Some(project) = options.subject.project()?.filter(|_| !options.demo) {
        let name = &project.program.name;
        let build = &|feature: &str| project.build(&[feature]);
        let target = project.target_folder();
        return measure(&Subject { name, target, kit: project.kit()?, build }, options);
    }

    let course = options.subject.course()?;
    let guide = Guide::new(&course, &|| false);
    let typed = options.subject.name.clone();
    let demo = typed.as_deref().filter(|&typed| options.demo || is_only_a_demo(&course, typed));
    let (name, exercise) = match demo {
        Some(demo) => (demo, None),
        None => {
            let exercise = guide.pick(&Which { name: typed.clone() })?;
            (&*exercise.name, Some(exercise))
        }
    };
    let build = &|feature: &str| {
        let mut features = course.features_for(name, &options.args);
        features.push(feature);
        match exercise {
            Some(exercise) => compiled(&guide, exercise, Purpose::Screen(&features), note),
            None => guide.build_demo(name, Purpose::Screen(&features)).map(Some),
        }
    };
    measure(&Subject { name, target: guide.target(), kit: "dotlings-kit", build }, options)
}

fn is_only_a_demo(course: &Course, typed: &str) -> bool {
    names::demo(course, typed).is_ok() && names::exercise(course, typed).is_err()
}

fn measure(subject: &Subject, options: &ProfileOptions) -> Result<ExitCode> {
    let Some(program) = build(subject)? else { return Ok(ExitCode::FAILURE) };
    let folder = subject.target.join("profiles");
    let Some(profile) = record(&program, &folder, options)? else { return Ok(ExitCode::FAILURE) };

    let title = format!("{}: {}", subject.name, length(profile.frames));
    if options.json {
        say(json(&profile)?);
    } else {
        say(format!("{title}\n\n{}\n", table(&profile)));
    }
    let explain = |text: String| if options.json { note(text) } else { tell(text) };
    remarks(&profile).into_iter().for_each(explain);

    let usual_path = || folder.join(format!("{}.svg", subject.name));
    let path = options.svg.clone().unwrap_or_else(usual_path);
    files::write(&path, &chart::flame_graph(&title, &profile.flames()))?;
    let show = if options.json { note } else { say };
    show(format!("Open the flame graph in a browser:\n{}", path.display()));
    Ok(ExitCode::SUCCESS)
}

/// Builds with the kit's counting allocator, unless the program has an allocator of its own.
fn build(subject: &Subject) -> Result<Option<PathBuf>> {
    match (subject.build)(&format!("{}/profile-allocator", subject.kit)) {
        Err(error) if format!("{error:#}").contains(TWO_ALLOCATORS) => {
            (subject.build)(&format!("{}/profile", subject.kit))
        }
        result => result,
    }
}

/// Runs the program. Returns `None` if it fails, after saying so.
fn record(program: &Path, folder: &Path, options: &ProfileOptions) -> Result<Option<Profile>> {
    fs::create_dir_all(folder).with_context(|| format!("cannot write in {}", folder.display()))?;
    let path = folder.join(format!("{}.tsv", std::process::id()));
    // A guide that was killed can have left a file with this number.
    let _ = fs::remove_file(&path);

    let mut command = Command::new(program);
    command.args(&options.args).env("DOTLINGS_PROFILE", &path);
    let frames = options.frames.map(|frames| frames.to_string());
    command.env("DOTLINGS_PROFILE_FRAMES", frames.unwrap_or_default());
    if options.json {
        command.stdout(io::stderr());
    }
    let status = process::foreground(command);
    let recorded = Source::read(&path);
    let _ = fs::remove_file(&path);

    let status = status?;
    match recorded? {
        // Exit code 2 is the program's own refusal of its flags.
        _ if status.code() == Some(2) => bail!("the program refused to run"),
        _ if !status.success() => {
            let ending = process::Ending::from(status);
            note(format!("The program stopped early ({ending}), so there is no profile."));
            Ok(None)
        }
        Source::Text(text) => Profile::parse(&text).map(Some),
        Source::Missing | Source::NotUtf8 => bail!(
            "the program ended without a profile. It must use the kit's frame loop, or else open \
             a span and return from `main`. {HOW_TO_MARK}"
        ),
    }
}

fn length(frames: Option<Frames>) -> String {
    let Some(Frames { count, time }) = frames else { return "the whole run".to_owned() };
    let ms = milliseconds(time) / f64::from(count.max(1));
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} frame{plural}, {ms:.2} ms a frame")
}

fn json(profile: &Profile) -> Result<String> {
    let rows = profile.rows().into_iter().map(|(name, cost)| Row {
        name,
        calls: cost.calls,
        self_ms: milliseconds(cost.self_time),
        allocations: profile.allocations_outside_spans.and(Some(cost.allocations)),
    });
    Ok(serde_json::to_string(&Vec::from_iter(rows))?)
}

/// What the reader needs to know, to read this table correctly.
fn remarks(profile: &Profile) -> Vec<String> {
    let rows = profile.rows();
    let mut remarks = Vec::new();
    if profile.frames.is_none() {
        remarks
            .push("The kit did not run the frames, so these are totals for the whole run.".into());
    }
    if rows.iter().all(|(name, _)| ["update", "draw"].contains(name)) {
        remarks.push(format!("The program has no spans of its own yet. {HOW_TO_MARK}"));
    }

    let on_workers = 100.0 * profile.share_of_workers();
    if on_workers >= 1.0 {
        remarks.push(format!(
            "Each row adds up all threads. {on_workers:.0}% of the time was on worker threads."
        ));
    }
    match profile.allocations_outside_spans {
        None => remarks.push(
            "The program has its own global allocator, so its allocations were not counted.".into(),
        ),
        Some(0) => {}
        Some(count) => remarks.push(format!("Allocations outside all spans: {count}.")),
    }

    let calls: u64 = rows.iter().map(|(_, cost)| cost.calls).sum();
    let all_ms: f64 = rows.iter().map(|(_, cost)| milliseconds(cost.self_time)).sum();
    if calls >= 100_000 && calls as f64 * COST_OF_A_SPAN > 0.1 * all_ms {
        remarks.push(format!(
            "There were {calls} spans, so measuring them is a large part of these times. \
             Put a span around a loop, and not inside it."
        ));
    }
    remarks
}
