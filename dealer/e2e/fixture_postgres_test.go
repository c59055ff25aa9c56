package e2e_test

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"

	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

// copyToPostgres gives an empty database the tables that a format had, and the rows of a SQLite file of that format.
func copyToPostgres(t *testing.T, file string, format int64, address string) {
	from, err := sql.Open("sqlite", file)
	dt.Must(t, err)
	to, err := sql.Open("pgx", address)
	dt.Must(t, err)
	defer func() { dt.Must(t, errors.Join(from.Close(), to.Close())) }()
	migrations, err := goose.NewProvider(goose.DialectPostgres, to,
		os.DirFS(filepath.Join("..", "internal", "store", "migrations", "postgres")))
	dt.Must(t, err)
	dt.Must(t, errorOf(migrations.UpTo(t.Context(), format)))
	dt.Must(t, errorOf(to.Exec(`DELETE FROM settings`)))

	eachRow(t, from, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'goose%' AND name NOT LIKE 'sqlite%'`,
		func(_ []string, name []any) {
			eachRow(t, from, fmt.Sprint(`SELECT * FROM `, name[0]), func(columns []string, row []any) {
				var places []string
				for i, column := range columns {
					places = append(places, fmt.Sprint("$", i+1))
					if slices.Contains([]string{"suspended", "revoked", "fed", "erased"}, column) {
						row[i] = row[i] != int64(0)
					}
					if blob, ok := row[i].([]byte); ok && blob == nil {
						row[i] = []byte{}
					}
				}
				dt.Must(t, errorOf(to.Exec(fmt.Sprintf(`INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE
				VALUES (%s)`, name[0], strings.Join(columns, ", "), strings.Join(places, ", ")), row...)))
			})
		})
	dt.Must(t, errorOf(to.Exec(`SELECT setval('transfers_id_seq', MAX(id)) FROM transfers`)))
	if format >= 3 {
		dt.Must(t, errorOf(to.Exec(`SELECT setval('changes_id_seq', MAX(id)) FROM changes`)))
	}
}

func eachRow(t *testing.T, db *sql.DB, query string, visit func(columns []string, row []any)) {
	rows, err := db.Query(query)
	dt.Must(t, err)
	defer func() { dt.Must(t, rows.Close()) }()
	columns, err := rows.Columns()
	dt.Must(t, err)
	for rows.Next() {
		row, into := make([]any, len(columns)), make([]any, len(columns))
		for i := range row {
			into[i] = &row[i]
		}
		dt.Must(t, rows.Scan(into...))
		visit(columns, row)
	}
	dt.Must(t, rows.Err())
}
