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
