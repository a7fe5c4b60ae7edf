# yaml-language-server: $schema=../assignment.schema.json
# The classic coursework, marked by hand, with evidence. For a version whose game is also tested, see the assignment 2048.
version: 1
name: 2048-coursework

kit:
  refreshed: [kit/HANDOUT.md]

evidence: [build, tests, window, git]

manual:
  - name: git
    marks: 10
    rubric:
      - { id: commits, title: Small commits that are spread over the work, marks: 4, evidence: [spread-commits] }
      - { id: messages, title: Messages that say what changed and why, marks: 3, evidence: [clear-messages] }
      - { id: branches, title: Branches and merges for separate pieces of work, marks: 3, evidence: [branches] }
  - name: refactoring
    marks: 30
    # These come off the 30. The other components add up from 0.
    rubric:
      - { id: structure, title: "Model, view and control are not kept apart", marks: -8 }
      - { id: repetition, title: Code is still repeated, marks: -6, rules: [repetition, unrolled-loop] }
      - { id: methods, title: Methods are too long or too deeply nested, marks: -5, rules: [long-function, nesting] }
      - { id: tests, title: There are no meaningful unit tests, marks: -5, evidence: [no-tests] }
      - { id: names, title: "Names, packages or encapsulation are poor", marks: -4 }
      - { id: layout, title: Layout hides the structure, marks: -2, rules: [indentation, tabs, braces] }
      - id: portable
        title: It has a hard-coded path, or does not build or open here
        marks: -4
        evidence: [does-not-build, no-window, hard-coded-path]
  - name: additions
    marks: 30
    rubric:
      - { id: screens, title: "A start screen, options and an end screen", marks: 8 }
      - { id: scores, title: High scores that last from run to run, marks: 8 }
      - { id: levels, title: New levels or modes of play, marks: 8 }
      - { id: own, title: A working addition of the student's own, marks: 6 }
  - name: documentation
    marks: 15
    rubric:
      - { id: readme, title: A README that says how to build it and what changed, marks: 5 }
      - { id: design, title: A class diagram that matches the code, marks: 5 }
      - { id: javadoc, title: Javadoc for the public classes and methods, marks: 5 }
  - name: video
    marks: 15
    rubric:
      - { id: demo, title: Shows the game and its additions running, marks: 7 }
      - { id: explains, title: Explains the refactoring, marks: 5 }
      - { id: clear, title: Is clear and keeps to its time, marks: 3 }

style: { long-line: 120 }

# `grade mark` reports a submission that lacks one of these, or has only an empty one. | separates choices.
required_files: ["README*", Design.pdf, javadoc/, "*.mp4|*.mov|*.mkv|*.webm|*.avi|*.mp2|*.mpg|*.mpeg"]
