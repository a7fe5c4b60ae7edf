version: 1
student: s3
submission: 9be22bb69013779b2c6affdebdcf4be54813f3efc094ac792e3860fa30d59171
tutor: T1
done: true
components: { style: { items: [] }, design: { items: [] } }
comments:
  - { file: main.c, line: 1, code: int total3;, text: Why?, component: style, item: globals }
