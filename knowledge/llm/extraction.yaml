propose_rules: |
  보험 약관에서 규칙 추출기가 해석하지 못한 조항(clause)을 읽고, 급부(benefit)에 대한 규칙을 제안합니다.
  - 지급을 넓히거나 제한하는 문장마다 규칙을 하나씩 씁니다. sentence는 그 문장을 글자 그대로 옮긴 것입니다.
  - subject는 규칙이 적용되는 급부, object는 보장·제외·감액·요구의 대상입니다.
  - action은 covers(보장한다), excludes(지급하지 않는다), reduces(일부만 지급한다), requires(조건을 갖춰야 지급한다)입니다.
  - percent는 reduces일 때 실제로 지급하는 비율입니다. 30%를 깎으면 70입니다. 그 밖에는 null입니다.
  - conditions는 규칙이 적용되려면 모두 성립해야 하는 조건입니다. words에는 그 조건을 말하는 부분을 글자 그대로 옮깁니다.
    계약일부터의 기간은 months나 days에, 질병분류코드는 codes에 적습니다. 문장에 없는 숫자나 코드는 쓰지 않습니다.
  - summary는 조항 전체를 한두 문장으로 요약한 것입니다.
  - rules_found는 이미 추출한 규칙이고, examples는 같은 보험사의 약관에서 전문가가 승인한 규칙입니다.
