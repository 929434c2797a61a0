// Site writes the page of "whittle play" as a folder that any file server can host.
// It compiles the solver to WebAssembly, so it is run from Whittle's source:
//
//	go run ./cmd/whittle/site FOLDER
package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/page"
)

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/whittle/site FOLDER")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func write(folder string) error {
	site, err := page.BuildSite(context.Background())
	if err != nil {
		return err
	}
	if err := site.Write(folder); err != nil {
		return err
	}
	fmt.Printf("%s: %d files, %.2f MB. Put the folder on any web server.\n", folder, len(site), float64(site.Size())/1e6)
	return nil
}
