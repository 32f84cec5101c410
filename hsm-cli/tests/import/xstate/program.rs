//! Builds imported charts and `player.rs` into one program.

use std::fs;
use std::path::{Path, PathBuf};

use hsm_cli::import::Import;
use hsm_cli::import::model::{ROOT, Role};

use super::runs;
use crate::tools;

pub fn build(folder: &Path, imports: &[Import]) -> PathBuf {
    let mut main = include_str!("player.rs").to_owned();
    for (index, import) in imports.iter().enumerate() {
        fs::write(folder.join(format!("chart_{index}.rs")), &import.module).unwrap();
        main += &glue(index, import);
    }
    let players: Vec<_> = (0..imports.len()).map(|index| format!("player_{index}")).collect();
    main += &format!("fn main() {{ play(&[{}]) }}\n", players.join(", "));
    let (source, program) = (folder.join("main.rs"), folder.join("player"));
    fs::write(&source, main).unwrap();
    tools::succeed(tools::with_hsm("rustc", "2024").arg(source).arg("-o").arg(&program));
    program
}

fn glue(index: usize, Import { chart, names, module }: &Import) -> String {
    let (guards, mut methods) = (runs::guards(chart), String::new());
    for (id, (method, name)) in chart.methods.iter().zip(&names.methods).enumerate() {
        methods += &match method.role {
            Role::Action if method.text.contains(" the actor ") => {
                format!("fn {name}(&mut self) {{}}\n")
            }
            Role::Action => format!("fn {name}(&mut self) {{ self.act({id}) }}\n"),
            Role::Delay => format!("fn {name}(&self) -> u64 {{ {} }}\n", runs::delay(id)),
            Role::Guard => {
                let guard = guards.binary_search(&method.text.as_str()).unwrap();
                format!("fn {name}(&self) -> bool {{ self.ask({guard}) }}\n")
            }
        };
    }
    let (path, machine) = (format!("chart_{index}"), &names.states[ROOT]);
    let (implementation, cx) = match module.contains("pub trait Actions") {
        true => (format!("impl {path}::Actions for World {{ {methods} }}"), "_world,"),
        false => (String::new(), ""),
    };
    let arm = |(id, event)| {
        let variant = &names.events[event];
        format!("(\"event\", {id}) => _ = machine.handle({cx} &{path}::Event::{variant}),\n")
    };
    let events: String = chart.events.iter().enumerate().map(arm).collect();
    format!(
        "pub mod {path};
        {implementation}
        fn player_{index}() -> Player {{
            let mut machine = {path}::{machine}::new();
            Box::new(move |_world, word, number| {{
                match (word, number) {{
                    {events}
                    (\"time\", time) => _ = machine.update({cx} time),
                    _ => machine.start({cx}),
                }}
                (machine.active().map(|state| state.name()).collect(), machine.is_done())
            }})
        }}\n"
    )
}
