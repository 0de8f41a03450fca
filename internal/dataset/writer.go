package dataset

import (
	"cmp"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"rigor/stat"
)

// A Writer builds a dataset, which nobody sees before Commit. Entries for one DCID merge.
// It is not safe for concurrent use.
type Writer struct {
	dir  string
	info Info
	db   *sql.DB
	tx   *sql.Tx

	variables                 entries[stat.Variable]
	places                    entries[stat.Place]
	topics                    entries[stat.Topic]
	units, provenances, words entries[string]
	buffer
}

// DraftSuffix ends the name of a folder that a Writer is filling, or was when its process died.
const DraftSuffix = ".draft"

// Create starts a dataset that Commit will publish as the new folder dir. The counts in info are
// ignored; an empty ID, Origin or CreatedAt becomes a random one, an import and now.
func Create(dir string, info Info) (*Writer, error) {
	w := &Writer{
		dir: filepath.Clean(dir),
		info: Info{
			ID: cmp.Or(info.ID, rand.Text()), Name: info.Name, Origin: cmp.Or(info.Origin, stat.OriginImport),
			CreatedAt: cmp.Or(info.CreatedAt, time.Now().Truncate(time.Second)).UTC(),
		},
		variables: entries[stat.Variable]{}, places: entries[stat.Place]{}, topics: entries[stat.Topic]{},
		units: entries[string]{}, provenances: entries[string]{}, words: entries[string]{},
		buffer: buffer{limit: bufferRows},
	}
	if err := w.begin(); err != nil {
		return nil, errors.Join(fmt.Errorf("create a dataset in %s: %w", dir, err), w.Abort())
	}
	return w, nil
}

func (w *Writer) draft() string { return w.dir + DraftSuffix }

// Scratch returns a folder for the caller's working files. It goes with the draft, even a killed process's.
func (w *Writer) Scratch() string { return filepath.Join(w.draft(), "scratch") }

func (w *Writer) begin() (err error) {
	if err := os.RemoveAll(w.draft()); err != nil {
		return err
	}
	if err := os.MkdirAll(w.Scratch(), 0o700); err != nil {
		return err
	}
	if w.spill.file, err = os.CreateTemp(w.Scratch(), "spill"); err != nil {
		return err
	}
	// A draft needs no journal, because a failed one is thrown away. The commit still reaches the
	// disk before the rename.
	if w.db, err = openFile(w.draft(), "_pragma=page_size(16384)&_pragma=journal_mode(off)&_pragma=synchronous(full)"); err != nil {
		return err
	}
	if w.tx, err = w.db.Begin(); err != nil {
		return err
	}
	schema := fmt.Sprintf(`PRAGMA user_version = %d;
		CREATE TABLE series (variable TEXT, place TEXT, facet INTEGER, points BLOB,
			PRIMARY KEY (variable, place, facet)) WITHOUT ROWID;`, formatVersion)
	for _, t := range tables {
		schema += "CREATE TABLE " + string(t) + " (key TEXT PRIMARY KEY, doc BLOB) WITHOUT ROWID;"
	}
	_, err = w.tx.Exec(schema)
	return err
}

// AddVariable adds a catalogue entry.
func (w *Writer) AddVariable(v stat.Variable) error { return w.variables.add(v.DCID, v) }

// AddPlace adds a gazetteer entry.
func (w *Writer) AddPlace(p stat.Place) error { return w.places.add(p.DCID, p) }

// AddTopic adds a topic or a peer group.
func (w *Writer) AddTopic(t stat.Topic) error { return w.topics.add(t.DCID, t) }

// AddUnit says how a reader would write a unit.
func (w *Writer) AddUnit(dcid, label string) error { return w.units.add(dcid, label) }

// AddProvenance gives a link to the facets whose source has this name.
func (w *Writer) AddProvenance(name, url string) error { return w.provenances.add(name, url) }

// AddCommonWord says that a word is seldom meant as the place of that name.
func (w *Writer) AddCommonWord(word string) error {
	word = strings.ToLower(word)
	return w.words.add(word, word)
}

