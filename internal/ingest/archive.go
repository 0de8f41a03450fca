package ingest

import (
	"archive/zip"
	"context"
	"io/fs"
	"os"
	"slices"

	"rigor/stat"
)

const zipMagic = "PK\x03\x04"

// The limits of a zip archive or a workbook.
const (
	maxUnpacked = 1 << 30
	maxEntries  = 10_000
)

// readArchive reads a workbook, or any other zip archive as the folder that it holds.
func (im *importer) readArchive(ctx context.Context, in input, file *os.File) error {
	archive, err := zip.NewReader(file, in.size)
	if err != nil {
		return in.located(unreadable(err))
	}
	holds := func(name string) bool {
		return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == name })
	}
	switch err := checkArchive(archive); {
	case err != nil:
		return in.located(err)
	case holds("xl/workbook.xml"):
		return im.readWorkbook(ctx, in, archive)
	case holds("[Content_Types].xml"), holds("mimetype"):
		return in.located(invalid("this kind of document is not read: save the table as .xlsx or CSV"))
	case im.inArchive:
		return in.located(invalid("an archive inside an archive is not read: unpack it first"))
	}
	dir, err := os.MkdirTemp(im.w.Scratch(), "archive")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, archive); err != nil {
		return in.located(unreadable(err))
	}
	im.meter.Total -= in.size
	im.inArchive = true
	defer func() { im.inArchive = false }()
	return im.readPath(ctx, dir, in.name)
}

// checkArchive can trust the sizes, since the zip reader refuses an entry that is longer than it claims.
func checkArchive(archive *zip.Reader) error {
	if len(archive.File) > maxEntries {
		return stat.Errorf(stat.ErrTooLarge, "the archive has more than the limit of %d files", maxEntries)
	}
	var unpacked uint64
	for _, f := range archive.File {
		if unpacked += min(f.UncompressedSize64, maxUnpacked+1); unpacked > maxUnpacked {
			return stat.Errorf(stat.ErrTooLarge, "unpacked, the file is larger than the limit of %d GiB: import its tables as CSV files", maxUnpacked>>30)
		}
		if f.Mode().Type()&^fs.ModeDir != 0 {
			return invalid("%s is a link or a device, not a file", quoted(f.Name))
		}
	}
	return nil
}
