package shell

import "testing"

func TestTheForgottenCandidatesAreAddedFromTheReport(t *testing.T) {
	u := newUser(t)
	u.press("The forgotten candidate")
	u.press("Contenders")
	u.sees("Your tableaux lack 4 of them")
	u.press("Add the missing candidates")
	u.sees("2 of 3 inputs come out wrong")
	u.press("Contenders")
	u.sees("Your tableaux have them all")
}
