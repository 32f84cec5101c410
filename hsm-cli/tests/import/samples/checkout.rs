// Imported from checkout.json (XState 5).

/// What [`Checkout`] reacts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `cart.*`
    ///
    /// Any such event that has no variant of its own.
    CartOther,
    /// `cart.add`
    CartAdd,
    /// `cart.clear`
    CartClear,
    /// `CHECK OUT`
    CheckOut,
    /// `BACK`
    Back,
    /// `EDIT_ADDRESS`
    EditAddress,
    /// `START_OVER`
    StartOver,
    /// `xstate.done.state.checkout.details`
    DetailsDone,
    /// `NEXT`
    Next,
    /// `xstate.done.actor.0.checkout.paying`
    ChargeCardDone,
    /// `xstate.error.actor.0.checkout.paying`
    ChargeCardError,
    /// `xstate.after.backoff.checkout.retrying`
    RetryingAfterBackoff,
}

/// What [`Checkout`] does and asks. Implement it for your data.
///
/// In the file, that data starts as:
///
/// ```text
/// {
///   "attempts": 0,
///   "items": []
/// }
/// ```
pub trait Actions {
    /// `warn`
    ///
    /// `{"params":{"reason":"locked"}}`
    fn warn_locked(&mut self);

    /// `addItem`
    fn add_item(&mut self);

    /// `clearItems`
    fn clear_items(&mut self);

    /// `Is the cart empty?`
    fn is_the_cart_empty(&self) -> bool;

    /// `warn`
    ///
    /// `{"params":{"reason":"empty"}}`
    fn warn_empty(&mut self);

    /// `lockPrices`
    fn lock_prices(&mut self);

    /// `unlockPrices`
    fn unlock_prices(&mut self);

    /// `inline:checkout.details.delivery#NEXT[-1]#guard`
    fn delivery_next_guard(&self) -> bool;

    /// `countAttempt`
    fn count_attempt(&mut self);

    /// `start the actor chargeCard`
    fn start_charge_card(&mut self);

    /// `stop the actor chargeCard`
    fn stop_charge_card(&mut self);

    /// `attempts >= 3`
    fn attempts_at_least_3(&self) -> bool;

    /// `backoff`
    ///
    /// In milliseconds.
    fn backoff(&self) -> u64;

    /// `isOnline`
    fn is_online(&self) -> bool;

    /// `logRetry`
    fn log_retry(&mut self);

    /// `printReceipt`
    fn print_receipt(&mut self);
}

hsm::hsm! {
    /// Takes a customer from the cart to a receipt.
    pub machine Checkout<Cx: Actions> {
        context cx: Cx;
        event Event;
        time u64; // milliseconds
        let details_was_left: bool = false;
        initial Cart;
        on CartOther | CartAdd | CartClear => { cx.warn_locked(); }

        state Cart {
            tag Editable;
            on CartAdd => { cx.add_item(); }
            on CartClear => Cart do { cx.clear_items(); }
            on CheckOut if cx.is_the_cart_empty() => { cx.warn_empty(); }
            on CheckOut if !*details_was_left => Delivery;
            on CheckOut => Details at history;
        }

        state Details {
            initial Address;
            enter { cx.lock_prices(); }
            exit {
                cx.unlock_prices();
                *details_was_left = true;
            }
            on Back => Cart;
            on EditAddress => Address;
            on StartOver => within Details;
            on DetailsDone => Paying;

            state Address {
                tag Editable;
                on Next => Delivery;
            }

            state Delivery {
                on Next if cx.delivery_next_guard() => DetailsDone;
                on Next => Cart;
            }

            state DetailsDone {
                enter { raise!(Event::DetailsDone); }
            }
        }

        // Warning, line 42: `invoke` of `chargeCard` runs no actor: start and stop the work in this
        // state's methods, and pass its result to `handle`.
        state Paying {
            enter { cx.start_charge_card(); }
            exit { cx.stop_charge_card(); }
            on ChargeCardDone => Done;
            on ChargeCardError => Retrying do { cx.count_attempt(); }
            after 30000 => Retrying;
        }

        state Retrying {
            on Back => Cart;
            always if cx.attempts_at_least_3() => Cart;
            on RetryingAfterBackoff if cx.is_online() => Paying do { cx.log_retry(); }
            after cx.backoff() => { raise!(Event::RetryingAfterBackoff); }
        }

        state Done {
            enter { cx.print_receipt(); }
            on Next => Cart;
        }

        // Warning, line 51: no transition leads to this state, so it gets `allow(unreachable)`.
        #[hsm(allow(unreachable))]
        state GiftWrap;
    }
}
