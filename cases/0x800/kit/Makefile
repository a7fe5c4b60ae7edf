CFLAGS = -Wall -Wextra -g

0x800: 0x800.c 0x800.h support.c
	$(CC) $(CFLAGS) -o 0x800 0x800.c support.c -lm

mark:
	grade 0x800.c

clean:
	rm -f 0x800

.PHONY: mark clean
