# Which tools serve a request. Of the patterns that fit, the highest priority wins, and then the first.
# docs/asking.md describes the fields; words.yaml says what counts as each keyword.

# Saving by itself
- {description: 대화 전체 저장, priority: 200, all: [전체, 저장], none: [논문, 약관, 요약, 비교, 찾], subject: none, whole: true, tools: [save_file]}
- {description: 마지막 답변 저장, priority: 190, all: [저장], none: [요약, 비교, 찾], subject: none, tools: [save_file]}

# "약관에서 … 찾아줘" about a product is a question about it
- {description: 약관 질문 후 저장, priority: 185, all: [약관에서, 찾, 저장], products: true, tools: [ask, save_file]}
- {description: 약관 질문, priority: 180, all: [약관에서, 찾], products: true, tools: [ask]}

# The reference library
- {description: 질문과 자료 검색 후 저장, priority: 175, all: [논문, 찾, 저장], products: true, subject: question, tools: [ask, search_paper, save_file]}
- {description: 질문과 자료 검색, priority: 170, all: [논문, 찾], products: true, subject: question, tools: [ask, search_paper]}
- {description: 찾은 논문 요약 후 저장, priority: 165, all: [논문, 요약, 저장], subject: none, tools: [summarize, save_file]}
- {description: 찾은 논문 요약, priority: 160, all: [논문, 요약], subject: none, tools: [summarize]}
- {description: 논문 검색과 요약 후 저장, priority: 155, all: [논문, 요약, 저장], tools: [search_paper, summarize, save_file]}
- {description: 논문 검색 후 요약, priority: 150, all: [논문, 요약], none: [저장], tools: [search_paper, summarize]}
- {description: 논문 검색 후 저장, priority: 145, all: [논문, 찾, 저장], none: [요약], tools: [search_paper, save_file]}
- {description: 논문 검색 후 저장, priority: 140, all: [논문, 저장], subject: name, tools: [search_paper, save_file]}
- {description: 논문 검색, priority: 135, all: [논문, 찾], tools: [search_paper]}
- {description: 논문 검색, priority: 130, all: [논문], subject: name, tools: [search_paper]}

# Policies
- {description: 약관 검색과 요약 후 저장, priority: 125, all: [약관, 찾, 요약, 저장], tools: [search_policy, summarize, save_file]}
- {description: 약관 검색 후 요약, priority: 120, all: [약관, 찾, 요약], tools: [search_policy, summarize]}
- {description: 약관 검색 후 저장, priority: 115, all: [약관, 찾, 저장], tools: [search_policy, save_file]}
- {description: 약관 검색, priority: 110, all: [약관, 찾], tools: [search_policy]}
- {description: 약관 검색 후 저장, priority: 105, all: [찾, 저장], subject: name, products: false, tools: [search_policy, save_file]}
- {description: 약관 검색, priority: 100, all: [찾], subject: name, products: false, tools: [search_policy]}
- {description: 상품 비교 후 저장, priority: 95, all: [비교, 저장], subject: none, tools: [compare, save_file]}
- {description: 상품 비교, priority: 90, all: [비교], subject: none, tools: [compare]}
- {description: 요약 후 저장, priority: 85, all: [요약, 저장], none: [비교], tools: [summarize, save_file]}
- {description: 요약, priority: 80, all: [요약], none: [비교], tools: [summarize]}

# Terms. With a product in hand, the glossary tool also asks that product.
- {description: 용어 설명 후 저장, priority: 75, all: [뜻, 저장], subject: term, tools: [glossary, save_file]}
- {description: 용어 설명 후 저장, priority: 70, all: [뜻, 저장], subject: name, tools: [glossary, save_file]}
- {description: 용어 설명 후 저장, priority: 68, all: [설명, 저장], subject: term, tools: [glossary, save_file]}
- {description: 용어 설명 후 저장, priority: 65, all: [저장], subject: term, products: false, tools: [glossary, save_file]}
- {description: 용어 설명, priority: 60, all: [뜻], subject: term, tools: [glossary]}
- {description: 용어 설명, priority: 55, all: [뜻], subject: name, tools: [glossary]}
- {description: 용어 설명, priority: 50, all: [설명], subject: term, tools: [glossary]}
- {description: 용어 설명, priority: 45, none: [비교], subject: term, products: false, tools: [glossary]}

- {description: 질문에 답한 뒤 저장, priority: 10, all: [저장], tools: [ask, save_file]}
