# Sentences of the payment articles that take nothing away from a single, first claim. Patterns are regular
# expressions over text without spaces.
#
# A sentence is boilerplate only while it does no more than its kind `may`:
#   refuse  it denies something          amount  it holds a sum or a share     only  it says "only" or sets a cap
#   cut     it speaks of a reduction and gives no figure
#   time    it counts from the contract  person  it turns on age or sex
#   stay    it sets a length of stay     rate    it holds a disability rate    disease it names one that is not defined
# A kind that `widens` cover can still overturn a refusal.
third opinion: {pattern: "제3자(?:를정|는|의의견|라고)"}
life-sustaining care: {pattern: "연명의료.*(?:영향을미치지|말한다|봅니다)", may: [refuse, person]}
presumed death: {pattern: "실종선고|사망한것으로(?:봅|통보)|\"사망\"에는|생존이확인", may: [refuse]}
diagnosis after death:
  pattern: "사망(?:하고|하여|한).{0,12}그후|사망한사실이확인|사망당시.{0,40}지급된후"
  may: [only, person]
end on death:
  pattern: "사망.*(?:적립[액금]|준비금|효력[이을](?:없|가지지))"
  may: [refuse, person]
end on payment: {pattern: "소멸(?:되|됩니다|합니다)|효력[이을](?:없|잃|가지지)|(?:해약|해지)환급금[을은이]?(?:지급하지|없)", may: [refuse]}
void by law: {pattern: "15세미만자.{0,30}심신", may: [refuse, person]}
other money:
  pattern: "^(?!.*(?:대신|납입한보험료)).*(?:보험료|환급금|적립[액금]|준비금|이자|배당금)(?:(?!보험금|급여금|자금|일당|[단술료원]비)[^,]){0,20}$"
  may: [refuse, amount, cut, only]
debts: {pattern: "(?:대출|연체|미납).{0,24}(?:차감|공제|[빼뺀])"}
basis of a table: {pattern: "가입금액.{0,12}기준.*비례", may: [amount]}
name of a period: {pattern: "^(?:주\\))?[\\d.]*\"?\\d+(?:년|개월|일)(?:미만|이상|이내|이후).{0,8}(?:이?란|라함은)", may: [time]}
reserve already paid: {pattern: "(?:적립[액금]|준비금).{0,30}(?:차감|[빼뺀])"}
premium waiver:
  pattern: "납입[을은이도]?(?:더이상)?면제(?:[하되합해][가-힣]{0,12}|사유가없습니다)?\\.?$|보험료[를는](?:다시)?납입하여야|납입이면제된경우.*이미납입한"
  may: [refuse, only, time, person, disease]
premiums returned: {pattern: "(?:개시일.*|계약일.*|^이경우.*|출산.*)(?:보험료(?:전액)?(?:\\(.*\\))?[을를]돌려|무효로)", may: [refuse, amount, cut, time, disease]}
renewal: {pattern: "갱신되지않|갱신(?:된계약|계약).{0,40}갱신일", may: [refuse]}
renewal without reduction: {pattern: "갱신.*감액(?:없이|하지|을적용하지)", may: [refuse, amount, cut, time]}
before cover began:
  pattern: "개시일\"?(?:의?전일)?이?전에.*(?:진단|사망|발생)|보험기간중에?발생한(?:재해|상해|경우|사고)에한|(?:보장|책임)이시작(?:된때|되기전)"
  may: [refuse, only]
history before the contract:
  pattern: "알릴의무|청약일.{0,40}5년이지나는동안|부활을청약한날|개시일이후5년이지나는동안"
  may: [refuse, only, time]
doctor's orders: {pattern: "의사의지시", may: [refuse]}
war: {pattern: "전쟁.{0,8}변란.*감액하여지급할수있", may: [cut]}
fraud: {pattern: "허위또는부당|부정한방법", may: [refuse]}
calendar: {pattern: "^(?:※|제\\d항[의에]서?|위.[의에]서?)?.{0,30}\"(?:연간|월간)\"(?:이란|이라|은)|(?:해당일|확정일)이없[는을]", may: [refuse, time, only]}
primary site: {pattern: "원발(?:부위|암)|진단확정시점", may: [refuse, disease]}
one tier only:
  pattern: "정의에서제외되는바|해당하는[가-힣]{2,12}[을를]지급하고.{0,30}해당하는"
  may: [refuse]
