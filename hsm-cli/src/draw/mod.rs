//! `cargo hsm draw`.

mod build;

use std::path::{Path, PathBuf};

use cargo_platform::Cfg;
use hsm_chart::model::Chart;
use hsm_chart::packed::pack;
use hsm_chart::{ValidChart, Verdict};

use crate::output;
use crate::project::ChartId;
use crate::read::{LoneFile, Read, Survey, is_rust};
use crate::report::{Report, Reporter};
use crate::tool::Tool;

const DOT: Tool = Tool {
    program: "dot",
    help: "install Graphviz from https://graphviz.org, or choose another `--format`",
};

#[derive(clap::Args)]
pub struct Options {
    /// A Rust file, which ends in `.rs`, or a chart file
    file: PathBuf,
    #[arg(long, short, value_enum, default_value_t = Format::Mermaid)]
    format: Format,
    /// Which of several machines: its name, or the number of the line that has its `hsm!`
    #[arg(long, short, value_name = "NAME|LINE")]
    machine: Option<String>,
    /// Also draw the lines whose `#[cfg]` needs this, such as `test` or `feature="fast"`
    #[arg(long)]
    cfg: Vec<Cfg>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Mermaid,
    Dot,
    Outline,
    Svg,
}

pub fn run(options: &Options, reporter: &mut Reporter) -> Result<(), Report> {
    let mut survey = Survey::default();
    let chart = find_chart(options, &mut survey, reporter)?;
    let package = survey.packages.of(&options.file)?;
    let data = as_data(&chart, build::switches(&chart, package, &options.cfg)?);
    output::print(&match options.format {
        Format::Mermaid => data.mermaid().to_string(),
        Format::Dot => data.dot().to_string(),
        Format::Outline => data.outline().to_string(),
        Format::Svg => DOT.run(&["-Tsvg"], Path::new("."), &data.dot().to_string())?,
    })
}

/// The machine's `CHART`, which borrows for ever.
fn as_data(chart: &Chart, switches: Vec<(u32, bool)>) -> hsm_core::Chart {
    let (text, tables) = pack(chart);
    hsm_core::__private::chart(text.leak(), tables.map(|table| &*table.leak()), switches.leak())
}

fn find_chart(
    options: &Options,
    survey: &mut Survey,
    reporter: &mut Reporter,
) -> Result<ValidChart, Report> {
    let (path, mut machines) = (&options.file, survey.charts_for(&options.file)?);
    machines.retain(|&id| survey.modules.charts[id].call.declared("part").is_none());
    let refusal = Report::error(format!("cannot draw `{}`", path.display()));
    if machines.is_empty() && is_rust(path) {
        return Err(refusal.help("it has no machine; a part is drawn in the machines that use it"));
    } else if machines.is_empty() {
        let file = LoneFile::new(path)?;
        return file.as_machine().ok_or_else(|| {
            file.check().iter().for_each(|report| reporter.print(report));
            refusal.help("it is no whole machine; mend it, or draw the machine that includes it")
        });
    }
    let Read { verdict, mut reports, missing, faulty_parts } =
        survey.read(choose(&machines, options.machine.as_deref(), survey)?);
    reports.extend(faulty_parts.into_iter().flat_map(|part| survey.read(part).reports));
    reports.extend(missing.into_iter().map(|(name, place)| {
        Report::error(format!("cannot find the part `{name}`"))
            .at(place)
            .help("it must lie in this workspace, and not come out of another macro")
    }));
    reports.iter().for_each(|report| reporter.print(report));
    match verdict {
        Verdict::Valid(chart) if !reporter.has_errors() => Ok(chart),
        _ => Err(refusal),
    }
}

fn choose(machines: &[ChartId], wanted: Option<&str>, survey: &Survey) -> Result<ChartId, Report> {
    let name_and_line = |id: ChartId| {
        let call = &survey.modules.charts[id].call;
        (call.declared("machine").unwrap_or_default(), call.macro_name.start().line.to_string())
    };
    let mut fitting = machines.to_vec();
    fitting.retain(|&id| {
        let (name, line) = name_and_line(id);
        wanted.is_none_or(|wanted| wanted == name || wanted == line)
    });
    let (message, listed) = match (&fitting[..], wanted) {
        (&[only], _) => return Ok(only),
        ([], Some(wanted)) => {
            (format!("no machine here has the name or line `{wanted}`"), machines)
        }
        _ => ("there are several machines to draw".to_owned(), &fitting[..]),
    };
    let listed = listed.iter().map(|&id| name_and_line(id));
    let listed: Vec<_> = listed.map(|(name, line)| format!("`{name}` on line {line}")).collect();
    let help = format!("give `--machine` the name or the line of one: {}", listed.join(", "));
    Err(Report::error(message).help(help))
}
