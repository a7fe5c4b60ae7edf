// Goes in front of a student's source in its traced build. ../trace/instrument.ts writes the calls.

// Whether this run tries each small change.
extern char gradeChosen[];

void gradeCount(int site);
// Three mutations from `mutation` on make it false, true, and the opposite.
int gradeTest(int site, int mutation, int outcome);
// The mutations from `mutation` on add 1, take 1 away, and use each of the `others` that follow.
int gradeNumber(int mutation, int others, int value, ...);
// Marks the site as false if a scanf there could not read all that it was asked for.
void gradeScanned(int site, int wanted, int got);

// Code that a mutation adds. Each compiles whatever the type of the place is.
void gradeCopyText(char **text);
void gradeFreeAt(void *place, unsigned long size);
int gradeEqualTexts(long one, long other);
#define gradeSameText(one, other) _Generic((one), char *: gradeEqualTexts((long)(one), (long)(other)), default: (one) == (other))
int gradeHoldsZeros(const void *place, unsigned long size);
#define gradeIsEmpty(place) gradeHoldsZeros(&(place), sizeof(place))
#define gradeReset(place) __builtin_memset((void *)&(place), 0, sizeof(place))
#define gradeRelease(place) gradeFreeAt((void *)&(place), sizeof(place))
#define gradeUnshare(place) gradeCopyText(_Generic((place), char *: (char **)&(place), default: 0))
