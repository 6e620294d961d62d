//! `odds stances` as a page, a chart and JSON.

pub mod chart;
pub mod json;
pub mod page;
