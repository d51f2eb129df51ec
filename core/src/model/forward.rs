//! Macros that pass every call on a wrapper, such as `AnyPosition`, to the position inside it.

/// Declares traits, and a macro `forward_traits!` that implements all of them for a wrapper. Each
/// method ends in `;`, after any default body. `$d` is a dollar sign, for the inner macro.
macro_rules! forwardable {
    ($d:tt $(
        $(#[doc = $doc:literal])+ trait $name:ident $forwarding:tt {
            $($(#[$attribute:meta])* fn $method:ident $parameters:tt $(-> $output:ty)? $($default:block)?;)+
        }
    )+) => {
        $($(#[doc = $doc])+ pub(crate) trait $name {
            $(forwardable!(@declare $(#[$attribute])* fn $method $parameters $(-> $output)? $($default)?);)+
        })+

        macro_rules! forward_traits {
            ($d wrapper:ty, $d unwrap:ident) => {$(
                impl $name for $d wrapper {
                    forward!($d unwrap $forwarding $(fn $method $parameters $(-> $output)?;)+);
                }
            )+};
        }
        pub(crate) use forward_traits;
    };
    (@declare $(#[$attribute:meta])* fn $method:ident $parameters:tt $(-> $output:ty)?) => {
        $(#[$attribute])* fn $method $parameters $(-> $output)?;
    };
    (@declare $($method:tt)+) => { $($method)+ };
}
pub(super) use forwardable;

macro_rules! forward {
    ($unwrap:ident $attributes:tt $(fn $method:ident $parameters:tt $(-> $output:ty)?;)+) => {
        $(forward!(@one $unwrap $attributes $method $parameters $(-> $output)?);)+
    };
    (@one $unwrap:ident ($($attribute:meta)?) $method:ident (&self $(, $name:ident: $type:ty)*) $(-> $output:ty)?) => {
        $(#[$attribute])?
        fn $method(&self $(, $name: $type)*) $(-> $output)? {
            $unwrap!(self, position => position.$method($($name),*))
        }
    };
    (@one $unwrap:ident ($($attribute:meta)?) $method:ident (&mut self $(, $name:ident: $type:ty)*) $(-> $output:ty)?) => {
        $(#[$attribute])?
        fn $method(&mut self $(, $name: $type)*) $(-> $output)? {
            $unwrap!(self, position => position.$method($($name),*))
        }
    };
}
pub(crate) use forward;

/// Implements `Position`, `Display` and the forwardable traits for a wrapper.
/// `$unwrap!(wrapper, position => expression)` must evaluate the expression on what is inside.
macro_rules! forward_position {
    ($wrapper:ty, $unwrap:ident) => {
        const _: () = {
            use $crate::model::*;
            use $crate::support::{svg::Canvas, *};

            forward_traits!($wrapper, $unwrap);

            impl Position for $wrapper {
                forward! { $unwrap (inline)
                    fn num_players(&self) -> usize;
                    fn num_actions(&self) -> usize;
                    fn player(&self) -> usize;
                    fn is_chance(&self) -> bool;
                    fn is_mid_chain(&self) -> bool;
                    fn must_capture(&self) -> bool;
                    fn is_over(&self) -> bool;
                    fn outcome(&self) -> Option<Outcome>;
                    fn scores(&self) -> PerPlayer<u32>;
                    fn chance_outcomes(&self) -> ChanceOutcomes;
                    fn random_action(&self, rng: &mut Rng) -> Option<Action>;
                    fn repetition_key(&self) -> u64;
                }
            }

            impl std::fmt::Display for $wrapper {
                forward!($unwrap () fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result;);
            }
        };
    };
}
pub(crate) use forward_position;
