// Package store keeps reports and the list of datasets, and lends its database to the job queue.
// Its queries stay within the SQL that
// SQLite and PostgreSQL share.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"

	"github.com/gofrs/flock"
	"github.com/google/uuid"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // The driver.
)

//go:embed migrations/*.sql
var migrations embed.FS

// A Store is safe for concurrent use, also by several processes.
type Store struct {
	reader *sql.DB
	// writer has one connection: writers then queue here, not in SQLite's sleeping busy handler.
	writer *sql.DB
}

// Open opens the SQLite database at path, creating or migrating it as needed.
func Open(ctx context.Context, path string) (*Store, error) {
	// A saved report survives a power cut, and a deleted draft is overwritten.
	source := "file:" + (&url.URL{Path: path}).EscapedPath() + "?_txlock=immediate&_pragma=busy_timeout(15000)" +
		"&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=secure_delete(on)"
	reader, readerErr := sql.Open("sqlite", source)
	writer, writerErr := sql.Open("sqlite", source)
	if err := errors.Join(readerErr, writerErr); err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	reader.SetMaxOpenConns(4)
	reader.SetMaxIdleConns(4)
	s := &Store{reader: reader, writer: writer}
	if err := s.migrate(ctx, path); err != nil {
		return nil, errors.Join(fmt.Errorf("open the database %s: %w", path, err), s.Close())
	}
	return s, nil
}

func (s *Store) migrate(ctx context.Context, path string) error {
	// goose has no lock of its own for SQLite.
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	// Reports hold unpublished drafts, and SQLite would make the file readable by all.
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			return err
		}
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.writer, files)
	if err != nil {
		return err
	}
	current, newest, err := provider.GetVersions(ctx)
	switch {
	case err != nil || current == newest:
		return err
	case current > newest:
		return errors.New("it was written by a newer rigor; upgrade to open it")
	}
	_, err = provider.Up(ctx)
	return err
}

// Writer is the one connection that writes, for the job queue, which has tables of its own.
func (s *Store) Writer() *sql.DB { return s.writer }

// Check reads the whole database, and reports any damage.
func (s *Store) Check(ctx context.Context) error {
	var found string
	if err := s.reader.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&found); err != nil || found == "ok" {
		return err
	}
	return fmt.Errorf("the database is damaged: %s", found)
}

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.reader.Close(), s.writer.Close()) }

// NewID returns an identifier that cannot be guessed and that sorts after all earlier ones.
func NewID() string { return uuid.Must(uuid.NewV7()).String() }

func queryAll[T any](ctx context.Context, db *sql.DB, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		var item T
		if err := scan(rows, &item); err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, rows.Err()
}
