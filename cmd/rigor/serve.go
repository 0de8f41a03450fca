package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"rigor/internal/jobs"
	"rigor/rig"
	"rigor/web"
)

type serveCommand struct {
	Addr string `default:"127.0.0.1:8080" help:"The address to listen on."`

	Sources syncSources `embed:""`
}

func (c serveCommand) Run(ctx context.Context, s *session) error {
	listener, err := net.Listen("tcp", c.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()
	if err := s.engine.Load(ctx); err != nil {
		return err
	}
	logger := slog.New(slog.NewTextHandler(s.stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		logger.Warn("there is no sign-in: anyone who can reach this address can read and delete every report, and change the data", "addr", c.Addr)
	}
	queue, err := jobs.Open(ctx, s.engine, jobs.Options{Sources: rig.SyncSources(c.Sources), Logger: logger})
	if err != nil {
		return err
	}
	handler, err := web.New(s.engine, web.Options{Addr: listener.Addr().String(), Version: version(), Jobs: queue, Logger: logger})
	if err != nil {
		return err
	}
	s.printf("rigor is ready at http://%s\n", listener.Addr())
	if err := s.flush(); err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
	go func() {
		if err := s.engine.Prepare(ctx); err != nil && ctx.Err() == nil {
			logger.Warn("only plainly named measures can be checked until the encoder is fetched", "cause", err)
		}
	}()
	group.Go(func() error { return queue.Work(ctx) })
	group.Go(func() error {
		return serve(ctx, &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}, listener)
	})
	return group.Wait()
}

// serve runs until ctx ends, then gives the requests under way a little time to finish.
func serve(ctx context.Context, server *http.Server, listener net.Listener) error {
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
