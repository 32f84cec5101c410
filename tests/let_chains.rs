//! Conditions take the user's edition, so `let` chains work where Rust has them.

#[rustversion::since(1.88)]
#[test]
fn a_chain_binds_for_the_arguments_and_the_action() {
    hsm::hsm! {
        machine Picker {
            context numbers: Vec<u32>;
            initial Empty;
            state Empty {
                when let Some(a) = numbers.pop()
                    && a > 1
                    && let Some(b) = numbers.pop()
                    => Full(a + b) do { numbers.push(a * b); }
            }
            state Full(pub sum: u32);
        }
    }

    let (mut picker, mut numbers) = (Picker::new(), vec![3, 2, 1]);
    assert!(!picker.update(&mut numbers, 0.0));
    assert!(picker.update(&mut numbers, 0.0));
    assert_eq!((picker.full_sum(), numbers), (Some(&5), vec![6]));
}
