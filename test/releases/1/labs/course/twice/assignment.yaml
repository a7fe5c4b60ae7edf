name: twice
rules: { engine: program, reference: twice.c, driver: try.c }
parts: [{ id: 1, title: All, marks: 10 }]
