# Patterns are regular expressions over text without spaces.

# What can be done to a patient. `is` names the wider kinds that it also counts as.
procedures:
  비관혈수술: {pattern: "비관혈(?:적)?(?:수술)?", is: [수술]}
  관혈수술: {pattern: "관혈(?:적)?수술|개(?:복|흉|두|심)(?:수술|술|해서|하여|하고|으로|로)", is: [수술]}
  다빈치로봇수술: {pattern: "(?:다빈치|레보아이)(?:로봇)?(?:암)?(?:수술)?|로봇(?:암)?수술", is: [수술]}
  내시경수술: {pattern: "내시경(?:적|으로|하|을이용한)?(?:수술|절제술?|점막[가-힣]{0,4}술)|내시경(?=,|또는|및)|용종(?:절제|제거)술?", is: [비관혈수술]}
  스텐트삽입술: {pattern: "스텐트(?:삽입술?|시술)?", is: [카테터수술]}
  혈전제거술: {pattern: "(?:기계적)?혈전제거술?", is: [카테터수술]}
  카테터수술: {pattern: "카테터|코일색전술?|관상동맥(?:중재|성형)술|전극도자절제술?|풍선(?:혈관)?(?:성형|확장)술?", is: [비관혈수술]}
  관상동맥우회술: {pattern: "관상동맥(?:\\(심장동맥\\))?우회(?:술|수술)?", is: [관혈수술]}
  조혈모세포이식: {pattern: "(?:조혈모세포|골수)이식(?:수술)?", is: [수술]}
  장기이식: {pattern: "(?:장기|간장?|신장|심장|폐장?|췌장)이식(?:수술)?", is: [수술]}
  수술: {pattern: "수술|절제술?|적출술?|절단술|전절제|치환술|고정술|유합술|재건술|문합술|결찰술"}
  중입자치료: {pattern: "(?:항암)?중입자(?:방사선)?(?:치료)?", is: [항암방사선치료]}
  양성자치료: {pattern: "(?:항암)?양성자(?:방사선)?(?:치료)?", is: [항암방사선치료]}
  세기조절방사선치료: {pattern: "(?:항암)?세기조절(?:방사선)?(?:치료)?|(?i:imrt)|토모테라피", is: [항암방사선치료]}
  항암방사선치료: {pattern: "(?:항암)?방사선(?!종양|과|사)(?:치료)?"}
  카티치료: {pattern: "카티|(?i:car-?t)|킴리아", is: [항암약물치료]}
  표적항암치료: {pattern: "표적(?:항암|치료)(?:약물|제)?(?:허가)?(?:치료)?|허셉틴|타그리소|렉라자|글리벡|이레사|아바스틴|엔허투", is: [항암약물치료]}
  면역항암치료: {pattern: "면역항암(?:약물|제)?(?:허가)?(?:치료)?|키트루다|옵디보|티쎈트릭|항암면역요법|임핀지|여보이", is: [항암약물치료]}
  항암호르몬치료: {pattern: "(?:항암|항)?호르몬(?:약물|제)?(?:허가)?(?:치료|요법)|타목시펜|놀바덱스|레트로졸|페마라|아리미덱스"}
  항암약물치료: {pattern: "(?:항암)?약물(?:·|방사선)*치료|항암(?:제|주사|치료|화학(?:요법)?|(?=시작|[을를]?(?:했|하|받|맞)|이나|이랑|[은는도]?(?:둘다|모두|전부|없이|안[했하받])))|화학요법"}
  혈전용해치료: {pattern: "혈전용해(?:치료|제|술)?"}
  중환자실치료: {pattern: "(?:중환자실|(?i:icu))(?:치료)?"}
  깁스치료: {pattern: "(?<!반)(?:통)?깁스(?:\\(Cast\\))?(?:치료)?"}
  임플란트: {pattern: "임플란트(?!치조골)", is: [치아보철치료]}
  치조골이식술: {pattern: "(?:임플란트)?(?:치조골|뼈)이식술?"}
  브릿지: {pattern: "브[릿리]지|고정성가공의치", is: [치아보철치료]}
  틀니: {pattern: "틀니|가철성의치", is: [치아보철치료]}
  치아보철치료: {pattern: "보철치료"}
  크라운: {pattern: "크라운(?:치료)?", is: [치아보존치료]}
  레진: {pattern: "(?:복합)?레진(?:필링)?", is: [충전치료]}
  아말감: {pattern: "아말감|글래스아이[오]?노머", is: [충전치료]}
  인레이·온레이: {pattern: "[인온]레이", is: [충전치료]}
  충전치료: {pattern: "충전(?:치료)?", is: [치아보존치료]}
  치아보존치료: {pattern: "보존치료"}
  치수치료: {pattern: "(?:치수|신경|근관)치료"}
  스케일링: {pattern: "(?:치석제거\\(?)?스케일링\\)?(?:치료)?|치석제거"}
  발치: {pattern: "발치|발거|(?:영구치|치아)상실|뽑[았고은아]"}
  투석: {pattern: "(?:혈액|복막)?투석"}
  간병인사용: {pattern: "간병인"}

