# Makes data to learn from: a language with some variation, whose grammar ranks
# the constraints in their stored order, two standard deviations of noise apart.
form Language
	sentence Grammar
	sentence Pairs
	boolean Trim
endform
random_initializeWithSeedUnsafelyButPredictably (1)
Read from file: grammar$
constraints = Get number of constraints
for k to constraints
	Set ranking: k, 100 - 4 * k, 100 - 4 * k
endfor
To PairDistribution: 100, 2.0
if trim
	Remove zero weights
endif
Save as text file: pairs$
