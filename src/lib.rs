mod deathwatch;
mod dice;
mod limits;
mod odds;
mod refusal;
mod rulebook;
#[cfg(test)]
mod testing;
mod text;
mod wfrp3;
