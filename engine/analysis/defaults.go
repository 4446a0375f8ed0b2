package analysis

// Defaults returns a settings struct with every field at its default, for an analysis that runs another's method.
func Defaults[S any]() (S, error) { return decode[S](fieldsOf[S](), nil) }
