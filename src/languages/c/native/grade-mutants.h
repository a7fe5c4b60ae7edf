// The runtime that source/mutate/placer.ts describes. This goes in front of each file.

void gradeReach(int point);
int gradeBranch(int point, int outcome);
int gradeIs(int mutant);
int gradePick(int mutant, int own, int other);
