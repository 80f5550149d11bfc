package fn

import (
	"strings"

	"tosa-opt/internal/ir"
)

// The attributes of a function that describe its arguments and results.
const (
	ArgAttrs    = "arg_attrs"
	ResultAttrs = "res_attrs"
	// TensorFlowNames lists their names, with commas between them.
	TensorFlowNames = "tf.entry_function"
)

// AttrsAt returns the dictionary of argument or result i of a function, or nil. The list is ArgAttrs or ResultAttrs.
func AttrsAt(function *ir.Op, list string, i int) *ir.Attr {
	if all := function.Named(list); all.Is(ir.ListAttr) && i < len(all.Members()) && all.Members()[i].Is(ir.DictAttr) {
		return all.Members()[i]
	}
	return nil
}

// ArgumentName returns the name that an exporter has given argument i of a function, or "".
func ArgumentName(function *ir.Op, i int) string {
	return exportedName(function, ArgAttrs, "inputs", i)
}

// ResultName is ArgumentName for a result.
func ResultName(function *ir.Op, i int) string {
	return exportedName(function, ResultAttrs, "outputs", i)
}

// nameAttrs are where exporters put the name of an argument or a result, the most telling first.
var nameAttrs = []string{
	"ml_program.identifier", "iree.identifier", "iree.abi.name", "onnx.name",
	"tf_saved_model.index_path", "tf._user_specified_name",
}

// exportedName looks in a dictionary of the list, and then at one entry of TensorFlow's names.
func exportedName(function *ir.Op, list, entry string, i int) string {
	for _, key := range nameAttrs {
		name := AttrsAt(function, list, i).Get(key)
		if name.Is(ir.ListAttr) && len(name.Members()) > 0 {
			name = name.Members()[0]
		}
		if name.Is(ir.StringAttr) {
			return name.Str()
		}
	}
	if all := function.Named(TensorFlowNames); all.Is(ir.DictAttr) && all.Get(entry).Is(ir.StringAttr) {
		if names := strings.Split(all.Get(entry).Str(), ","); i < len(names) {
			return strings.TrimSpace(names[i])
		}
	}
	return ""
}
