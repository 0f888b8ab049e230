package segment

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"codetree/internal/base/atomicfile"
	"codetree/internal/index/statcache"
)

// largeSegment writes one whose stamp has settled.
func largeSegment(t *testing.T) (indexDir, name string) {
	indexDir, draft := t.TempDir(), NewDraft(sampleEntries())
	path := filepath.Join(Dir(indexDir), draft.Name)
	if err := atomicfile.Write(path, draft.Encode(make([]byte, receiptFrom))); err != nil {
		t.Fatal(err)
	}
	for info, _ := statcache.Lstat(path); !info.Stamp.SettledAt(time.Now()); {
		time.Sleep(10 * time.Millisecond)
	}
	return indexDir, draft.Name
}

func tryToOpen(open func(indexDir, name string) (*Segment, error), indexDir, name string) error {
	s, err := open(indexDir, name)
	if err != nil {
		return err
	}
	return s.Close()
}

func damage(t *testing.T, path string) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		_, err = file.WriteAt([]byte("damage"), receiptFrom/2)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAWriteAfterACheckIsFound(t *testing.T) {
	indexDir, name := largeSegment(t)
	if err := tryToOpen(Open, indexDir, name); err != nil {
		t.Fatal(err)
	}
	damage(t, filepath.Join(Dir(indexDir), name))
	if err := tryToOpen(Open, indexDir, name); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestDamageUnderAReceiptIsFoundByVerifyAndInTime(t *testing.T) {
	for way, find := range map[string]func(indexDir, name, receipt string) error{
		"verify": func(indexDir, name, _ string) error {
			if err := tryToOpen(OpenChecked, indexDir, name); !errors.Is(err, ErrDamaged) {
				return errors.New("it passes")
			}
			return nil
		},
		"time": func(_, _, receipt string) error {
			return os.Chtimes(receipt, time.Time{}, time.Now().Add(-receiptLife))
		},
	} {
		indexDir, name := largeSegment(t)
		path := filepath.Join(Dir(indexDir), name)
		damage(t, path)
		// This is how a failing disk leaves it.
		info, _ := statcache.Lstat(path)
		receipt := receiptFor(indexDir, name, info.Stamp)
		issue(receipt, time.Now())
		if err := tryToOpen(Open, indexDir, name); err != nil {
			t.Fatalf("the receipt does not spare the check: %v", err)
		}
		if err := find(indexDir, name, receipt); err != nil {
			t.Fatalf("%s: %v", way, err)
		}
		if err := tryToOpen(Open, indexDir, name); !errors.Is(err, ErrDamaged) {
			t.Errorf("after %s: got %v", way, err)
		}
	}
}
