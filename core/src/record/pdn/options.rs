//! The options of either game that PDN can hold.

use std::str::FromStr;

use crate::games::dam::{self, Dam, First};
use crate::games::dam_haji::{self, DamHaji};
use crate::games::{AnyPosition, draughts::Variant};
use crate::model::{OptionSet, Position, RulesText};
use crate::support::{Error, ErrorKind, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Options {
    Dam(dam::Options),
    DamHaji(dam_haji::Options),
}

impl Options {
    pub(super) fn of(position: AnyPosition) -> Option<Self> {
        match position {
            AnyPosition::Dam(position) => Some(Self::Dam(position.options())),
            AnyPosition::DamHaji(position) => Some(Self::DamHaji(position.options())),
            _ => None,
        }
    }

    /// Whether a `Rules` tag is one of ours. Another program's may hold any words.
    pub(super) fn are_named_by(value: &str) -> bool {
        let game = RulesText::read(value.split('(').next().unwrap_or_default());
        game.is_ok_and(|game| game.names(dam::Options::INFO) || game.names(dam_haji::Options::INFO))
    }

    pub(super) fn start(self) -> AnyPosition {
        match self {
            Self::Dam(options) => Dam::new(options).into(),
            Self::DamHaji(options) => DamHaji::new(options).into(),
        }
    }

    pub(super) fn size(self) -> u8 {
        match self {
            Self::Dam(options) => options.grid().size,
            Self::DamHaji(options) => options.grid().size,
        }
    }

    pub(super) fn first(self) -> First {
        match self {
            Self::Dam(options) => options.first(),
            Self::DamHaji(options) => options.first(),
        }
    }

    pub(super) fn with_first(self, first: First) -> Self {
        match self {
            Self::Dam(options) => Self::Dam(options.with_first(first)),
            Self::DamHaji(options) => Self::DamHaji(options.with_first(first)),
        }
    }

    pub(super) fn without_quiet_limit(self) -> Result<Self> {
        match self {
            Self::Dam(options) => options.with_quiet_limit(0).map(Self::Dam),
            Self::DamHaji(options) => options.with_quiet_limit(0).map(Self::DamHaji),
        }
    }
}

impl FromStr for Options {
    type Err = Error;

    fn from_str(rules: &str) -> Result<Self> {
        let start: AnyPosition = Position::from_rules(rules)?;
        Self::of(start).ok_or_else(|| ErrorKind::Rules.because(not_draughts(start)))
    }
}

pub(super) fn not_draughts(position: AnyPosition) -> String {
    format!("PDN holds only dam and dam haji, not {}", position.info().name())
}
