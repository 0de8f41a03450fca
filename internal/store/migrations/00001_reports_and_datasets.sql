-- +goose Up
CREATE TABLE reports (
    id           TEXT PRIMARY KEY, -- A version 7 UUID, so ids sort by time.
    owner        TEXT NOT NULL,
    title        TEXT NOT NULL,
    asked        BOOLEAN NOT NULL,
    checked_at   BIGINT NOT NULL, -- Unix seconds.
    verified     INTEGER NOT NULL,
    contradicted INTEGER NOT NULL,
    unverified   INTEGER NOT NULL,
    version      INTEGER NOT NULL, -- Raised by each change, so that none overwrites another.
    body         TEXT NOT NULL -- The report as JSON.
);
CREATE INDEX reports_by_owner ON reports (owner, id);

CREATE TABLE datasets (
    id     TEXT PRIMARY KEY, -- A version 7 UUID, and the name of the dataset's folder.
    source TEXT NOT NULL UNIQUE -- What it was made from. A new version replaces the old one.
);
