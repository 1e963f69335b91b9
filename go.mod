module loopls

go 1.26
