-- +goose Up
ALTER TABLE reports ADD COLUMN tape BLOB; -- The series that the verdicts were worked out from, compressed.
