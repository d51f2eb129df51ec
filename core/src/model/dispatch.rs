//! Reaching the [`GameState`] inside any [`Position`](super::Position), such as an `AnyPosition`.

use super::{Action, GameState, Notation, RulesText, View};
use crate::support::{Cause, Cpu};

/// It seals `Position`.
pub(crate) trait Dispatch: Sized {
    fn from_rules_text(rules: &RulesText) -> Result<Self, Cause>;

    /// Runs the visitor on the game's own type, so that a run-time choice is made only once.
    fn dispatch<V: Visitor>(&self, visitor: V) -> V::Output;

    /// Plays an action that is known to be legal.
    fn apply_unchecked(&mut self, action: Action);

    /// The same, in a loop that is already compiled for a `Cpu`.
    fn apply_on(&mut self, action: Action, cpu: impl Cpu);

    /// Plays an action if it is legal. A wrapper then chooses its game once for both.
    fn try_apply(&mut self, action: Action) -> bool;

    fn notation(&self) -> &dyn Notation;
    fn notation_mut(&mut self) -> &mut dyn Notation;
    fn view(&self) -> &dyn View;
}

impl<G: GameState> Dispatch for G {
    fn from_rules_text(rules: &RulesText) -> Result<Self, Cause> {
        rules.resolve().map(Self::start)
    }

    #[inline(always)]
    fn dispatch<V: Visitor>(&self, visitor: V) -> V::Output {
        visitor.visit(self)
    }

    #[inline(always)]
    fn apply_unchecked(&mut self, action: Action) {
        self.play_action(action);
    }

    #[inline(always)]
    fn apply_on(&mut self, action: Action, cpu: impl Cpu) {
        self.play(self.decode(action).expect("the action is legal"), cpu);
    }

    #[inline(always)]
    fn try_apply(&mut self, action: Action) -> bool {
        let is_legal = self.is_legal(action);
        if is_legal {
            self.play_action(action);
        }
        is_legal
    }

    fn notation(&self) -> &dyn Notation {
        self
    }

    fn notation_mut(&mut self) -> &mut dyn Notation {
        self
    }

    fn view(&self) -> &dyn View {
        self
    }
}

/// Work that is compiled for each game.
pub(crate) trait Visitor {
    type Output;

    fn visit<G: GameState>(self, game: &G) -> Self::Output;
}

/// Dispatches a closure that is generic over the game, which Rust cannot write. After the game come
/// the variables that it captures, where `'a` is the lifetime of any borrow. A `Cpu` may go first.
macro_rules! with_game {
    ($position:expr, |$($closure:tt)+) => {{
        let _cpu = $crate::support::Portable;
        with_game!($position, _cpu, |$($closure)+)
    }};
    ($position:expr, $cpu:ident, |$game:ident $(, $name:ident: $type:ty)*| -> $output:ty $body:block) => {{
        struct Closure<'a, C>(std::marker::PhantomData<&'a ()>, C, $($type),*);

        impl<'a, C: $crate::support::Cpu> $crate::model::Visitor for Closure<'a, C> {
            type Output = $output;

            #[inline(always)]
            fn visit<G: $crate::model::GameState>(self, $game: &G) -> $output {
                let Self(_, $cpu, $($name),*) = self;
                $body
            }
        }
        $position.dispatch(Closure(std::marker::PhantomData, $cpu, $($name),*))
    }};
}
pub(crate) use with_game;

/// Implements `Position` for a wrapper, which `$start` makes from a `RulesText`.
/// `$unwrap!(wrapper, inner => expression)` must evaluate the expression on what it holds.
macro_rules! wrap_position {
    (@getters $unwrap:ident, $($method:ident: $output:ty),+) => {$(
        #[inline(always)]
        fn $method(&self) -> $output {
            $unwrap!(self, inner => inner.$method())
        }
    )+};
    ($wrapper:ty, $unwrap:ident, $start:expr $(, $method:item)?) => {
        const _: () = {
            use $crate::model::*;

            impl Dispatch for $wrapper {
                fn from_rules_text(rules: &RulesText) -> Result<Self, $crate::support::Cause> {
                    $start(rules)
                }

                #[inline(always)]
                fn dispatch<V: Visitor>(&self, visitor: V) -> V::Output {
                    $unwrap!(self, inner => inner.dispatch(visitor))
                }

                #[inline(always)]
                fn apply_unchecked(&mut self, action: Action) {
                    $unwrap!(self, inner => inner.apply_unchecked(action))
                }

                #[inline(always)]
                fn apply_on(&mut self, action: Action, cpu: impl $crate::support::Cpu) {
                    $unwrap!(self, inner => inner.apply_on(action, cpu))
                }

                #[inline(always)]
                fn try_apply(&mut self, action: Action) -> bool {
                    $unwrap!(self, inner => inner.try_apply(action))
                }

                fn notation_mut(&mut self) -> &mut dyn Notation {
                    $unwrap!(self, inner => inner.notation_mut())
                }

                wrap_position!(@getters $unwrap, notation: &dyn Notation, view: &dyn View);
            }

            impl Position for $wrapper {
                $($method)?
                wrap_position! { @getters $unwrap,
                    num_players: usize, num_actions: usize, player: usize,
                    is_chance: bool, is_mid_chain: bool, must_capture: bool, is_over: bool,
                    outcome: Option<Outcome>, scores: PerPlayer<u32>,
                    chance_outcomes: ChanceOutcomes, repetition_key: u64
                }
            }

            impl std::fmt::Display for $wrapper {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    $unwrap!(self, inner => inner.fmt(f))
                }
            }
        };
    };
}
pub(crate) use wrap_position;
