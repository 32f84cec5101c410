//! Generated code leans on no name that the user can take, and takes none from the user.

/// The prelude's names mean something else here.
#[allow(dead_code, unused_macros, reason = "they exist only to be in the way")]
pub mod shadowed_prelude {
    struct Option;
    struct Some;
    struct None;
    struct Result;
    struct Ok;
    struct Err;
    trait Clone {}
    trait Copy {}
    trait Default {}
    trait Sized {}
    trait PartialEq {}
    trait Iterator {}
    mod core {}
    mod hsm {}
    fn drop() {}
    macro_rules! matches {
        () => {};
    }
    macro_rules! panic {
        () => {};
    }
    macro_rules! unreachable {
        () => {};
    }

    crate::everything!();
}

/// No prelude at all.
#[no_implicit_prelude]
pub mod no_prelude {
    ::hsm::hsm! {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub machine Bare {
            event u8;
            initial First([1]);
            state First(pub byte: [u8; 1]) { on 0 => defer; after 1.0 => Second; }
            state Second { on _ => { raise!(0); goto!(First([2])) } }
        }
    }
}

#[cfg(test)]
mod tests {
    fn late() -> u32 {
        100
    }

    hsm::hsm! {
        machine Borrower {
            context machine: u32;
            event u32;
            time u32;
            initial Idle(2);
            state Idle(context: u32) {
                let event: u32 = 3;
                let elapsed: u32 = 4;
                let raised: u32 = 5;
                on passed @ 1.. => {
                    let (reply, tag, jump0) = (6, 7, 8);
                    *machine = *context + *event + *elapsed + *raised + reply + tag + jump0;
                    *machine += passed + late() + elapsed!();
                    raise!(0);
                    'handler: {
                        if *machine == 0 { break 'handler }
                        goto!(Idle(0))
                    }
                }
            }
        }
    }

    #[test]
    fn the_users_variables_are_not_the_macros() {
        let mut sum = 0;
        assert_eq!(Borrower::new().handle(&mut sum, &1), hsm::Outcome::Transitioned);
        assert_eq!(sum, 136);
    }
}
