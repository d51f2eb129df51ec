//! Macros that declare each option once, for the typed API and the rules string alike.

use std::hash::{Hash, Hasher};

/// The type of an option, which the rules string handles as a number or the index of a choice.
pub(crate) trait Value {
    const CHOICES: &'static [&'static str] = &[];

    fn from_number(number: u32) -> Self;
}

macro_rules! number_values {
    ($($type:ty),+) => {$(
        impl Value for $type {
            fn from_number(number: u32) -> Self {
                number as Self
            }
        }
    )+};
}
number_values!(u8, u16, u32);

/// Which options were set, so that the others can follow their leaders. Options with equal values
/// play the same game, so this never tells two apart.
#[derive(Clone, Copy, Default)]
pub(crate) struct Given(pub(crate) u8);

impl PartialEq for Given {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Given {}

impl Hash for Given {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// Declares an enum of an option's values, each with its text.
macro_rules! choice {
    ($(#[$doc:meta])+ $name:ident { $($(#[$variant_doc:meta])+ $variant:ident = $text:literal,)+ }) => {
        $(#[$doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])+ $variant,)+
        }

        impl $crate::model::Value for $name {
            const CHOICES: &'static [&'static str] = &[$($text),+];

            fn from_number(number: u32) -> Self {
                [$(Self::$variant),+][number as usize]
            }
        }
    };
}
pub(crate) use choice;

/// Declares a game's `Options`, with a getter and a setter for each, and its `GameInfo`.
macro_rules! options {
    (
        game: $game:literal,
        aliases: [$($alias:expr),*],
        presets: { $($preset:ident($($setting:ident = $value:tt),*),)+ },
        $(
            $(#[doc = $doc:literal])+
            $field:ident, $setter:ident: $type:ty = $default:expr
            $(, from $min:literal to $max:literal $(, follows $leader:ident)?)?;
        )+
    ) => {
        #[doc = concat!("The options of ", $game, ", always within their ranges.")]
        ///
        /// `FromStr` reads a rules string, and `Display` writes the canonical one.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct Options {
            $($field: $type,)+
            given: $crate::model::Given,
        }

        const _: () = {
            use $crate::model::{GameInfo, OptionInfo, OptionSet, Preset, RulesText, Value};
            use $crate::{ErrorKind, Result};

            #[expect(non_camel_case_types)]
            enum Index {
                $($field,)+
            }

            impl Options {
                /// The options of a named preset.
                pub fn preset(name: &str) -> Result<Self> {
                    Self::from_preset(name).map_err(|cause| ErrorKind::Rules.because(cause))
                }

                $(
                    $(#[doc = $doc])+
                    #[inline]
                    pub const fn $field(&self) -> $type {
                        self.$field
                    }

                    $crate::model::options!(@setter $field, $setter: $type $(, $min, $max)?);
                )+
            }

            impl OptionSet for Options {
                const INFO: &'static GameInfo = &GameInfo {
                    name: $game,
                    aliases: &[$($alias),*],
                    options: &[$(OptionInfo {
                        name: stringify!($field),
                        description: concat!($($doc),+),
                        choices: <$type>::CHOICES,
                        range: $crate::model::options!(@some $(($min, $max))?),
                        default: $default as u32,
                        follows: $crate::model::options!(@some $($(stringify!($leader))?)?),
                    }),+],
                    presets: &[$(Preset {
                        name: stringify!($preset),
                        settings: &[$((stringify!($setting), stringify!($value))),*],
                    }),+],
                };

                fn get(&self, index: usize) -> u32 {
                    [$(self.$field as u32),+][index]
                }

                fn set(&mut self, index: usize, value: u32) {
                    self.given.0 |= 1 << index;
                    $(
                        if index == Index::$field as usize {
                            self.$field = Value::from_number(value);
                        }
                        $($(if self.given.0 & 1 << Index::$field as usize == 0 {
                            self.$field = self.$leader;
                        })?)?
                    )+
                }
            }

            impl Default for Options {
                fn default() -> Self {
                    Self { $($field: $default,)+ given: Default::default() }
                }
            }

            impl std::str::FromStr for Options {
                type Err = $crate::Error;

                fn from_str(rules: &str) -> Result<Self> {
                    let options = RulesText::read(rules).and_then(|rules| rules.resolve());
                    options.map_err(|cause| ErrorKind::Rules.because(cause))
                }
            }

            impl std::fmt::Display for Options {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    self.write(f)
                }
            }

            impl std::fmt::Debug for Options {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    self.write(f)
                }
            }
        };
    };
    (@some) => { None };
    (@some $value:expr) => { Some($value) };
    (@setter $field:ident, $setter:ident: $type:ty) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $setter(mut self, $field: $type) -> Self {
            self.set(Index::$field as usize, $field as u32);
            self
        }
    };
    (@setter $field:ident, $setter:ident: $type:ty, $min:literal, $max:literal) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), "), ")]
        #[doc = concat!("or refuses a value that is not from ", $min, " to ", $max, ".")]
        pub fn $setter(mut self, $field: $type) -> Result<Self> {
            let set = self.set_text(stringify!($field), &$field.to_string());
            set.map(|()| self).map_err(|cause| ErrorKind::Rules.because(cause))
        }
    };
}
pub(crate) use options;
