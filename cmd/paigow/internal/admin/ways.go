package admin

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/cmd/paigow/internal/cli"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

func (a *admin) wayCommand() *cobra.Command {
	var f cli.GameFlags
	list := a.command("list", "List the shipped and installed ways of a game", "way list", func(ctx context.Context, _ []string) ([]proto.Message, error) {
		return allPages(func(string) ([]*pb.Way, string, error) {
			ways, err := a.Advisor.ListWays(ctx, &pb.ListWaysRequest{Game: f.Game})
			return ways.GetWays(), "", err
		})
	})
	var name string
	install := a.command("install FILE", "Install a house way. It may extend a shipped or an installed way, or a file", "way install riverside.yaml",
		func(ctx context.Context, args []string) ([]proto.Message, error) {
			source, err := a.waySource(f.Game, args[0])
			if err != nil {
				return nil, cli.BadInput(err)
			}
			base := strings.ToLower(strings.TrimSuffix(filepath.Base(args[0]), filepath.Ext(args[0])))
			installed, err := a.Operator.InstallWay(ctx, &pb.InstallWayRequest{Name: cmp.Or(name, base), Source: source, Game: f.Game})
			a.warn(installed.GetWarnings())
			return one(installed.GetWay(), err)
		})
	install.Flags().StringVar(&name, "name", "", "the `name` that tables will use (default: the file's)")
	cli.AddEncoding(install)
	f.AddGame(list, cli.TilesGame, cli.PokerGame)
	f.AddGame(install, cli.TilesGame, cli.PokerGame)
	return cli.Group("way", "Install house ways for tables to deal by", install, list)
}

// waySource is the file itself, unless the dealer could not compile that: it extends another
// file, or it is a poker table, whose 292,253 rows are more than a dealer takes in one call.
func (a *admin) waySource(game, file string) ([]byte, error) {
	source, err := cli.FilesOf(a.cmd).WaySource(file, houseway.MaxFileSize)
	if err != nil {
		return nil, err
	}
	if game == cli.PokerGame {
		if len(source) < houseway.MaxFileSize && !extendsFile(source, poker.ParseWay) {
			return source, nil
		}
		way, err := cli.LoadPokerWay(a.cmd, file)
		if err != nil {
			return nil, err
		}
		return way.MarshalBinary()
	}
	if !extendsFile(source, houseway.Parse) {
		return source, nil
	}
	way, err := cli.LoadWay(a.cmd, file)
	if err != nil {
		return nil, err
	}
	var table bytes.Buffer
	err = way.WriteCSV(&table)
	return table.Bytes(), err
}

// extendsFile tells whether a way extends a path, which no shipped or installed way can have as its name.
func extendsFile[Way any](source []byte, parse func(string, []byte, func(string) (*Way, error)) (*Way, error)) (isPath bool) {
	_, _ = parse("", source, func(name string) (*Way, error) { // the dealer reports any fault
		isPath = strings.ContainsAny(name, `./\`)
		return nil, fs.ErrNotExist
	})
	return isPath
}
