version: 1
student: s2
submission: 810f4aa07ae02647699b25ddd88f104a26c9b50f635f14b315daf7dc985fbb1d
tutor: T1
done: true
components: { style: { items: [], mark: "17,5" }, design: { items: [parts] } }
comments:
  - { file: main.c, line: 1, code: int total2;, text: Why?, component: style, item: globals }
