"""The runtime that source/mutate/placer.ts describes."""

import atexit
import posix  # It is built in, and os takes long to load.

MOST_POINTS = 4000

chosen, most_steps = map(int, posix.environ[b"GRADE_MUTANT"].split())
steps = 0
reached = bytearray(b"0" * MOST_POINTS)


def gradeReach(point):
    global steps
    reached[point] = ord("1")
    steps += 1
    if steps > most_steps and chosen != 0:
        posix.write(1, b"endless\n")
        posix._exit(1)


def gradeBranch(point, outcome):
    gradeReach(point if outcome else point + 1)
    return outcome


def gradeIs(mutant):
    reached[mutant] = ord("1")
    return mutant == chosen


def gradePick(mutant, own, other):
    return other if own != other and gradeIs(mutant) else own


if chosen == 0:
    atexit.register(lambda: posix.write(2, b"\ngrade-reached %d %s\n" % (steps, reached)))
