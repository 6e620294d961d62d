-- The fight that a character last joined, or 0. No other may write how it stands.
ALTER TABLE characters ADD COLUMN fight BIGINT NOT NULL DEFAULT 0;
-- 1 until it leaves that fight, or the fight ends.
ALTER TABLE characters ADD COLUMN is_fighting BIGINT NOT NULL DEFAULT 0;

-- Who took the step, or 0 if that is not known.
ALTER TABLE fight_steps ADD COLUMN author BIGINT NOT NULL DEFAULT 0;
CREATE INDEX fight_steps_by_author ON fight_steps (author);

-- The fight whose place this one took, or 0. That one is kept for undo, with minus its own id as its channel.
ALTER TABLE fights ADD COLUMN earlier BIGINT NOT NULL DEFAULT 0;

-- The steps of `store/upgrade` that have been taken.
CREATE TABLE upgrades (
    number BIGINT PRIMARY KEY
);
