// Goes in front of a reference that holds all its mutants at once. source/mutate/rewrite.ts writes the calls.
// GRADE_MUTANT holds "MUTANT MOST_STEPS". With mutant 0, it runs as it was written, and tells which points it reached.

// Counts a step. A run that takes too many is ended with wrong output, which makes an endless loop cheap.
void gradeReach(int point);
// Reaches `point` if the outcome is true, and the next one if it is false.
int gradeBranch(int point, int outcome);
int gradeIs(int mutant);
// For a mutant whose value can be worked out too. It is reached only where the two differ.
int gradePick(int mutant, int own, int other);
