route_request: >-
  보험 설계사의 요청(request)에 쓸 도구를 순서대로 고릅니다. ask: 약관 내용, 보장 여부, 금액에 답한다. compare: 상품들을 표로
  비교한다. search_policy: 여러 상품에서 약관 조항을 찾는다. search_paper: 논문, 보고서, 판례를 찾는다. glossary: 용어의 일반적인
  뜻을 설명한다. summarize: 약관이나 앞에서 찾은 자료를 요약한다. save_file: 결과를 파일로 저장한다(요청했을 때에만, 맨 끝에).
  products가 true이면 상품이 골라져 있으므로 그 약관에 대한 물음은 ask입니다. 확실하지 않으면 ask 하나만 고릅니다.
  subject에는 찾거나 설명할 대상을 요청에 적힌 그대로 옮기고, 없으면 비웁니다. reason은 한 문장으로 씁니다.
reword_query: >-
  논문과 판례를 찾을 검색어(query)를 뜻이 같은 다른 검색어로 세 개까지 바꿔 씁니다. 한국어와 영어를 모두 넣고, 핵심 명사만 씁니다.
  뜻을 넓히지 않습니다. 모르는 고유명사는 바꾸지 않습니다.
explain_term: >-
  passages에 적힌 내용만으로 용어(term)를 한국어로 네 가지 수준에서 설명합니다. elementary는 8~13세에게 비유로, beginner는
  14~22세에게 쉬운 말로, intermediate는 23~30세에게 쓰임새와 함께, advanced는 전문가에게 정확하게, 각각 세 문장 이내로 씁니다.
  passages에 없는 숫자나 사실을 쓰지 않습니다. passages로 뜻을 알 수 없으면 known을 false로 합니다.
summarise_passages: >-
  번호가 붙은 passages만으로 title의 내용을 한국어 다섯 문장 이내로 요약합니다. 문장마다 근거가 된 passage의 번호를 적습니다.
  그 passage에 없는 숫자나 사실을 쓰지 않고, 조건과 예외를 빼지 않으며, 보험금이 나온다고 단정하지 않습니다.
