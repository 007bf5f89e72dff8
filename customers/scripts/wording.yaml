# Model-written. What a script says around the customer's own facts.
review:
  opening: "{name} 님, 가입하신 보험을 약관 기준으로 살펴보았습니다. 지금 무엇이 준비되어 있는지부터 말씀드리겠습니다."
  closing: 가족이나 소득에 달라진 점이 있으면 말씀해 주세요. 그에 맞춰 다시 살펴보겠습니다.
gap:
  opening: "{name} 님, 가입하신 보험에서 비어 있거나 범위가 좁은 곳을 말씀드리겠습니다. 비교한 금액은 참고 기준일 뿐, 꼭 채워야 하는 금액은 아닙니다."
  nothing: 참고 기준에 못 미치는 보장을 찾지 못했습니다.
  closing: 지금 계약은 그대로 두고 모자란 곳만 보완하는 방법부터 살펴보겠습니다. 어느 부분이 가장 걱정되시나요?
claim:
  opening: "{name} 님, 많이 놀라셨겠습니다. 가입하신 보험의 약관으로 살펴본 내용을 말씀드리겠습니다."
  closing: 서류가 준비되면 말씀해 주세요. 청구하시는 과정을 도와드리겠습니다.
renewal:
  opening: "{name} 님, 가입하신 보험의 갱신과 만기 일정을 미리 안내드립니다."
  nothing: 등록된 계약에는 다가오는 갱신일이나 만기일이 없습니다. 증권의 날짜와 맞는지 함께 확인하겠습니다.
  closing: 갱신 보험료는 그때의 나이와 위험률에 따라 달라집니다. 보험사의 안내장을 받으시면 함께 살펴보겠습니다.
objection:
  closing: 오늘 정하지 않으셔도 됩니다. 천천히 살펴보시고 궁금한 점을 말씀해 주세요.
appeal:
  heading: "보험금 부지급 결정에 대한 이의신청서\n\n받는 곳: {insurers} 보험금 심사 담당 부서\n신청인: {name}\n계약: {contracts}"
  opening: 귀사의 보험금 부지급 결정에 이의가 있어 아래와 같이 재심사를 요청합니다.
  request: "위 조항에 비추어 다시 심사해 주시기 바랍니다. 그래도 지급하지 않는다면 근거가 되는 약관 조항과 판단 자료를 서면으로 알려 주시기 바랍니다. 해결되지 않으면 금융감독원에 분쟁조정을 신청하겠습니다."
  closing: "첨부: 부지급 통지서, 진단서와 검사 결과지, 보험증권 사본\n\n{today}\n신청인 {name} (서명)"

# `shows` names the facts that follow the reply.
objections:
  price:
    label: 보험료가 부담돼요
    reply: "{name} 님, 매달 나가는 돈이니 부담되실 만합니다. 보험료를 늘리기 전에 겹치는 보장이 있는지부터 보겠습니다."
    shows: [premiums, overlaps]
  enough:
    label: 이미 보험이 많아요
    reply: "{name} 님, 미리 잘 준비해 두셨습니다. 건수보다 어떤 병에 얼마가 준비되어 있는지가 중요해서, 그 부분만 함께 보겠습니다."
    shows: [held, gaps]
  later:
    label: 나중에 생각해 볼게요
    reply: "{name} 님, 충분히 생각해 보시는 것이 맞습니다. 판단에 참고하시도록 앞으로 달라지는 날짜만 말씀드리겠습니다."
    shows: [dates]
  distrust:
    label: 막상 청구하면 안 주잖아요
    reply: "{name} 님, 그런 걱정을 하실 만합니다. 지급 여부는 약관에 따라 정해지므로, 되는 경우와 안 되는 경우를 조항과 함께 보여 드리겠습니다."
    shows: [held]
  cancel:
    label: 그만두고 싶어요
    reply: "{name} 님, 결정하시기 전에 계약을 끝내면 없어지는 보장부터 확인해 보시지요. 환급금은 낸 보험료보다 적거나 없을 수 있고, 다시 가입할 때는 나이와 건강 상태에 따라 보험료가 오르거나 거절될 수 있습니다."
    shows: [premiums, held]

always: 보험마다 면책기간, 감액 기간과 보장하지 않는 사유가 있을 수 있습니다.
restarts: 새로 가입하면 그 기간은 처음부터 다시 시작됩니다.
