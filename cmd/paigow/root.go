package main

import "github.com/spf13/cobra"

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "paigow",
		Short:         "Deal, play, analyse and audit Pai Gow",
		Example:       "  paigow play\n  paigow serve\n  paigow set 6-6 4-5 2-6 5-6",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(gamesCommand(), setCommand(), compareCommand(), oddsCommand(), wayCommand(), simulateCommand())
	root.AddCommand(serveCommand(), playCommand(), adminCommand(), loadCommand(), backupCommand(), restoreCommand(), keyCommand(), versionCommand())
	root.AddCommand(auditCommand(), exportCommand(), verifyCommand(), roundCommand(), reportCommand(), reconcileCommand(), shufflesCommand())
	return root
}
