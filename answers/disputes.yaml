# The notes that a new installation starts with. Model-written; experts edit them in the admin.
- title: 갑상선암 림프절 전이와 원발부위 기준 조항
  codes: C73
  spread: true
  text: >-
    갑상선암(C73)이 림프절로 전이된 경우(C77) 원발부위 기준 조항을 설명받지 못했다는 분쟁이
    있습니다(대법원 2023다250746, 2023다274056).
