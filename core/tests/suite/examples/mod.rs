//! One small example for each rule, to be read by someone who knows the game.

mod apit;
mod chongkak;
mod dam;
mod dam_haji;
mod pacheh;
