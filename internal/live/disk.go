package live

import (
	"database/sql"
	"errors"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// cacheFile changes its name with the shape of what it holds.
const cacheFile = "live-1.sqlite"

// A disk keeps replies in an SQLite file that processes share. It only saves time, so a fault in
// it is logged and is then a miss.
type disk struct {
	path     string
	maxAge   time.Duration
	maxBytes int64

	mu sync.Mutex
	db *sql.DB
}

// A record is one reply as it is stored.
type record struct {
	fetched time.Time
	doc     []byte
}

// read returns those of the keys' records that are young enough.
func (d *disk) read(keys []string) map[string]record {
	records := map[string]record{}
	d.use(func(tx *sql.Tx) error {
		query, err := tx.Prepare("SELECT fetched, doc FROM replies WHERE key = ?")
		if err != nil {
			return err
		}
		defer query.Close()
		for _, key := range keys {
			var fetched int64
			var doc []byte
			switch err := query.QueryRow(key).Scan(&fetched, &doc); {
			case errors.Is(err, sql.ErrNoRows):
			case err != nil:
				return err
			case d.young(time.UnixMilli(fetched)):
				records[key] = record{time.UnixMilli(fetched), doc}
			}
		}
		return nil
	})
	return records
}

// young distrusts a time in the future, which a wrong clock left and would otherwise last for ever.
func (d *disk) young(fetched time.Time) bool {
	age := time.Since(fetched)
	return age >= 0 && age < d.maxAge
}

func (d *disk) write(records map[string]record) {
	d.use(func(tx *sql.Tx) error {
		insert, err := tx.Prepare("INSERT OR REPLACE INTO replies VALUES (?, ?, ?)")
		if err != nil {
			return err
		}
		defer insert.Close()
		for key, r := range records {
			if _, err := insert.Exec(key, r.fetched.UnixMilli(), r.doc); err != nil {
				return err
			}
		}
		return d.prune(tx)
	})
}

// prune deletes the oldest quarter of the records until the rest fit. Row numbers follow age,
// because a replaced row gets a new one.
func (d *disk) prune(tx *sql.Tx) error {
	for {
		var bytes int64
		err := tx.QueryRow("SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size").Scan(&bytes)
		if err != nil || bytes <= d.maxBytes {
			return err
		}
		result, err := tx.Exec("DELETE FROM replies WHERE rowid IN (SELECT rowid FROM replies ORDER BY rowid LIMIT (SELECT count(*) / 4 + 1 FROM replies))")
		if err != nil {
			return err
		}
		if deleted, err := result.RowsAffected(); deleted == 0 {
			return err
		}
	}
}

// use runs work in a transaction. A damaged file is thrown away, and the next use starts another.
func (d *disk) use(work func(*sql.Tx) error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	err := d.transact(work)
	if err == nil {
		return
	}
	slog.Warn("the cache of Data Commons' replies cannot be used", "file", d.path, "error", err)
	_ = d.release()
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		if code := failure.Code() & 0xff; code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB {
			_ = os.Remove(d.path)
		}
	}
}

func (d *disk) transact(work func(*sql.Tx) error) error {
	if d.db == nil {
		if err := d.open(); err != nil {
			return err
		}
	}
	tx, err := d.db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}

func (d *disk) open() (err error) {
	if err := os.MkdirAll(filepath.Dir(d.path), 0o700); err != nil {
		return err
	}
	// The file shows what was looked up, so others may not read it.
	if file, err := os.OpenFile(d.path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close()
	}
	const options = "?_txlock=immediate&_pragma=busy_timeout(2000)&_pragma=synchronous(off)"
	if d.db, err = sql.Open("sqlite", "file:"+(&url.URL{Path: d.path}).EscapedPath()+options); err != nil {
		return err
	}
	_, err = d.db.Exec("CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, fetched INTEGER, doc BLOB)")
	return err
}

func (d *disk) release() (err error) {
	if d.db != nil {
		err, d.db = d.db.Close(), nil
	}
	return err
}

func (d *disk) close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.release()
}
