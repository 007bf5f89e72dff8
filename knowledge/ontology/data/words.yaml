# Word lists for finding names in running text, separated by spaces.

# A name may start inside a word only after one of these: planners leave spaces out.
before: >-
  후 뒤 째 에 에서 데 고 면 는 은 을 를 도 랑 와 과 나 로 서 원 만 천 억 년 월 일 날 차 때 가입 계약 갱신 부활 고객 고객이 님이 제가
  가 이 인데 기 초기 말기 조기 급성 만성 좌측 우측 양측 왼쪽 오른쪽 남성 여성 소아 원발성 침윤성 진행성 재발성 재발 그럼 혹시 만약
  질병 상해 실손 실비 보험 특약 지나 최근 올해 작년 어제 오늘 및
before_one_letter: 후 뒤 째 에 데 면 가입 고객이 말기 초기 그럼 혹시 만약
# A short name may run on into one of these.
after: >-
  이 가 은 는 을 를 의 에 도 만 과 와 로 으로 인 일 임 입 랑 나 라 면 요 예요 였 야 까지 부터 처럼 보다 때 시 진단 확진 판정 수술 치료 통원 검사
  보장 보상 보험금 걸 받 환자 재발 전이 발생 발병 사망 청구 얼마 및 등 관련 초기 말기 증상 약 같 되 돼 됐 된 났 나서 당 했 하 해 후 중 제거 절제 시술
  주사 교정 합병증 상태 질환 의심 소견
# 간질성 폐질환 is not epilepsy, and 암일당 is a benefit.
not_after: 성 일당
# Regular expressions. Before a product word, a disease is part of a product's name.
product_words: 보험(?!금) 플랜
# Before a benefit word, 암 alone is part of a benefit's name.
benefit_words: >-
  진단비 진단금 진단자금 진단급여 진단보험금 진단특약 수술비 수술급여 수술자금 수술특약 입원비 입원일당 입원급여 입원특약 통원비 치료비 치료자금
  치료보험금 특약 담보 보장개시 보장특약 책임개시 직접치료 주요치료 사망보험금 사망특약 생활자금

# What the name of a disease ends in, and everyday or insurance words that end the same way.
endings: 증후군 암 증 염 종 병
ordinary: >-
  일반암 유사암 소액암 고액암 특정암 중증암 재진단암 이차암 원발암 신규암 잔여암 재발암 통합암 주요암 여성암 남성암 소아암 대암 번째암 치료비암 비암
  다발성암 중대한암 기타암 모든암 생식기암 항암 발암 치료암 진단암 실버암 간편암 다이렉트암 제외암 관련암 특정소액암 부위암 특화암 어린이암 다빈도암 중등증
  기증 영수증 보증 인증 검증 입증 증권 증명 증빙 증가 증액 증상 증거 증서 증여 증감 할증 체증 중증 경증 신분증 등록증 면허증 자격증 확인증 접수증 수령증 보험증
  기왕증 통증 합병증 후유증 염증 궁금증 감염 오염 전염 염려 최종 각종 업종 직종 차종 기종 접종 실종 일종 모종 이종 동종 순종 종류 종합 종료 종신 종목 종일 종양 종사 종결 종별 조종
  질병 간병 발병 유병 지병 투병 상병 중병 합병 전염병 감염병 직업병 성인병 병원 병실 병력 병명 병리 병동 병상 병변 병행 병의원 병가 큰병 무슨병
  폭염 화염 소염 식염 저염 물병 유리병 술병 사병 장병 멸종 순증 공증 물증 확증
