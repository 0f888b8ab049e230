package query

import (
	"context"
	"errors"
	"fmt"
	"testing"
)

func TestAnOvertakenQuestionIsAskedAgainAFewTimes(t *testing.T) {
	for _, c := range []struct {
		fault              error
		failures, attempts int
		fails              bool
	}{
		{ErrOvertaken, 1, 2, false},
		{ErrOvertaken, 9, 3, true},
		{errors.New("another fault"), 1, 1, true},
	} {
		attempts := 0
		_, err := retrying(t.Context(), "a.go", func(_ context.Context, path string) (string, error) {
			attempts++
			if attempts <= c.failures {
				return "", fmt.Errorf("%s %w", path, c.fault)
			}
			return path, nil
		})
		if attempts != c.attempts || (err != nil) != c.fails {
			t.Errorf("%+v: %d attempts, error %v", c, attempts, err)
		}
	}
}
