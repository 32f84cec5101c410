//! Each different part takes two levels of rustc's default `recursion_limit`, which is 128.

macro_rules! machine_with_parts {
    ($($name:ident)*) => {
        $(hsm::hsm! { part $name { context seen; enter { seen.push(stringify!($name)); } } })*
        hsm::hsm! {
            machine Many {
                context seen: Vec<&'static str>;
                initial All;
                parallel All { $(state $name = $name;)* }
            }
        }
    };
}

machine_with_parts! {
    P0 P1 P2 P3 P4 P5 P6 P7 P8 P9 P10 P11 P12 P13 P14 P15 P16 P17 P18 P19 P20 P21 P22 P23 P24
    P25 P26 P27 P28 P29 P30 P31 P32 P33 P34 P35 P36 P37 P38 P39 P40 P41 P42 P43 P44 P45 P46 P47
    P48 P49
}

#[test]
fn fifty_different_parts_need_no_higher_limit() {
    let mut seen = Vec::new();
    Many::new().start(&mut seen);
    assert_eq!(seen, (0..50).map(|number| format!("P{number}")).collect::<Vec<_>>());
}
