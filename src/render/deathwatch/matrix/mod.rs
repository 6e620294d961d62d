//! `odds matrix` as a page, a heat map and JSON.

pub mod chart;
pub mod json;
pub mod page;
