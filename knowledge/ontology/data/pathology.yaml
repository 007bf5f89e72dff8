# Kinds that policies define by the pathologist's findings. They share their codes with the ordinary cancer.
- pathology: 대장점막내암
  codes: C18~C20
  names: 대장점막내암 | 대장의 점막내암 | 대장 점막내 선암 | 대장 점막내암종 | 대장 점막암 | 점막내 대장암
- {pathology: 대장점막내암, codes: C18, names: 결장 점막내암}
- {pathology: 대장점막내암, codes: C20, names: 직장 점막내암}
- pathology: 비침습방광암
  codes: C67, D09.0
  names: 비침습방광암 | 비침습성 방광암 | 비침윤성 방광암 | 비침윤 방광암 | 비침습 유두상 방광암 | 비침범성 방광암
- pathology: 중증갑상선암
  codes: C73
  names: >-
    중증갑상선암 | 중증갑상샘암 | 갑상선 수질암 | 갑상샘 수질암 | 수질암 | 수질성 갑상선암 | 갑상선 수질성암 | 갑상선암 수질암 | 갑상선 역형성암 |
    갑상샘 역형성암 | 역형성암 | 역형성 갑상선암 | 갑상선암 역형성암 | 갑상선 미분화암 | 미분화 갑상선암 | medullary thyroid cancer | anaplastic thyroid cancer
- pathology: 비중증갑상선암
  codes: C73
  names: >-
    비중증갑상선암 | 중증 이외 갑상선암 | 중증갑상선암 이외의 갑상선암 | 갑상선 유두암 | 갑상샘 유두암 | 유두암 | 유두상 갑상선암 | 유두 갑상선암 | 갑상선 유두상암 |
    갑상선암 유두암 | 갑상선 미세유두암 | 미세유두암 | 갑상선 여포암 | 갑상샘 여포암 | 여포암 | 여포성 갑상선암 | 갑상선암 여포암 | 갑상선 소포암 |
    papillary thyroid cancer | papillary thyroid carcinoma | follicular thyroid cancer
- {pathology: 초기갑상선암, codes: C73, names: 초기갑상선암 | 초기갑상샘암}
