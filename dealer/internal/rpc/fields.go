package rpc

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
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
	// largestPageOfRounds is smaller, since each round is read whole, and one of dominoes can have a thousand entries.
	largestPageOfRounds = 50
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
	if name == "" {
		return "", refusal.Invalid.Errorf("a name cannot be empty")
	}
	if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(unicode.Bidi_Control, r) }) {
		return "", refusal.Invalid.Errorf("a name cannot hold characters that reorder the text around it")
	}
	return shorten(name), nil
}

// shorten cuts a name that is too long between two characters as a reader sees them, and marks the cut.
func shorten(name string) string {
	if utf8.RuneCountInString(name) <= maxName {
		return name
	}
	kept := ""
	for characters := uniseg.NewGraphemes(name); characters.Next(); {
		longer := kept + characters.Str()
		if utf8.RuneCountInString(longer) >= maxName {
			break
		}
		kept = longer
	}
	return strings.TrimSpace(kept) + "…"
}

type pagedRequest interface {
	GetPageSize() int32
	GetPageToken() string
}

func pageOf(request pagedRequest) (store.Page, error) {
	size, err := pageSize(request.GetPageSize(), usualPage)
	return store.Page{Size: size, Token: request.GetPageToken()}, err
}

func pageSize(asked int32, usual int) (int, error) {
	if asked < 0 {
		return 0, refusal.Invalid.Errorf("page_size %d is negative", asked)
	}
	return min(cmp.Or(int(asked), usual), largestPage), nil
}