// Commit publishes the dataset. After an error nothing of it is left.
func (w *Writer) Commit() (Info, error) {
	if err := w.publish(); err != nil {
		return Info{}, errors.Join(err, w.Abort())
	}
	return w.info, nil
}

// Abort throws the draft away. After Commit it does nothing, so it can be deferred.
func (w *Writer) Abort() error {
	// A draft's errors no longer matter.
	_ = w.spill.file.Close()
	if w.tx != nil {
		_ = w.tx.Rollback()
	}
	if w.db != nil {
		_ = w.db.Close()
	}
	return os.RemoveAll(w.draft())
}

func (w *Writer) publish() error {
	if err := w.writeSeries(); err != nil {
		return err
	}
	if err := w.writeCatalogue(); err != nil {
		return err
	}
	if err := errors.Join(w.tx.Commit(), w.db.Close()); err != nil {
		return err
	}
	if err := errors.Join(w.spill.file.Close(), os.RemoveAll(w.Scratch())); err != nil {
		return err
	}
	_ = os.Remove(w.dir) // An empty folder gives way; any other makes the rename fail.
	return os.Rename(w.draft(), w.dir)
}

func (w *Writer) writeCatalogue() error {
	// What is only observed gets an entry too, so that it can be searched for.
	for _, dcid := range w.variableIDs.values {
		w.variables[dcid] = append(w.variables[dcid], stat.Variable{DCID: dcid})
	}
	for _, dcid := range w.placeIDs.values {
		w.places[dcid] = append(w.places[dcid], stat.Place{DCID: dcid})
	}
	w.info.Variables, w.info.Places, w.info.Topics = len(w.variables), len(w.places), len(w.topics)
	w.info.Units, w.info.Provenances = len(w.units), len(w.provenances)
	facets := entries[stat.Facet]{}
	for id, facet := range w.facets.values {
		facet.Origin = w.info.Origin
		facets[strconv.Itoa(id)] = []stat.Facet{facet}
	}
	return errors.Join(
		writeTable(w.tx, variableTable, w.variables, folded(mergeVariables)),
		writeTable(w.tx, placeTable, w.places, folded(mergePlaces)),
		writeTable(w.tx, childTable, childLists(w.places), slices.Clip),
		writeTable(w.tx, topicTable, w.topics, folded(mergeTopics)),
		writeTable(w.tx, unitTable, w.units, folded(firstText)),
		writeTable(w.tx, provenanceTable, w.provenances, folded(firstText)),
		writeTable(w.tx, wordTable, w.words, folded(firstText)),
		writeTable(w.tx, facetTable, facets, only),
		writeTable(w.tx, infoTable, entries[Info]{"": {w.info}}, only),
	)
}

func only[T any](parts []T) T { return parts[0] }

// childLists files each place under its parents and types. One with no type is filed under the
// empty type, since another dataset may know it.
func childLists(places entries[stat.Place]) entries[string] {
	lists := entries[string]{}
	for _, dcid := range slices.Sorted(maps.Keys(places)) {
		place := folded(mergePlaces)(places[dcid])
		types := place.Types
		if len(types) == 0 {
			types = []string{""}
		}
		for _, parent := range place.Parents {
			for _, childType := range types {
				key := childKey(parent, childType)
				lists[key] = append(lists[key], dcid)
			}
		}
	}
	return lists
}

func writeTable[T, Doc any](tx *sql.Tx, t table, docs entries[T], join func([]T) Doc) error {
	insert, err := tx.Prepare("INSERT INTO " + string(t) + " VALUES (?, ?)")
	if err != nil {
		return err
	}
	defer insert.Close()
	for _, key := range slices.Sorted(maps.Keys(docs)) {
		text, err := json.Marshal(join(docs[key]))
		if err != nil {
			return err
		}
		if _, err := insert.Exec(key, text); err != nil {
			return err
		}
	}
	return nil
}
