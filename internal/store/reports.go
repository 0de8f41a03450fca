package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"rigor/stat"
)

// Save stores a new report. It is on disk when Save returns.
func (s *Store) Save(ctx context.Context, r stat.Report) error {
	body, err := json.Marshal(r)
	if err != nil {
		return err
	}
	tally := r.Tally()
	_, err = s.writer.ExecContext(ctx, `
		INSERT INTO reports (id, owner, title, asked, checked_at, verified, contradicted, unverified, version, body, tape)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 1, $9, $10)`,
		r.ID, r.Owner, title(r), r.Question != "", r.CheckedAt.Unix(),
		tally.Verified, tally.Contradicted, tally.Unverified, string(body), r.Tape)
	if err != nil {
		return fmt.Errorf("save the report: %w", err)
	}
	return nil
}

// Report returns one of the caller's reports.
func (s *Store) Report(ctx context.Context, id string) (stat.Report, error) {
	r, _, err := s.load(ctx, id)
	return r, err
}

// Update stores what change makes of one of the caller's reports. If someone else changes the
// report meanwhile, change runs again on their version.
func (s *Store) Update(ctx context.Context, id string, change func(*stat.Report) error) (stat.Report, error) {
	for {
		r, version, err := s.load(ctx, id)
		if err != nil {
			return r, err
		}
		if err := change(&r); err != nil {
			return r, err
		}
		body, err := json.Marshal(r)
		if err != nil {
			return r, err
		}
		tally := r.Tally()
		done, err := s.changeRow(ctx, `
			UPDATE reports SET body = $1, verified = $2, contradicted = $3, unverified = $4, tape = $5, version = version + 1
			WHERE id = $6 AND version = $7`,
			string(body), tally.Verified, tally.Contradicted, tally.Unverified, r.Tape, id, version)
		if done || err != nil {
			return r, err
		}
	}
}

// Delete removes one of the caller's reports.
func (s *Store) Delete(ctx context.Context, id string) error {
	done, err := s.changeRow(ctx, `DELETE FROM reports WHERE id = $1 AND owner = $2`, id, stat.CallerOf(ctx).ID)
	if err == nil && !done {
		return noReport(id)
	}
	return err
}

// History lists the caller's reports, newest first, from the one after the ID before, if given.
func (s *Store) History(ctx context.Context, before string, limit int) ([]stat.Summary, error) {
	const afterEveryID = "z"
	scan := func(rows *sql.Rows, line *stat.Summary) error {
		var seconds int64
		err := rows.Scan(&line.ID, &line.Title, &line.Asked, &seconds, &line.Verified, &line.Contradicted, &line.Unverified)
		line.CheckedAt = time.Unix(seconds, 0).UTC()
		return err
	}
	return queryAll(ctx, s.reader, scan, `
		SELECT id, title, asked, checked_at, verified, contradicted, unverified FROM reports
		WHERE owner = $1 AND id < $2 ORDER BY id DESC LIMIT $3`,
		stat.CallerOf(ctx).ID, cmp.Or(before, afterEveryID), limit)
}

func (s *Store) load(ctx context.Context, id string) (r stat.Report, version int, err error) {
	var body []byte
	err = s.reader.QueryRowContext(ctx, `SELECT body, tape, version FROM reports WHERE id = $1 AND owner = $2`,
		id, stat.CallerOf(ctx).ID).Scan(&body, &r.Tape, &version)
	if errors.Is(err, sql.ErrNoRows) {
		return r, 0, noReport(id)
	}
	if err == nil {
		err = json.Unmarshal(body, &r)
	}
	return r, version, err
}

func (s *Store) changeRow(ctx context.Context, query string, args ...any) (bool, error) {
	result, err := s.writer.ExecContext(ctx, query, args...)
	if err != nil {
		return false, err
	}
	changed, err := result.RowsAffected()
	return changed > 0, err
}

func noReport(id string) error {
	return stat.Errorf(stat.ErrNotFound, "there is no report %q; it may have been deleted", id)
}

// title is the question, or the first words of the text.
func title(r stat.Report) string {
	const longest = 120
	line, _, _ := strings.Cut(strings.TrimLeft(cmp.Or(r.Question, r.Text), "# \t\r\n"), "\n")
	line = strings.TrimSpace(line)
	if len(line) <= longest {
		return line
	}
	line = line[:longest]
	if lastSpace := strings.LastIndexByte(line, ' '); lastSpace > 0 {
		line = line[:lastSpace]
	}
	return strings.ToValidUTF8(line, "") + "…"
}
