const docs = document.getElementById("docs");
// Deep links put a link inside each operation's button, and the highlighter's colours lack contrast.
SwaggerUIBundle({ domNode: docs, url: docs.dataset.schema, deepLinking: false, syntaxHighlight: false, validatorUrl: null });
