name: top
rules: { engine: program, reference: top.py }
parts: [{ id: 1, title: All, marks: 10 }]
