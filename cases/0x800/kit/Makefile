# These flags make old and new compilers accept the same C as the grader does. Each is used if the compiler knows it.
OLD_STYLE = implicit-function-declaration implicit-int int-conversion incompatible-pointer-types \
	incompatible-function-pointer-types return-type return-mismatch declaration-missing-parameter-type
WANTED = $(OLD_STYLE:%=-Wno-error=%) -ftrivial-auto-var-init=pattern
KNOWN := $(foreach flag,$(WANTED),$(shell $(CC) -Werror $(flag) -fsyntax-only -x c /dev/null 2>/dev/null && echo $(flag)))
CFLAGS = -Wall -Wextra -Wno-unused-parameter -g -std=gnu17 -fcommon -fgnu89-inline $(KNOWN)

0x800: 0x800.c 0x800.h support.c
	$(CC) $(CFLAGS) -o 0x800 0x800.c support.c -lm

mark:
	grade 0x800.c

clean:
	rm -f 0x800

.PHONY: mark clean
