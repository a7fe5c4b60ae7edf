// Makes the arguments of the call in GRADE_CALL, such as ["sum",[1,2,],2,], and tells what came of it after the output.
#include "grade-call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 32 };

typedef struct {
    GradeType type;
    // An array or a string, with just the room that it needs, so that a checker sees any step beyond it.
    char *items;
    size_t length;
} Argument;

static const char *next;
static Argument arguments[MOST_ARGUMENTS];
static int taken;

static void beginReport(const char *outcome) { printf("%ccall%c%s", '\0', '\0', outcome); }

static void endReport(void) {
    puts("\nend");
    exit(0);
}

static void giveUp(const char *outcome, int number) {
    beginReport(outcome);
    printf("\n%d", number);
    endReport();
}

static int opensItems(char sign) { return sign == '[' || sign == '{' || sign == '('; }

// Every item is followed by a comma.
static size_t countItems(const char *at) {
    size_t count = 0;
    for (int depth = 1; depth > 0; at++) {
        if (*at == '"') at = strchr(at + 1, '"');
        depth += opensItems(*at) - (strchr("]})", *at) != NULL);
        count += depth == 1 && *at == ',';
    }
    return count;
}

static size_t readText(char **text) {
    const char *end = strchr(++next, '"');
    size_t length = (size_t)(end - next);
    for (const char *at = next; at < end; at++) length -= *at == '\\' ? strlen("x00") : 0;
    *text = calloc(length + 1, 1);
    for (char *into = *text; next < end; into++) {
        *into = *next == '\\' ? (char)strtol((char[]){next[2], next[3], '\0'}, NULL, 16) : *next;
        next += *next == '\\' ? strlen("\\x00") : 1;
    }
    next++;
    return length;
}

static long double readNumber(GradeType type) {
    if (*next == 'T' || *next == 'F') return *next == 'T';
    if (*next == '"') {
        char *text;
        if (readText(&text) != 1 || type.kind == GRADE_REAL) giveUp("wrong-type", taken);
        char first = text[0];
        free(text);
        return first;
    }
    if (*next == 'N' || opensItems(*next)) giveUp("wrong-type", taken);
    return strtold(next, NULL);
}

static void readItem(void *into, GradeType type) {
    if (type.kind == GRADE_STRING) {
        if (*next == '"') readText(into);
        else if (*next == 'N') *(char **)into = NULL;
        else giveUp("wrong-type", taken);
    } else if (type.kind == GRADE_REAL) {
        long double number = readNumber(type);
        if (type.bytes == sizeof(float)) *(float *)into = (float)number;
        else if (type.bytes == sizeof(double)) *(double *)into = (double)number;
        else *(long double *)into = number;
    } else {
        long double number = readNumber(type);
        unsigned long long whole = number < 0 ? (unsigned long long)(long long)number : (unsigned long long)number;
        if (type.kind == GRADE_BOOL) whole = whole != 0;
        // Every machine that we run on has the lowest byte first.
        memcpy(into, &whole, (size_t)type.bytes);
    }
    next = strchr(next, ',') + 1;
}

// It must not look like a whole number, as those are compared exactly.
static void printFraction(long double value, int digits) {
    char text[64];
    snprintf(text, sizeof text, "%.*Lg", digits, value);
    printf("%s%s", text, strpbrk(text, ".en") == NULL ? ".0" : "");
}

static void printCharacter(char character, char quote) {
    if (character == '\n') printf("\\n");
    else if (character == quote || character == '\\') printf("\\%c", character);
    else if ((unsigned char)character < ' ') printf("\\x%02x", character);
    else putchar(character);
}

static void printItem(const void *from, GradeType type) {
    unsigned long long whole = 0;
    if (type.kind != GRADE_REAL) memcpy(&whole, from, (size_t)type.bytes);
    int unusedBits = 64 - 8 * type.bytes;
    if (type.kind == GRADE_STRING) {
        const char *text = *(char *const *)from;
        printf(text == NULL ? "NULL" : "\"");
        for (; text != NULL && *text != '\0'; text++) printCharacter(*text, '"');
        if (text != NULL) putchar('"');
    } else if (type.kind == GRADE_CHAR) {
        putchar('\'');
        printCharacter((char)whole, '\'');
        putchar('\'');
    } else if (type.kind == GRADE_BOOL) printf(whole ? "true" : "false");
    else if (type.kind == GRADE_SIGNED) printf("%lld", (long long)(whole << unusedBits) >> unusedBits);
    else if (type.kind == GRADE_UNSIGNED) printf("%llu", whole);
    else if (type.bytes == sizeof(float)) printFraction(*(const float *)from, 7);
    else if (type.bytes == sizeof(double)) printFraction(*(const double *)from, 15);
    else printFraction(*(const long double *)from, 15);
}

int gradeIsCalled(const char *name, int parameters) {
    const char *call = getenv("GRADE_CALL");
    if (call == NULL || strncmp(call + 2, name, strlen(name)) != 0 || call[2 + strlen(name)] != '"') return 0;
    next = strchr(call, ',') + 1;
    if (countItems(next) != (size_t)parameters || parameters > MOST_ARGUMENTS) giveUp("wrong-count", parameters);
    return 1;
}

void gradeTake(void *into, GradeType type) {
    Argument *argument = &arguments[taken++];
    if (type.kind == GRADE_OTHER) giveUp("wrong-type", taken);
    // A char * takes a string, or an array of characters.
    if (type.kind == GRADE_STRING && opensItems(*next)) type = (GradeType){GRADE_CHAR + GRADE_ARRAY, 1};
    argument->type = type;
    if (type.kind < GRADE_ARRAY) {
        readItem(into, type);
        if (type.kind == GRADE_STRING) argument->items = *(char **)into;
        return;
    }
    if (*next != 'N' && !opensItems(*next)) giveUp("wrong-type", taken);
    if (*next++ != 'N') {
        argument->length = countItems(next);
        argument->items = malloc(argument->length * (size_t)type.bytes);
    }
    for (size_t at = 0; at < argument->length; at++)
        readItem(argument->items + at * (size_t)type.bytes, (GradeType){type.kind - GRADE_ARRAY, type.bytes});
    next = strchr(next, ',') + 1;
    *(void **)into = argument->items;
}

static void printArgument(const Argument *argument) {
    GradeType type = argument->type, item = {type.kind - GRADE_ARRAY, type.bytes};
    if (argument->items == NULL) return;
    if (type.kind == GRADE_STRING) {
        printItem(&argument->items, type);
        return;
    }
    putchar('[');
    for (size_t at = 0; at < argument->length; at++) {
        if (at > 0) printf(", ");
        printItem(argument->items + at * (size_t)type.bytes, item);
    }
    putchar(']');
}

void gradeReturned(const void *value, GradeType type) {
    if (value != NULL && (type.kind == GRADE_OTHER || type.kind >= GRADE_ARRAY)) giveUp("wrong-type", 0);
    beginReport("returned\n");
    if (value != NULL) printItem(value, type);
    for (int at = 0; at < taken; at++) {
        putchar('\n');
        printArgument(&arguments[at]);
    }
    endReport();
}

// The functions' own constructors run before this one.
__attribute__((constructor(300))) static void findNoFunction(void) {
    if (getenv("GRADE_CALL") != NULL) giveUp("missing", 0);
}

__attribute__((weak)) int main(void) {
    fputs("The program has no main function.\n", stderr);
    return 1;
}
