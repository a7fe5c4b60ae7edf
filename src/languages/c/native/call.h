// What the code that is put beside each of a student's functions needs in order to call it. See ../calls.ts.
#pragma once

// A type is one of these, with GRADE_ARRAY added for a pointer to it.
enum { GRADE_OTHER, GRADE_BOOL, GRADE_CHAR, GRADE_SIGNED, GRADE_UNSIGNED, GRADE_REAL, GRADE_STRING, GRADE_ARRAY = 8 };

typedef struct {
    int kind, bytes;
} GradeType;

#define GRADE_WITH_ARRAY(type, kind) \
    type: (GradeType){kind, sizeof(type)}, type *: (GradeType){kind + GRADE_ARRAY, sizeof(type)}

#define GRADE_TYPE(value)                                                                                     \
    _Generic((value), GRADE_WITH_ARRAY(_Bool, GRADE_BOOL), char: (GradeType){GRADE_CHAR, 1},                  \
             GRADE_WITH_ARRAY(signed char, GRADE_SIGNED), GRADE_WITH_ARRAY(unsigned char, GRADE_UNSIGNED),    \
             GRADE_WITH_ARRAY(short, GRADE_SIGNED), GRADE_WITH_ARRAY(unsigned short, GRADE_UNSIGNED),         \
             GRADE_WITH_ARRAY(int, GRADE_SIGNED), GRADE_WITH_ARRAY(unsigned, GRADE_UNSIGNED),                 \
             GRADE_WITH_ARRAY(long, GRADE_SIGNED), GRADE_WITH_ARRAY(unsigned long, GRADE_UNSIGNED),           \
             GRADE_WITH_ARRAY(long long, GRADE_SIGNED), GRADE_WITH_ARRAY(unsigned long long, GRADE_UNSIGNED), \
             GRADE_WITH_ARRAY(float, GRADE_REAL), GRADE_WITH_ARRAY(double, GRADE_REAL),                       \
             GRADE_WITH_ARRAY(long double, GRADE_REAL), GRADE_WITH_ARRAY(char *, GRADE_STRING),               \
             GRADE_WITH_ARRAY(const char *, GRADE_STRING), default: (GradeType){GRADE_OTHER, 0})

// Each of these ends the program if the call does not fit the function.
int gradeIsCalled(const char *name, int parameters);
void gradeTake(void *argument, GradeType type);
// Tells what came of the call, and ends the program. `value` is null for a function that returns nothing.
void gradeReturned(const void *value, GradeType type);
