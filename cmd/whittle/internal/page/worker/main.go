//go:build js && wasm

// Worker is package api as WebAssembly, for the static site's worker.js.
//
// It defines answer(address, bytes, reply), which calls reply(ok, bytes) with JSON
// or with the sentence of an error.
package main

import (
	"bytes"
	"context"
	"syscall/js"

	"github.com/whittle/whittle/cmd/whittle/internal/page/api"
)

func main() {
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go answer(args[0].String(), args[1], args[2]) // a call from JavaScript must not wait on a timer
		return nil
	}))
	select {}
}

func answer(address string, question, reply js.Value) {
	body := make([]byte, question.Length())
	js.CopyBytesToGo(body, question)
	text, err := api.Answer(context.Background(), address, bytes.NewReader(body))
	if err != nil {
		text = []byte(err.Error())
	}
	array := js.Global().Get("Uint8Array").New(len(text))
	js.CopyBytesToJS(array, text)
	reply.Invoke(err == nil, array)
}
