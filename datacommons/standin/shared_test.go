//go:build shared

package standin_test

import (
	"cmp"
	"os"
	"os/exec"
	"testing"

	"rigor/datacommons/standin"
	"rigor/internal/dataset/datasettest"
)

// This needs `pip install datacommons-client` in the Python that PYTHON names, or in python3.
func TestDataCommonsOwnClientAcceptsTheStandIn(t *testing.T) {
	server := standin.Start(t, standin.Options{Data: datasettest.Set(t, standin.Sample(8)), Key: "key", PageSize: 3})
	python := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("PYTHON"), "python3"), "testdata/official_client.py", server.URL+"/v2", "key")
	python.Env = append(os.Environ(), "no_proxy=127.0.0.1")
	if output, err := python.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
