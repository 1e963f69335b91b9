package flags

import "testing"

func TestFusesAtWill(t *testing.T) {
	contract := func(value string) Flag { return Flag{Name: "-ffp-contract=", Value: value} }
	for _, c := range []struct {
		family Family
		flag   Flag
		want   bool
	}{
		{Clang, Flag{Name: "-O2"}, false},
		{Clang, contract("fast"), true},
		{GCC, Flag{Name: "-O2"}, true},
		{GCC, contract("off"), false},
		{GCC, Flag{Name: "-std=", Value: "c11"}, false},
		{GCC, Flag{Name: "-std=", Value: "c++17"}, true},
	} {
		if got := (Args{Dialect{Family: c.family}, []Flag{c.flag}}).FusesAtWill(); got != c.want {
			t.Errorf("%v with %v: got %v", c.family, c.flag, got)
		}
	}
}
