# Reads a grammar, and prints its size and the time that reading took as JSON.
form Open
	sentence Grammar
endform
stopwatch
Read from file: grammar$
seconds = stopwatch
tableaux = Get number of tableaus
candidates = 0
for i to tableaux
	count = Get number of candidates: i
	candidates += count
endfor
writeInfoLine: "{""milliseconds"": ", 1000 * seconds, ", ""candidates"": ", candidates, "}"
