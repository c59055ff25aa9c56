package main

import (
	"github.com/spf13/cobra"

	"github.com/paigow/paigow/cmd/paigow/internal/admin"
	"github.com/paigow/paigow/cmd/paigow/internal/advise"
	"github.com/paigow/paigow/cmd/paigow/internal/games"
	"github.com/paigow/paigow/cmd/paigow/internal/load"
	"github.com/paigow/paigow/cmd/paigow/internal/play"
	"github.com/paigow/paigow/cmd/paigow/internal/records"
	"github.com/paigow/paigow/cmd/paigow/internal/serve"
	"github.com/paigow/paigow/cmd/paigow/internal/simulate"
)

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "paigow",
		Short:         "Deal, play, analyse and audit Pai Gow",
		Example:       "  paigow play\n  paigow serve\n  paigow set 6-6 4-5 2-6 5-6",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(games.GamesCommand(), advise.SetCommand(), advise.CompareCommand(), advise.OddsCommand(), advise.WayCommand(),
		advise.WorthCommand(), simulate.Command())
	root.AddCommand(serve.ServeCommand(), play.Command(), admin.Command(), load.Command(), serve.BackupCommand(), serve.RestoreCommand(),
		serve.KeyCommand(), serve.VersionCommand())
	root.AddCommand(records.AuditCommand(), records.ExportCommand(), records.VerifyCommand(), records.RoundCommand(),
		records.ReportCommand(), records.ReconcileCommand(), games.ShufflesCommand())
	return root
}
