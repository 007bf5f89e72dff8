# Tumour names are made from an organ and a pattern, for each behaviour that has a code at that organ.
patterns:
  malignant: "{}암 | {} 악성종양 | {}의 악성종양 | {} 악성신생물 | {}의 악성신생물 | 악성 {}종양 | {} 선암 | {} 편평세포암 | {} 편평상피암"
  in_situ: "{} 상피내암 | {} 제자리암 | {}의 상피내암 | {}의 제자리암 | {} 상피내암종 | {} 제자리암종 | {}암 0기 | 0기 {}암"
  borderline: "{} 경계성종양 | {}의 경계성종양 | 경계성 {}종양"
  benign: "{} 양성종양 | {}의 양성종양 | {} 양성신생물 | {}의 양성신생물 | 양성 {}종양"
  secondary: "{} 전이 | {} 전이암 | 전이성 {}암 | {}로 전이 | {}으로 전이 | {}에 전이 | {}까지 전이 | 이차성 {}암"
sites:
  입술: {malignant: C00, in_situ: D00.0, borderline: D37.0, benign: D10.0}
  혀: {malignant: C01~C02, in_situ: D00.0, borderline: D37.0, benign: D10.1}
  잇몸 | 치은: {malignant: C03, in_situ: D00.0}
  구강: {malignant: C00~C06, in_situ: D00.0, borderline: D37.0, benign: D10}
  침샘 | 타액선: {malignant: C07~C08, borderline: D37.0, benign: D11}
  귀밑샘 | 이하선: {malignant: C07, benign: D11.0}
  편도 | 편도선: {malignant: C09, benign: D10.4}
  구인두 | 입인두: {malignant: C10}
  비인두 | 코인두: {malignant: C11}
  하인두: {malignant: C12~C13}
  인두: {malignant: C10~C14, in_situ: D00.0}
  식도: {malignant: C15, in_situ: D00.1, borderline: D37.7, benign: D13.0}
  위: {malignant: C16, in_situ: D00.2, borderline: D37.1, benign: D13.1}
  소장: {malignant: C17, in_situ: D01.4, borderline: D37.2, secondary: C78.4}
  십이지장: {malignant: C17.0, borderline: D37.2, benign: D13.2}
  대장: {malignant: C18~C20, in_situ: D01.0~D01.2, borderline: D37.4~D37.5, benign: D12, secondary: C78.5}
  결장: {malignant: C18, in_situ: D01.0, borderline: D37.4, benign: D12.0~D12.6}
  맹장: {malignant: C18.0~C18.1}
  충수: {malignant: C18.1, borderline: D37.3, benign: D12.1}
  상행결장: {malignant: C18.2}
  횡행결장: {malignant: C18.4}
  하행결장: {malignant: C18.6}
  구불결장 | S상결장 | S자결장 | S결장 | 에스결장: {malignant: C18.7}
  직장: {malignant: C20, in_situ: D01.2, borderline: D37.5, benign: D12.8}
  항문: {malignant: C21, in_situ: D01.3, benign: D12.9}
  간: {malignant: C22, in_situ: D01.5, borderline: D37.6, benign: D13.4, secondary: C78.7}
  담낭 | 쓸개: {malignant: C23, in_situ: D01.5, borderline: D37.6, benign: D13.5}
  담도 | 담관: {malignant: "C22.1, C24", in_situ: D01.5, borderline: D37.6}
  췌장 | 이자: {malignant: C25, in_situ: D01.7, borderline: D37.7, benign: D13.6}
  비강: {malignant: C30.0}
  부비동: {malignant: C31}
  후두: {malignant: C32, in_situ: D02.0, borderline: D38.0, benign: D14.1}
  성대 | 성문: {malignant: C32.0, in_situ: D02.0}
  폐: {malignant: C34, in_situ: D02.2, borderline: D38.1, benign: D14.3, secondary: C78.0}
  기관지: {malignant: C34, in_situ: D02.2}
  흉선 | 가슴샘: {malignant: C37, borderline: D38.4, benign: D15.0}
  심장: {malignant: C38.0, benign: D15.1}
  종격동: {malignant: C38.1~C38.3, secondary: C78.1}
  흉막: {malignant: "C38.4, C45.0", secondary: C78.2}
  뼈 | 골: {malignant: C40~C41, borderline: D48.0, benign: D16, secondary: C79.5}
  피부: {malignant: "C43, C44", in_situ: "D03, D04", borderline: D48.5, benign: D22~D23, secondary: C79.2}
  복막: {malignant: C48, borderline: D48.4, secondary: C78.6}
  후복막: {malignant: C48.0}
  연조직 | 연부조직: {malignant: C49, borderline: D48.1, benign: D21}
  유방: {malignant: C50, in_situ: D05, borderline: D48.6, benign: D24}
  외음 | 외음부: {malignant: C51, in_situ: D07.1}
  질: {malignant: C52, in_situ: D07.2}
  자궁경부 | 자궁목: {malignant: C53, in_situ: D06, benign: D26.0}
  자궁체부: {malignant: C54}
  자궁내막: {malignant: C54.1, in_situ: D07.0}
  자궁: {malignant: C53~C55, in_situ: "D06, D07.0", borderline: D39.0, benign: D25~D26}
  난소: {malignant: C56, borderline: D39.1, benign: D27, secondary: C79.6}
  난관 | 나팔관: {malignant: C57.0}
  태반: {malignant: C58}
  음경: {malignant: C60, in_situ: D07.4}
  전립선 | 전립샘: {malignant: C61, in_situ: D07.5, borderline: D40.0, benign: D29.1}
  고환: {malignant: C62, borderline: D40.1, benign: D29.2}
  신장 | 콩팥: {malignant: C64, borderline: D41.0, benign: D30.0, secondary: C79.0}
  신우: {malignant: C65}
  요관: {malignant: C66}
  방광: {malignant: C67, in_situ: D09.0, borderline: D41.4, benign: D30.3, secondary: C79.1}
  요도: {malignant: C68.0}
  눈 | 안구: {malignant: C69, in_situ: D09.2, benign: D31}
  뇌: {malignant: C71, borderline: D43.0~D43.2, benign: D32~D33, secondary: C79.3}
  척수: {malignant: C72.0, benign: D33.4}
  갑상선 | 갑상샘: {malignant: C73, in_situ: D09.3, borderline: D44.0, benign: D34}
  부신: {malignant: C74, borderline: D44.1, benign: D35.0, secondary: C79.7}
  부갑상선 | 부갑상샘: {malignant: C75.0, borderline: D44.2, benign: D35.1}
  뇌하수체: {malignant: C75.1, borderline: D44.3, benign: D35.2}
  림프절 | 임파선 | 림프선 | 임파절 | 림프: {secondary: C77}
  목 림프절 | 경부 림프절 | 목 임파선: {secondary: C77.0}
  겨드랑이 림프절 | 액와 림프절: {secondary: C77.3}
