package words

import "testing"

func TestStartsUpperJudgesTheFirstLetterNotItsFirstByte(t *testing.T) {
	for name, want := range map[string]bool{
		"Engine": true, "Überblick": true, "Жук": true,
		"engine": false, "überblick": false, "жук": false, "名前": false, "_Engine": false, "": false,
	} {
		if got := StartsUpper(name); got != want {
			t.Errorf("StartsUpper(%q) = %t, want %t", name, got, want)
		}
	}
}
