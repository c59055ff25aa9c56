package admin

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow/advice"
)

// largestSource leaves room for the rest of a call, within the 1 MiB that a dealer takes.
const largestSource = 1000 << 10

func (a *admin) wayCommand() *cobra.Command {
	var f cli.GameFlags
	list := a.command("list", "List the shipped and installed ways of a game", "way list",
		func(ctx context.Context, _ []string) ([]proto.Message, error) {
			return allPages(func(string) ([]*pb.Way, string, error) {
				ways, err := a.Advisor.ListWays(ctx, &pb.ListWaysRequest{Game: f.Game})
				return ways.GetWays(), "", err
			})
		})
	var name string
	const short = "Install a house way. It may extend a shipped or an installed way, or a file"
	install := a.command("install FILE", short, "way install riverside.yaml",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			source, err := a.waySource(&f, args[0])
			if err != nil {
				return nil, cli.BadInput(err)
			}
			base := strings.ToLower(strings.TrimSuffix(filepath.Base(args[0]), filepath.Ext(args[0])))
			// With no flag, the dealer goes by the file, or by the installed way that it extends.
			game := cli.When(a.cmd.Flags().Changed("game"), f.Game)
			installed, err := a.Operator.InstallWay(ctx, &pb.InstallWayRequest{Name: cmp.Or(name, base), Source: source, Game: game})
			cli.Warn(a.cmd, installed.GetWarnings())
			return one(installed.GetWay(), err)
		})
	install.Flags().StringVar(&name, "name", "", "the `name` that tables will use (default: the file's)")
	cli.AddEncoding(install)
	f.AddGame(list, cli.SettingGames()...)
	f.AddGameOfWay(install, cli.SettingGames()...)
	return cli.Group("way", "Install house ways for tables to deal by", install, list)
}

// waySource is the file itself, unless the dealer could not compile that: it extends another file, or it is
// more than a dealer takes in one call. Then it is the files joined, or else the way's table, or else the compiled way.
func (a *admin) waySource(f *cli.GameFlags, file string) ([]byte, error) {
	source, err := f.WayReader(a.cmd)(file)
	if err != nil {
		return nil, err
	}
	// No shipped or installed way has a path for its name.
	extendsFile := strings.ContainsAny(waylang.ReadClues(source).Extends, `./\`)
	if len(source) <= largestSource && !extendsFile {
		return source, nil
	}
	if err := f.ChooseGame(a.cmd, file); err != nil {
		return nil, err
	}
	way, err := f.LoadWay(a.cmd, file)
	if err != nil {
		return nil, err
	}
	if joined, ok := advice.Game(f.Game).JoinWayFiles(file, f.WayReader(a.cmd)); ok && len(joined) <= largestSource {
		return []byte(joined), nil
	}
	var table bytes.Buffer
	if err := way.WriteCSV(&table); err != nil || table.Len() <= largestSource {
		return table.Bytes(), err
	}
	return way.MarshalBinary()
}
