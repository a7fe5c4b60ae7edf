// Goes in front of a student's source in its second build, and is all that an assignment's stand-ins may rely on.
#include <malloc.h>
#include <stdlib.h>

void *gradeAllocate(void *old, size_t size, int zeroed, int line);
void gradeFree(void *start);

// Whether this run replaces the named function.
int gradeStandsIn(const char *function);
// Whether this run is only to find out which function holds a slip. It may then stop as soon as one does harm.
int gradeWatches(void);
void gradeEnter(const char *function);
void gradeLeave(void);
// Ends a watched run, as the function that it is in has left this text in place of a value. It may be NULL.
void gradeStopAtHarm(const char *text);

#ifdef GRADE_STUDENT
#define malloc(size) gradeAllocate(NULL, size, 0, __LINE__)
#define calloc(count, size) gradeAllocate(NULL, (count) * (size), 1, __LINE__)
#define realloc(old, size) gradeAllocate(old, size, 0, __LINE__)
#define free(start) gradeFree(start)
#else
// What a stand-in allocates is padded only when all memory is.
#define calloc(count, size) gradeAllocate(NULL, (count) * (size), 1, 0)
#endif