# Operations as planners say them, and as tables of surgery classes print them. Where the class turns on how the
# operation was done, the manner has to be said.
operations:
  "치질|치핵": 치핵
  치루: 치루
  탈장: 탈장
  "맹장|충수": 충수
  백내장: 백내장
  망막박리: 망막박리
  제왕절개: 제왕절개만출
  하지정맥류: "(?:하지)?정맥류"
  "축농증|부비동염": "(?:만성)?부비[강동]염"
  요실금: 요실금
  안검하수: 안검하수
  "(?:복강경|개복).{0,8}(?:담낭|쓸개|담석)|(?:담낭|쓸개|담석).{0,12}(?:복강경|개복)|담낭(?:절제|적출)": 담낭
  "(?:복강경|개복).{0,8}(?:자궁|난소)|(?:자궁|난소).{0,12}(?:복강경|개복)": 자궁
  "갑상선(?:전|반|엽)?절제": 갑상선

# From the highest class down; each also counts as what `is` lists.
hospitals:
  상급종합병원: {pattern: "상급종합(?:병원)?|3차병원", is: [종합병원]}
  대학병원: {pattern: "대학병원", is: [종합병원]}
  종합병원: {pattern: "종합병원"}
  요양병원: {pattern: "요양병원"}
  의원: {pattern: "동네(?:병원|의원)|의원(?![인칙발격])|일반병원|개인병원"}
  정신병원: {pattern: "정신병원"}
  한방병원: {pattern: "한방병원", is: [의원]}

rooms:
  특실: {pattern: "특실|(?i:vip)(?:병?실|룸)"}
  1인실: {pattern: "(?<![\\d~,·-])1인(?:병)?실|독실"}
  2~3인실: {pattern: "(?:2[~,·-])?[23]인(?:병)?실"}
  다인실: {pattern: "[4-8]인(?:병)?실|다인실|일반병실"}

