//! Files with a byte-order mark, CRLF, comments, trailing commas, `null`s and Chinese names; and
//! with stray spaces, capitals and quotes.

use crate::world::Event;

macro_rules! opens {
    ($($test:ident: $path:literal;)*) => {$(
        #[test]
        fn $test() {
            hsm::hsm! { machine Guard { event Event; include $path; } }

            let mut guard = Guard::new();
            guard.handle(&Event::SeeEnemy(1));
            assert_eq!(guard.path().to_string(), "Guard > 战斗");
            guard.update(2.0);
            assert!(guard.is_in(guard::State::待机));
        }
    )*};
}

opens! {
    utf8_with_a_mark: "tests/chart_files/samples/saved/utf8_bom.json";
    utf16: "tests/chart_files/samples/saved/utf16.json";
}

#[test]
fn spaces_capitals_and_quotes_change_no_meaning() {
    hsm::hsm! {
        machine Guard { event Event; include "tests/chart_files/samples/saved/typed.json"; }
    }

    let mut guard = Guard::new();
    guard.start();
    assert_eq!(guard.next_timer(), Some(2.5));
    guard.update(2.5);
    for event in [Event::EnemyClose, Event::ComboNext, Event::EnemyFar] {
        guard.handle(&event);
    }
    assert_eq!(guard.path().to_string(), "Guard > Idle");
    guard.update(2.5);
    assert_eq!(guard.path().to_string(), "Guard > Fight > Near > Strike");
}
