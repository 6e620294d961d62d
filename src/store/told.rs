//! The house rules that each channel has had explained.

use super::{Channel, Store};

impl Store {
    /// Notes that `place` is told of `rule`. Returns whether that is for the first time.
    pub async fn tell(&self, place: Channel, rule: String) -> sqlx::Result<bool> {
        let key = (place, rule);
        if self.told.last_seen(&key).is_some() {
            return Ok(false);
        }
        let insert = sqlx::query(
            "INSERT INTO house_rules_told (server, channel, rule) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        );
        let insert = insert.bind(place.server as i64).bind(place.channel as i64).bind(&key.1);
        let is_first = insert.execute(&self.roll_writer).await?.rows_affected() == 1;
        self.told.keep(key, 0, ());
        Ok(is_first)
    }
}
