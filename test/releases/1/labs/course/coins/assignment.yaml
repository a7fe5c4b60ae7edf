name: coins
rules: { engine: program, reference: coins.py, ignore: [prompts] }
parts: [{ id: 1, title: All, marks: 10 }]
