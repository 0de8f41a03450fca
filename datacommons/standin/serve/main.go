// Serve runs the stand-in on a loopback port, with the data in the files and folders that it is given:
//
//	go run ./datacommons/standin/serve -latency 100ms -failing 0.33 PATH…
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"rigor/datacommons/standin"
	"rigor/internal/dataset"
	"rigor/internal/ingest"
	"rigor/internal/mirror"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	opts := standin.Options{Indicators: mirror.WorldBankDCIDs()}
	port := flag.Int("port", 8099, "the loopback port")
	failing := flag.Float64("failing", 0, "the share of requests that fail")
	flag.DurationVar(&opts.Latency, "latency", 0, "how long each reply takes")
	flag.StringVar(&opts.Key, "key", "", "a key to demand")
	flag.IntVar(&opts.PageSize, "page", 0, "edges or rows a page")
	flag.BoolVar(&opts.SelfHosted, "self-hosted", false, "behave as a self-hosted instance")
	flag.Func("recorded", "a `folder` of recorded replies, with an index.json", func(dir string) (err error) {
		opts.Recordings, err = standin.ReadRecordings(os.DirFS(dir))
		return err
	})
	flag.Func("files", "a `folder` that holds checkouts of Data Commons' website and mixer", func(dir string) error {
		opts.Files = os.DirFS(dir)
		return nil
	})
	flag.Parse()

	dir, err := os.MkdirTemp("", "standin")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	data, err := load(ctx, filepath.Join(dir, "data"), flag.Args())
	if err != nil {
		return err
	}
	defer data.Close()
	opts.Data = dataset.NewSet(data)
	server := standin.New(opts)
	server.Fail(standin.Randomly(1, *failing, standin.Quota, standin.Internal, standin.Gateway, standin.Cut, standin.Drop))
	return listen(ctx, *port, server)
}

func load(ctx context.Context, dir string, paths []string) (*dataset.Dataset, error) {
	w, err := dataset.Create(dir, dataset.Info{})
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if err := ingest.Read(ctx, path, w, ingest.Options{}); err != nil {
			return nil, errors.Join(err, w.Abort())
		}
	}
	if _, err := w.Commit(); err != nil {
		return nil, err
	}
	return dataset.Open(dir)
}

func listen(ctx context.Context, port int, handler http.Handler) error {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return err
	}
	url := "http://" + listener.Addr().String()
	fmt.Printf("Data Commons  %s\nWorld Bank    %s\nCensus        %s\nFiles         %s\n",
		url, url+standin.WorldBankPath, url+standin.CensusPath, url+standin.FilesPath)
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	if err := http.Serve(listener, handler); ctx.Err() == nil {
		return err
	}
	return nil
}
