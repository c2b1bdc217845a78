// Grades a hangul submission with a client that openapi-generator has made. The service's own solver
// stands in for the contestant's program. docs/api.md has the commands.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"

	"frontend/judge"
)

func main() {
	config := judge.NewConfiguration()
	config.Servers = judge.ServerConfigurations{{URL: os.Args[1]}}
	hangul := judge.NewAPIClient(config).HangulAPI
	ctx := context.Background()

	suite := must(hangul.SuiteHangul(ctx).Execute())
	var tests []judge.GradeTest
	for _, listed := range suite.Tests {
		generated := must(hangul.GenerateHangul(ctx).Recipe(listed.Recipe).Execute())

		var puzzle judge.HangulRequest
		puzzle.SetInput(generated.Input)
		solved := must(hangul.SolveHangul(ctx).HangulRequest(puzzle).Execute())

		var test judge.GradeTest
		test.SetName(listed.Name)
		test.SetRecipe(listed.Recipe)
		test.SetOutput(solved.Output)
		tests = append(tests, test)
	}
	grade := must(hangul.GradeHangul(ctx).GradeRequest(judge.GradeRequest{Tests: tests}).Execute())
	fmt.Printf("Seed %d. %s\n", suite.Seed, grade.Feedback)
}

func must[Reply any](reply Reply, _ *http.Response, err error) Reply {
	if err != nil {
		log.Fatal(err)
	}
	return reply
}
