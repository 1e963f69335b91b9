package names_test

import (
	"testing"

	"loopls/llvm/names"
)

func TestWithoutArguments(t *testing.T) {
	for name, want := range map[string]string{
		"sum": "sum", "sum<std::pair<int, int> >": "sum", "operator()<int>": "operator()", "operator<<int>": "operator<",
		"operator->": "operator->", "operator>>": "operator>>", "operator<=>": "operator<=>",
	} {
		if got := names.WithoutArguments(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestInstance(t *testing.T) {
	const ints = "std::vector<int, std::allocator<int> >"
	for name, want := range map[string]string{
		"sum<float, 4>":                          "sum<float, 4>",
		"each<(lambda at /src/a b/c.cpp:16:75)>": "each<lambda at c.cpp:16:75>",
		"f<__gnu_cxx::__normal_iterator<const int *, " + ints + " >, " + ints + " >":          "f<std::vector<int>::const_iterator, std::vector<int>>",
		"f<std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> > >": "f<std::string>",
		"f<std::_List_iterator<int> >":                                    "f<std::…<int>>",
		"std::__introsort_loop<int *, __gnu_cxx::__ops::_Iter_less_iter>": "std::…",
		"std::vector<int>::_M_fill_insert":                                "std::…",
	} {
		if got := names.Instance(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
