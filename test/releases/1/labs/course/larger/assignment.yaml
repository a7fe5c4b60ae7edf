name: larger
rules: { engine: program, reference: larger.py, inputs: inputs.py }
parts: [{ id: 1, title: All, marks: 10 }]
