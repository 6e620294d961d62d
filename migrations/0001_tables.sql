-- One schema for SQLite and PostgreSQL: only BIGINT and TEXT, and 0 where NULL might stand.
-- Ids are Discord's. Times are seconds since 1970.

CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    -- A random number, new at each change, by which every process checks its cache.
    revision BIGINT NOT NULL,
    -- 0 while the bot is a member, and -1 if the server has only its commands.
    removed_at BIGINT NOT NULL
);

-- Presets, homebrew, which preset is in use where, and the GM role.
CREATE TABLE entries (
    server BIGINT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (server, kind, name)
);

CREATE TABLE changes (
    server BIGINT NOT NULL,
    number BIGINT NOT NULL,
    author BIGINT NOT NULL,
    made_at BIGINT NOT NULL,
    -- 'made', 'undone', or 'undo' for the change that took another back.
    state TEXT NOT NULL,
    -- JSON: the entries that went, and those that came.
    patch TEXT NOT NULL,
    PRIMARY KEY (server, number)
);

CREATE TABLE characters (
    player BIGINT NOT NULL,
    server BIGINT NOT NULL,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    -- JSON: option names and values.
    defaults TEXT NOT NULL,
    active BIGINT NOT NULL,
    PRIMARY KEY (player, server, name_key)
);

CREATE TABLE rolls (
    id BIGINT PRIMARY KEY,
    server BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    player BIGINT NOT NULL,
    rolled_at BIGINT NOT NULL,
    secret BIGINT NOT NULL,
    summary TEXT NOT NULL,
    -- JSON: the dice that count towards the player's luck.
    faces TEXT NOT NULL,
    -- JSON: what the roll's buttons need.
    record TEXT NOT NULL
);
CREATE INDEX rolls_by_place ON rolls (server, channel, id);

-- The buttons that have acted, so that none acts twice.
CREATE TABLE presses (
    roll BIGINT NOT NULL REFERENCES rolls (id) ON DELETE CASCADE,
    button TEXT NOT NULL,
    PRIMARY KEY (roll, button)
);
