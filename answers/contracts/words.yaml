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
