# The gradual learner with Praat's standard settings. Prints the ranking values as JSON.
form Learn
	sentence Grammar
	sentence Pairs
	natural Data_per_stage
	natural Seed
endform
random_initializeWithSeedUnsafelyButPredictably (seed)
grammar = Read from file: grammar$
Read from file: pairs$
plusObject: grammar
Learn: 2.0, "Symmetric all", 1.0, data_per_stage, 0.1, 4, 0.1, "yes", 1

selectObject: grammar
constraints = Get number of constraints
values$ = ""
for k to constraints
	value = Get ranking value: k
	values$ = values$ + (if k > 1 then ", " else "" fi) + string$ (value)
endfor
writeInfoLine: "{""values"": [", values$, "]}"
