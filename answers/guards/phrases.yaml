# The lists that a new installation starts with (model-written). Experts edit them in the admin from then on.
forbidden:
  - text: 100% 보장됩니다
    replacement: 약관의 지급사유에 해당하면 보장되는 것으로 해석됩니다
    exceptions: 금액의 100%
    reason: 보장 여부를 단정하는 표현입니다.
  - text: 무조건 나옵니다
    replacement: 약관의 지급사유에 해당하면 지급되는 것으로 해석됩니다
    reason: 면책기간, 감액, 면책사유가 없다고 오해하게 합니다.
  - text: 절대 안 나옵니다
    replacement: 지급 대상이 아닌 것으로 해석됩니다
    reason: 지급 여부는 보험사가 심사해서 정합니다.
  - text: 확실히 보장됩니다
    replacement: 약관의 지급사유에 해당하면 보장되는 것으로 해석됩니다
    reason: 보장 여부를 단정하는 표현입니다.
  - text: 보장받을 수 있습니다
    replacement: 약관의 지급사유에 해당하면 보장받을 수 있는 것으로 해석됩니다
    only_bare: true
    reason: 근거 조항이나 조건 없이 보장을 약속하는 표현입니다.
  - text: 당연히
    remedy: remove
    reason: 불확실한 사항을 단정하는 표현입니다.
  - text: 무조건
    remedy: remove
    reason: 조건이 없다고 오해하게 합니다.
  - text: 항상
    remedy: remove
    exceptions: "항상성\n항상 간호"
    reason: 예외가 없다고 오해하게 합니다.
  - text: 절대
    remedy: remove
    exceptions: "절대적\n절대값\n절대 호중구\n절대 안정"
    reason: 예외가 없다고 오해하게 합니다.
preferred:
  - text: 약관 제N조에 따르면
    instead_of: "약관 제N조에 따르면\n약관 제N조에 의하면\n약관 제N조를 보면"
  - text: 것으로 해석됩니다
    instead_of: "것으로 해석됩니다\n것으로 판단됩니다\n것으로 생각됩니다\n것이 확실합니다\n것이 분명합니다"
