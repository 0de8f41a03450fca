package store

import (
	"context"
	"database/sql"
)

// A Listing puts a dataset in use.
type Listing struct {
	ID string
	// Source is what the dataset was made from, such as a file's path.
	Source string
}

// Datasets lists the datasets in use, oldest first.
func (s *Store) Datasets(ctx context.Context) ([]Listing, error) {
	scan := func(rows *sql.Rows, l *Listing) error { return rows.Scan(&l.ID, &l.Source) }
	return queryAll(ctx, s.reader, scan, `SELECT id, source FROM datasets ORDER BY id`)
}

// List puts all of the datasets in use, or none. Each replaces an earlier one of its source.
func (s *Store) List(ctx context.Context, listings []Listing) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	for _, l := range listings {
		_, err := tx.ExecContext(ctx, `
			INSERT INTO datasets (id, source) VALUES ($1, $2)
			ON CONFLICT (source) DO UPDATE SET id = excluded.id`, l.ID, l.Source)
		if err != nil {
			return err
		}
	}
	return tx.Commit()
}

// Unlist takes a dataset out of use, and reports whether it was in use.
func (s *Store) Unlist(ctx context.Context, id string) (bool, error) {
	return s.changeRow(ctx, `DELETE FROM datasets WHERE id = $1`, id)
}
