package rig

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"rigor/datacommons"
	"rigor/stat"
)

const maxKeyBytes = 512

// A KeySource says where the Data Commons key comes from. It is empty where there is no key.
type KeySource string

// The environment's key wins over a saved one.
const (
	KeyFromEnvironment KeySource = "environment"
	KeySaved           KeySource = "saved"
)

// ServiceStatus describes the live service. It holds no secret.
type ServiceStatus struct {
	Live bool      `json:"live"`
	URL  string    `json:"url,omitempty"`
	Key  KeySource `json:"key,omitempty"`
	// SendsKey is false where the service is not trusted with the key.
	SendsKey bool `json:"sends_key"`
}

// Service says whether Data Commons is asked, and with which key.
func (e *Engine) Service() ServiceStatus { return e.connection.status() }

func (c *connection) status() ServiceStatus {
	s := c.current.Load()
	if s == nil {
		return ServiceStatus{}
	}
	status := ServiceStatus{Live: true, URL: s.client.URL(), SendsKey: s.client.SendsKey()}
	switch {
	case c.config.Key != "":
		status.Key = KeyFromEnvironment
	case s.options.Key != "":
		status.Key = KeySaved
	}
	return status
}

// SaveKey has the service check a key, keeps it for later commands, and uses it from now on.
func (e *Engine) SaveKey(ctx context.Context, key string) error {
	c := e.connection
	key = strings.TrimSpace(key)
	if err := c.checkKey(ctx, key); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	// A temporary file is its owner's alone, and the rename leaves no half-written key.
	draft, err := os.CreateTemp(c.dataDir, "key-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(key + "\n")
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), c.keyFile()); err != nil {
		return err
	}
	return c.use(key)
}

func (c *connection) checkKey(ctx context.Context, key string) error {
	switch {
	case c.config.Key != "":
		return stat.Errorf(stat.ErrInvalid, "DC_API_KEY is set, and would win over a saved key; unset it first")
	case key == "" || len(key) > maxKeyBytes:
		return stat.Errorf(stat.ErrInvalid, "that is not a key: copy it from %s", datacommons.KeysURL)
	}
	options := c.config.Options
	options.Key = key
	client, err := datacommons.New(options)
	if err != nil {
		return err
	}
	if !client.SendsKey() {
		return stat.Errorf(stat.ErrInvalid, "Data Commons at %s is not sent a key; if it needs one, name its host with --dc-key-host", client.URL())
	}
	err = client.Check(ctx)
	if datacommons.Denied(err) {
		return stat.Errorf(stat.ErrInvalid, "Data Commons at %s did not accept that key: check it at %s", client.URL(), datacommons.KeysURL)
	}
	return err
}

// RemoveKey forgets the saved key, if there is one.
func (e *Engine) RemoveKey() error {
	c := e.connection
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := os.Remove(c.keyFile()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if c.status().Key != KeySaved {
		return nil
	}
	return c.use("")
}

func (c *connection) keyFile() string { return filepath.Join(c.dataDir, "datacommons.key") }

func (c *connection) savedKey() (string, error) {
	text, err := os.ReadFile(c.keyFile())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("read the saved key: %w", err)
	}
	return strings.TrimSpace(string(text)), nil
}
