package cli

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"codetree/query"
)

const progressInterval = 100 * time.Millisecond

// showProgress draws a bar on a terminal while the engine indexes. stop clears it, and may be called again.
func showProgress(engine *query.Engine) (stop func()) {
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		var bar *progressbar.ProgressBar
		for {
			select {
			case <-stopped:
				if bar != nil {
					_ = bar.Clear()
				}
				return
			case <-time.After(progressInterval):
			}
			p := engine.Progress()
			if p.Total == 0 {
				continue
			}
			if bar == nil {
				bar = progressbar.NewOptions(p.Total,
					progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("indexing"),
					progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionSetWidth(30))
			}
			_ = bar.Set(min(p.Done, p.Total))
		}
	})
	return sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
	})
}
