package swift

// The grammar's scanner asks calloc for no bytes and then keeps four there, which "make test-asan" reports.
func init() { grammar.ZeroedScanner = true }
