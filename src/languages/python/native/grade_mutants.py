"""The runtime that source/mutate/placer.ts describes."""

import atexit
import posix  # It is built in, and os takes long to load.

MOST_POINTS = 4000
limit, *chosen = map(int, posix.environ[b"GRADE_MUTANT"].split())
most_steps = limit or float("inf")
steps = 0
reached = bytearray(b"0" * MOST_POINTS)


def report():
    posix.write(2, b"\ngrade-reached %d %s\n" % (steps, reached))


def gradeReach(point):
    global steps
    steps += 1
    reached[point] = ord("2" if 2 * steps > most_steps else "1")
    if steps > most_steps:
        report()
        posix.write(1, b"endless\n")
        posix._exit(1)


def gradeBranch(point, outcome):
    gradeReach(point if outcome else point + 1)
    return outcome


def gradeIs(mutant):
    reached[mutant] = ord("1")
    return mutant in chosen


def gradePick(mutant, own, other):
    return other if own != other and gradeIs(mutant) else own


if 0 in chosen:
    atexit.register(report)
