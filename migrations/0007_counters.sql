-- The counters of one channel.
CREATE TABLE counters (
    server BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    -- A random number, new at each change, by which every process checks its cache.
    revision BIGINT NOT NULL,
    touched_at BIGINT NOT NULL,
    -- JSON: each one's name, number, top, marks and maker.
    state TEXT NOT NULL,
    PRIMARY KEY (server, channel)
);

-- JSON: the counters that the step changed, before and after. Empty if it changed none.
ALTER TABLE fight_steps ADD COLUMN counters TEXT NOT NULL DEFAULT '';
-- So that forgetting one user does not read every step.
CREATE INDEX fight_steps_with_counters ON fight_steps (fight) WHERE counters <> '';

-- A fight that expires now frees its characters. These are the ones whose fights expired before.
UPDATE characters SET is_fighting = 0 WHERE is_fighting = 1 AND fight NOT IN (SELECT id FROM fights);
