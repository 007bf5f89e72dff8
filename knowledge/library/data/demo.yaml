# Every document, author, court and figure here is invented, and model-written. Each page is one passage.
clause-transformer:
  title: "[가상] Reading Insurance Clauses with a Small Transformer"
  category: paper
  authors: Gaon Example Lab (fictional)
  published_on: 2025-03-14
  subject: cs.CL
  citation_count: 12
  abstract: >-
    We train a small Transformer to sort the clauses of insurance policies into benefits, waiting periods and
    exclusions. Attention over a whole paragraph lets the model notice a proviso that reverses the sentence before it.
    This paper is invented for the demo.
  pages:
    - >-
      A Transformer reads all the words of a clause at once. Its self-attention layers weigh each word against every
      other, so a condition at the end of a paragraph can change the meaning of its opening. Recurrent models tend to
      lose such distant conditions.
    - >-
      The model errs most often on tables, whose rows mean nothing without their headings. We conclude that a
      classifier may propose rules for a clause, but that each rule must be checked against the printed text.
policy-questions:
  title: "[가상] 트랜스포머와 지식 그래프를 이용한 약관 질의응답"
  category: paper
  authors: 도담 예시 연구실 (가상)
  published_on: 2025-09-01
  subject: 자연어 처리
  citation_count: 3
  abstract: >-
    트랜스포머(Transformer) 언어 모델이 질문을 해석하고 지식 그래프가 지급 여부를 계산하는 약관 질의응답 방식을 제안한다.
    계산을 그래프에 맡기면 근거 조항이 없는 답변이 줄어든다. 이 논문은 예시용으로 지어낸 것이다.
  pages:
    - >-
      언어 모델만으로 답하면 약관에 없는 금액을 지어내는 환각이 생긴다. 검색 증강 생성(RAG)은 관련 조항을 먼저 찾아 모델에 건네는
      방법으로 환각을 줄이지만, 면책기간과 감액이 여러 조항에 흩어져 있으면 일부를 놓친다.
    - >-
      지식 그래프는 담보, 질병, 조건을 서로 이어 두므로 흩어진 조건을 빠짐없이 모을 수 있다. 약관을 그래프로 옮기는 단계의 오류는
      여전히 사람이 검토해야 한다.
waiting-periods:
  title: "[가상] 암보험 면책기간과 역선택에 관한 연구"
  category: report
  authors: 가온 예시 보험연구소 (가상)
  published_on: 2024-11-20
  subject: 보험 제도
  abstract: >-
    암보험의 면책기간과 감액기간이 역선택을 얼마나 막는지, 가입자는 이를 얼마나 이해하는지 살펴본다. 이 보고서는 예시용으로
    지어낸 것이다.
  pages:
    - >-
      면책기간은 증상을 느낀 뒤에 가입하는 역선택을 막는다. 그러나 보험을 갈아탄 가입자는 면책기간이 다시 시작된다는 사실을 모르는
      경우가 많았다. 계약을 바꾸기 전에 보장이 비는 기간을 날짜로 알려 주는 것이 바람직하다.
thyroid-ruling:
  title: "[가상] 갑상선암 림프절 전이의 암진단비 청구 사건"
  category: ruling
  authors: 예시지방법원 (가상)
  published_on: 2023-06-15
  abstract: >-
    갑상선암(C73)이 림프절로 전이(C77)된 경우, 원발부위를 기준으로 분류한다는 조항이 없는 약관은 뜻이 분명하지 않으므로 가입자에게
    유리하게 풀이해야 한다고 본 사례. 예시용으로 지어낸 판결이며 실제 판례가 아니다.
  pages:
    - >-
      이 사건 약관의 분류표에는 림프절의 이차성 악성신생물이 암으로 적혀 있고, 이를 갑상선암으로 본다는 조항은 없다. 보험사는 이미
      지급한 갑상선암 진단비를 뺀 나머지 암진단비를 지급하여야 한다.
thyroid-dispute:
  title: "[가상] 원발부위 기준 조항을 설명한 계약의 갑상선암 전이 분쟁"
  category: dispute
  authors: 예시분쟁조정위원회 (가상)
  published_on: 2024-02-27
  abstract: >-
    갑상선암의 림프절 전이에 대하여, 약관에 원발부위 기준 조항이 있고 가입할 때 이를 설명한 기록이 있으므로 갑상선암 진단비만
    지급한 것이 타당하다고 본 사례. 예시용으로 지어낸 결정이며 실제 조정례가 아니다.
  pages:
    - >-
      신청인은 림프절 전이가 별개의 암이라고 주장한다. 그러나 상품설명서와 녹취에서 원발부위 기준 조항을 설명한 사실이 확인되므로
      보험사가 설명의무를 어겼다고 보기 어렵다.
