# Things that indemnity terms exclude in words. Whether one is excluded is always read from the edition.
# Patterns are regular expressions over text without spaces.
#   asked     how a question says it          printed    how an exclusion says it
#   codes     diagnoses that imply it         cost       what it is on a bill, unless the question says otherwise
#   item      it labels one amount; otherwise it describes the whole treatment
#   condition it is a diagnosis or an aim; beside another diagnosis it may be a mere symptom, so the answer is withheld
#   pays      when no exclusion names it, it is ordinary treatment; otherwise the answer is withheld
#   spared    what the question must say, and the terms print, for an exception to apply
#   ask       put to the planner when an exception could apply and `plainly` was not said
- name: 해외 의료기관 치료
  asked: 현지(?:병원|의료기관|응급실|약국)?|(?:해외|외국|미국|일본|중국|베트남|태국|유럽|필리핀)(?:에있는|소재|의)?(?:병원|의료기관|에서(?=[가-힣_]{0,12}(?:치료|수술|입원|진료))(?!.*(?:귀국|국내|한국)))|해외(?:치료|의료비)
  printed: (?:외국|해외)(?:에있는|소재|의)?의료기관
  cost: 비급여
- name: 한방치료
  asked: 한방(?!병원)(?:치료)?|한(?=의원)|한방(?=병원)|한의사|침(?:치료|술|을?맞)|부항|추나(?:요법|치료)?
  printed: 한방치료|한의원
  pays: true
  spared: [{asked: "양방(?:의사|협진)?|한의사가?아닌의사", printed: 한의사를제외}]
- {name: 한약·약침, asked: 한약|첩약|약침|봉침, printed: 한방치료, cost: 비급여, item: true}
- {name: 보약, asked: 보약|공진단|보신용, printed: 보신용, cost: 비급여, item: true}
- {name: 치과치료, asked: "치과(?!교정)(?:치료)?|스케일링|신경치료|발치", printed: "치과치료(?!시)|치과의원", codes: K00~K08, pays: true}
- {name: 치과 보철, asked: 임플란트|크라운|인레이|레진|틀니|보철, printed: 치과치료|의치|치아보철, cost: 비급여, item: true}
- {name: 치아교정, asked: "치[아과열]교정", printed: 치과교정|치과치료, cost: 비급여}
- name: 영양제
  asked: (?:영양|비타민|마늘|백옥|태반|신데렐라|감초)(?:제|수액|(?=주사))|비타민
  printed: 영양제
  cost: 비급여
  item: true
  spared:
    - {asked: "허가(?:사항|된|받은)(?:효능|용법|범위)?(?:대로|에맞게|에따라|내)", printed: 허가사항}
    - {asked: "치료(?:를?위[해한]|목적|용)", printed: "치료를?목적(?!으로(?:보아|봅|간주))|상당한[이사]유"}
  plainly: 피로회복|피곤|기력|숙취|미용|건강증진|예방목적|치료목적[이은]?아[니닌님닙]|허가(?:사항)?[과와]?(?:외|무관|다르|상관없)
  ask:
    question: 질병이나 상해를 치료하려고 약의 허가사항대로 쓴 것인가요?
    choices: [치료목적으로 허가사항대로 사용, 피로회복 목적]
- {name: 간병비, asked: "간병(?:비용|비|인|료)+", printed: 간병비, cost: 비급여, item: true}
- {name: 증명서 발급비, asked: "(?:진단서|소견서|증명서|확인서)(?:발급)?(?:비용|비|료|수수료)|(?:진단서|증명서)발급|제?증명(?:료|수수료)", printed: "증명[료서]", cost: 비급여, item: true}
- {name: 진료와 무관한 비용, asked: "(?i:TV)시청료|전화료", printed: 시청료, cost: 비급여, item: true}
- {name: 보조기, asked: "보조기(?:구)?", printed: 보조기, cost: 비급여, item: true}
- {name: 목발, asked: "목발(?!을?짚)", printed: 목발, cost: 비급여, item: true}
- {name: 팔걸이, asked: 팔걸이, printed: 팔걸이, cost: 비급여, item: true}
- {name: 보청기, asked: 보청기, printed: 보청기, cost: 비급여, item: true}
- {name: 안경·렌즈, asked: "안경(?!을?쓰)|콘[택텍]트렌즈", printed: 의안.안경, cost: 비급여, item: true}
- name: 건강검진
  asked: (?:건강|종합)검진(?!.{0,20}(?:암[이을]?(?:발견|진단)|입원))
  printed: 건강검진
  cost: 비급여
  spared: [{asked: "이상(?:소견)?[이가]?(?:나와|있어|발견|보여|으로)|이상소견|용종[을이]?(?:발견|제거|절제|떼|뗐)", printed: 이상소견}]
- name: 예방접종
  asked: 예방(?:접종|주사)|백신(?:접종)?|가다실|독감주사|파상풍(?:혈청)?(?:예방)?주사
  printed: 예방접종
  cost: 비급여
  spared: [{asked: 치료목적|파상풍, printed: "치료를?목적"}]
- name: 시력교정술
  asked: 스마일라식|라식|라섹|시력교정술?|렌즈삽입술
  printed: 시력교정
  cost: 비급여
- {name: 다초점 렌즈, asked: "다초점(?:인공)?(?:렌즈|수정체)?", printed: 치료재료가사용되지않은, cost: 비급여, item: true}
- name: 쌍꺼풀수술
  asked: 쌍[꺼커]풀|이중검
  printed: 쌍꺼풀
  cost: 비급여
  spared: [{asked: 안검하수|안검내반|시력개선|시야, printed: 안검하수|필수기능개선목적이아닌}]
