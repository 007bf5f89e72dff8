# Every insurer, product and clause here is invented. `key` names the file under terms/.
policies:
  - {key: life-cancer-2010, insurer: 가온누리생명, product: 무배당 한아름 암보험, edition: 2010-04}
  - {key: life-cancer-2025, insurer: 가온누리생명, product: 무배당 한아름 암보험, edition: 2025-01}
  - {key: general-cancer, insurer: 도담화재, product: 무배당 새봄 암보험, edition: 2025-01}
  - {key: brain-heart, insurer: 가온누리생명, product: 무배당 두근두근 뇌심장보험, edition: 2025-01}
  - {key: indemnity, insurer: 도담화재, product: 무배당 알뜰 실손의료보험, edition: 2025-01}
questions:
  - {text: "가입금액 3천, 25.4.10 가입, 8개월째 위암이면 얼마?", policies: [life-cancer-2025]}
  - {text: "갑상선암 보장돼요?", policies: [general-cancer]}
  - {text: "2011년 가입 암보험, 갑상선암 림프절 전이 청구 가능?", policies: [life-cancer-2010, life-cancer-2025]}
  - {text: "가입금액 2천만원, 가입 3년 뒤 뇌경색 진단이면 얼마 나와요?", policies: [brain-heart]}
  - {text: "맹장염 입원비 중 급여 본인부담금이 120만원, 비급여가 80만원이에요. 실손 얼마 받나요?", policies: [indemnity]}
  - {text: "청약철회는 언제까지 할 수 있나요?", policies: [life-cancer-2025]}
