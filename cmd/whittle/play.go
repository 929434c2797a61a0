package main

import (
	"fmt"
	"io"

	"github.com/cli/browser"
	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/page"
)

// The port is fixed because a browser keeps the game in progress by address.
const defaultPlayPort = 8392

func newPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Open a page to watch the search and play the puzzles",
		Long: `Serve a page on which to watch two algorithms side by side, and to play, edit
and generate Queens and Sudoku puzzles. Only this computer can reach it, and it
loads nothing from the network. Ctrl-C stops it.

To write the page as a folder for any web server, run this in Whittle's source:
  go run ./cmd/whittle/site FOLDER`,
		Example: `  whittle play
  whittle play --port 0 --no-browser`,
		Args: cobra.NoArgs,
	}
	port := cmd.Flags().Uint16("port", defaultPlayPort, "listen on this `port`; 0 picks a free one")
	noBrowser := cmd.Flags().Bool("no-browser", false, "only print the address")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		listener, err := page.Listen(*port)
		if err != nil && !cmd.Flags().Changed("port") {
			fmt.Fprintf(cmd.ErrOrStderr(), "Port %d is taken. The games and models that your browser kept are at that port, and not at this one.\n", *port)
			listener, err = page.Listen(0)
		}
		if err != nil {
			return err
		}
		address := "http://" + listener.Addr().String() + "/"
		fmt.Fprintln(cmd.OutOrStdout(), address)
		fmt.Fprintln(cmd.ErrOrStderr(), "The page is at that address until you press Ctrl-C.")
		if !*noBrowser {
			go openBrowser(address, cmd.ErrOrStderr()) // it may not return until the browser closes
		}
		return page.Serve(cmd.Context(), listener)
	}
	return cmd
}

func openBrowser(address string, stderr io.Writer) {
	browser.Stdout, browser.Stderr = nil, nil
	if browser.OpenURL(address) != nil {
		fmt.Fprintln(stderr, "No browser could be started: open the address yourself.")
	}
}