change of law:
  pattern: "(?:법령|법률|법규|고시|기준|규칙|범위\"|분류).{0,30}(?:개정|폐지|변경)(?:되|된|에따|으로|또는|\\()|다시판단하지|향후.{0,40}(?:제외되는|개정)"
  may: [refuse, only, disease]
advance payment: {pattern: "선지급|예약내용|예약된", may: [refuse, amount, only]}
lump sum in place of instalments: {pattern: "할인(?:한|된|하여)|요청.*(?:분할하여|나누어)", may: [refuse]}
several at once:
  pattern: "(?:2회|두번|[2두]종류|[2두]가지|둘|2개|여러번)(?:이상|시행|등록)|복합(?:형태|골절)|동시에.{0,30}받[은을]|중복(?:하여|해서|될)|(?:횟수|개수)와(?:관계|상관)없이|매번|[그할]때마다"
  may: [refuse, only, stay]
once a day: {pattern: "1일(?:당)?1회", may: [only]}
after an earlier benefit: {pattern: "이미.{0,16}지급|지급(?:된|받은|한)이?후|추가로지급하지|지급사유가발생한이?후|지급된경우", may: [refuse, only]}
several stays:
  pattern: "새로운(?:입원|질병|상해|수술)|다른질병으로간주|계속(?:하여)?입원(?:한것|으로|이란|중)|퇴원일로봅|이전하여입원|받던중|180일을계산"
  may: [refuse, only, stay]
days that count: {pattern: "(?:입원|통원|사용)한날(?:만을기준|에대하여)|사용하지않은(?:날|일수)|연속(?:적인|여부|된것)|입원일부터퇴원일까지", may: [refuse, only]}
purpose of a stay: {pattern: "(?:치료를목적으로한(?:입원|통원)|주된목적).*봅니다", may: [only]}
after the term: {pattern: "보험기간(?:이)?(?:종료|만료|끝|마지막)|효력이없어진", may: [refuse, only], widens: true}
rating a disability:
  pattern: "장해(?:분류표|지급률|판정|의판정)|(?:후유장해|장해상태|장애상태|장해).*(?:악화|가중|동일부위|한시적|2가지이상)|파생|하나의.{0,12}후유장해보험금은"
  may: [refuse, only, rate, disease]
other insurance: {pattern: "다른계약.{0,20}체결되어|다른계약\\(공제", may: [refuse]}
eligibility: {pattern: "은퇴나이|가입나이", may: [only, person]}
annuity instalments: {pattern: "살아있을때.*연금.*지급합니다", may: [only, person]}
papers: {pattern: "(?:서류|자료|기록|증거).{0,20}(?:제출|있어야|따릅)", may: [only]}
pointer: {pattern: "(?:다음|아래)(?:과|와|각호를|각항을)(?:같습|따릅)니다|참조하시기|^\\(보험금의지급사유\\)|다음중어느.{0,60}(?:지급|보상)|다음사항중어느|(?:다음|아래)(?:각호)?의?사유가(?:생기면|생긴|발생).{0,60}지급합니다"}
example: {pattern: "^(?:설명|.{0,12}\\d{4}\\.\\d+\\.\\d+\\.?에|\\(사례\\)|\\(?예시|예를들|※.{0,8}\\d{4}년|따라서,?\\d{4}년)", may: [refuse, amount, cut, only, time, person, rate, disease]}
also paid: {pattern: "(?:도|[을를])포함(?:합|됩|하는것)|(?:[에라]도|환자도|경우도).*(?:지급|보[장상])(?:합|하여드립)|동일한기준으로인정", may: [disease], widens: true}
definition: {pattern: "^(?!.*[암증병렴][을를]제외한).*(?:말합니다|라합니다|말하며.*봅니다|의미합니다|뜻합니다|말함|포괄합니다)\\.?\\)?$", may: [disease]}
date that counts: {pattern: "(?:일자?|날|시점)[을를]기준으로|기준일[은자]"}
reinstatement: {pattern: "부활.{0,16}(?:청약한날|청약일로|일을\"?보험계약일|되는경우에는|[된한]계약)", may: [cut, time]}
