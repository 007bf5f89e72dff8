# The plans of a new installation. After that they are edited in the admin.
free:
  name: Free
  summary: 약관으로 답하는 분석을 먼저 써 보세요.
  rank: 0
  monthly_won: 0
  analyses_per_month: 10
  requests_per_minute: 30
pro:
  name: Pro
  summary: 고객을 매일 만나는 설계사를 위한 요금제입니다.
  rank: 10
  monthly_won: 30000
  customer_reports: true
  requests_per_minute: 60
enterprise:
  name: Enterprise
  summary: 대리점이 좌석 수를 정해 계약합니다.
  rank: 20
  for_agency: true
  customer_reports: true
  own_review_queue: true
  api: true
  requests_per_minute: 600
staff:
  name: 운영자
  summary: 관리자와 약관 전문가에게는 제한이 없습니다.
  rank: 100
  listed: false
  customer_reports: true
  api: true
  requests_per_minute: 6000
