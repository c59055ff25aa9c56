package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/paigow/paigow/paigow"
)

// CompleteWords has a shell offer these values for a flag, and no files.
func CompleteWords(cmd *cobra.Command, flag string, words ...string) {
	CompleteFlag(cmd, flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// CompleteFlag says what a shell offers for a flag.
func CompleteFlag(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err) // only if the flag is misspelt here
	}
}

// RefuseFlags fails if any of these flags was given, rather than ignore it.
func RefuseFlags(cmd *cobra.Command, where string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return BadInput(fmt.Errorf("--%s has no meaning %s", name, where))
		}
	}
	return nil
}

// A CentsFlag is an amount above zero, or zero if the flag was not given.
type CentsFlag paigow.Cents

// Type names the value in help.
func (c *CentsFlag) Type() string { return "amount" }

func (c *CentsFlag) String() string {
	if *c == 0 {
		return ""
	}
	return paigow.Cents(*c).String()
}

// Set reads the value.
func (c *CentsFlag) Set(text string) error {
	amount, err := paigow.ParseCents(text)
	if err == nil && (amount < 1 || amount > paigow.MaxWager) {
		err = fmt.Errorf("%v is not between 0.01 and %v", amount, paigow.MaxWager)
	}
	*c = CentsFlag(amount)
	return err
}

// Group is a command that only holds others. It answers to its plural too.
func Group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Aliases: []string{use + "s"}, Short: short, Example: commands[0].Example}
	cmd.AddCommand(commands...)
	return cmd
}
