# Morphemes that turn or narrow a sentence. A model may drop neither them nor the words that they apply to.
turns: >
  않 아니 아니하 안 못 못하 없 말 제외 불구 다만 단 그러나 경우 때 한하 한 한도 만 최초 또는 및
  이상 이하 미만 초과 이내 이전 이후 전 후 내 외 이외 부터 까지 면 으면 다면 라면
# It may add or drop these.
plain: 것 수 등 이 그 하 되 해석 약관 따르
# Nouns of a question that are not its subject.
asking: 약관 보험 상품 고객 설명 내용 경우 질문 궁금 가능 기준 관련
