package cas

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

// Verify checks the database's structure, and describes each piece of damage. With full, it also
// checks every value against its checksum and every blob against its hash.
func (s *Store) Verify(ctx context.Context, full bool) (values int, damage []string, err error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	g := s.current
	if g.replacedFor != nil {
		replaced := fmt.Sprintf("%s could not be opened and has been replaced: %v", databaseName, g.replacedFor)
		damage = append(damage, replaced)
	}
	report := func(problem string) { damage = append(damage, databaseName+": "+problem) }
	err = g.checkStructure(ctx, full, report)
	if err == nil {
		err = g.db.QueryRow(`SELECT count(*) FROM objects`).Scan(&values)
	}
	if err == nil && full {
		err = g.checkValues(ctx, report)
	}
	if isDamage(err) {
		report(err.Error())
		err = nil
	}
	return values, damage, err
}

func (g *generation) checkStructure(ctx context.Context, full bool, report func(string)) error {
	check := `PRAGMA quick_check(10)`
	if full {
		check = `PRAGMA integrity_check(10)`
	}
	return g.eachRow(ctx, check, func(rows *sql.Rows) error {
		var verdict string
		err := rows.Scan(&verdict)
		if err == nil && verdict != "ok" {
			report(strings.Join(strings.Fields(verdict), " "))
		}
		return err
	})
}

func (g *generation) checkValues(ctx context.Context, report func(string)) error {
	return g.eachRow(ctx, `SELECT key, kind, data FROM objects`, func(rows *sql.Rows) error {
		var name, kind, row sql.RawBytes
		if err := rows.Scan(&name, &kind, &row); err != nil {
			return err
		}
		key := objectKey{string(name), string(kind)}
		if fault := faultOf(key, row); fault != "" {
			report(fmt.Sprintf("%.40q %.6x %s", key.kind, key.key, fault))
		}
		return nil
	})
}

func faultOf(key objectKey, row []byte) string {
	if !intact(key, row) {
		return "does not match its checksum"
	}
	value, err := decompress(row)
	if err != nil {
		return "cannot be decompressed"
	}
	if key.kind == kindBlob {
		if sum := Sum(value); string(sum[:]) != key.key {
			return "does not match its hash"
		}
	}
	return ""
}
