// Package dataset is the local source of statistics. A dataset is an immutable SQLite file in a
// folder of its own: the built-in snapshot, or one import. A Set reads several as one.
package dataset

import (
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/goccy/go-json"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"rigor/stat"
)

const (
	fileName = "data.sqlite"
	// formatVersion changes with the schema or with the packing of points.
	formatVersion = 2
)

// A table holds JSON documents by key.
type table string

const (
	infoTable       table = "info"
	variableTable   table = "variables"
	placeTable      table = "places"
	topicTable      table = "topics"
	unitTable       table = "units"
	provenanceTable table = "provenances"
	facetTable      table = "facets"
	wordTable       table = "words"
	// childTable lists DCIDs by childKey.
	childTable table = "children"
)

var tables = []table{infoTable, variableTable, placeTable, topicTable, unitTable, provenanceTable, facetTable, wordTable, childTable}

func childKey(parent, childType string) string { return parent + "\n" + childType }

// Info describes a dataset.
type Info struct {
	// ID differs between any two datasets whose contents may differ.
	ID        string      `json:"id"`
	Name      string      `json:"name"`
	Origin    stat.Origin `json:"origin"`
	CreatedAt time.Time   `json:"created_at"`

	// Variables and Places include those that are only observed.
	Variables    int `json:"variables"`
	Places       int `json:"places"`
	Topics       int `json:"topics"`
	Units        int `json:"units"`
	Provenances  int `json:"provenances"`
	Observations int `json:"observations"`
}

// A Dataset is an open, read-only dataset. It is safe for concurrent use.
type Dataset struct {
	dir  string
	info Info
	db   *sql.DB

	// Statements are prepared at their first use, which keeps Open quick.
	documents          map[table]func() (*sql.Stmt, error)
	seriesOf, anyPoint func() (*sql.Stmt, error)
}

// Open opens the dataset that a Writer committed to dir.
func Open(dir string) (*Dataset, error) {
	db, err := openFile(dir, "mode=ro&immutable=1")
	if err != nil {
		return nil, err
	}
	db.SetMaxIdleConns(2 * runtime.GOMAXPROCS(0))
	prepared := func(query string) func() (*sql.Stmt, error) {
		return sync.OnceValues(func() (*sql.Stmt, error) { return db.Prepare(query) })
	}
	d := &Dataset{
		dir: dir, db: db,
		documents: map[table]func() (*sql.Stmt, error){},
		seriesOf:  prepared("SELECT facet, points FROM series WHERE variable = ? AND place = ? ORDER BY facet"),
		anyPoint:  prepared("SELECT EXISTS (SELECT 1 FROM series WHERE variable = ?)"),
	}
	for _, t := range tables {
		d.documents[t] = prepared("SELECT doc FROM " + string(t) + " WHERE key = ?")
	}
	if err := d.readInfo(); err != nil {
		return nil, errors.Join(fmt.Errorf("open the dataset in %s: %w", dir, err), db.Close())
	}
	return d, nil
}

func openFile(dir, options string) (*sql.DB, error) {
	path, err := filepath.Abs(filepath.Join(dir, fileName))
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return sql.Open("sqlite", address.String())
}

func (d *Dataset) readInfo() error {
	var version int
	if err := d.db.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version != formatVersion {
		return fmt.Errorf("it has format %d and this rigor reads format %d: import its files again", version, formatVersion)
	}
	info, found, err := document[Info](d, infoTable, "")
	if err == nil && !found {
		return errors.New("it is incomplete")
	}
	d.info = info
	return err
}

// Info describes the dataset.
func (d *Dataset) Info() Info { return d.info }

// Dir is the dataset's folder. Search indexes may be kept in subfolders of it.
func (d *Dataset) Dir() string { return d.dir }

// Variables lists the dataset's own entries in order of DCID.
func (d *Dataset) Variables() iter.Seq2[stat.Variable, error] {
	return documents[stat.Variable](d, variableTable)
}

// Places lists the dataset's own entries in order of DCID.
func (d *Dataset) Places() iter.Seq2[stat.Place, error] { return documents[stat.Place](d, placeTable) }

// Topics lists the dataset's own entries in order of DCID.
func (d *Dataset) Topics() iter.Seq2[stat.Topic, error] { return documents[stat.Topic](d, topicTable) }

// CommonWords lists ordinary words that are also names of places, in lower case.
func (d *Dataset) CommonWords() iter.Seq2[string, error] { return documents[string](d, wordTable) }

// Close releases the file.
func (d *Dataset) Close() error { return d.db.Close() }

// failed names the dataset in an error, if there is one.
func (d *Dataset) failed(err error) error {
	if err == nil {
		return nil
	}
	if d.info.Origin == stat.OriginSnapshot && isDamage(err) {
		// Checking every page at each start would be slow, so damage may only show here.
		_ = os.Remove(filepath.Join(d.dir, fileName))
		return fmt.Errorf("the built-in data in %s is damaged, and will be unpacked again at the next start: %w", d.dir, err)
	}
	return fmt.Errorf("read the dataset in %s: %w", d.dir, err)
}

func isDamage(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return errors.Is(err, errDamagedSeries) || (ok && failure.Code()&0xff == sqlite3.SQLITE_CORRUPT)
}

func document[T any](d *Dataset, t table, key string) (doc T, found bool, err error) {
	stmt, err := d.documents[t]()
	if err != nil {
		return doc, false, d.failed(err)
	}
	var text []byte
	switch err := stmt.QueryRow(key).Scan(&text); {
	case errors.Is(err, sql.ErrNoRows):
		return doc, false, nil
	case err != nil:
		return doc, false, d.failed(err)
	}
	err = json.Unmarshal(text, &doc)
	return doc, err == nil, d.failed(err)
}

func documents[T any](d *Dataset, t table) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		if err := eachDocument(d, t, func(doc T) bool { return yield(doc, nil) }); err != nil {
			var none T
			yield(none, d.failed(err))
		}
	}
}

func eachDocument[T any](d *Dataset, t table, more func(T) bool) error {
	rows, err := d.db.Query("SELECT doc FROM " + string(t) + " ORDER BY key")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var text sql.RawBytes
		var doc T
		if err := rows.Scan(&text); err != nil {
			return err
		}
		if err := json.Unmarshal(text, &doc); err != nil {
			return err
		}
		if !more(doc) {
			return nil
		}
	}
	return rows.Err()
}

// A storedSeries is a row of the series table.
type storedSeries struct {
	facet  string
	points []stat.Point
}

func (d *Dataset) series(key stat.Key) ([]storedSeries, error) {
	stmt, err := d.seriesOf()
	if err != nil {
		return nil, err
	}
	rows, err := stmt.Query(key.Variable, key.Place)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []storedSeries
	for rows.Next() {
		var s storedSeries
		var packed string
		if err := rows.Scan(&s.facet, &packed); err != nil {
			return nil, err
		}
		if s.points, err = unpack(packed); err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, rows.Err()
}

func (d *Dataset) observes(variable string) (found bool, err error) {
	stmt, err := d.anyPoint()
	if err == nil {
		err = stmt.QueryRow(variable).Scan(&found)
	}
	return found, d.failed(err)
}
