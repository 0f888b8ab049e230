package dashboard

import (
	"net/http"

	"codetree/gitindex"
	"codetree/query"
)

// How much of each list the page gets.
const (
	maxResults = 50
	maxSites   = 100
	maxSkipped = 500
)

func (s *server) stats(*http.Request) (any, error) { return s.project.Stats() }

func (s *server) status(r *http.Request) (any, error) {
	status, err := s.project.Status(r.Context(), "")
	if err != nil {
		return nil, err
	}
	sharing, err := s.project.Sharing(r.Context())
	if err != nil {
		return nil, err
	}
	if s.hasToken(r) {
		return struct {
			*query.StatusResult
			Sharing *query.SharingResult `json:"sharing"`
		}{status, sharing}, nil
	}
	for i := range sharing.Checkouts {
		sharing.Checkouts[i].Name = ""
	}
	// Figures are named one by one, so that a field added to the status stays private.
	return map[string]any{
		"files": status.Files, "symbols": status.Symbols, "skipped": status.Skipped, "unparsed": status.Unparsed,
		"store_bytes": status.StoreBytes, "languages": status.Languages, "sharing": sharing,
	}, nil
}

func (s *server) treemap(r *http.Request) (any, error) {
	listing, err := s.project.Files(r.Context(), query.FilesRequest{})
	if err != nil {
		return nil, err
	}
	return mapOf(listing.Files, r.FormValue("path")), nil
}

func (s *server) skipped(r *http.Request) (any, error) {
	listing, err := s.project.Files(r.Context(), query.FilesRequest{})
	if err != nil {
		return nil, err
	}
	skipped := listing.Skipped
	for _, f := range listing.Files {
		if f.Unparsed != "" {
			skipped = append(skipped, gitindex.Skipped{Path: f.Path, Reason: "searchable as text only: " + f.Unparsed})
		}
	}
	return map[string]any{"results": skipped[:min(len(skipped), maxSkipped)], "total": len(skipped)}, nil
}

func (s *server) search(r *http.Request) (any, error) {
	return s.project.Search(r.Context(), query.SearchRequest{
		Query: r.FormValue("query"), Page: query.Page{Limit: maxResults},
	})
}

func (s *server) file(r *http.Request) (any, error) {
	return s.project.Outline(r.Context(), query.OutlineRequest{Path: r.FormValue("path")})
}

func (s *server) symbol(r *http.Request) (any, error) {
	return s.project.ReadSymbol(r.Context(), query.SymbolRequest{Symbol: r.FormValue("id"), Full: true})
}

func (s *server) notes(r *http.Request) (any, error) {
	return s.project.Notes(r.Context(), query.NotesRequest{})
}

func (s *server) references(relation string) answer {
	return func(r *http.Request) (any, error) {
		request := query.ReferencesRequest{
			Symbol: r.FormValue("id"), Relation: relation, Snippets: true, Page: query.Page{Limit: maxSites},
		}
		return s.project.References(r.Context(), request)
	}
}
