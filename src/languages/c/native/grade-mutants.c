#include "grade-mutants.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_POINTS = 4000 };

static int chosen;
static long steps, mostSteps;
static char reached[MOST_POINTS];

void gradeReach(int point) {
    reached[point] = 1;
    if (++steps <= mostSteps || chosen == 0) return;
    puts("endless");
    fflush(stdout);
    _Exit(1);
}

int gradeBranch(int point, int outcome) {
    gradeReach(point + !outcome);
    return outcome;
}

int gradeIs(int mutant) {
    reached[mutant] = 1;
    return mutant == chosen;
}

int gradePick(int mutant, int own, int other) { return own != other && gradeIs(mutant) ? other : own; }

static void report(void) {
    char marks[MOST_POINTS + 1] = "";
    for (int point = 0; point < MOST_POINTS; point++) marks[point] = reached[point] ? '1' : '0';
    fprintf(stderr, "\ngrade-reached %ld %s\n", steps, marks);
}

// A call of one function is made by a later constructor. A repair in C has a runtime of its own, so one mutant is enough.
__attribute__((constructor(101))) static void begin(void) {
    sscanf(getenv("GRADE_MUTANT"), "%ld %d", &mostSteps, &chosen);
    if (chosen == 0) atexit(report);
}
