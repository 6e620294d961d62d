-- The interactions that some process has taken on, so that one delivered twice is applied once.
-- Only Discord's id for it and the time, in seconds since 1970. Deleted once it can no longer be answered.
CREATE TABLE interactions (
    id BIGINT PRIMARY KEY,
    claimed_at BIGINT NOT NULL
);
