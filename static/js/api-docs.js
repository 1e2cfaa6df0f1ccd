const root = document.getElementById("api-docs");

SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  // Its colours have too little contrast.
  syntaxHighlight: { activated: false },
  docExpansion: "none",
  filter: true,
  defaultModelsExpandDepth: 0,
  // Otherwise the schema's address goes to a validator on another host.
  validatorUrl: null,
  // Lets a member who is logged in try requests without a token.
  requestInterceptor(request) {
    if (!request.headers.Authorization) request.headers["X-CSRFToken"] = root.dataset.csrf;
    return request;
  },
});
