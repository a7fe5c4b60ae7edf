name: calc
rules: { engine: tests, tests: tests, reference: solution }
parts: [{ id: 1, title: All, marks: 10 }]
