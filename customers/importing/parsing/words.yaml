# Headers are compared without spaces, case or a bracketed unit. Where a sheet has two columns for one field, the
# name that comes first here wins.
headers:
  name: [피보험자, 피보험자명, 피보험자성명, 주피보험자, 고객명, 고객이름, 고객성명, 고객, 성명, 이름, 가입자, 가입자명, name, customer, customername, 계약자, 계약자명, 보험계약자]
  birth_date: [피보험자생년월일, 생년월일, 생일, 출생일, 생년월일6자리, birthdate, dateofbirth, birthday, dob]
  resident_number: [피보험자주민번호, 주민등록번호, 주민번호, 주민번호앞자리, 주민등록번호앞자리]
  sex: [성별, 남여, 남녀, sex, gender]
  phone: [휴대전화, 휴대폰, 휴대폰번호, 휴대전화번호, 핸드폰, 핸드폰번호, 연락처, 전화번호, 전화, phone, mobile]
  email: [이메일, 이메일주소, 메일, email]
  insurer: [보험사, 보험사명, 보험회사, 보험회사명, 회사명, 회사, 원수사, 가입회사, 가입보험사, insurer, company]
  product: [상품명, 보험상품명, 보험상품, 상품, 상품이름, 보험명, 보험이름, 가입상품, 가입상품명, 보험종목, product, productname]
  number: [증권번호, 보험증권번호, 계약번호, 증번, 증서번호, policynumber, policyno]
  contract_date: [계약일, 계약일자, 보험계약일, 계약체결일, 계약년월일, 계약날짜, 가입일, 가입일자, 가입날짜, 보험시기, 보험시작일, 보험개시일, 시작일, contractdate, startdate]
  status: [계약상태, 상태, 유지상태, 유지여부, 계약현황, status]
  term: [만기일, 만기일자, 만기, 보험종기, 보험종료일, 보장종료일, 종료일, 보험기간, 보장기간, 보험만기, 보장만기, 납기만기, 납입보험기간, 납입기간보험기간, 보험기간납입기간, enddate]
  paying: [납입종료일, 납입만기일, 납입만기, 납입완료일, 납입기간, 납기]
  cycle: [납입주기, 납입방법, 납방]
  premium: [월보험료, 월납보험료, 월납입보험료, 월납입액, 보험료월, 보험료, 납입보험료, 1회보험료, 보장보험료, 월납, premium, monthlypremium]
  contract_premium: [계약보험료, 계약월보험료, 합계보험료, 월합계보험료, 보험료합계, 총월보험료]
  yearly_premium: [연보험료, 연납보험료, 연간보험료, 보험료연]
  reinstated_on: [부활일, 부활일자]
  renewed_on: [최근갱신일, 직전갱신일]
  renews_on: [다음갱신일, 차기갱신일, 갱신예정일]
  excluded_parts: [부담보, 부담보부위, 부담보내용, 부담보사항]
  rider: [담보명, 가입담보, 가입담보명, 담보, 담보이름, 특약명, 가입특약, 특약, 주계약특약, 주계약및특약, 담보특약, 담보특약명, 특약담보, 보장명, 보장항목, 보장담보, 급부명, 담보내용, 보장내용, 보장, rider, coverage]
  insured: [가입금액, 보험가입금액, 담보가입금액, 특약가입금액, 담보금액, 보장금액, 보장한도, 보험금액, 보험금, 금액, insuredamount, amount]
  rider_premium: [담보보험료, 특약보험료, 담보별보험료, 담보월보험료]
  rider_status: [담보상태, 특약상태, 보장상태]
  rider_start: [담보시작일, 담보가입일, 특약가입일, 특약계약일, 중도부가일]
  rider_term: [담보만기일, 담보만기, 특약만기일, 특약만기, 담보종료일]

# These name the rider's column only where nothing above does.
vague_rider_headers: [구분, 보험종류, 상품명, 보험명]

statuses:
  active: [정상, 유지, 유지중, 정상유지, 유효, 납입중, 납입완료, 완납, 납입면제, 부활, active]
  lapsed: [실효, 효력상실, 중지, lapsed]
  cancelled: [해지, 해약, 취소, 철회, 청약철회, 무효, cancelled]
  expired: [만기, 소멸, 만료, 종료, 만기소멸, expired]

sexes:
  male: [남, 남자, 남성, m, male]
  female: [여, 여자, 여성, f, female]

# Months between payments; 0 is a single payment.
cycles:
  1: [월납, 매월납, 매월, 월, 1개월납, 1개월, 1m]
  2: [2개월납, 2개월, 2m]
  3: [3개월납, 3개월, 분기납, 3m]
  6: [6개월납, 6개월, 반기납, 6m]
  12: [연납, 년납, 매년납, 매년, 1년납, 1y]
  0: [일시납, "99"]

nothing: ["-", "–", "—", ".", "n/a", na, "null", none, 없음, 해당없음, 모름, 미상]
ditto: ['"', "〃", "”", "''", 상동, 위와같음, 동일]
total: '(?:^|.*\s)(?:총?\s?(?:[합소총누]\s*)계|요약)(?:\s?보험료|\s?금액)?\s*(?:[(:].*)?$|^계$|^총\s?\d+\s?건|^보험료\s?합계|^(?:sub|grand)?\s?total\b|^sum$'
footnote: '^(?:[※*#]|주\s?\d?\)|비고|참고|출처|출력|작성|기준일|이상$|이하\s?여백|끝$|\(?단위|note|source|page|generated|exported)'

# On a certificate, what is printed beside these labels. `other` only ends the value before it.
labels:
  product: [보험상품명, 상품명, 보험종목, 보험종류, 가입상품]
  number: [증권번호, 계약번호]
  contract_date: [보험계약일, 계약일자, 계약일, 가입일자, 가입일]
  term: [보험기간, 만기일자, 만기일]
  paying: [납입기간]
  cycle: [납입주기]
  contract_premium: [합계보험료, 보험료합계, 월보험료, 1회보험료, 납입보험료]
  name: [주피보험자, 피보험자]
  other: [보험계약자, 계약자, 수익자, 발행일, 발급일, 설계일, 설계번호, 청약일, 생년월일, 주민등록번호, 보험나이, 성별, 직업, 주소, 납입방법, 보험료, 담당자]
# A heading with one of these ends the table of riders.
after_riders: '.*(?:해[약지]\s?환급금|환급률|예시표|유의\s?사항|알아\s?두|안내\s?사항)'
