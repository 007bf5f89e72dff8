# How the router reads a request. Values are regular expressions. A pattern's keyword that is not listed here
# stands for itself, as a whole word or as a request.

# Verbs count only when they are asked for: "저장해줘", but not "저장강박증" or "제대혈 저장해도 돼요?".
requests:
  찾: 찾|검색|조회
  저장: 저장
  요약: 요약
  비교: 비교
  설명: 설명
  알려: 알려|보여|추천

# What follows a verb that is asked for.
asked: >-
  (?:[을를도만]?\s*(?:좀\s*)?(?:해서|하여|해|아서|아)?\s*(?:좀\s*)?
  (?:(?:줘(?:요|봐요?|라)?|줄래요?|주라|주세요|주십시오|주시겠어요|주실래요|주시오|줄\s*수\s*있[가-힣]{1,3}|부탁[가-힣]{0,5}|
  [놔둬]\s*(?:줘요?|주세요)?|봐\s*(?:줘요?|주세요)?|두세요|바랍니다|하세요|하자|할래|하고\s*싶[가-힣]{1,3})(?![가-힣])|
  (?<=[해아])(?:요|라)?(?=[\s.!~]*$)))
# What joins a verb to the request after it: "찾아서 저장해줘", "검색, 요약 후 저장".
joined: >-
  (?:[을를도]?\s*(?:좀\s*)?(?:(?:해|아)?\s*(?:주고|보고)|해서|하여|하고|아서|고|해|아|
  (?:한|은)?\s*(?:다음|뒤|후)에?|및|[과와]|이?랑|,))

# Whole words, with or without a particle.
words:
  논문: 논문|페이퍼|papers?|참고\s*자료|연구\s*자료|(?:연구\s*)?보고서|판례|판결문?|분쟁\s*조정\s*(?:사례|결정)|분쟁\s*사례|조정례
  약관: (?:특별|보통)?약관|조항
  전체: 전체|전부|모두|모든|지금까지|여태|대화
particles: 에\s*대해서?|에\s*대한|에\s*관한|이라는|라는|이랑|하고|에서|으로|이란|[은는이가을를와과의에도만로랑란]

# Anywhere in the request.
phrases:
  뜻: >-
    (?:(?:무슨|어떤)\s*(?:뜻|의미|말)|(?<![가-힣])(?:뜻|의미|정의|개념)|(?<=[가-힣])뜻)
    (?:[이가은는을를]|이야|야|이에요|예요|인가요|입니까|이죠|죠|인지)?(?![가-힣])|
    (?:뭐(?:야|예요|에요|죠|지|니|냐|임|고|요)?|뭔(?:가요?|데요?|지)|무엇(?:인가요?|입니까|이에요|이야|이죠|인지)?)(?![가-힣])|
    (?:이란|(?<=[가-힣A-Za-z])란(?=\s*\?))(?=[\s?.]*(?:$|저장))

# Words that are no part of what a request is about.
filler: >-
  있(?:어요?|나요?|니|을까요?|습니까)|좀|그리고|또|다시|그럼|그러면|혹시|정확히|자세히|쉽게|간단히|간단하게|짧게|대해서?|대한|관한|관련된?|파일|마크다운|md|
  이게|그게|이건|그건|이|그|저|위|이거|그거|이것|그것|이걸|그걸|방금|아까|마지막|직전|지금|앞|답변?|결과|내용|용어|단어|말|것|거|게|건|다|요약본|대화

# Words that only point at the products in hand.
products: >-
  (?:암|실손|실손의료|건강|종신|정기|연금|어린이|간병)?보험|상품들?|(?:특별|보통)?약관|무배당|두|세|네|둘|셋|개|vs|서로|고른|선택한|
  보장|담보|주요|핵심|전체|[\d.년월-]+판?

# Which references a word asks for. 논문 asks for any.
categories:
  판례|판결|분쟁|조정례: [ruling, dispute]
  보고서: [report]

# A question that leans on the one before it, and one that says that it does not.
follows: ^(?:그럼|그러면|그렇다면|그런데|근데|만약|만일|그리고|거기|그때|그\s*경우|그건|아니|대신)|(?:면|[은는도]|경우|때|라면)요?\s*\?*$
afresh: (?:다른|새|새로운|다음)\s*(?:고객|손님|분|사람|질문|건)
