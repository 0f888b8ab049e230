package query

import (
	"context"
	"slices"

	"codetree/internal/code/facts"
	"codetree/internal/session/usage"
)

const getSymbolTool = "get_symbol"

// GetSymbolRequest is pitlane-mcp's way to ask for a symbol.
type GetSymbolRequest struct {
	Symbol string
	// SignatureOnly defaults to true for a struct, class, interface or trait.
	SignatureOnly  *bool
	IncludeContext bool
}

// GetSymbolResult says whether Source is only the signature.
type GetSymbolResult struct {
	*SymbolResult
	SignatureOnly bool `json:"signature_only"`
}

// GetSymbol reads a symbol, and counts the call for SymbolUsage.
func (e *Engine) GetSymbol(ctx context.Context, req GetSymbolRequest) (*GetSymbolResult, error) {
	// Unlike other reads it has no note for missing references, so it waits for the index.
	if _, err := e.snapshot(ctx, ""); err != nil {
		return nil, err
	}
	full := SymbolRequest{Symbol: req.Symbol, Full: true}
	if req.IncludeContext {
		full.Context = ContextLines
	}
	symbol, err := e.ReadSymbol(ctx, full)
	if err != nil {
		return nil, err
	}
	hasMembers := []facts.Kind{facts.Struct, facts.Class, facts.Interface, facts.Trait}
	result := &GetSymbolResult{symbol, slices.Contains(hasMembers, facts.Kind(symbol.Kind))}
	if req.SignatureOnly != nil {
		result.SignatureOnly = *req.SignatureOnly
	}
	event := usage.Event{Tool: getSymbolTool, Hit: result.SignatureOnly}
	if result.SignatureOnly {
		// A caller that asked for the signature was spared nothing.
		if req.SignatureOnly == nil {
			event.Saved = max(0, len(symbol.Source)-len(symbol.Signature))
		}
		symbol.Source = symbol.Signature
	}
	event.Sent = len(symbol.Source)
	e.tally.add(event)
	return result, nil
}

// SymbolUsage sums a project's GetSymbol calls.
type SymbolUsage struct {
	Calls         int64 `json:"get_symbol_calls"`
	SignatureOnly int64 `json:"signature_only_applied"`
	// FullSourceBytes is what was asked for, and ReturnedBytes what was given.
	FullSourceBytes int64 `json:"full_source_bytes"`
	ReturnedBytes   int64 `json:"returned_bytes"`
	TokensSaved     int64 `json:"tokens_saved_approx"`
}

// SymbolUsage reads the project's counters.
func (e *Engine) SymbolUsage() (SymbolUsage, error) {
	stats, err := e.Stats()
	if err != nil {
		return SymbolUsage{}, err
	}
	for _, t := range stats.Project.Tools {
		if t.Name == getSymbolTool {
			return SymbolUsage{t.Calls, t.Hits, t.Sent + t.Saved, t.Sent, t.Saved / BytesPerToken}, nil
		}
	}
	return SymbolUsage{}, nil
}
