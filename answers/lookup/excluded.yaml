# Cover for liability and for belongings has no rule that computes a verdict, but its exclusions are much the same in
# every policy. All patterns run over text without spaces or punctuation, in lower case.
#   rider:   in the title of the rider, and in the question
#   ask:     the question tells of this
#   not:     unless this matches too
#   printed: an item of that rider's own exclusions names it; with no such item there is no verdict
#   say:     what the planner reads
covers:
  - rider: '배상책임|일배책|배책'
    things:
      - ask: '전동(킥보드|휠)[을를]?(타다|타고가다|몰|운전|로)'
        printed: '전동킥보드(?![^다]{0,16}제외)|개인형이동장치(?![^다]{0,16}제외)'
        say: 전동킥보드를 타다 생긴 배상책임
      - ask: '(자동차|렌[터트]카|승용차|오토바이|스쿠터|트럭|자가용)[을를]?(타다|타고가다|몰|운전)'
        not: '자전거|내리|문콕|문을|동승|뒷좌석|조수석|장난감'
        printed: '(차량|자동차).{0,60}(소유|사용)'
        say: 차량을 사용하다 생긴 배상책임
      - ask: '폭행|구타|주먹으로|싸우다.{0,6}때[려렸]'
        not: '당[하했해]|맞[았아]|아이|자녀|아들|딸|초등|유치원|\d(살|세)'
        printed: '폭행|구타'
        say: 폭행이나 구타로 생긴 배상책임
      - ask: '(업무|근무|직무|배달|영업)(중|하다|를하다|수행)|일하다'
        not: '퇴근|출근|끝나|마치|(중인|하던)(직원|기사|사람)'
        printed: '(직무|업무)(의)?수행'
        say: 직무를 수행하다 생긴 배상책임
      - ask: '(같이|함께|한집에)사는(가족|친족|부모|어머니|아버지|엄마|아빠|동생|형|누나|언니|오빠|할머니|할아버지)(의|을|를|에게)?(물건|휴대폰|핸드폰|노트북|안경|다치게)|동거(가족|친족)(의|에게|에대한)'
        printed: '(세대를같이|동거)하는친족'
        say: 세대를 같이하는 친족에 대한 배상책임
      - ask: '(같이|함께)여행(간|하던|중인|온)(가족|친족|부모|어머니|아버지|엄마|아빠|동생|형|누나|언니|오빠)(의|을|를|에게)?(물건|휴대폰|핸드폰|노트북|안경|카메라|다치게)'
        printed: '여행(과정)?을같이하는친족'
        say: 여행을 같이하는 친족에 대한 배상책임
  - rider: '휴대품'
    lists_things: true  # it also lists objects that it does not insure
    things:
      - ask: '분실|잃어버|두고(내|왔|나|와)|놓고(내|왔|나|와)'
        not: '도난|도둑|소매치기|훔|강도|날치기|항공사|수하물|파손'
        printed: '분실'
        say: 분실이나 방치로 생긴 손해
      - ask: '(흠집|스크래치|기스|긁힘|외관).{0,20}(기능|작동|사용).{0,6}(지장없|문제없|정상|이상없|멀쩡|지장이없|문제가없)'
        printed: '외관상'
        say: 기능에 지장이 없는 외관상의 손해

# What a planner calls an object that such a list prints.
objects: {현금: 통화, 지폐: 통화, 달러: 통화, 틀니: 의치, 상품권: 유가증권, 수표: 유가증권, 비행기표: 항공권}
