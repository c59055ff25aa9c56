package rpc

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/store"
)

const (
	maxName     = 40
	maxText     = 500
	usualPage   = 50
	largestPage = 500
)

// checkFields bounds a request's own strings and times, since those are what reach SQL and logs.
func checkFields(request proto.Message) (err error) {
	request.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		switch {
		case field.IsList() || field.IsMap():
		case field.Kind() == protoreflect.StringKind:
			if text := value.String(); utf8.RuneCountInString(text) > maxText {
				err = refusal.Invalid.Errorf("%s is longer than %d characters", field.Name(), maxText)
			} else if strings.ContainsFunc(text, unicode.IsControl) {
				err = refusal.Invalid.Errorf("%s holds a control character", field.Name())
			}
		case field.Kind() == protoreflect.MessageKind:
			if time, ok := value.Message().Interface().(*timestamppb.Timestamp); ok && !time.IsValid() {
				err = refusal.Invalid.Errorf("%s is not a time", field.Name())
			}
		}
		return err == nil
	})
	return err
}

// playerName tidies a name that other players will see.
func playerName(name string) (string, error) {
	name = strings.Join(strings.Fields(name), " ")
	if length := utf8.RuneCountInString(name); length == 0 || length > maxName {
		return "", refusal.Invalid.Errorf("a name is 1 to %d characters", maxName)
	}
	if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(unicode.Bidi_Control, r) }) {
		return "", refusal.Invalid.Errorf("a name cannot hold characters that reorder the text around it")
	}
	return name, nil
}

type pagedRequest interface {
	GetPageSize() int32
	GetPageToken() string
}

func pageOf(request pagedRequest) (store.Page, error) {
	size := int(request.GetPageSize())
	if size < 0 {
		return store.Page{}, refusal.Invalid.Errorf("page_size %d is negative", size)
	}
	if size == 0 {
		size = usualPage
	}
	return store.Page{Size: min(size, largestPage), Token: request.GetPageToken()}, nil
}
