//! Deathwatch stat blocks and weapons, as people paste them.
