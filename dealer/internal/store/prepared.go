package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

// A prepared is a [Querier] that compiles each statement once, since SQLite takes longer to compile most than to run them.
// It keeps them all, so a value belongs in a parameter and never in a statement's text.
type prepared struct {
	on interface {
		PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
	}
	statements sync.Map // of *sql.Stmt, by its text
}

func (p *prepared) statement(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, known := p.statements.Load(query); known {
		return statement.(*sql.Stmt), nil
	}
	statement, err := p.on.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	if other, known := p.statements.LoadOrStore(query, statement); known {
		return other.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}

func (p *prepared) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	statement, err := p.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (p *prepared) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := p.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

func (p *prepared) closeStatements() (err error) {
	for _, statement := range p.statements.Range {
		err = errors.Join(err, statement.(*sql.Stmt).Close())
	}
	return err
}
