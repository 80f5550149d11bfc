package vulkan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// planCost is the memory that a byte of plan.json may take once decoded: the three of `{},` make a whole Step.
const planCost = 128

// decodePlan reads plan.json, which an editor may have given a byte order mark.
func decodePlan(text []byte) (plan Plan, err error) {
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	if !utf8.Valid(text) {
		return plan, errors.New("it is not UTF-8")
	}
	err = json.Unmarshal(text, &plan)
	if err != nil {
		return plan, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	err = checkKeys(decoder, reflect.TypeFor[Plan]())
	if err != nil {
		return plan, fmt.Errorf("at byte %d: %w", decoder.InputOffset(), err)
	}
	return plan, nil
}

// checkKeys reads a value that json.Unmarshal has taken for a t, and refuses what that passes over in silence:
// a null, and a key that is unknown, repeated or missing.
func checkKeys(decoder *json.Decoder, t reflect.Type) error {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	token, err := decoder.Token()
	switch token {
	case nil:
		return errors.Join(err, errors.New("a value may not be null"))
	case json.Delim('{'):
		err = checkFields(decoder, t)
	case json.Delim('['):
		for err == nil && decoder.More() {
			err = checkKeys(decoder, t.Elem())
		}
	default:
		return nil
	}
	if err == nil {
		_, err = decoder.Token() // the closing bracket
	}
	return err
}

// checkFields reads the entries of an object. A key may be missing if the writer may omit it.
func checkFields(decoder *json.Decoder, t reflect.Type) error {
	unseen := reflect.VisibleFields(t)
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		i := slices.IndexFunc(unseen, func(field reflect.StructField) bool {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			return token == key
		})
		if i < 0 {
			return fmt.Errorf("the key %.100q is unknown or repeated", token)
		}
		err = checkKeys(decoder, unseen[i].Type)
		if err != nil {
			return err
		}
		unseen = slices.Delete(unseen, i, i+1)
	}
	for _, field := range unseen {
		key, _, isOptional := strings.Cut(field.Tag.Get("json"), ",omit")
		if !isOptional {
			return fmt.Errorf("the key %q is missing", key)
		}
	}
	return nil
}
