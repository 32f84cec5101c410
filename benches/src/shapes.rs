//! Charts that stretch one thing, for finding builds that grow faster than their chart.

pub struct Shape {
    pub name: &'static str,
    /// A small size and a large one.
    pub sizes: [usize; 2],
    /// How many times as long the large one may take to build.
    pub most_growth: f64,
    derives: &'static str,
    /// The parameters and body of a function that uses what is derived.
    uses: &'static str,
    lines: fn(usize) -> String,
}

const fn tenfold(name: &'static str, small: usize, lines: fn(usize) -> String) -> Shape {
    Shape { name, sizes: [small, 10 * small], most_growth: 15.0, derives: "", uses: "() {}", lines }
}

pub const SHAPES: &[Shape] = &[
    Shape {
        derives: "PartialEq",
        uses: "(a: &M, b: &M) -> bool { a == b }",
        ..tenfold("equality", 100, ring)
    },
    Shape {
        derives: "Clone, Debug",
        uses: "(m: &M) -> (M, String) { (m.clone(), format!(\"{m:?}\")) }",
        ..tenfold("debug", 30, ring)
    },
    Shape {
        derives: "serde::Serialize, serde::Deserialize",
        uses: "(text: &str) -> Option<String> {
            serde_json::to_string(&serde_json::from_str::<M>(text).ok()?).ok()
        }",
        ..tenfold("saves", 30, ring)
    },
    Shape { sizes: [15, 30], most_growth: 6.0, ..tenfold("nested", 0, nested) },
    tenfold("regions-entered", 33, entered_regions),
    tenfold("regions-busy", 30, busy_regions),
    tenfold("lets", 30, lets),
    tenfold("timers", 30, timers),
    tenfold("gotos", 30, gotos),
    tenfold("stack", 10, stack),
    tenfold("arms", 10, arms),
];

impl Shape {
    /// A library whose public functions make the compiler finish the machine's code.
    pub fn source(&self, size: usize) -> String {
        let (Self { derives, uses, .. }, lines) = (self, (self.lines)(size));
        format!(
            "#![allow(unused)]
            pub enum Event {{ Go, Back, Skip, Reset }}
            hsm::hsm! {{
                #[derive({derives})] #[hsm(allow(unreachable))]
                pub machine M {{ context n: u32; event Event; {lines} }}
            }}
            #[inline(never)] pub fn run(m: &mut M, n: &mut u32, event: &Event, dt: f32) {{
                m.handle(n, event);
                m.update(n, dt);
            }}
            #[inline(never)] pub fn derived{uses}"
        )
    }
}

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

/// States that each have data and a timer.
fn ring(count: usize) -> String {
    let state = |i| {
        let (next, far) = ((i + 1) % count, (i + 2) % count);
        format!("state S{i} {{ let hits: u32 = 1; on Go => S{next}; after 1.0 => S{far}; }}")
    };
    format!("initial S0; {}", each(count, state))
}

/// Each level has data, history, and lines from and to far levels.
fn nested(levels: usize) -> String {
    let ways_in = each(levels, |i| {
        format!(
            "on Go if *n == {i} => Leaf{i}(1); on Back if *n == {i} => Level{i} at deep history;"
        )
    });
    let last = levels - 1;
    let openings = each(levels, |i| {
        format!(
            "state Level{i} {{
                initial deep history; initial Leaf{i}(0);
                let note{i}: String = String::new();
                enter {{ *n += 1; }} exit {{ *n += 2; }}
                after {i}.5 => Outside; on Reset if *n == {i} => Level{last};
                state Leaf{i}(count: u32) {{ on Skip => Leaf{}(*count); }}",
            last - i
        )
    });
    format!("initial Level0; state Outside {{ {ways_in} }} {openings} {}", "}".repeat(levels))
}

/// A line from outside leads into each region.
fn entered_regions(count: usize) -> String {
    let ways_in = each(count, |i| format!("on Go if *n == {i} => On{i};"));
    let regions = each(count, |i| {
        format!(
            "state R{i} {{ initial Off{i}; state Off{i} {{ enter {{ *n += 1; }} on Skip => On{i}; }} state On{i}; }}"
        )
    });
    format!(
        "initial Outside; state Outside {{ {ways_in} }} parallel All {{ on Reset => Outside; {regions} }}"
    )
}

/// Each region has data, and a line of every kind.
fn busy_regions(count: usize) -> String {
    let regions = each(count, |i| {
        format!(
            "state R{i} {{
                initial Off{i};
                state Off{i} {{
                    let note: String = String::new();
                    update {{ *n += 1; }} after 1.0 => On{i}; on Go => On{i};
                }}
                state On{i} {{ when *n == {i} => Off{i}; }}
            }}"
        )
    });
    format!("initial All; parallel All {{ {regions} }}")
}

fn in_one_state(lines: &str) -> String {
    format!(
        "initial Busy; state Idle {{ on Go => Busy; }} state Busy {{ on Back => Idle; {lines} }}"
    )
}

fn lets(count: usize) -> String {
    in_one_state(&each(count, |i| format!("let list{i}: Vec<u32> = vec![{i}];")))
}

fn timers(count: usize) -> String {
    in_one_state(&each(count, |i| format!("every {i}.5 => {{ *n += {i}; }}")))
}

/// One block leads to every state.
fn gotos(count: usize) -> String {
    let jumps = each(count, |i| format!("if *n == {i} {{ goto!(S{i}({i})) }}"));
    let states = each(count, |i| {
        format!("state S{i}(step: u32) {{ exit {{ *n += *step; }} on Back => Busy; }}")
    });
    in_one_state(&format!("on Go => {{ {jumps} }}")) + &states
}

/// Every state can lie on every other.
fn stack(count: usize) -> String {
    let screens = each(count, |i| {
        format!(
            "on Go if *n == {i} => push S{i}; state S{i} {{ wake {{ *n += {i}; }} after 1.0 => pop; }}"
        )
    });
    format!("initial S0; {screens}")
}

/// One choice leads to every state.
fn arms(count: usize) -> String {
    let arms = each(count, |i| format!("*n % {} => S{i},", i + 2));
    let states = each(count, |i| format!("state S{i} {{ cooldown {i}.5; on Back => Busy; }}"));
    in_one_state(&format!("on Go => random(*n) {{ {arms} }};")) + &states
}
