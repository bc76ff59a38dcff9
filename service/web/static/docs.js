// The validator is a service on the internet, so it stays off.
SwaggerUIBundle({ url: `${location.origin}/openapi.json`, dom_id: "#swagger", validatorUrl: null });
