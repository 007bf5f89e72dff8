# An invented customer on the demo policies. `policy` is a key of answers/demo/catalogue.yaml.
customer: {name: 김하늘, birth_date: 1984-09-12, sex: female, married: true, children: 2, annual_income_won: 54000000}
contracts:
  - policy: life-cancer-2025
    contract_date: 2025-01-20
    expires_on: 2065-01-19
    pays_until: 2045-01-19
    monthly_premium_won: 41000
    riders: {주계약: 30000000}
  - policy: general-cancer
    contract_date: 2025-06-02
    renews_on: 2035-06-02
    monthly_premium_won: 36500
    riders: {기본계약: 20000000, 유사암진단비: 4000000, 암수술비: 3000000, 암입원일당: 50000}
  - policy: brain-heart
    contract_date: 2025-03-10
    monthly_premium_won: 28000
    riders: {주계약: 10000000}
  - policy: indemnity
    contract_date: 2025-02-03
    monthly_premium_won: 14200
    riders: {기본계약: 50000000, 비급여 실손의료비 특별약관: 50000000}
