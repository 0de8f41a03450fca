// Package assets embeds the pages' styles, scripts and fonts. bundle/build.js makes static/lib.
package assets

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"sync"
)

//go:embed static
var files embed.FS

// version changes with any file, so that browsers may keep each one for good.
var version = sync.OnceValue(func() string {
	sum := sha256.New()
	// Reading embedded files cannot fail.
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		data, _ := files.ReadFile(name)
		sum.Write(data)
		return nil
	})
	return fmt.Sprintf("%x", sum.Sum(nil)[:6])
})

// URL returns the address of a file under static.
func URL(name string) string { return path.Join("/assets", version(), name) }

// Serve writes the file that URL named, and reports whether there is one.
// A page that was opened before an upgrade gets today's file, which is then not kept.
func Serve(w http.ResponseWriter, r *http.Request, ofVersion, name string) bool {
	name = path.Join("static", name)
	if info, err := fs.Stat(files, name); err != nil || info.IsDir() {
		return false
	}
	if ofVersion == version() {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	http.ServeFileFS(w, r, files, name)
	return true
}
