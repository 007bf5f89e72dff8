# Model-written. Patterns are regular expressions over text without its spaces.

# A time that is not today and is not a date.
vague_time: "작년|지난[해달주]|어제|그저께|엊그제|올해초|최근에|예전에|얼마전|며칠전|내년|다음[달주]|(?:년|개월|달|주|일)전"
asks_for_everything: "포함|전부|모두|모든|합[계쳐치산]|총|다른"
asks_what_is_paid: "얼마|받을|나오|나와"
about_claiming: "서류|기한"
documents_title: "보험금(?:등)?의?청구(?!권|인)|구비서류|청구서류"
deadline_title: "소멸시효"
main_contract: "^(?:주계약|기본계약|보통약관|주보험|기본담보|기본형)"
indemnity_name: "실손|실비|의료비"
# Cover that pays an actual loss, so that a second contract adds nothing.
shared_losses:
  배상책임: "(?:일상|가족)생활.*배상"
  자동차사고 벌금: "^(?!.*(?:화재|과실치)).*벌금"
  변호사 선임비용: "변호사선임"
  교통사고 처리지원금: "교통사고처리|형사합의"

# The event that a certificate line is about, for lines with no terms behind them. The first that fits wins.
events:
  disability: "장해"
  death: "사망|종신|정기보험|정기특약"
  surgery: "수술"
  stay: "입원|일당"
  visit: "통원"
  treatment: "항암|치료"
  diagnosis: "진단|암"

# 부담보: the diseases of each body part. Names are matched whole, with or without 좌, 우 or 부위.
parts:
  갑상선 | 갑상샘: C73, D09.3, D34, D44.0, E00~E07
  위 | 십이지장: C16, C17.0, D00.2, D13.1~D13.2, D37.1, K25~K31
  식도: C15, D00.1, D13.0, K20~K23
  소장 | 공장 | 회장: C17, D01.4, D13.3, D37.2, K50, K56
  맹장 | 충수: C18.0~C18.1, D12.0~D12.1, D37.3, K35~K38
  대장 | 결장: C18~C19, D01.0~D01.1, D12.0~D12.7, D37.4, K50~K52, K55~K59, K63
  직장: C19~C20, D01.1~D01.2, D12.7~D12.8, D37.5, K62
  항문: C21, D01.3, D12.9, K60~K62, K64
  간: C22, D01.5, D13.4, D37.6, B15~B19, K70~K77
  담낭 | 쓸개 | 담관 | 담도: C23~C24, D13.5, K80~K83
  췌장: C25, D13.6~D13.7, K85~K86
  폐 | 기관 | 기관지 | 흉막: C33~C34, C38.4, D02.1~D02.2, D14.2~D14.3, D38.1, A15~A16, J12~J22, J40~J47, J60~J70, J80~J94
  코 | 비강 | 부비동: C30~C31, J00~J01, J30~J34
  인두 | 후두 | 편도: C09~C14, C32, D02.0, J02~J06, J35~J39
  유방 | 유선: C50, D05, D24, D48.6, N60~N64
  자궁 | 자궁경부 | 자궁체부: C53~C55, D06, D07.0, D25~D26, D39.0, N71~N72, N80, N84~N88
  난소 | 난관: C56~C57, D27, D39.1, E28, N70, N83
  전립선: C61, D07.5, D29.1, D40.0, N40~N42
  고환: C62, D29.2, N43~N45
  신장 | 콩팥: C64~C65, D30.0~D30.1, D41.0, N00~N20, N25~N28
  요관 | 방광 | 요도: C66~C68, D09.0, D30.2~D30.4, D41.4, N20~N23, N30~N39
  심장: C38.0, I05~I09, I11, I20~I52
  뇌 | 뇌혈관: C70~C71, D32~D33, D42~D43, G45~G46, I60~I69
  눈 | 안구: C69, D31, H00~H59
  귀: H60~H95
  척추 | 경추 | 흉추 | 요추 | 천골 | 목 | 허리: M40~M54
  무릎 | 슬관절: M17, M22~M23
  어깨 | 견관절: M75
  고관절: M16
  피부: C43~C44, D03~D04, D22~D23, L00~L99
