//! A fight: who is in it, whose turn it is, and how each stands. It is pure, and the same for both games.
#![allow(dead_code, unused_imports)]

mod game;

pub use game::{Fighter, Game, Health, Initiative, Moment, Turns, Who};
