-- One fight a channel. It stays when it is over, so that undo can bring it back, until another starts.
CREATE TABLE fights (
    id BIGINT PRIMARY KEY,
    server BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    -- A random number, new at each change. A step is stored only if it was taken from this one.
    revision BIGINT NOT NULL,
    steps BIGINT NOT NULL,
    gm BIGINT NOT NULL,
    name TEXT NOT NULL,
    touched_at BIGINT NOT NULL,
    -- JSON: the combatants and how they stand, the order, and whose turn it is.
    state TEXT NOT NULL,
    UNIQUE (server, channel)
);

-- Apart from the state, so that a step does not write them again.
CREATE TABLE fight_sheets (
    fight BIGINT NOT NULL REFERENCES fights (id) ON DELETE CASCADE,
    -- That of the step which brought it.
    number BIGINT NOT NULL,
    -- Whose character it is, or 0.
    player BIGINT NOT NULL,
    -- JSON: its text, and all that the text names.
    sheet TEXT NOT NULL,
    PRIMARY KEY (fight, number)
);

CREATE TABLE fight_steps (
    fight BIGINT NOT NULL REFERENCES fights (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    summary TEXT NOT NULL,
    -- JSON: what the step changed, as it was before.
    undo TEXT NOT NULL,
    -- JSON: the rolls that it made, and those that they replaced.
    rolls TEXT NOT NULL,
    PRIMARY KEY (fight, number)
);

-- JSON: how it left its last fight. Empty when it is rested.
ALTER TABLE characters ADD COLUMN carried TEXT NOT NULL DEFAULT '';
