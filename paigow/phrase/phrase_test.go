package phrase_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/phrase"
)

func Example() {
	wong, _ := paigow.ParseHand("6-6 4-5")
	nine, _ := paigow.ParseHand("5-6 2-6")
	reason := paigow.GeeLast.SayReason(wong, nine)
	fmt.Println(reason)
	fmt.Println(reason.In(phrase.Match("zh-HK")))
	fmt.Println(reason.In(phrase.Match("zh-CN")))
	// Output:
	// Teen Wong beats 9
	// 天王勝9點
	// 天王胜9点
}

func TestMatch(t *testing.T) {
	for accepted, want := range map[string]string{
		"":                         "en",
		"zh":                       "zh-Hans",
		"zh-CN,zh;q=0.9,en;q=0.8":  "zh-Hans",
		"zh-SG":                    "zh-Hans",
		"zh-TW":                    "zh-Hant",
		"zh-HK,en":                 "zh-Hant",
		"zh-MO":                    "zh-Hant",
		"ZH-hant-CN":               "zh-Hant",
		"zh-Hans-HK":               "zh-Hans",
		"en-GB,zh-TW;q=0.9":        "en",
		"en;q=0.5,zh-TW":           "zh-Hant",
		"pt-MO,zh-MO;q=0.8":        "zh-Hant",
		"ja":                       "en",
		"*":                        "en",
		"中文;;":                     "en",
		strings.Repeat("zh,", 400): "en",
	} {
		if got := phrase.Match(accepted).String(); got != want {
			t.Errorf("%.40q is taken as %s, not %s", accepted, got, want)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const name = "100%s ${sure} %d"
	for _, language := range phrase.Languages() {
		for _, p := range []phrase.Phrase{phrase.Text(name), phrase.Term("rule", name), phrase.Of("%s beats %s", name, "")} {
			if got := p.In(language); !strings.HasPrefix(got, name) || strings.Contains(got, "%!") {
				t.Errorf("in %s it is %q", language, got)
			}
		}
	}
}

func TestJoiningSkipsWhatSaysNothing(t *testing.T) {
	var nothing phrase.Phrase
	joined := phrase.Join("%s or %s", nothing, phrase.Text("a"), nothing, phrase.Text("b"), phrase.Text("c")).Capital()
	if got := joined.String(); got != "A or b or c" {
		t.Errorf("they are joined as %q", got)
	}
	if !phrase.Sentences(nothing, phrase.Text("")).IsZero() {
		t.Error("sentences that say nothing say something")
	}
}

func TestAnErrorWrapsAndTranslates(t *testing.T) {
	inner := phrase.Errorf("you do not hold")
	err := phrase.Errorf("%w another %s", inner, "1-1")
	if !errors.Is(err, inner) || err.Error() != "you do not hold another 1-1" {
		t.Errorf("the error is %q", err)
	}
	traditional := phrase.Match("zh-Hant")
	if got := phrase.OfError(err).In(traditional); got != "你沒有另一張1-1" {
		t.Errorf("in Chinese it is %q", got)
	}
	if got := phrase.OfError(io.EOF).In(traditional); got != "EOF" {
		t.Errorf("another's error is %q", got)
	}
}

func TestARoundsNumberHasNoCommas(t *testing.T) {
	got := phrase.Of("you did not play in round %d at table %s", int64(4294967297), "t").In(phrase.Match("zh-TW"))
	if got != "你沒有參與牌桌t的第4294967297局" {
		t.Errorf("it is %q", got)
	}
}
