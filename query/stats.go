package query

import (
	"codetree/internal/session/state"
	"codetree/internal/session/usage"
)

// StatsResult has the usage counters, which never leave the machine.
type StatsResult struct {
	Project state.Report `json:"project"`
	// Total is for all of this user's projects.
	Total state.Report `json:"total"`
	// Baseline says what counts as saved. The two numbers are what the estimates assume.
	Baseline                string   `json:"baseline"`
	BytesPerToken           int      `json:"assumed_bytes_per_token"`
	DollarsPerMillionTokens float64  `json:"assumed_dollars_per_million_tokens"`
	Enabled                 bool     `json:"enabled"`
	Warnings                []string `json:"warnings,omitempty"`
}

// Stats includes every call that this Engine has counted.
func (e *Engine) Stats() (*StatsResult, error) {
	cfg, err := e.repo.Config()
	if err != nil {
		return nil, err
	}
	e.tally.write()
	result := &StatsResult{
		Baseline: state.Baseline, BytesPerToken: state.BytesPerToken,
		DollarsPerMillionTokens: state.DollarsPerMillionTokens,
		Enabled:                 cfg.TelemetryEnabled,
	}
	result.Project, err = e.state().Report()
	if err != nil {
		return nil, err
	}
	result.Warnings = e.state().Warnings()
	dir, err := usage.TotalDir()
	if err == nil {
		result.Total, err = state.Open(dir).Report()
		result.Warnings = append(result.Warnings, state.Open(dir).Warnings()...)
	}
	if err != nil {
		result.Warnings = append(result.Warnings, "no total for all projects: "+err.Error())
	}
	return result, nil
}
