package query

import (
	"context"
	"errors"

	"codetree/gitindex"
)

// ErrOvertaken reports that a file changed during a query, and the store lacks the version that the
// query had seen.
// The Engine asks again by itself, so this is seen only if that happens several times running.
var ErrOvertaken = gitindex.ErrOvertaken

// retrying answers a request again if a file changed under it. That matters only where the store has just lost
// the old bytes, to gc, damage or a full disk. Only what changes nothing may be tried again.
func retrying[Request, Result any](
	ctx context.Context, req Request, answer func(context.Context, Request) (Result, error),
) (Result, error) {
	const attempts = 3
	result, err := answer(ctx, req)
	for attempt := 1; attempt < attempts && errors.Is(err, ErrOvertaken); attempt++ {
		result, err = answer(ctx, req)
	}
	return result, err
}