# Circumstances that exclusions turn on: how planners say it, and how policies do.
# One marked `treatment` describes what was done, and so cannot undo a diagnosis. One marked `minor` may also
# come beside an operation, and one marked `by_a_driver` may be the other driver's doing.
circumstances:
  자해: {spoken: "자살|자해|극단적인?선택|스스로목숨|투신", printed: "고의로자신을|피보험자의고의|자살|자해"}
  수익자의 고의: {spoken: "수익자[가-힣]{0,16}(?:고의|살해|살인|죽였|해쳤|해친)", printed: "수익자(?:가고의|의고의)"}
  계약자의 고의: {spoken: "계약자[가-힣]{0,16}(?:고의|살해|살인|죽였|해쳤|해친)", printed: "계약자(?:가고의|의고의)"}
  심신상실: {spoken: "심신상실|의사결정[을이]?(?:할수없|못|불가)", printed: "심신상실"}
  임신·출산: {spoken: "출산|분만|제왕절개|산후", printed: "임신,?출산|정상분만|제왕절개"}
  전쟁·폭동: {spoken: "전쟁|폭동|내란|테러|무력", printed: "전쟁|폭동"}
  천재지변: {spoken: "지진|해일|화산|천재지변", printed: "지진|천재지변"}
  음주·무면허 운전: {spoken: "음주운전|음주상태|음주(?=[,·/나랑와]|및|무면허|뺑소니|도주|사고|[는가도]?(?:아[니님닌]|없))|무면허(?:운전)?|술(?:을)?(?:마시고|먹고)운전", printed: "음주|무면허", by_a_driver: true}
  도주: {spoken: "뺑소니|도주|도망", printed: "도주", by_a_driver: true}
  영업 목적 운전: {spoken: "(?:돈받고|유상)[가-힣]{0,4}(?:배달|운송|태[워우웠])|영업(?:목적|용으로|하다)", printed: "영업목적으로운전"}
  어린이 보호구역: {spoken: "스쿨존|어린이보호구역|민식이", printed: "어린이보호구역|가중처벌등에관한법률"}
  부정 등록: {spoken: "부정(?:하게|한방법|등록|수급)", printed: "부정한방법"}
  범죄: {spoken: "범죄|폭력행위|싸움|패싸움", printed: "범죄행위|폭력행위"}
  알코올·약물 중독: {spoken: "알코?[올콜](?:성|중독|의존)|마약|환각제|약물중독", printed: "알코?[올콜]중독|습관성(?:약품|의약품)|마약"}
  전문등반: {spoken: "전문등반|암벽|빙벽", printed: "전문등반"}
  스카이다이빙: {spoken: "스카이다이빙", printed: "스카이다이빙"}
  스쿠버다이빙: {spoken: "스[쿠킨]버?(?:스쿠버)?(?:다이빙)?", printed: "스쿠버"}
  글라이딩: {spoken: "(?:패러|행)?글라이[딩더]", printed: "글라이[딩더]"}
  경기·시운전: {spoken: "레이싱|서킷|(?:자동차|오토바이|모터보트)(?:경기|경주|시합)|시운전", printed: "경기,?시범|시운전"}
  이륜차 운전: {spoken: "(?:오토바이|이륜차|바이크|스쿠터)[를을]?(?:타|운전|몰)", printed: "(?:이륜(?:자동)?차|오토바이)[를을]?(?:운전|탑승|사용)"}
  선박 탑승: {spoken: "선원|어부|어선|조업|승무원", printed: "선박(?:에탑승|승무원)"}
  직무·동호회 목적: {spoken: "동호회|동아리|직업|직무|강사|선수|업무|조업", printed: "동호회"}
  미용 목적: {spoken: "미용|(?<![맥막추경관체절선])성형(?!외과)|쌍꺼풀|쌍수|지방흡입|외모", printed: "미용|미모|외모개선|성형", treatment: true}
  시력교정: {spoken: "라식|라섹|시력교정|스마일(?:라식|수술)|렌즈삽입술", printed: "시력교정", treatment: true}
  피임·불임 시술: {spoken: "피임|정관(?:수술|절제)|난관결찰|시험관|인공수정", printed: "피임|불임(?:수술|시술)|보조생식", treatment: true}
  검사 목적: {spoken: "(?:진단|검사|확인)(?:목적|용|하려|을위)|생검|복강경검사", printed: "검사및진단을위한|진단및검사|생검", treatment: true}
  건강검진 입원: {spoken: "(?:검진|검사)(?:목적|받으려|하려|때문에|차)[가-힣]{0,3}입원", printed: "건강(?:검진|진단)|신체검사", treatment: true}
  흡인·천자: {spoken: "흡인|천자|주사기로", printed: "흡인|천자", treatment: true, minor: true}
  신경차단: {spoken: "신경차단|신경블[록럭]", printed: "신경(?:\\([^)]*\\))?(?:차단|BLOCK)", treatment: true, minor: true}
  쇄석술: {spoken: "쇄석", printed: "쇄석", treatment: true}
  단순 봉합: {spoken: "(?:단순|창상)봉합|꿰[맸매맨]", printed: "창상봉합", treatment: true, minor: true}
  고정물 제거: {spoken: "(?:핀|철심|금속판|나사|고정물)[을를]?(?:빼|뺐|뽑|제거)|발정술", printed: "발정술|고정물[을]?제거|(?:핀|철심)[을]?제거", treatment: true}
  비급여: {spoken: "비급여(?:로|라|였|인데|항목)|(?:건강보험|건보|급여)(?:적용|처리)?[이은]?안[되돼된됐]", printed: "(?!)", treatment: true}
  요양 목적: {spoken: "요양(?:만을?|을)?목적|요양하[러려]|요양차", printed: "요양(?:만을|을)?목적", treatment: true}
  비응급: {spoken: "비응급|응급환자[가는]?아[니닌님]", printed: "비응급", treatment: true}
  부목: {spoken: "부목|반깁스", printed: "부목", treatment: true}
  사랑니·매복치: {spoken: "사랑니|매복치|매몰치|과잉치", printed: "사랑니|매복치"}
  치열 교정: {spoken: "(?<!시력)교정(?!술)", printed: "치열[을]?교정"}
  보철물 교체: {spoken: "교체|수리|새걸로|다시씌", printed: "수리,?복구|대체하는"}
  치아 파절: {spoken: "치아파절|(?:치아|이빨|앞니|어금니)[가이]?(?:깨|부러|골절)", printed: "치아파절"}
  면역력 강화: {spoken: "면역력|압노바|헬릭소|미슬토|셀레나제|싸이모신", printed: "면역력", treatment: true}
  식이·명상 요법: {spoken: "식이요법|명상", printed: "식이요법|명상요법", treatment: true}
  후유증·합병증 치료: {spoken: "(?:후유증|합병증|부작용)(?:으로|때문|치료|관리)", printed: "후유증(?:또는|및|이나)합병증", treatment: true}
  일시적 투석: {spoken: "(?:일시적?|잠깐|잠시|한시적)(?:으로|인)?(?:\\d+(?:주|일|개월)[간만]?|_+)?(?:혈액|복막)?투석", printed: "일시적[가-힣]{0,12}투석"}
  공여자의 채취·적출: {spoken: "기증(?:하[느려고였]|했|한|자)|공여(?:하|했|자로)", printed: "(?:공여자|기증자|제공자)로?부터.{0,16}(?:채취|적출)하는", treatment: true}
  간호·간병통합서비스: {spoken: "(?:간호·?간병)?통합(?:서비스|병동|서비스병동)(?:(?:에서?)?만|에(?:\\d+일)?(?:입원|있[던었]))", printed: "간호·?간병통합서비스.{0,40}(?:경우|제외|지급하지않)", treatment: true}
  전암 상태: {spoken: "전암(?:상태|단계|병변|병소)|암전단계", printed: "전암"}
  무증상 뇌경색: {spoken: "무증상|열공성|진구성|오래된뇌경색", printed: "무증상|진구성"}
  외상성: {spoken: "(?<!비)외상성", printed: "(?<!비)외상(?:성|으로|에의)"}
  카테터 시술: {spoken: "스텐트|카테터|풍선(?:확장|성형)|코일", printed: "카테터|스텐트", treatment: true}
  가족 간병: {spoken: "(?:가족|배우자|딸|아들|며느리|남편|아내|엄마)[이가]?(?:직접)?간병", printed: "가족간병", treatment: true}

