//! A part from another crate, which is of a newer edition.

#![deny(warnings, clippy::pedantic)]

hsm::hsm! {
    machine Asker {
        time u32;
        initial Ask;
        state Ask = hsm_anywhere_2024::exported::Edition {
            pub let gen: u32 = 1;
        }
    }
}

#[test]
fn each_text_keeps_its_edition() {
    let mut asker = Asker::new();
    asker.update(3);
    assert_eq!((asker.ask_year(), asker.ask_gen()), (Some(&2024), Some(&1)));
}
