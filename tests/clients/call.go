// Calls the server at the given URL through the generated client, and prints expected.txt.
package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"

	"example/hanoi"
)

const step = "123456789012345678901234567890"

// must gives a call's answer, and stops the program if the call failed.
func must[T any](answer T, _ *http.Response, err error) T {
	if err != nil {
		panic(err)
	}
	return answer
}

func show(label string, move hanoi.Move) {
	fmt.Println(label, string(move.Step), move.Disk, move.From, move.To)
}

func main() {
	config := hanoi.NewConfiguration()
	config.Servers = hanoi.ServerConfigurations{{URL: os.Args[1]}}
	api := hanoi.NewAPIClient(config).DefaultAPI
	ctx := context.Background()

	for _, n := range []int32{3, 32, 64, 128} {
		fmt.Println("count", n, string(must(api.Count(ctx, n).Execute()).TotalMoves))
	}
	for _, move := range must(api.Moves(ctx, 3).Execute()).Moves {
		show("move", move)
	}
	for _, move := range must(api.Moves(ctx, 100).Offset(step).Limit("2").Execute()).Moves {
		show("window", move)
	}

	snapshot := must(api.Position(ctx, 100, step).Execute())
	fmt.Println("position", string(snapshot.Step), string(snapshot.RemainingMoves))
	for _, stack := range snapshot.Position {
		fmt.Println("stack", strings.Trim(fmt.Sprint(stack), "[]"))
	}
	show("next", snapshot.GetNextMove())

	next := "present"
	if must(api.Position(ctx, 3, "7").Execute()).NextMove.Get() == nil {
		next = "absent"
	}
	fmt.Println("next at the end", next)

	for _, second := range []string{"C", "B"} {
		list := []hanoi.ProposedMove{
			{From: "A", To: "B"},
			{From: "A", To: second, Disk: hanoi.PtrInt32(2)},
			{From: "B", To: "C"},
		}
		report := must(api.Verify(ctx, 2).ProposedMove(list).Execute())
		fmt.Println("verdict", report.Verdict, report.LegalMoves, string(report.FewestMoves))
		if fault := report.Fault.Get(); fault != nil {
			fmt.Println("fault", fault.Step, fault.Reason)
		}
	}

	_, _, err := api.Verify(ctx, 1).ProposedMove([]hanoi.ProposedMove{{From: "X", To: "Z"}}).Execute()
	refusal := err.(*hanoi.GenericOpenAPIError).Model().(hanoi.Problem)
	fmt.Println("refusal", refusal.Status, refusal.GetReason(), refusal.Lines[0])

	fromZero := []hanoi.ProposedMove{{From: "A", To: "C", Disk: hanoi.PtrInt32(0)}}
	report := must(api.Verify(ctx, 1).List("last").ProposedMove(fromZero).Execute())
	fmt.Println("from 0", report.Verdict, *report.Reading.FirstDisk.Get())

	_, _, err = api.Moves(ctx, 64).Execute()
	problem := err.(*hanoi.GenericOpenAPIError).Model().(hanoi.Problem)
	fmt.Println("problem", problem.Status, problem.Title, problem.GetMaxMoves())
}
