package rig

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"rigor/datacommons"
	"rigor/internal/live"
)

// ServiceConfig chooses a Data Commons service. With neither URL nor key, only local data is used.
// A key that was saved in the data folder stands in for an empty one.
type ServiceConfig struct {
	datacommons.Options
	// MaxAge is how long a reply is reused. Zero means a day.
	MaxAge time.Duration
}

// A service is one Data Commons, with one key.
type service struct {
	client *datacommons.Client
	// options are the client's.
	options datacommons.Options
	*live.Service
}

// A connection holds the service in use, which changes when a key is saved or removed.
type connection struct {
	config  ServiceConfig
	dataDir string
	// current is nil where only local data is used.
	current atomic.Pointer[service]

	mu sync.Mutex
	// opened includes replaced services, since a check under way may still be using one.
	opened []*service
}

func connect(config Config) (*connection, error) {
	c := &connection{config: config.Service, dataDir: config.DataDir}
	if c.config.Key != "" {
		return c, c.use(c.config.Key)
	}
	saved, err := c.savedKey()
	if err != nil {
		return nil, err
	}
	if err = c.use(saved); err != nil && saved != "" {
		err = fmt.Errorf("%w (the key is the one in %s)", err, c.keyFile())
	}
	return c, err
}

func (c *connection) use(key string) error {
	if c.config.URL == "" && key == "" {
		c.current.Store(nil)
		return nil
	}
	options := c.config.Options
	options.Key = key
	client, err := datacommons.New(options)
	if err != nil {
		return err
	}
	// What was looked up tells what drafts were about, so it is kept with them and not with downloads.
	s := &service{client, options, live.New(client, live.Options{CacheDir: c.dataDir, MaxAge: c.config.MaxAge})}
	c.opened = append(c.opened, s)
	c.current.Store(s)
	return nil
}

func (c *connection) close() (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.opened {
		err = errors.Join(err, s.Close())
	}
	return err
}
