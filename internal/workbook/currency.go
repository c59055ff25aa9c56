package workbook

import (
	"regexp"
	"strings"

	"github.com/paigow/paigow/internal/cell"
)

var (
	// signWithLocale matches a sign as Excel writes it in a format's code: [$HK$-C04], [$€-407] or [$USD].
	signWithLocale = regexp.MustCompile(`\[\$([^\]-]+)(?:-([^\]]*))?\]`)
	// unprinted matches a colour, a locale, and a character that only makes room or fills it.
	unprinted = regexp.MustCompile(`\[[^\]]*\]|[_*].|["\\]`)
)

// currenciesByLocale are for the signs that several currencies share. A locale is a Windows LCID or a language tag.
var currenciesByLocale = map[string]string{
	"$409": "USD", "$C09": "AUD", "$1009": "CAD", "$C0C": "CAD", "$1409": "NZD", "$4809": "SGD", "$1004": "SGD",
	"$C04": "HKD", "$3C09": "HKD", "¥804": "CNY", "¥411": "JPY",
	"$EN-US": "USD", "$EN-AU": "AUD", "$EN-CA": "CAD", "$EN-NZ": "NZD", "$EN-SG": "SGD", "¥ZH-CN": "CNY", "¥JA-JP": "JPY",
}

// currencyOfCode finds the currency that a format's code prints, if any.
func currencyOfCode(code string) string {
	code = strings.ReplaceAll(code, "￥", "¥")
	match := signWithLocale.FindStringSubmatch(code)
	if match == nil {
		return cell.CurrencyOf(unprinted.ReplaceAllString(code, ""))
	}
	sign, locale := match[1], strings.ToUpper(strings.TrimLeft(match[2], "0"))
	if currency := currenciesByLocale[sign+locale]; currency != "" {
		return currency
	}
	return sign
}
