package lit

import (
	"encoding/xml"
	"io"
	"path/filepath"
)

// The JUnit format, which CI services display.
type (
	xunitReport struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   xunitSuite `xml:"testsuite"`
	}
	xunitSuite struct {
		Name     string      `xml:"name,attr"`
		Tests    int         `xml:"tests,attr"`
		Failures int         `xml:"failures,attr"`
		Skipped  int         `xml:"skipped,attr"`
		Cases    []xunitCase `xml:"testcase"`
	}
	xunitCase struct {
		Folder  string     `xml:"classname,attr"`
		Name    string     `xml:"name,attr"`
		Seconds float64    `xml:"time,attr"`
		Failure *xunitNote `xml:"failure"`
		Skipped *xunitNote `xml:"skipped"`
	}
	xunitNote struct {
		Status Status `xml:"message,attr"`
		Detail string `xml:",chardata"`
	}
)

// WriteXUnit writes the results of the tests as JUnit XML.
func WriteXUnit(out io.Writer, tests []string, results []Result) error {
	suite := xunitSuite{Name: "lit", Tests: len(tests)}
	suite.Failures, suite.Skipped = count(results)
	for i, result := range results {
		c := xunitCase{
			Folder: filepath.ToSlash(filepath.Dir(tests[i])), Name: filepath.Base(tests[i]),
			Seconds: float64(result.Time.Milliseconds()) / 1000,
		}
		if note := (&xunitNote{result.Status, result.Detail}); result.Status.IsFailure() {
			c.Failure = note
		} else if result.Status == Unsupported {
			c.Skipped = note
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(xunitReport{Suite: suite}, "", "  ")
	if err == nil {
		_, err = io.WriteString(out, xml.Header+string(text)+"\n")
	}
	return err
}
