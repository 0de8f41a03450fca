package rig

import (
	"time"

	"rigor/datacommons"
	"rigor/internal/live"
)

// ServiceConfig chooses a Data Commons service. With neither URL nor key, only local data is used.
type ServiceConfig struct {
	datacommons.Options
	// MaxAge is how long a reply is reused. Zero means a day.
	MaxAge time.Duration
}

// A service is the configured Data Commons.
type service struct {
	client *datacommons.Client
	*live.Service
}

// openService returns nil where none is configured.
func openService(config Config) (*service, error) {
	c := config.Service
	if c.URL == "" && c.Key == "" {
		return nil, nil
	}
	client, err := datacommons.New(c.Options)
	if err != nil {
		return nil, err
	}
	// What was looked up tells what drafts were about, so it is kept with them and not with downloads.
	return &service{client, live.New(client, live.Options{CacheDir: config.DataDir, MaxAge: c.MaxAge})}, nil
}

func (s *service) close() error {
	if s == nil {
		return nil
	}
	return s.Close()
}
