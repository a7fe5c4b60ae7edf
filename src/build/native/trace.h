// Goes in front of a student's source in its traced build. source/instrument.ts writes the calls.

// The one small change that this run tries, or 0.
extern int gradeMutation;

void gradeCount(int site);
// Three mutations from `mutation` on make it false, true, and the opposite.
int gradeTest(int site, int mutation, int outcome);
// The mutations from `mutation` on add 1, take 1 away, and use each of the `others` that follow.
int gradeNumber(int mutation, int others, int value, ...);
