package gitindex

import (
	"bytes"
	"log/slog"
	"sync"

	"codetree/internal/project/config"
)

// settings parses the settings file again whenever its bytes change.
type settings struct {
	top     string
	options Options

	mu     sync.Mutex
	source []byte
	config *config.Config
}

func (s *settings) current() (*config.Config, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	source, err := config.Source(s.top)
	if err != nil {
		return nil, err
	}
	if s.config != nil && bytes.Equal(source, s.source) {
		return s.config, nil
	}
	parsed, err := config.Parse(s.top, source)
	if err == nil {
		parsed, err = parsed.WithLimits(s.options.Exclude, s.options.MaxFiles)
	}
	if err != nil {
		return nil, err
	}
	for _, warning := range parsed.Warnings {
		slog.Warn(warning)
	}
	s.source, s.config = source, parsed
	return parsed, nil
}
