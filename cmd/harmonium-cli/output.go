package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
)

// output has the flags that say where a result goes.
type output struct {
	JSON   bool   `group:"Output" help:"Print one JSON object in place of the report."`
	Out    string `group:"Output" short:"o" placeholder:"FILE" help:"Write the report to a file, in the format of its extension."`
	To     string `group:"Output" placeholder:"FORMAT" help:"The report’s format, whatever the extension: ${reportFormats}."`
	Finish finish `embed:""`

	format export.Format
}

const jsonExtension = ".json"

// prepare finds fault with the flags before a long run, and not after it.
func (o *output) prepare(inputs []string) (err error) {
	if err := checkNotInput(o.Out, inputs); err != nil {
		return err
	}
	switch {
	case o.writesJSON():
	case o.To == "" && o.Out == "":
		o.format, _ = export.ByExtension(".txt")
	default:
		if o.format, err = reportFormat(o.To, o.Out); err != nil {
			return err
		}
		if o.Out == "" && (o.JSON || !o.format.Text) {
			return wrongCall("--to %s needs --out FILE here", o.To)
		}
	}
	return nil
}

func (o *output) writesJSON() bool {
	return o.To == "" && strings.EqualFold(filepath.Ext(o.Out), jsonExtension)
}

func reportFormat(name, path string) (export.Format, error) {
	if name != "" {
		if format, ok := export.ByName(name); ok {
			return format, nil
		}
		return export.Format{}, wrongCall("--to: “%s” is not a format; “--help” lists them", name)
	}
	if format, ok := export.ByExtension(filepath.Ext(path)); ok {
		return format, nil
	}
	return export.Format{}, wrongCall("the name “%s” does not say which format to write; change its extension, or add --to FORMAT", path)
}

// checkNotInput refuses to write over a file that is being read, under whatever name.
func checkNotInput(path string, inputs []string) error {
	for _, input := range inputs {
		if project.SameFile(path, input) {
			return wrongCall("writing %s would replace the input %s; choose another name", path, input)
		}
	}
	return nil
}

// deliver makes only the forms of a result that were asked for.
func (o *output) deliver(data func() any, makeReport func() report.Report) error {
	if o.Out != "" || !o.JSON {
		if err := o.write(data, makeReport); err != nil || !o.JSON {
			return err
		}
	}
	return writeJSON(os.Stdout, data())
}

func (o *output) write(data func() any, makeReport func() report.Report) (err error) {
	var content []byte
	if o.writesJSON() {
		var buffer bytes.Buffer
		err = writeJSON(&buffer, data())
		content = buffer.Bytes()
	} else {
		content, err = o.Finish.write(o.format, makeReport())
	}
	switch {
	case err != nil:
		return err
	case o.Out != "":
		return project.WriteFile(o.Out, content)
	}
	_, err = os.Stdout.Write(content)
	return err
}
