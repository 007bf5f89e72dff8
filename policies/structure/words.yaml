# Words that policies use for their parts. They are matched with spaces removed.
schedule_words: [별표, 부표, 붙임, 별첨, 별지]

# The last word of the title of a main contract or rider.
title_endings: [특별약관, 추가약관, 보통약관, 약관, 특약, 특칙, 일반사항, 일반조항, 공통조항, 공통사항]
rider_words: [특별약관, 추가약관, 특약, 특칙]
common_words: [일반사항, 공통조항, 공통사항, 일반조항, 공통규정]

# A line that holds only one of these, bracketed or not, opens a note that explains and does not bind.
aside_headings:
  [용어풀이, 보험지식, 용어해설, 용어설명, 예시, 예시안내, 보상예시, 보장예시, 지급예시, 계산예시, 사례,
   유의사항, 관련법규, 관련법령, 법규, 인용문구, 부가설명, 설명, 참고, 해설, 도움말]

# Headings of matter that does not bind.
contents_headings: [목차, 차례, CONTENTS]
guide_headings:
  [약관이용가이드, 약관이용Guide, 가이드북, 약관요약서, 상품요약서, 요약서, 가입자유의사항, 주요내용요약,
   보험용어해설, 주요보험용어, 용어사전, 색인, 찾아보기, 고객권리안내, 개인신용정보, 보험금청구안내,
   보험금지급절차안내, 주요민원, 민원사례, 분쟁사례, 자주발생하는민원]
statute_headings:
  [인용조문, 인용된법, 인용한법, 인용법, 관련법규, 관련법령, 관계법령, 관계법규, 법령모음, 법규정, 법규조항]

# Words in product names that say nothing about which product it is.
generic_name_words:
  [무배당, 유배당, 비갱신형, 갱신형, 특별약관, 보통약관, 주계약, 약관, 특약, 보험, 보장, 담보, 진단비, 진단, 치료비, 치료,
   수술비, 수술, 입원, 통원, 일당, 사망, 장해, 질병, 상해, 재해, 암, 건강, 종신, 정기, 연금, 저축, 실손, 의료비, 종합,
   간병, 치매, 치아, 운전자, 생활, 특정, 일반, 뇌혈관, 뇌출혈, 뇌졸중, 심장, 질환, 간편가입, 간편심사, 간편고지, 간편,
   플러스, PLUS, 생명, 화재, 손해]
