# What may be left of a sentence, without its spaces, once a model's conditions (¤) and the benefit's name (§) are
# taken out. Anything else is a word that no rule accounts for, and the proposal then only goes to an expert.
glue: >
  ¤ § , " 다만 단 그러나 제\d+항의? 에도불구하고 회사 피보험자 보험수익자에게 보험금 으로 로 인한 인하여
  진단확정된 진단받은 진단된 경우 때 대하여 대해서 에서 에 은 는 이 가 을 를 의 하여 하고
# For the benefit's own event only.
events:
  surgery: 수술을받은 받은수술 수술한 수술
  treatment: 치료를받은 받은치료 치료한
  stay: 입원하는 입원한 입원
  visit: 통원하는 통원한 통원
  death: 사망한
endings:
  excludes: (?:(?:지급|보상|보장)(?:하|되|하여드리|해드리)|드리)지(?:않습|아니합)니다|(?:보장|지급대상)에서제외[합됩]니다
  requires: (?:한하여|한해|만)(?:[§"을를]|보험금)*(?:(?:지급|보상|보장)(?:합|하여드립|해드립)|드립)니다
  reduces: >-
    (?:(?P<insured>(?:보험)?가입금액)|(?:그|해당|위)?(?:지급)?금액|보험금|§)"?의(?P<percent>[\d.]+)%(?:해당액)?[만을를]{1,2}(?:(?P<off>감액|삭감|빼|깎)(?:하여|하고|고|아)?)?(?:(?:지급|보상)?(?:합|하여드립|해드립)|드립)니다
# Beside the period, disease or hospital itself, a condition of that kind may hold only these.
around:
  elapsed: 보험계약일 계약일 가입일 가입후 계약후 로부터 부터 에 인 의
  disease: 분류번호 또는 및 , · " \( \) 과 와 이나 으로 로 진단확정된 진단받은
  hospital: 또는 및 , · " 이나 에서 에
