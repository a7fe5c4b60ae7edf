version: 1
student: s1
submission: ff2b505f8b08397ef6175f03e6eb1f4cda0b6181ffec48ba46130a62f4cb10cd
tutor: T1
done: true
components: { style: { items: [globals] }, design: { items: [parts, clutter] } }
comments:
  - { file: main.c, line: 1, code: int total1;, text: Why?, component: style, item: globals }
