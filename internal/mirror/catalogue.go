package mirror

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"

	"rigor/internal/dataset"
	"rigor/internal/ingest"
	"rigor/stat"
)

// The revisions are pinned, because these files are no interface and may move or change their columns.
const (
	website = "/website/9b48f34d3f35694447de8ede800770f9bb72b45b/"
	mixer   = "/mixer/6ea683c3fc1ad431b41496db6fdeeaba4130645c/internal/store/files/"
)

// published are read in this order, since an entry keeps the first name that it is given.
var published = slices.Concat(wordFiles, placeFiles)

var wordFiles = []string{
	website + "tools/nl/embeddings/input/base/sheets_svs.csv",
	website + "server/config/nl_page/nl_vars_percapita_ranking.csv",
	website + "server/config/nl_page/topic_cache.json",
	website + "tools/nl/embeddings/input/base/main_topics.csv",
	mixer + "BogusPlaceNames.csv",
}

// placeFiles leave out the list of countries' codes, in which "IN", "IS" and "TO" are places.
var placeFiles = []string{
	mixer + "WorldGeosForPlaceRecognition.csv",
	mixer + "WorldGeosForPlaceRecognitionAlternateNames.csv",
	mixer + "WorldGeosForPlaceRecognitionAdjectivalNames.csv",
}

// A catalogue is the URL under which Data Commons' repositories are served.
type catalogue string

func (base catalogue) fill(ctx context.Context, j *job) error {
	paths := map[string]string{}
	err := each(ctx, j, "Downloading "+j.Name, published, func(ctx context.Context, file string) (string, error) {
		url := string(base) + file
		return j.stagedFile(ctx, url, path.Base(file), func() ([]byte, error) { return j.get(ctx, url) })
	}, func(file, staged string) error {
		paths[file] = staged
		return nil
	})
	if err != nil {
		return err
	}
	read := func(files []string, w *dataset.Writer) (err error) {
		for i := 0; i < len(files) && err == nil; i++ {
			err = ingest.Read(ctx, paths[files[i]], w, ingest.Options{Progress: j.opts.Progress})
		}
		if errors.Is(err, stat.ErrInvalid) {
			_ = j.Clear() // The next sync fetches the files again.
		}
		return err
	}
	if err := read(wordFiles, j.w); err != nil {
		return err
	}
	// A place is spread over several files, and can only be judged whole.
	dir := filepath.Join(j.w.Scratch(), "gazetteer")
	whole, err := dataset.Create(dir, dataset.Info{})
	if err != nil {
		return err
	}
	if err := read(placeFiles, whole); err != nil {
		return errors.Join(err, whole.Abort())
	}
	if _, err := whole.Commit(); err != nil {
		return err
	}
	return j.addGazetteer(dir)
}

func (j *job) addGazetteer(dir string) error {
	atlas, err := readAtlas(j.builtIn)
	if err != nil {
		return err
	}
	gazetteer, err := dataset.Open(dir)
	if err != nil {
		return err
	}
	defer gazetteer.Close()
	for place, err := range gazetteer.Places() {
		if err == nil {
			err = atlas.add(j.w, place)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