- name: 외모 개선 치료
  condition: true
  asked: (?:미용|외모(?:개선)?)(?:목적|상)?|코성형|성형수술|지방흡입술?|주름(?:살)?제거술?|보톡스|필러|유방(?:확대|축소)술?
  printed: 외모|미용|미모
  cost: 비급여
- {name: 유방재건술, asked: "유방재건술?|재건술", printed: 유방확대, pays: true, spared: [{asked: 유방암, printed: 유방재건}]}
- name: 다리정맥류 수술
  asked: (?:하지|다리)정맥류
  printed: 다리정맥류
  pays: true
  spared: [{asked: "치료목적|역류(?:소견|확인)", printed: 외모개선목적}]
  plainly: 미용|외모
  ask: {question: "외모 개선이 아니라 치료가 목적인 수술인가요?", choices: [치료목적, 외모개선 목적]}
- {name: 피로·권태, condition: true, asked: "(?:단순한?|만성)피로|권태", printed: 단순한피로, cost: 비급여}
- {name: 여드름, condition: true, asked: 여드름, printed: 여드름, codes: L70, cost: 비급여}
- {name: 점·주근깨, condition: true, asked: "주근깨|점[을]?(?:빼|뺐|뺀|제거)|딸기코", printed: 주근깨, cost: 비급여}
- name: 사마귀
  asked: 사마귀
  printed: 사마귀
  codes: B07
  pays: true
  spared: [{asked: "(?:일상)?생활에?지장이?있|걷기(?:가)?(?:힘|불편)", printed: 지장이없는}]
  plainly: 지장[이은]?없
- {name: 노화로 인한 탈모, condition: true, asked: "(?<!원형)(?:노화성?|남성형)?탈모", printed: 탈모, cost: 비급여}
- {name: 비만 치료, condition: true, asked: 위고비|삭센다|마운자로|다이어트, printed: 비만, cost: 비급여}
- {name: 발기부전, condition: true, asked: 발기부전|불감증, printed: 발기부전, cost: 비급여}
- {name: 단순 코골이, condition: true, asked: "코골[이음]", printed: 코골음, cost: 비급여}
- {name: 단순 포경, condition: true, asked: 포경, printed: 포경, cost: 비급여}
- {name: 성장 촉진, condition: true, asked: "성장(?:호르몬제?|촉진|(?=주사))|키(?:성장|크는)", printed: 성장촉진|성장호르몬, cost: 비급여}
- {name: 보조생식술, asked: "시험관(?:아기)?|인공수정|체외수정|보조생식술?", printed: 보조생식술, cost: 비급여}
- {name: 불임 검사·수술, asked: "불임(?:검사|수술|복원술)|정관(?:수술|복원술?)", printed: 불임수술, cost: 비급여}
- {name: 친자확인, asked: "친자(?:확인|검사)", printed: 친자확인, cost: 비급여}
- name: HIV 감염
  asked: (?i:HIV)(?:감염)?|에이즈
  printed: HIV
  codes: B20~B24
  spared: [{asked: 수혈, printed: 혈액에의한}]
- name: 고의로 자신을 해침
  asked: 자해|자살(?:시도|기도)|고의로?
  printed: 고의로자[신기]|자해
  spared: [{asked: 심신상실, printed: 심신상실}]
- {name: 전쟁·폭동, asked: 전쟁|폭동|내란, printed: 전쟁}
- name: 위험한 활동
  asked: 전문등반|[암빙]벽(?:등반)?|스카이다이빙|스[쿠킨]버(?:다이빙)?|스킨스쿠버|행글라이딩|패러글라이딩|수상보트
  printed: 전문등반
  spared: [{asked: "일회성|1회성|체험|관광", printed: 동호회}]
  plainly: 동호회(?:활동)?|직업|직무|강사|선수
  ask: {question: "직업, 직무나 동호회 활동으로 하다가 다쳤나요?", choices: [동호회 활동, 일회성 체험]}
- name: 자동차보험에서 보상받은 의료비
  asked: (?:교통사고.{0,20}?)?자동차보험(?:으로|에서)(?:이미|전액|다|모두|전부)*(?:처리|보상)(?:받은|받았|된|됐|한|했)(?!.*(?:본인부담|과실))
  printed: "자동차보험.{0,24}에서보상받[는은]"
- name: 산재보험에서 보상받은 의료비
  asked: 산재(?:보험)?(?:으로|로|에서)?(?:이미|전액|다|모두|전부)*(?:처리|보상)(?:받은|받았|된|됐|한|했)(?!.*(?:본인부담|비급여))
  printed: "산재보험.{0,24}에서보상받[는은]"
- name: 비응급 응급의료관리료
  asked: 응급의료관리료(?=.*(?:상급종합|권역))(?=.*(?:비응급|응급환자[가는]?아))|(?:비응급|응급환자[가는]?아)(?=.*(?:상급종합|권역)).*응급의료관리료
  printed: 응급의료관리료
  cost: 비급여
  item: true
# Raised by the `refund` label of words.yaml.
- {name: 본인부담상한제 환급금, printed: 환급, cost: 급여, item: true}
# Where no benefit of their own exists, these fall to the ordinary 비급여 benefit unless it excludes them.
- {name: 도수·체외충격파·증식치료, printed: 도수치료, pays: true}
- {name: 비급여 주사료, printed: 비급여주사, pays: true}
- {name: 비급여 MRI, printed: 자기공명|MRI, pays: true}
