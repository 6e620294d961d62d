-- When each thing that processes take turns at, such as logging in, was last done. In milliseconds since 1970.
CREATE TABLE turns (
    name TEXT PRIMARY KEY,
    taken_at BIGINT NOT NULL
);

-- One row, which the health check writes to learn whether anything can be written.
CREATE TABLE probe (
    id BIGINT PRIMARY KEY,
    padding TEXT NOT NULL
);

-- A random number, new at each change. Their sum tells every process whether a server's characters have changed.
ALTER TABLE characters ADD COLUMN revision BIGINT NOT NULL DEFAULT 1;
CREATE INDEX characters_by_server ON characters (server, revision);

-- So that forgetting one user does not read everyone's rows.
CREATE INDEX rolls_by_player ON rolls (player, channel, id);
CREATE INDEX changes_by_author ON changes (author);
CREATE INDEX fights_by_gm ON fights (gm);
CREATE INDEX fight_sheets_by_player ON fight_sheets (player);
