-- The house rules that a channel has had explained, each the first time that it changed a result there.
CREATE TABLE house_rules_told (
    server BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    -- As in fury=extra-die.
    rule TEXT NOT NULL,
    PRIMARY KEY (server, channel, rule)
);
