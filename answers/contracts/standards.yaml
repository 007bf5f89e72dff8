# Model-written. The standard coverages of the analysis, by 신정원 code.
# `cases` are tried against each held benefit's rules. The first is the one that a plain total counts; a later one
# that pays less is a gap in scope. `usual` says which cases a benefit of that code covers when it has no terms
# behind it: all of them, or those listed.
- code: A4200
  name: 암 진단
  event: diagnosis
  cases:
    - {name: 위암, code: C16}
    - {name: 폐암, code: C34}
    - {name: 간암, code: C22}
    - {name: 대장암, code: C18}
    - {name: 유방암, code: C50, sex: 여성}
    - {name: 자궁경부암, code: C53, sex: 여성}
    - {name: 전립선암, code: C61, sex: 남성}
  usual: {A4200: all}
- code: A4210
  name: 유사암·소액암 진단
  event: diagnosis
  cases:
    - {name: 갑상선암, code: C73, pathology: 초기갑상선암}
    - {name: 기타피부암, code: C44}
    - {name: 제자리암, code: D00.2}
    - {name: 경계성종양, code: D37.1}
  usual: {A4210: all}
- code: A4101
  name: 뇌혈관질환 진단
  event: diagnosis
  cases:
    - {name: 뇌출혈, code: I61}
    - {name: 뇌경색, code: I63}
    - {name: 뇌동맥류, code: I67.1}
  usual: {A4101: all, A4102: [뇌출혈], A4103: [뇌출혈, 뇌경색]}
- code: A4105
  name: 허혈성심장질환 진단
  event: diagnosis
  cases:
    - {name: 급성심근경색, code: I21}
    - {name: 협심증, code: I20}
  usual: {A4105: all, A4104: [급성심근경색]}
- code: A4109
  name: 치매 진단
  event: diagnosis
  cases:
    - {name: 중증 치매, code: F00, cdr: 3}
    - {name: 경증 치매, code: F00, cdr: 1}
  usual: {A4109: [중증 치매], A4110: all}
- code: A1100
  name: 질병·일반 사망
  event: death
  cases: [{name: 질병 사망, code: J18}]
  usual: {A1100: all}
- code: A1300
  name: 상해 사망
  event: death
  cases: [{name: 상해 사망, code: S06}]
  usual: {A1300: all}
- code: A3100
  name: 질병 후유장해
  event: disability
  cases:
    - {name: 80% 이상 장해, code: J18, rate: 100}
    - {name: 가벼운 장해, code: J18, rate: 20}
  usual: {A3100: all, A3101: [80% 이상 장해], A3103: [80% 이상 장해]}
- code: A3300
  name: 상해 후유장해
  event: disability
  cases:
    - {name: 80% 이상 장해, code: S72, rate: 100}
    - {name: 가벼운 장해, code: S72, rate: 20}
  usual: {A3300: all, A3301: [80% 이상 장해], A3303: [80% 이상 장해]}
- code: A5200
  name: 암 수술
  event: surgery
  cases: [{name: 위암 수술, code: C16}]
  usual: {A5200: all}
- code: A5100
  name: 질병 수술
  event: surgery
  cases: [{name: 질병 수술, code: K35}]
  usual: {A5100: all}
- code: A5300
  name: 상해 수술
  event: surgery
  cases: [{name: 상해 수술, code: S36}]
  usual: {A5300: all}
- code: A6100
  name: 질병 입원일당
  event: stay
  cases: [{name: 질병 입원, code: J18}]
  usual: {A6100: all}
- code: A6300
  name: 상해 입원일당
  event: stay
  cases: [{name: 상해 입원, code: S36}]
  usual: {A6300: all}
# 신정원 has many codes for indemnity, so this one is our own. It is measured by the yearly limit for a stay.
- code: indemnity
  name: 실손의료비
  event: stay
  cases:
    - {name: 질병 급여, code: J18, cost: 급여}
    - {name: 질병 비급여, code: J18, cost: 비급여}
    - {name: 상해 급여, code: S36, cost: 급여}
    - {name: 상해 비급여, code: S36, cost: 비급여}
  usual: {indemnity: all}
