// Package embedding turns texts into vectors through Ollama's /api/embed or an OpenAI-compatible /v1/embeddings.
package embedding

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	defaultBatchSize = 32
	// OpenAI's protocol allows no more inputs in a request.
	maxBatchSize = 2048
	// defaultTimeout leaves a local server time to load its model.
	defaultTimeout = 120 * time.Second
	maxReplyBytes  = 256 << 20
	// shortestRetry is the text length below which a refusal cannot be about length.
	shortestRetry = 128
	busyRetries   = 3
)

// Client calls one endpoint with one model.
type Client struct {
	Model     string
	BatchSize int

	endpoint *url.URL
	http     *http.Client
}

// FromEnvironment gives nil if embeddings are not set up.
func FromEnvironment() (*Client, error) {
	setting := func(name string) string {
		return strings.TrimSpace(cmp.Or(os.Getenv("CODETREE_EMBED_"+name), os.Getenv("PITLANE_EMBED_"+name)))
	}
	address, model := setting("URL"), setting("MODEL")
	if address == "" && model == "" {
		return nil, nil
	}
	endpoint, err := url.Parse(address)
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" || model == "" {
		return nil, errors.New("set CODETREE_EMBED_URL to an http or https address " +
			"and CODETREE_EMBED_MODEL to a model's name")
	}
	endpoint.Path = completePath(strings.TrimRight(endpoint.Path, "/"))

	batchSize, err := strconv.Atoi(cmp.Or(setting("BATCH_SIZE"), strconv.Itoa(defaultBatchSize)))
	if err != nil || batchSize < 1 || batchSize > maxBatchSize {
		return nil, fmt.Errorf("set CODETREE_EMBED_BATCH_SIZE to a number from 1 to %d", maxBatchSize)
	}
	timeout, err := parseTimeout(cmp.Or(setting("TIMEOUT"), defaultTimeout.String()))
	if err != nil || timeout <= 0 {
		return nil, errors.New("set CODETREE_EMBED_TIMEOUT to a number of seconds")
	}
	return &Client{Model: model, BatchSize: batchSize, endpoint: endpoint, http: &http.Client{
		Timeout: timeout,
		// Code goes to the address that the user gave, and nowhere else.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// parseTimeout takes a number without a unit for seconds.
func parseTimeout(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	return time.ParseDuration(text)
}

// completePath accepts a server's base address. Ollama's older /api/embeddings takes no batches.
func completePath(path string) string {
	switch {
	case path == "":
		return "/api/embed"
	case strings.HasSuffix(path, "/api/embeddings"):
		return strings.TrimSuffix(path, "dings")
	case strings.HasSuffix(path, "/api"):
		return path + "/embed"
	case strings.HasSuffix(path, "/v1"):
		return path + "/embeddings"
	}
	return path
}

// refusal is an answer other than 200.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return fmt.Sprintf("it answered %d: %s", r.status, r.message) }

// Embed gives a vector for each text, in order.
func (c *Client) Embed(ctx context.Context, texts []string) ([]Vector, error) {
	vectors, err := c.embedFitting(ctx, texts)
	var failure *url.Error
	if errors.As(err, &failure) {
		err = failure.Err
		if failure.Timeout() {
			err = errors.New("it did not answer in time")
		}
	}
	if err != nil {
		// The address is shown without any password or key in it.
		return nil, fmt.Errorf("the embedding endpoint %s%s failed: %w", c.endpoint.Host, c.endpoint.Path, err)
	}
	return vectors, nil
}

// embedFitting halves a batch, and then a text, that the server may have refused for its size.
// Ollama truncates by itself; llama.cpp answers 400 or 500.
func (c *Client) embedFitting(ctx context.Context, texts []string) ([]Vector, error) {
	vectors, err := c.postPatiently(ctx, texts)
	switch statusOf(err) {
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusInternalServerError:
	default:
		return vectors, err
	}
	if half := len(texts) / 2; half > 0 {
		first, err := c.embedFitting(ctx, texts[:half])
		if err != nil {
			return nil, err
		}
		second, err := c.embedFitting(ctx, texts[half:])
		return append(first, second...), err
	}
	if text := texts[0]; len(text) >= shortestRetry {
		return c.embedFitting(ctx, []string{strings.ToValidUTF8(text[:len(text)/2], "")})
	}
	return nil, err
}

// postPatiently waits out a server that is busy or still loading its model.
func (c *Client) postPatiently(ctx context.Context, texts []string) ([]Vector, error) {
	for retry := 0; ; retry++ {
		vectors, err := c.post(ctx, texts)
		isBusy := statusOf(err) == http.StatusTooManyRequests || statusOf(err) == http.StatusServiceUnavailable
		if !isBusy || retry == busyRetries {
			return vectors, err
		}
		select {
		case <-ctx.Done():
			return nil, err
		case <-time.After(250 * time.Millisecond << retry):
		}
	}
}

func statusOf(err error) int {
	var refused *refusal
	if errors.As(err, &refused) {
		return refused.status
	}
	return 0
}

// post sends the request that both protocols share.
func (c *Client) post(ctx context.Context, texts []string) ([]Vector, error) {
	body, err := json.Marshal(map[string]any{"model": c.Model, "input": texts})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, &refusal{response.StatusCode, cmp.Or(errorMessage(reply), http.StatusText(response.StatusCode))}
	}
	return decodeReply(reply, len(texts))
}
