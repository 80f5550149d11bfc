package passes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/support/diag"
)

// OptionKind is the type of an option's value.
type OptionKind uint8

// The kinds of option.
const (
	BoolOption OptionKind = iota
	IntOption
	StringOption
	ListOption // items with commas between them
)

// Option is a setting of a pass.
type Option struct {
	Name    string
	Kind    OptionKind
	Default string   // as it would be written; empty means false, 0, or nothing
	Choices []string // if set, the only values or items allowed
	Help    string
}

// DefaultText spells the value that the option has when it is not written.
func (o Option) DefaultText() string {
	switch o.Kind {
	case BoolOption:
		return cmp.Or(o.Default, "false")
	case IntOption:
		return cmp.Or(o.Default, "0")
	default:
		return o.Default
	}
}

// Description is the help of the option, with its choices.
func (o Option) Description() string {
	if o.Choices == nil {
		return o.Help
	}
	return o.Help + " (" + strings.Join(o.Choices, ", ") + ")"
}

// Options are the settings that a pass was given, checked against its Option table.
type Options struct {
	table  []Option
	values map[string]string
}

// String returns the text of an option.
func (o Options) String(name string) string {
	if value, ok := o.values[name]; ok {
		return value
	}
	return o.table[slices.IndexFunc(o.table, func(option Option) bool { return option.Name == name })].Default
}

// Bool returns the value of a BoolOption.
func (o Options) Bool(name string) bool {
	value, _ := strconv.ParseBool(o.String(name))
	return value
}

// Int returns the value of an IntOption.
func (o Options) Int(name string) int {
	value, _ := strconv.Atoi(o.String(name))
	return value
}

// List returns the items of a ListOption.
func (o Options) List(name string) []string { return splitList(o.String(name)) }

func splitList(text string) []string {
	if text == "" {
		return nil
	}
	items := strings.Split(text, ",")
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return items
}

// text spells the options in the order of their names: all, or those that were given.
func (o Options) text(withDefaults bool) string {
	var words []string
	for _, option := range o.table {
		_, given := o.values[option.Name]
		switch value := o.String(option.Name); {
		case !given && !withDefaults:
		case option.Kind == BoolOption:
			words = append(words, fmt.Sprintf("%s=%t", option.Name, o.Bool(option.Name)))
		case value != "" || option.Default != "":
			text, _ := wrap(value, option.Kind != ListOption && !strings.Contains(value, ","))
			words = append(words, option.Name+"="+text)
		}
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

// bindOptions checks written settings against the options of a pass.
func bindOptions(pass *Pass, settings []*settingNode) (Options, error) {
	bound := Options{table: pass.Options, values: map[string]string{}}
	for _, setting := range settings {
		i := slices.IndexFunc(pass.Options, func(option Option) bool { return option.Name == setting.Name })
		if i < 0 {
			var names []string
			for _, option := range pass.Options {
				names = append(names, option.Name)
			}
			return bound, fmt.Errorf("no such option %s for pass '%s'%s", setting.Name,
				pass.Name, diag.DidYouMean("", setting.Name, names))
		}
		option, value := pass.Options[i], setting.text()
		if option.Kind == BoolOption && value == "" {
			value = "true"
		}
		if earlier := bound.values[option.Name]; earlier != "" && option.Kind == ListOption {
			value = earlier + "," + value
		}
		if err := option.check(value); err != nil {
			return bound, fmt.Errorf("option %s of pass '%s': %w", option.Name, pass.Name, err)
		}
		bound.values[option.Name] = value
	}
	return bound, nil
}

func (o Option) check(value string) error {
	if _, ok := wrap(value, false); !ok {
		return fmt.Errorf("the quotes and brackets in %s do not balance", value)
	}
	items := []string{value}
	switch o.Kind {
	case BoolOption:
		if _, err := strconv.ParseBool(value); err != nil {
			return fmt.Errorf("'%s' is neither true nor false", value)
		}
	case IntOption:
		if _, err := strconv.Atoi(value); err != nil {
			return fmt.Errorf("'%s' is not an integer", value)
		}
	case ListOption:
		items = splitList(value)
	case StringOption:
	}
	for _, item := range items {
		if o.Choices != nil && !slices.Contains(o.Choices, item) {
			return fmt.Errorf("'%s' is not one of %s", item, strings.Join(o.Choices, ", "))
		}
	}
	return nil
}