# Causes that tables of accidents (재해분류표) leave out, wholly or in part. `certain` is wording that leaves no doubt that
# the cause, or its excluded part, is meant. `part` is how a table prints that part, and `unsure` is wording that hints
# at it. An `ordinary` cause counts as an accident where no table says otherwise.
causes:
  과잉노력·격심한 운동:
    codes: X50
    spoken: "과로|과잉노력|(?:무리한|격심한|격렬한|과도한|반복적인?)(?:운동|동작)|탈진"
    certain: "(?:과로|과잉노력|(?:무리한|격심한|격렬한|과도한|반복적인?)운동)(?:으?로|때문|사)(?!.*(?:아니|아닌|아닙))"
  무중력 환경 체류: {codes: X52, spoken: "무중력"}
  식량 부족: {codes: X53, spoken: "굶|아사(?:했|한|로)", certain: "굶어(?:서)?(?:죽|사망|숨)|아사(?:했|한|로)"}
  물 부족: {codes: X54, spoken: "물부족|물을?못마"}
  그 밖의 결핍: {codes: "X51, X57"}
  고의적 자해: {codes: X60~X84}
  법적 처형: {codes: Y35.5, spoken: "(?<!심)사형|처형(?:당|됐|되)", certain: "(?<!심)사형(?:이|을)?(?:집행|당)"}
  법적 개입: {codes: "Y35.0~Y35.4, Y35.6~Y35.7"}
  특수목적 코드의 질병: {codes: U00~U99}
  자연의 힘에 노출:
    codes: X30~X39
    spoken: "탈수|열사병|일사병|온열질환"
    certain: "(?:폭염|더위|땡볕).{0,20}탈수(?:증|증상)?(?:으?로|때문)(?!.*(?:아니|아닌|아닙))"
    part: 탈수
    part_name: 급격한 액체손실로 인한 탈수
    unsure: "탈수|탈진|땀"
  익수:
    codes: W65~W74
    spoken: "익사|익수|물에빠[져졌진]"
    ordinary: true
    part: &breathing 질병에의한호흡장[해애]
    part_name: &breathing_name 질병에 의한 호흡장해·삼킴장해
    unsure: &illness "질병|질환|발작|경련|삼킴|연하|와상|노환|요양|호흡장[해애]"
  질식·이물:
    codes: "W44, W75~W84"
    spoken: "질식|기도(?:가|를)?(?:막[혀혔힌]|폐쇄)|목에걸[려렸린]"
    certain: "(?:질병|질환|파킨슨병?|뇌졸중|뇌경색|루게릭병?|치매)(?:으?로인한|에의한|에따른|때문에생긴)(?:삼킴|연하|호흡)(?:장[해애]|곤란)(?:으?로|때문)"
    part: *breathing
    part_name: *breathing_name
    unsure: *illness
  치료 중의 재난: {codes: Y60~Y69, spoken: "의료(?:사고|과실)"}
  지병·체질적 요인: {spoken: "지병(?![은이도]?없)|체질"}

