//! Writes a recording into the replay page. `page/model/recording.js` describes the JSON.

use core::fmt::{self, Debug, Display, Formatter, Write};

use super::log::Mark;
use super::{Recorder, index, row};
use crate::chart::rows::{LineKind, StateKind};
use crate::chart::text::EachChar;
use crate::{StateId, Step, Time};

const PAGE: &str = include_str!("page/page.html");
const STYLES: &[&str] = &[
    include_str!("page/theme.css"),
    include_str!("page/page.css"),
    include_str!("page/views/chart.css"),
    include_str!("page/views/step.css"),
];
const SCRIPTS: &[&str] = &[
    include_str!("page/model/acts.js"),
    include_str!("page/model/moves.js"),
    include_str!("page/model/waiting.js"),
    include_str!("page/model/recording.js"),
    include_str!("page/views/dom.js"),
    include_str!("page/views/words.js"),
    include_str!("page/views/address.js"),
    include_str!("page/views/chart.js"),
    include_str!("page/views/coverage.js"),
    include_str!("page/views/details.js"),
    include_str!("page/views/flags.js"),
    include_str!("page/views/nearby.js"),
    include_str!("page/views/search.js"),
    include_str!("page/views/zoom.js"),
    include_str!("page/views/tracks.js"),
    include_str!("page/views/timeline.js"),
    include_str!("page/controls.js"),
    include_str!("page/start.js"),
];

/// The page around a recording's JSON, with more HTML after its scripts. Around `null` it shows nothing.
pub fn page(recording: impl Display, more: &str) -> impl Display {
    Page { recording, more }
}

/// The recording as JSON that is safe inside a `script` element.
pub fn json<S: StateId, const N: usize, E: Debug, T: Time>(
    recorder: &Recorder<S, N, E, T>,
) -> impl Display {
    Json(recorder)
}

struct Page<'a, R> {
    recording: R,
    more: &'a str,
}

impl<R: Display> Display for Page<'_, R> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for line in PAGE.lines() {
            match line.trim() {
                "<!-- style -->" => {
                    STYLES.iter().try_for_each(|rules| writeln!(f, "<style>\n{rules}</style>"))?;
                }
                "<!-- recording -->" => {
                    f.write_str("<script id=\"recording\" type=\"application/json\">\n")?;
                    writeln!(f, "{}\n</script>", self.recording)?;
                }
                "<!-- scripts -->" => {
                    SCRIPTS.iter().try_for_each(|code| writeln!(f, "<script>\n{code}</script>"))?;
                    f.write_str(self.more)?;
                }
                _ => writeln!(f, "{line}")?,
            }
        }
        Ok(())
    }
}

struct Json<'a, R>(&'a R);

impl<S: StateId, const N: usize, E: Debug, T: Time> Display for Json<'_, Recorder<S, N, E, T>> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.write_json(f)
    }
}

impl<S: StateId, const N: usize, E: Debug, T: Time> Recorder<S, N, E, T> {
    fn write_json(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{{\"dropped\":{}", self.dropped)?;
        array(f, "states", S::ALL.iter(), |f, &state| {
            let kind = match row(state).kind() {
                StateKind::Leaf => "leaf",
                StateKind::Composite => "composite",
                StateKind::Parallel => "parallel",
                StateKind::Final => "final",
            };
            let parent = OrNull(state.parent().map(index));
            let missed = !self.coverage.was_entered(state);
            write!(f, r#"{{"name":{},"kind":"{kind}","#, Quoted(state))?;
            if let Some(part) = row(state).part() {
                write!(f, r#""part":{},"#, Quoted(part))?;
            }
            if let Some(tags) = row(state).tag_line() {
                write!(f, r#""tags":{},"#, Quoted(tags))?;
            }
            if let Some(note) = row(state).note() {
                write!(f, r#""note":{},"#, Quoted(note))?;
            }
            write!(f, r#""parent":{parent},"missed":{missed}}}"#)
        })?;
        array(f, "lines", S::__CHART.lines(), |f, line| {
            let (id, state) = (line.index, line.state().index);
            let keeps = match line.kind() {
                LineKind::Defer => r#""deferred""#,
                LineKind::Buffer => r#""buffered""#,
                _ => "null",
            };
            let missed = self.coverage.has_missed(line);
            write!(f, r#"{{"id":{id},"state":{state},"head":{},"#, Quoted(line.head()))?;
            write!(f, r#""text":{},"keeps":{keeps},"missed":{missed}}}"#, Quoted(line))
        })?;
        array(f, "active", self.oldest.active(), |f, state| write!(f, "{}", index(state)))?;
        array(f, "suspended", self.oldest.suspended(), |f, state| write!(f, "{}", index(state)))?;
        let mut last_mark = None;
        array(f, "steps", self.entries(), |f, entry| {
            if last_mark.replace(entry.mark) != Some(entry.mark) {
                write!(f, r#"["mark",{}],"#, Quoted(Mark(entry.mark)))?;
            }
            if let Some(event) = &entry.event {
                write!(f, r#"["event",{}],"#, Quoted(format_args!("{event:?}")))?;
            }
            step(f, entry.step)
        })?;
        f.write_str("}")
    }
}

fn step<S: StateId>(f: &mut Formatter<'_>, step: Step<S>) -> fmt::Result {
    match step {
        Step::Fired { __line, .. } => write!(f, r#"["fired",{}]"#, __line.0),
        Step::Refused { __line, cooling, .. } => write!(f, r#"["refused",{},{cooling}]"#, __line.0),
        Step::Transition { target, lca, __line, .. } => {
            let line = OrNull(__line.map(|id| id.0));
            write!(f, r#"["transition",{line},{},{}]"#, index(target), index(lca))
        }
        Step::Exit(state) => write!(f, r#"["exit",{}]"#, index(state)),
        Step::Enter(state) => write!(f, r#"["enter",{}]"#, index(state)),
        Step::Suspend(state) => write!(f, r#"["suspend",{}]"#, index(state)),
        Step::Wake(state) => write!(f, r#"["wake",{}]"#, index(state)),
        Step::Failed(state) => write!(f, r#"["failed",{}]"#, index(state)),
        Step::Unhandled => f.write_str(r#"["unhandled"]"#),
        Step::Deferred => f.write_str(r#"["deferred"]"#),
        Step::Full => f.write_str(r#"["full"]"#),
        Step::Lagged => f.write_str(r#"["lagged"]"#),
    }
}

fn array<T>(
    f: &mut Formatter<'_>,
    key: &str,
    items: impl Iterator<Item = T>,
    mut write: impl FnMut(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    write!(f, ",\n\"{key}\":[")?;
    for (place, item) in items.enumerate() {
        f.write_str(if place == 0 { "\n" } else { ",\n" })?;
        write(f, item)?;
    }
    f.write_str("]")
}

struct OrNull<T>(Option<T>);

impl<T: Display> Display for OrNull<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => write!(f, "{value}"),
            None => f.write_str("null"),
        }
    }
}

/// A JSON string without a `<`, so that it cannot end the `script` element around it.
struct Quoted<T>(T);

impl<T: Display> Display for Quoted<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        let mut escaped = EachChar(|c| match c {
            '"' | '\\' | '<' | '\0'..='\x1f' => write!(f, "\\u{:04x}", u32::from(c)),
            _ => f.write_char(c),
        });
        write!(escaped, "{}", self.0)?;
        f.write_char('"')
    }
}
