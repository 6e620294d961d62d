//! Deathwatch attacks on several targets, and flame.
