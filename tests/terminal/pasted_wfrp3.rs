//! WFRP3 cards and sheets, as people paste them.