# An accident beside one of those causes: someone who is overworked and crashes a car has had one.
mishaps: "넘어|미끄러|추락|떨어|낙상|부딪|충돌|추돌|교통|운전|차에|끼[여이임었]|깔[려렸]|베[여였]|화재|감전|폭행|맞[아았]|골절|파열|다[쳐쳤치친]|부상"

# Definitions that every insurer draws alike, by a word of the term's name: what a planner says when they are met, or not.
criteria:
  말기신부전: {met: "(?:정기적?(?:으로|인)?|주\\d회|매주)(?:혈액|복막|신장)?투석(?:을)?(?:중|받고|하고)"}
  화상: {unmet: "표재성(?!.*심재성)|(?<![\\d.])1도화상(?!.*[23]도)"}

# Infections that are or have been in the first class of notifiable diseases, which tables of accidents take in.
first_class_infections: "A05.1, A20~A22, A36, A96, A98.0, A98.3~A98.4, A92.4, B03, J09, U04, U07.1~U07.2, U18~U19"

# Words of a benefit's name that add no condition of their own.
ordinary: >-
  무배당 특별약관 보통약관 특약 담보 보장 보험금 급여금 자금 일당 위로금 비용 환급금 지급금 축하금 일반 질병 상해 재해 교통 사고
  입원 통원 사망 후유 장해 고도 진단 치료 사용 이상 미만 시간 만기 생존 연금 장기 간병 요양 정기 종신 추가 기본 계약 갱신형
  상급병실 병실 임시 생활 발생 자동차 부상 최초 매회 지급형 지급 수입 보육 육아 저체중아 보호자 배우자 자녀 어린이 직접 첫날부터 간편한 간편 만의 및 종 비 금 형
